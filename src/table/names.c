#include "table/names.h"

#include "base/error.h"

#include <glib/gi18n.h>

constexpr int NAMES_LISTED = 5;

/* The table of taken names remembers the last suffix that each was given. */
const char *
ard_names_claim (ArdNames *names, const char *name)
{
  const char *claimed = ard_strdup (names, name);
  const char *stem = claimed;
  unsigned suffix = GPOINTER_TO_UINT (g_hash_table_lookup (names->taken, name));

  while (g_hash_table_contains (names->taken, claimed))
    claimed = ard_printf (names, "%s_%u", name, ++suffix);
  g_hash_table_insert (names->taken, (void *)stem, GUINT_TO_POINTER (suffix));
  g_hash_table_insert (names->taken, (void *)claimed, GUINT_TO_POINTER (1));
  return claimed;
}

/* Names that were typed come first, so that none of them is displaced by one made up. */
ArdNames *
ard_names_new (const ArdSheet *sheet)
{
  ArdNames *names = ard_new (ArdNames);

  names->count = sheet->n_columns;
  names->names = ard_array (names, const char *, names->count);
  names->taken = ard_attach (names, g_hash_table_new (g_str_hash, g_str_equal),
                             (GDestroyNotify)g_hash_table_unref, 0);
  for (size_t i = 0; i < names->count; i++)
    {
      g_autofree char *name = ard_span_to_string (ard_sheet_heading (sheet, i));

      if (name[0] != '\0' && !g_hash_table_contains (names->taken, name))
        names->names[i] = ard_names_claim (names, name);
    }
  for (size_t i = 0; i < names->count; i++)
    if (names->names[i] == NULL)
      {
        ArdSpan heading = ard_sheet_heading (sheet, i);
        g_autofree char *name = heading.length > 0 ? ard_span_to_string (heading)
                                                   : g_strdup_printf ("column %zu", i + 1);

        names->names[i] = ard_names_claim (names, name);
        if (heading.length > 0)
          ard_sighting_add (&names->renamed, heading, i, 1);
      }
  return names;
}

static char *
loose_key (const char *name)
{
  char *key = ard_span_fold (ard_span (name));
  return g_strdelimit (key, "_.-", ' ');
}

/* Matches the names that are left, by what @key_of makes of them. Returns how many it matched. */
static size_t
match_by (char *(*key_of) (const char *), const ArdNames *names, const ArdNames *others,
          size_t *positions, bool *used)
{
  g_autoptr (GHashTable) free_columns =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  size_t count = 0;

  for (size_t i = others->count; i-- > 0;)
    if (!used[i])
      g_hash_table_insert (free_columns, key_of (others->names[i]), GSIZE_TO_POINTER (i));
  for (size_t i = 0; i < names->count; i++)
    {
      g_autofree char *key = positions[i] == ARD_ABSENT ? key_of (names->names[i]) : NULL;
      void *position;

      if (key == NULL || !g_hash_table_lookup_extended (free_columns, key, NULL, &position))
        continue;
      positions[i] = GPOINTER_TO_SIZE (position);
      used[positions[i]] = true;
      g_hash_table_remove (free_columns, key);
      count++;
    }
  return count;
}

/* Adds a sentence on the columns that @sheet alone has, if there are any. */
static void
list_unmatched (GString *message, const ArdSheet *sheet, const ArdNames *names, const bool *matched)
{
  g_autoptr (GString) list = g_string_new (NULL);
  size_t count = 0;

  for (size_t i = 0; i < sheet->n_needed; i++)
    if (!matched[i] && count++ < NAMES_LISTED)
      {
        g_string_append (list, count > 1 ? ", " : "");
        /* Translators: a name in a list. */
        g_string_append_printf (list, _ ("“%s”"), ard_excerpt (names->names[i]).text);
      }
  if (count == 0)
    return;
  g_string_append (list, count > NAMES_LISTED ? ", …" : "");
  g_string_append_c (message, ' ');
  g_string_append_printf (
      message, ngettext ("Only “%s” has the column %s.", "Only “%s” has the columns %s.", count),
      sheet->source->name, list->str);
}

bool
ard_names_match (const ArdNames *names, const ArdSheet *first, const ArdSheet *sheet,
                 size_t *positions, bool *loosely, GError **error)
{
  g_autoptr (ArdNames) others = ard_names_new (sheet);
  g_autoptr (GString) differences = g_string_new (NULL);
  bool *used = ard_array (others, bool, others->count);
  bool *found = ard_array (others, bool, names->count);

  for (size_t i = 0; i < names->count; i++)
    positions[i] = ARD_ABSENT;
  match_by (g_strdup, names, others, positions, used);
  *loosely = match_by (loose_key, names, others, positions, used) > 0;
  for (size_t i = 0; i < names->count; i++)
    found[i] = positions[i] != ARD_ABSENT;
  list_unmatched (differences, first, names, found);
  list_unmatched (differences, sheet, others, used);
  if (differences->len == 0)
    return true;
  /* Translators: the last %s is one or two sentences that list the differences. */
  return ard_fail (error, ARD_ERROR_FILE,
                   _ ("“%s” and “%s” cannot be stacked, because their columns differ. %s"),
                   first->source->name, sheet->source->name, differences->str + 1);
}
