#include "table/column.h"

#include "base/pool.h"
#include "base/sort.h"
#include "table/numeral.h"

#include <string.h>

constexpr int LANES = 4;
constexpr int LEVELS_A_BLOCK = 4096;

/* Comparisons with NaN are false, so missing values change no lane. */
typedef struct
{
  double min[LANES], max[LANES], sum[LANES], count[LANES];
} Lanes;

ARD_INLINE void
add_to_lane (Lanes *lanes, size_t lane, double x)
{
  lanes->min[lane] = x < lanes->min[lane] ? x : lanes->min[lane];
  lanes->max[lane] = x > lanes->max[lane] ? x : lanes->max[lane];
  lanes->sum[lane] += isnan (x) ? 0 : x;
  lanes->count[lane] += isnan (x) ? 0 : 1;
}

/* The totals are in the first lane. Each value is multiplied by @scale. */
ARD_KERNEL (Lanes, add_up, (const double *values, size_t count, double scale),
            (values, count, scale))
{
  Lanes lanes = {};
  size_t row = 0;

  for (size_t lane = 0; lane < LANES; lane++)
    {
      lanes.min[lane] = INFINITY;
      lanes.max[lane] = -INFINITY;
    }
  for (; row + LANES <= count; row += LANES)
#pragma GCC unroll 1
    for (size_t lane = 0; lane < LANES; lane++)
      add_to_lane (&lanes, lane, values[row + lane] * scale);
  for (; row < count; row++)
    add_to_lane (&lanes, 0, values[row] * scale);
  for (size_t lane = 1; lane < LANES; lane++)
    {
      lanes.min[0] = MIN (lanes.min[0], lanes.min[lane]);
      lanes.max[0] = MAX (lanes.max[0], lanes.max[lane]);
      lanes.sum[0] += lanes.sum[lane];
      lanes.count[0] += lanes.count[lane];
    }
  return lanes;
}

ARD_KERNEL (bool, are_whole, (const double *values, size_t count), (values, count))
{
  for (size_t row = 0; row < count; row++)
    if (values[row] > floor (values[row]))
      return false;
  return true;
}

static void
summarize_numbers (ArdColumn *column)
{
  Lanes total = add_up (column->values, column->n_rows, 1);
  double count = total.count[0];

  column->n_missing = column->n_rows - (size_t)count;
  column->whole = are_whole (column->values, column->n_rows);
  column->min = column->max = column->mean = NAN;
  if (count == 0)
    return;

  /* Huge values overflow their sum, but not their mean. */
  double mean = total.sum[0] / count;
  if (!isfinite (mean))
    mean = add_up (column->values, column->n_rows, 0x1p-64).sum[0] / count * 0x1p64;
  column->min = total.min[0];
  column->max = total.max[0];
  column->mean = CLAMP (mean, column->min, column->max);
}

void
ard_column_summarize (ArdColumn *column)
{
  if (column->type == ARD_NUMERIC)
    summarize_numbers (column);
  else
    {
      column->min = column->max = column->mean = NAN;
      size_t n_missing = 0;
      for (size_t row = 0; row < column->n_rows; row++)
        n_missing += column->codes[row] == ARD_MISSING;
      column->n_missing = n_missing;
    }
  if (column->n_missing == column->n_rows)
    column->kind = ARD_COLUMN_EMPTY;
}

static ArdColumn *
new_column (const char *name, ArdColumnType type, size_t n_rows)
{
  ArdColumn *column = ard_new (ArdColumn);

  column->name = ard_strdup (column, name);
  column->type = type;
  column->n_rows = n_rows;
  return column;
}

ArdColumn *
ard_column_new_numeric (const char *name, const double *values, size_t n_rows)
{
  ArdColumn *column = new_column (name, ARD_NUMERIC, n_rows);
  double *copy = ard_array_raw (column, double, n_rows);

  for (size_t row = 0; row < n_rows; row++)
    copy[row] = isfinite (values[row]) ? values[row] : (double)NAN;
  column->values = copy;
  ard_column_summarize (column);
  return column;
}

ArdColumn *
ard_column_new_categorical (const char *name, const int32_t *codes, size_t n_rows,
                            const char *const *levels, size_t n_levels)
{
  ArdColumn *column = new_column (name, ARD_CATEGORICAL, n_rows);
  const char **copies = ard_array (column, const char *, n_levels + 1);

  for (size_t i = 0; i < n_levels; i++)
    copies[i] = ard_strdup (column, levels[i]);
  column->codes = ard_memdup (column, codes, n_rows, sizeof *codes);
  column->levels = copies;
  column->n_levels = n_levels;
  ard_column_summarize (column);
  return column;
}

/* The distinct values of a column, numbered as they come. */
typedef struct
{
  double *values;
  size_t count;
  uint32_t *buckets; /* a position among the values plus one, or 0 */
  size_t mask;
} Distinct;

static size_t
find_bucket (const Distinct *distinct, double value)
{
  uint64_t bits = ard_number_bits (value);
  size_t i = (ard_hash_mix (bits >> 32, bits) >> 8) & distinct->mask;

  while (distinct->buckets[i] != 0 && distinct->values[distinct->buckets[i] - 1] != value)
    i = (i + 1) & distinct->mask;
  return i;
}

/* Stops once it has more than @limit. Otherwise, fills @codes, unless that is NULL. */
static Distinct
find_distinct (void *owner, const ArdColumn *column, size_t limit, int32_t *codes)
{
  size_t most = MIN (limit, column->n_rows) + 1;
  Distinct distinct = { .mask = ((size_t)2 << g_bit_storage (most)) - 1 };

  distinct.values = ard_array_raw (owner, double, most);
  distinct.buckets = ard_array (owner, uint32_t, distinct.mask + 1);
  for (size_t row = 0; row < column->n_rows && distinct.count < most; row++)
    {
      double value = column->values[row];
      uint32_t *bucket = isnan (value) ? NULL : &distinct.buckets[find_bucket (&distinct, value)];

      if (bucket != NULL && *bucket == 0)
        {
          distinct.values[distinct.count++] = value;
          *bucket = (uint32_t)distinct.count;
        }
      if (codes != NULL)
        codes[row] = bucket != NULL ? (int32_t)*bucket - 1 : ARD_MISSING;
    }
  return distinct;
}

size_t
ard_column_distinct (const ArdColumn *column, size_t limit)
{
  if (column->type == ARD_CATEGORICAL)
    return column->n_levels;

  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  return find_distinct (scratch, column, limit, NULL).count;
}

typedef struct
{
  ArdColumn *column;
  const double *values;
  const char **levels;
} Spelling;

static void
spell_levels (void *data, size_t begin, size_t end, unsigned slot)
{
  const Spelling *spelling = data;
  g_autoptr (GString) block = g_string_new (NULL);

  for (size_t i = begin; i < end; i++)
    {
      ArdNumber number = ard_number_exact (spelling->values[i]);
      g_string_append_len (block, number.text, (gssize)strlen (number.text) + 1);
    }

  const char *text = ard_memdup (spelling->column, block->str, block->len, 1);
  for (size_t i = begin; i < end; text += strlen (text) + 1)
    spelling->levels[i++] = text;
}

static ArdColumn *
numbers_to_levels (const ArdColumn *numbers)
{
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  ArdColumn *column = new_column (numbers->name, ARD_CATEGORICAL, numbers->n_rows);
  int32_t *codes = ard_array (column, int32_t, column->n_rows);
  Distinct distinct = find_distinct (scratch, numbers, SIZE_MAX, codes);
  uint32_t *order = ard_array_raw (scratch, uint32_t, distinct.count);
  int32_t *ranks = ard_array (scratch, int32_t, distinct.count);
  const char **levels = ard_array (column, const char *, distinct.count + 1);

  for (size_t i = 0; i < distinct.count; i++)
    order[i] = (uint32_t)i;
  ard_sort (distinct.values, order, distinct.count);
  for (size_t i = 0; i < distinct.count; i++)
    ranks[order[i]] = (int32_t)i;
  for (size_t row = 0; row < column->n_rows; row++)
    codes[row] = codes[row] != ARD_MISSING ? ranks[codes[row]] : ARD_MISSING;
  ard_parallel_blocks (distinct.count, LEVELS_A_BLOCK, spell_levels,
                       &(Spelling){ column, distinct.values, levels });
  column->codes = codes;
  column->levels = levels;
  column->n_levels = distinct.count;
  return column;
}

static ArdColumn *
levels_to_numbers (const ArdColumn *text)
{
  ArdColumn *column = new_column (text->name, ARD_NUMERIC, text->n_rows);
  double *values = ard_array_raw (column, double, column->n_rows);
  g_autofree double *numbers = g_new0 (double, text->n_levels + 1); /* after one for missing */

  numbers[0] = NAN;
  for (size_t i = 0; i < text->n_levels; i++)
    if (!ard_numeral_value (ard_span (text->levels[i]), text->decimal_comma ? ',' : '.',
                            &numbers[i + 1]))
      numbers[i + 1] = NAN;
  for (size_t row = 0; row < column->n_rows; row++)
    values[row] = numbers[text->codes[row] + 1];
  column->values = values;
  return column;
}

const ArdColumn *
ard_column_as (const ArdColumn *column, ArdColumnType type)
{
  static const char kind = 0;
  const ArdColumn *kept = column->type == type ? column : ard_memo_find (column, &kind, 0);

  if (kept != NULL)
    return kept;

  ArdColumn *converted =
      type == ARD_NUMERIC ? levels_to_numbers (column) : numbers_to_levels (column);
  if (column->kind == ARD_COLUMN_IDENTIFIER)
    converted->kind = column->kind;
  ard_column_summarize (converted);
  return ard_memo_keep (column, &kind, 0, converted);
}

const char *
ard_column_cell (const ArdColumn *column, size_t row, ArdNumber *buffer)
{
  if (column->type == ARD_CATEGORICAL)
    return column->codes[row] == ARD_MISSING ? "" : column->levels[column->codes[row]];

  double value = column->values[row];
  if (isnan (value))
    return "";
  *buffer = ard_number_short (value, 15);
  return buffer->text;
}
