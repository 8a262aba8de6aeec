#include "experiment/lists.h"

size_t
ard_names_count (const char *const *names)
{
  return names != NULL ? g_strv_length ((char **)names) : 0;
}

bool
ard_names_contain (const char *const *names, const char *name)
{
  return names != NULL && g_strv_contains (names, name);
}

/* The list @names less @without, plus @with. Either may be NULL. */
static const char *const *
rebuild_names (void *owner, const char *const *names, const char *without, const char *with)
{
  size_t count = ard_names_count (names);
  char **copy = g_new0 (char *, count + 2);
  size_t kept = 0;

  for (size_t i = 0; i < count; i++)
    if (g_strcmp0 (names[i], without) != 0)
      copy[kept++] = g_strdup (names[i]);
  copy[kept] = g_strdup (with);
  return ard_attach (owner, copy, (GDestroyNotify)g_strfreev, 40 * count);
}

const char *const *
ard_names_copy (void *owner, const char *const *names)
{
  return names != NULL ? rebuild_names (owner, names, NULL, NULL) : NULL;
}

const char *const *
ard_names_set (void *owner, const char *const *names, const char *name, bool present)
{
  return rebuild_names (owner, names, name, present ? name : NULL);
}

const char *
ard_pairs_get (ArdPairs pairs, const char *key)
{
  for (size_t i = 0; i < pairs.count; i++)
    if (g_str_equal (pairs.items[i].key, key))
      return pairs.items[i].value;
  return NULL;
}

ArdPairs
ard_pairs_set (void *owner, ArdPairs pairs, const char *key, const char *value)
{
  ArdPair *items = ard_array (owner, ArdPair, pairs.count + 1);
  size_t count = 0;

  for (size_t i = 0; i < pairs.count; i++)
    if (!g_str_equal (pairs.items[i].key, key))
      items[count++] = pairs.items[i];
  if (value != NULL)
    items[count++] = (ArdPair){ ard_strdup (owner, key), ard_strdup (owner, value) };
  return (ArdPairs){ count, items };
}

ArdPairs
ard_pairs_copy (void *owner, ArdPairs pairs)
{
  ArdPair *items = ard_array (owner, ArdPair, pairs.count);

  for (size_t i = 0; i < pairs.count; i++)
    items[i] = (ArdPair){ ard_strdup (owner, pairs.items[i].key),
                          ard_strdup (owner, pairs.items[i].value) };
  return (ArdPairs){ pairs.count, items };
}
