#include "learners/trees/ranks.h"

#include "base/error.h"
#include "base/pool.h"
#include "base/sort.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* A column that spans less is split without the tolerance, which would hide it. */
constexpr double TINY_RANGE = 1e-4;
constexpr int MOST_HASHED_VALUES = 8192;
constexpr int DIGIT_BITS = 11;
constexpr int N_DIGITS = 3;
constexpr int ROWS_BETWEEN_CHECKS = 1 << 16;
constexpr uint32_t SIGN = UINT32_C (1) << 31;

typedef struct
{
  const ArdMatrix *x;
  ArdRanks *result;
  ArdJob *job;
  char *columns;                    /* all the ranks in one block, which can then have huge pages */
  uint64_t *spare[ARD_MAX_THREADS]; /* two items a row, then a rank a row */
  ArdScratch *scratch;
} Ranking;

static inline bool
fits_float (double value)
{
  return fabs (value) <= FLT_MAX && fabs (value) >= FLT_MIN;
}

/* What 32 bits cannot hold is left as it is, rather than made infinite or zero. */
static inline double
rounded (double value)
{
  return fits_float (value) ? (float)value : value + 0.0;
}

static inline uint64_t
bits_of (double value)
{
  uint64_t bits;

  memcpy (&bits, &value, sizeof bits);
  return bits;
}

double
ard_unrounded_threshold (double threshold)
{
  if (!fits_float (threshold))
    return threshold;

  /* Floats are the doubles whose last 29 bits are zero, and a tie rounds to the even one. */
  const uint64_t step = UINT64_C (1) << 29;
  uint64_t bits = bits_of (threshold);

  if (threshold > 0)
    bits = (bits & -step) + step / 2 - ((bits & step) != 0);
  else
    {
      bits = (bits + step - 1) & -step;
      bits = bits - step / 2 + ((bits & step) != 0);
    }
  memcpy (&threshold, &bits, sizeof bits);
  return threshold;
}

/* Numbers the distinct values of @column in order of appearance. Returns how many there are, or 0
 * where they are more than @limit. */
static size_t
number_values (const double *column, size_t n_rows, size_t limit, uint32_t *numbers, double *values)
{
  int bits = (int)g_bit_storage (limit - 1) + 2;
  g_autofree uint16_t *table = g_new0 (uint16_t, (size_t)1 << bits);
  size_t count = 0;

  for (size_t i = 0; i < n_rows; i++)
    {
      uint64_t key = bits_of (column[i]);
      size_t slot = ((key ^ key >> 32) * UINT64_C (0x9e3779b97f4a7c15)) >> (64 - bits);

      while (table[slot] != 0 && bits_of (values[table[slot] - 1]) != key)
        slot = (slot + 1) & (((size_t)1 << bits) - 1);
      if (table[slot] == 0)
        {
          if (count == limit)
            return 0;
          values[count++] = column[i];
          table[slot] = count;
        }
      numbers[i] = table[slot] - 1;
    }
  return count;
}

/* Ranks @count values, and leaves the distinct ones at their front. Returns how many. */
static size_t
rank_doubles (double *values, size_t count, uint32_t *ranks)
{
  g_autofree uint32_t *order = g_new (uint32_t, count);
  size_t last = 0;

  for (size_t i = 0; i < count; i++)
    {
      values[i] = rounded (values[i]);
      order[i] = i;
    }
  ard_sort (values, order, count);
  for (size_t i = 0; i < count; i++)
    {
      last += values[i] != values[last];
      values[last] = values[i];
      ranks[order[i]] = last;
    }
  return last + 1;
}

/* Most real columns repeat a few values, and only those need sorting. 0 for the others. */
static size_t
rank_repeated (const double *column, size_t n_rows, uint32_t *ranks, double *values)
{
  size_t limit = MIN (n_rows, CLAMP (n_rows / 3, 1024, MOST_HASHED_VALUES));
  size_t count = number_values (column, n_rows, limit, ranks, values);

  if (count == 0)
    return 0;

  g_autofree uint32_t *rank_of_number = g_new (uint32_t, count);
  count = rank_doubles (values, count, rank_of_number);
  for (size_t i = 0; i < n_rows; i++)
    ranks[i] = rank_of_number[ranks[i]];
  return count;
}

static inline size_t
digit_of (uint64_t item, int digit)
{
  return (item >> (32 + digit * DIGIT_BITS)) & ((1 << DIGIT_BITS) - 1);
}

/* One pass of a radix sort. */
static bool
deal (const uint64_t *from, uint64_t *to, size_t count, int digit, uint32_t *sizes, ArdJob *job)
{
  for (uint32_t bucket = 0, start = 0; bucket < 1 << DIGIT_BITS; bucket++)
    {
      start += sizes[bucket];
      sizes[bucket] = start - sizes[bucket];
    }
  for (size_t begin = 0; begin < count && !ard_job_cancelled (job); begin += ROWS_BETWEEN_CHECKS)
    for (size_t i = begin; i < MIN (begin + ROWS_BETWEEN_CHECKS, count); i++)
      to[sizes[digit_of (from[i], digit)]++] = from[i];
  return !ard_job_cancelled (job);
}

/* Sorts items made of a float's bits and its row. Leaves the distinct values at the front of
 * @spare and returns how many, or 0 where one does not fit a float, or once cancelled. */
static size_t
rank_floats (const double *column, size_t n_rows, uint32_t *ranks, uint64_t *spare, ArdJob *job)
{
  uint32_t sizes[N_DIGITS][1 << DIGIT_BITS] = {};
  uint64_t *sorted = spare + n_rows;
  size_t count = 0;

  for (size_t i = 0; i < n_rows; i++)
    {
      if ((!fits_float (column[i]) && column[i] != 0)
          || (i % ROWS_BETWEEN_CHECKS == 0 && ard_job_cancelled (job)))
        return 0;

      float value = (float)column[i] + 0.0F;
      uint32_t bits;
      memcpy (&bits, &value, sizeof bits);
      spare[i] = (uint64_t)(bits ^ (-(bits >> 31) | SIGN)) << 32 | i;
      for (int digit = 0; digit < N_DIGITS; digit++)
        sizes[digit][digit_of (spare[i], digit)]++;
    }
  if (!deal (spare, sorted, n_rows, 0, sizes[0], job)
      || !deal (sorted, spare, n_rows, 1, sizes[1], job)
      || !deal (spare, sorted, n_rows, 2, sizes[2], job))
    return 0;
  for (size_t i = 0; i < n_rows; i++)
    {
      uint32_t key = sorted[i] >> 32;
      uint32_t bits = key ^ (((key >> 31) - 1) | SIGN);
      float value;

      if (i % ROWS_BETWEEN_CHECKS == 0 && ard_job_cancelled (job))
        return 0;
      memcpy (&value, &bits, sizeof value);
      count += i == 0 || key != sorted[i - 1] >> 32;
      spare[count - 1] = bits_of (value);
      ranks[(uint32_t)sorted[i]] = count - 1;
    }
  return count;
}

static uint32_t
measure_blur (const double *values, size_t count)
{
  uint32_t blur = 0;

  if (values[count - 1] - values[0] < TINY_RANGE)
    return 0;
  for (size_t i = 1; i < count; i++)
    blur += ard_values_close (values[i - blur - 1], values[i]);
  return blur;
}

static uint32_t
rank_size (size_t n_values)
{
  return n_values <= 2 ? 1 : n_values <= 1 << 16 ? 2 : 4;
}

/* The bytes that the ranks of any column fit in. */
static size_t
column_room (size_t n_rows)
{
  return (n_rows + 4) * rank_size (n_rows);
}

static ArdRanked
keep (const Ranking *ranking, size_t index, const uint32_t *ranks, const double *values,
      size_t count)
{
  size_t n_rows = ranking->x->n_rows;
  uint32_t size = rank_size (count);
  void *narrow = ranking->columns + index * column_room (n_rows);

  memset ((char *)narrow + n_rows * size, 0, sizeof (uint32_t));
  if (size == 1)
    for (size_t i = 0; i < n_rows; i++)
      ((uint8_t *)narrow)[i] = ranks[i];
  else if (size == 2)
    for (size_t i = 0; i < n_rows; i++)
      ((uint16_t *)narrow)[i] = ranks[i];
  else
    memcpy (narrow, ranks, n_rows * size);
  return (ArdRanked){ narrow, size, measure_blur (values, count), count,
                      ard_memdup (ranking->result, values, count, sizeof *values) };
}

static void
rank_feature (void *data, size_t index, unsigned slot)
{
  Ranking *ranking = data;
  size_t n_rows = ranking->x->n_rows;
  const double *column = ard_matrix_column (ranking->x, index);

  if (ard_job_cancelled (ranking->job))
    return;
  if (ranking->spare[slot] == NULL)
    ranking->spare[slot] = ard_array_raw (ranking->scratch, uint64_t, 2 * n_rows + n_rows / 2 + 1);

  void *spare = ranking->spare[slot];
  uint32_t *ranks = (uint32_t *)(ranking->spare[slot] + 2 * n_rows);
  size_t count = rank_repeated (column, n_rows, ranks, spare);

  if (count == 0)
    count = rank_floats (column, n_rows, ranks, spare, ranking->job);
  if (ard_job_cancelled (ranking->job))
    return;
  if (count == 0)
    count = rank_doubles (memcpy (spare, column, n_rows * sizeof *column), n_rows, ranks);

  ranking->result->features[index] = keep (ranking, index, ranks, spare, count);
}

const ArdRanks *
ard_ranks_of (const ArdMatrix *x, ArdJob *job, GError **error)
{
  static const char kind;
  const ArdRanks *known = ard_memo_find (x, &kind, 0);
  size_t n_cells = x->n_rows * x->n_columns;

  if (known != NULL)
    return known;
  if (!ard_check_memory ((double)n_cells * (sizeof (uint32_t) + sizeof (double)), error))
    return NULL;

  g_autoptr (ArdRanks) result = ard_new (ArdRanks);
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  char *columns = ard_alloc (result, x->n_columns, column_room (x->n_rows), false);
  Ranking ranking = { x, result, job, columns, .scratch = scratch };

  *result = (ArdRanks){ x->n_rows, x->n_columns, ard_array (result, ArdRanked, x->n_columns) };
  ard_parallel_for_sized (x->n_columns, 4 * n_cells, rank_feature, &ranking);
  if (!ard_job_check (job, error))
    return NULL;
  return ard_memo_keep (x, &kind, 0, g_steal_pointer (&result));
}
