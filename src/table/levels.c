#include "table/levels.h"

#include "base/sort.h"
#include "table/numeral.h"

constexpr int KEY_BYTES = 6; /* that a double holds */
constexpr int DEEPEST_KEY = 120;
constexpr int FEWEST_FOR_KEYS = 8;
constexpr int MOST_KEYS_AT_ONCE = 500000;
constexpr int KEYS_SAMPLED = 63;
constexpr int LOOKAHEAD = 16;
constexpr int FIRST_COMBINING_BYTE = 0xCC; /* of U+0300. Letters below it have a single spelling */
constexpr int MOST_FOLDED = 1000;          /* more levels than this are no labels */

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

/* Hoare's partition about the median of a sample. Returns where the upper part begins. */
static size_t
halve_keys (double *keys, uint32_t *order, size_t count)
{
  double sample[KEYS_SAMPLED];

  for (size_t i = 0; i < KEYS_SAMPLED; i++)
    sample[i] = keys[count / KEYS_SAMPLED * i];

  double pivot = ard_quantile (sample, KEYS_SAMPLED, 0.5);
  for (size_t low = 0, high = count - 1;; low++, high--)
    {
      while (keys[low] < pivot)
        low++;
      while (keys[high] > pivot)
        high--;
      if (low >= high)
        return high + 1;

      double key = keys[low];
      uint32_t position = order[low];
      keys[low] = keys[high];
      order[low] = order[high];
      keys[high] = key;
      order[high] = position;
    }
}

/* ard_sort() cannot be stopped, so it is given parts that it is soon done with. */
static void
sort_keys (double *keys, uint32_t *order, size_t count, ArdJob *job)
{
  if (count <= MOST_KEYS_AT_ONCE)
    {
      ard_sort (keys, order, count);
      return;
    }

  size_t half = halve_keys (keys, order, count);
  if (!ard_job_cancelled (job))
    sort_keys (keys, order, half, job);
  if (!ard_job_cancelled (job))
    sort_keys (keys + half, order + half, count - half, job);
}

/* Sorts positions of entries that agree on their first @depth bytes, by the next few at a time. */
static void
sort_texts (const ArdEntry *entries, uint32_t *order, double *keys, size_t count, size_t depth,
            ArdJob *job)
{
  if (count < FEWEST_FOR_KEYS || depth > DEEPEST_KEY)
    {
      G_GNUC_BEGIN_IGNORE_DEPRECATIONS
      g_qsort_with_data (order, (int)count, sizeof *order, compare_positions, (void *)entries);
      G_GNUC_END_IGNORE_DEPRECATIONS
      return;
    }

  bool differ = false;
  for (size_t i = 0; i < count; i++)
    {
      if (ard_cancelled_at (job, i))
        return;
      __builtin_prefetch (&entries[order[MIN (i + 2 * (size_t)LOOKAHEAD, count - 1)]]);
      __builtin_prefetch (entries[order[MIN (i + LOOKAHEAD, count - 1)]].text + depth);
      keys[i] = key_at (&entries[order[i]], depth);
      differ |= keys[i] != keys[0];
    }
  if (differ)
    sort_keys (keys, order, count, job);
  for (size_t begin = 0, end = 1; begin < count; begin = end++)
    {
      while (end < count && keys[end] == keys[begin])
        end++;
      if (end - begin == 1 || (int64_t)keys[begin] % 256 == 0)
        continue;
      if (ard_job_cancelled (job))
        return;
      sort_texts (entries, order + begin, keys + begin, end - begin, depth + KEY_BYTES, job);
    }
}

static void
normalize (void *owner, ArdEntry *entry)
{
  unsigned char highest = 0; /* less one, so that a NUL is the highest of all */

  for (size_t i = 0; i < entry->length; i++)
    highest = MAX (highest, (unsigned char)(entry->text[i] - 1));
  if (highest + 1 < FIRST_COMBINING_BYTE)
    return;
  entry->text = ard_attach (owner, ard_span_to_string (span_of (entry)), g_free, 0);
  entry->length = (uint32_t)strlen (entry->text);
}

/* The entries of all the dictionaries, end to end. */
static ArdEntry *
gather (ArdLevels *levels, ArdDictionary *const *dictionaries, void *owner)
{
  for (size_t d = 0; d < levels->n_dictionaries; d++)
    levels->n_codes += dictionaries[d] != NULL ? dictionaries[d]->n_entries : 0;

  ArdEntry *entries = ard_array_raw (owner, ArdEntry, levels->n_codes);
  int32_t *codes = ard_array_raw (levels, int32_t, levels->n_codes);
  size_t count = 0;

  levels->codes = ard_array (levels, int32_t *, levels->n_dictionaries);
  for (size_t d = 0; d < levels->n_dictionaries; d++)
    {
      levels->codes[d] = codes + count;
      for (size_t i = 0; dictionaries[d] != NULL && i < dictionaries[d]->n_entries; i++)
        {
          if (ard_cancelled_at (levels->job, count))
            return entries;
          entries[count] = dictionaries[d]->entries[i];
          normalize (levels, &entries[count++]);
        }
    }
  return entries;
}

/* Takes the entries in their new order, making one text of each run of equal ones. Their bytes are
 * brought together, so that later passes find them in the cache. */
static void
pack_texts (ArdLevels *levels, const ArdEntry *entries, const uint32_t *order)
{
  size_t count = levels->n_codes;
  size_t bytes = 0;

  for (size_t i = 0; i < count; i++)
    bytes += entries[i].length + 1;
  levels->texts = ard_array_raw (levels, ArdEntry, count);
  levels->block = ard_adopt (levels, ard_scratch_new ());

  char *next = ard_array_raw (levels->block, char, bytes);
  ArdEntry *last = NULL;
  for (size_t i = 0; i < count && !ard_cancelled_at (levels->job, i); i++)
    {
      const ArdEntry *entry = &entries[order[i]];

      __builtin_prefetch (&entries[order[MIN (i + 2 * (size_t)LOOKAHEAD, count - 1)]]);
      __builtin_prefetch (entries[order[MIN (i + LOOKAHEAD, count - 1)]].text);
      if (last != NULL && ard_span_equal (span_of (last), span_of (entry)))
        {
          last->count += entry->count;
          last->place = MIN (last->place, entry->place);
        }
      else
        {
          last = &levels->texts[levels->count++];
          *last = *entry;
          last->text = memcpy (next, entry->text, entry->length + 1);
          next += entry->length + 1;
        }
      levels->codes[0][order[i]] = (int32_t)levels->count - 1;
    }
}

ArdLevels *
ard_levels_new (ArdDictionary *const *dictionaries, size_t n_dictionaries, ArdJob *job)
{
  g_autoptr (ArdLevels) levels = ard_new (ArdLevels);
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();

  levels->n_dictionaries = n_dictionaries;
  levels->job = job;

  const ArdEntry *entries = gather (levels, dictionaries, scratch);
  uint32_t *order = ard_array_raw (scratch, uint32_t, levels->n_codes);
  double *keys = ard_array_raw (scratch, double, levels->n_codes);

  for (size_t i = 0; i < levels->n_codes; i++)
    order[i] = (uint32_t)i;
  if (!ard_job_cancelled (job))
    sort_texts (entries, order, keys, levels->n_codes, 0, job);
  if (!ard_job_cancelled (job))
    pack_texts (levels, entries, order);
  return ard_job_cancelled (job) ? NULL : g_steal_pointer (&levels);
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
    if (!ard_numeral_value (span_of (&levels->texts[kept[i]]), decimal, &values[i])
        || ard_cancelled_at (levels->job, i))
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

bool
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

      if (ard_cancelled_at (levels->job, i))
        return false;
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
  for (size_t i = 0; i < levels->count; i++)
    targets[i] = targets[i] != ARD_MISSING ? ranks[targets[i]] : ARD_MISSING;
  for (size_t i = 0; i < levels->n_codes && !ard_cancelled_at (levels->job, i); i++)
    levels->codes[0][i] = targets[levels->codes[0][i]];
  return !ard_job_cancelled (levels->job);
}
