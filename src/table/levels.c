#include "table/levels.h"

#include "base/sort.h"
#include "table/numeral.h"

#define KEY_BYTES 6 /* that a double holds */
#define DEEPEST_KEY 120
#define FEWEST_FOR_KEYS 8
#define LOOKAHEAD 16
#define MOST_FOLDED 1000 /* more levels than this are no labels */

static ArdSpan
span_of (const ArdEntry *entry)
{
  return (ArdSpan){ entry->text, entry->length };
}

static int
compare_positions (const void *a, const void *b, void *data)
{
  const ArdEntry *entries = data;
  return strcmp (entries[*(const uint32_t *)a].text, entries[*(const uint32_t *)b].text);
}

static double
key_at (const ArdEntry *entry, size_t depth)
{
  uint64_t key = 0;

  for (size_t i = depth; i < depth + KEY_BYTES; i++)
    key = key << 8 | (i < entry->length ? (unsigned char)entry->text[i] : 0);
  return (double)(int64_t)key;
}

/* Sorts positions of entries that agree on their first @depth bytes, by the next few at a time. */
static void
sort_texts (const ArdEntry *entries, uint32_t *order, double *keys, size_t count, size_t depth)
{
  if (count < FEWEST_FOR_KEYS || depth > DEEPEST_KEY)
    {
      G_GNUC_BEGIN_IGNORE_DEPRECATIONS
      g_qsort_with_data (order, (int)count, sizeof *order, compare_positions, (void *)entries);
      G_GNUC_END_IGNORE_DEPRECATIONS
      return;
    }
  for (size_t i = 0; i < count; i++)
    keys[i] = key_at (&entries[order[i]], depth);
  ard_sort (keys, order, count);
  for (size_t begin = 0, end = 1; begin < count; begin = end++)
    {
      while (end < count && keys[end] == keys[begin])
        end++;
      if (end - begin > 1 && (int64_t)keys[begin] % 256 != 0)
        sort_texts (entries, order + begin, keys + begin, end - begin, depth + KEY_BYTES);
    }
}

static void
normalize (void *owner, ArdEntry *entry)
{
  bool plain = true;

  for (size_t i = 0; i < entry->length; i++)
    plain &= (signed char)entry->text[i] > 0;
  if (plain)
    return;
  entry->text = ard_attach (owner, ard_span_to_string (span_of (entry)), g_free, 0);
  entry->length = (uint32_t)strlen (entry->text);
}

/* The entries of all the dictionaries, end to end. */
static ArdEntry *
gather (ArdLevels *levels, ArdDictionary *const *dictionaries)
{
  for (size_t d = 0; d < levels->n_dictionaries; d++)
    levels->n_codes += dictionaries[d] != NULL ? dictionaries[d]->n_entries : 0;

  ArdEntry *entries = g_new0 (ArdEntry, levels->n_codes + 1);
  int32_t *codes = ard_array_raw (levels, int32_t, levels->n_codes);
  size_t count = 0;

  levels->codes = ard_array (levels, int32_t *, levels->n_dictionaries);
  for (size_t d = 0; d < levels->n_dictionaries; d++)
    {
      levels->codes[d] = codes + count;
      for (size_t i = 0; dictionaries[d] != NULL && i < dictionaries[d]->n_entries; i++)
        {
          entries[count] = dictionaries[d]->entries[i];
          normalize (levels, &entries[count++]);
        }
    }
  return entries;
}

/* Brings the texts together in their new order, so that later passes find them in the cache. */
static void
pack_texts (ArdLevels *levels)
{
  size_t bytes = 0;

  for (size_t i = 0; i < levels->count; i++)
    bytes += levels->texts[i].length + 1;
  levels->block = ard_adopt (levels, ard_scratch_new ());

  char *next = ard_array_raw (levels->block, char, bytes);
  for (size_t i = 0; i < levels->count; i++)
    {
      ArdEntry *entry = &levels->texts[i];

      __builtin_prefetch (levels->texts[MIN (i + LOOKAHEAD, levels->count - 1)].text);
      entry->text = memcpy (next, entry->text, entry->length + 1);
      next += entry->length + 1;
    }
}

/* Makes one text of each run of equal ones. */
static void
merge_runs (ArdLevels *levels, const uint32_t *order)
{
  size_t count = 0;

  for (size_t i = 0; i < levels->count; i++)
    {
      ArdEntry entry = levels->texts[i];
      ArdEntry *last = &levels->texts[MAX (count, 1) - 1];

      if (count > 0 && ard_span_equal (span_of (last), span_of (&entry)))
        {
          last->count += entry.count;
          last->place = MIN (last->place, entry.place);
        }
      else
        levels->texts[count++] = entry;
      levels->codes[0][order[i]] = (int32_t)count - 1;
    }
  levels->count = count;
}

ArdLevels *
ard_levels_new (ArdDictionary *const *dictionaries, size_t n_dictionaries)
{
  ArdLevels *levels = ard_new (ArdLevels);

  levels->n_dictionaries = n_dictionaries;

  g_autofree ArdEntry *entries = gather (levels, dictionaries);
  g_autofree uint32_t *order = g_new0 (uint32_t, levels->n_codes + 1);
  g_autofree double *keys = g_new (double, levels->n_codes);

  levels->count = levels->n_codes;
  for (size_t i = 0; i < levels->count; i++)
    order[i] = (uint32_t)i;
  sort_texts (entries, order, keys, levels->count, 0);
  levels->texts = ard_array_raw (levels, ArdEntry, levels->count);
  for (size_t i = 0; i < levels->count; i++)
    levels->texts[i] = entries[order[i]];
  pack_texts (levels);
  merge_runs (levels, order);
  return levels;
}

/* For each text that is not missing, the commonest of those that fold to the same. */
static void
find_usual_spellings (const ArdLevels *levels, int32_t *usual)
{
  g_autoptr (GHashTable) groups = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree int32_t *best = g_new0 (int32_t, levels->count); /* by the first of each group */

  for (size_t i = 0; i < levels->count; i++)
    if (usual[i] != ARD_MISSING)
      {
        char *key = ard_span_fold (span_of (&levels->texts[i]));
        void *first;

        if (!g_hash_table_lookup_extended (groups, key, NULL, &first))
          {
            first = GSIZE_TO_POINTER (i);
            best[i] = (int32_t)i;
          }
        g_hash_table_insert (groups, key, first);
        usual[i] = GPOINTER_TO_INT (first);
        if (levels->texts[i].count > levels->texts[best[usual[i]]].count)
          best[usual[i]] = (int32_t)i;
      }
  for (size_t i = 0; i < levels->count; i++)
    if (usual[i] != ARD_MISSING)
      usual[i] = best[usual[i]];
}

/* Case may carry meaning in short codes, such as the genotypes AA, Aa and aa. So those stay apart,
 * unless the odd spellings are rare. */
static void
merge_spellings (ArdLevels *levels, int32_t *targets)
{
  g_autofree int32_t *usual = g_memdup2 (targets, levels->count * sizeof *targets);
  ArdSpellings *spellings = &levels->spellings;
  size_t n_cells = 0;

  find_usual_spellings (levels, usual);
  for (size_t i = 0; i < levels->count; i++)
    {
      const ArdEntry *text = &levels->texts[i];

      n_cells += text->count;
      if (usual[i] == targets[i])
        continue;
      ard_sighting_add (&spellings->rare, span_of (text), text->place, text->count);
      if (spellings->rare.place == text->place)
        spellings->usual = ard_span_excerpt (span_of (&levels->texts[usual[i]]));
      spellings->merged |= g_utf8_strlen (text->text, -1) > 2;
    }
  spellings->merged |= spellings->rare.count > 0 && 20 * spellings->rare.count <= n_cells;
  if (spellings->merged)
    memcpy (targets, usual, levels->count * sizeof *targets);
}

static void
sort_if_numbers (const ArdLevels *levels, uint32_t *kept, size_t count, char decimal)
{
  g_autofree double *values = g_new (double, count);

  for (size_t i = 0; i < count; i++)
    if ((ard_numeral_read (span_of (&levels->texts[kept[i]]), decimal, &values[i])
         & ARD_NUMERAL_NUMBER)
        == 0)
      return;
  ard_sort (values, kept, count);
}

static void
give_levels (const ArdLevels *levels, const uint32_t *kept, size_t count, ArdColumn *column)
{
  const char **texts = ard_array (column, const char *, count + 1);

  for (size_t i = 0; i < count; i++)
    texts[i] = levels->texts[kept[i]].text;
  ard_adopt (column, ard_ref (levels->block));
  column->levels = texts;
  column->n_levels = count;
}

void
ard_levels_assign (ArdLevels *levels, const char *const *marks, bool tidy, ArdColumn *column)
{
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  int32_t *targets = ard_array (scratch, int32_t, levels->count); /* the text that each becomes */
  int32_t *ranks = ard_array (scratch, int32_t, levels->count);
  uint32_t *kept = ard_array (scratch, uint32_t, levels->count);
  size_t n_kept = 0;

  for (size_t i = 0; i < levels->count; i++)
    {
      ArdSpan text = span_of (&levels->texts[i]);
      targets[i] = text.length == 0 || ard_span_among (text, marks) ? ARD_MISSING : (int32_t)i;
    }
  if (tidy && levels->count > 1 && levels->count <= MOST_FOLDED)
    merge_spellings (levels, targets);
  for (size_t i = 0; i < levels->count; i++)
    if (targets[i] == (int32_t)i)
      kept[n_kept++] = (uint32_t)i;
  sort_if_numbers (levels, kept, n_kept, column->decimal_comma ? ',' : '.');
  give_levels (levels, kept, n_kept, column);

  for (size_t i = 0; i < n_kept; i++)
    ranks[kept[i]] = (int32_t)i;
  for (int32_t *code = levels->codes[0]; code < levels->codes[0] + levels->n_codes; code++)
    *code = targets[*code] != ARD_MISSING ? ranks[targets[*code]] : ARD_MISSING;
}
