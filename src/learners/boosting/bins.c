#include "learners/boosting/bins.h"

#include "base/cpu.h"
#include "base/pool.h"
#include "base/sort.h"
#include "learners/boosting/chance.h"

#include <math.h>
#include <string.h>
#if ARD_HAVE_AVX2
#include <immintrin.h>
#endif

/* The quantiles of a feature with many values come from this many rows: about 100 a bin. */
constexpr int MAX_SAMPLE = 24576;
constexpr int MAX_SLICES = 4;
constexpr int SLICE_EDGES = ARD_MAX_BINS - 1;
constexpr int TABLE_BITS = 11;
constexpr int BLOCK_ROWS = 2048;

/* Distinct values in ascending order, and how often each occurs. */
typedef struct
{
  size_t count;
  double *values;
  uint32_t *weights;
} Tally;

typedef struct
{
  const ArdMatrix *x;
  ArdBinRule rule;
  ArdJob *job;
  ArdBinning *binning;
  ArdBinned *bins;
  size_t most_slices; /* each column has this many features, until the gaps are closed */
} Work;

ARD_KERNEL (size_t, count_equal, (const double *values, size_t count, double value),
            (values, count, value))
{
  size_t equal = 0;

  for (size_t i = 0; i < count; i++)
    equal += values[i] == value;
  return equal;
}

/* A hash table of up to ARD_MAX_BINS values, which fills a tally in order of appearance. */
typedef struct
{
  Tally *tally;
  uint16_t places[1 << TABLE_BITS]; /* from 1 */
} Table;

ARD_INLINE bool
table_add (Table *table, double value, size_t weight)
{
  Tally *tally = table->tally;
  uint64_t bits;

  value += 0.0;
  memcpy (&bits, &value, sizeof bits);
  size_t at = ((bits ^ (bits >> 32)) * UINT64_C (0x9e3779b97f4a7c15)) >> (64 - TABLE_BITS);
  while (table->places[at] != 0 && tally->values[table->places[at] - 1] != value)
    at = (at + 1) % G_N_ELEMENTS (table->places);
  if (table->places[at] == 0)
    {
      if (tally->count == ARD_MAX_BINS)
        return false;
      tally->values[tally->count] = value;
      tally->weights[tally->count] = 0;
      table->places[at] = ++tally->count;
    }
  tally->weights[table->places[at] - 1] += weight;
  return true;
}

static bool
table_add_block (Table *table, const double *values, size_t count)
{
  size_t first = count_equal (values, count, values[0]);
  size_t other = 0;

  if (first == count)
    return table_add (table, values[0], count);
  while (values[other] == values[0])
    other++;
  /* Columns of 0 and 1 are common, and need no hashing. */
  if (first + count_equal (values, count, values[other]) == count)
    return table_add (table, values[0], first) && table_add (table, values[other], count - first);
  for (size_t i = 0; i < count; i++)
    if (!table_add (table, values[i], 1))
      return false;
  return true;
}

/* Counts every row, so that no rare value is missed. False if there are too many values. */
static bool
tally_few (const double *column, size_t n_rows, ArdJob *job, Tally *tally)
{
  Table table = { tally };
  uint32_t order[ARD_MAX_BINS];

  for (size_t begin = 0; begin < n_rows; begin += BLOCK_ROWS)
    if (!table_add_block (&table, column + begin, MIN (BLOCK_ROWS, n_rows - begin))
        || ard_job_cancelled (job))
      return false;
  memcpy (order, tally->weights, tally->count * sizeof *order);
  ard_sort (tally->values, order, tally->count);
  memcpy (tally->weights, order, tally->count * sizeof *order);
  return true;
}

/* Counts one row from each of @size equal stretches of the column. */
static void
tally_sample (const double *column, size_t n_rows, size_t size, Tally *tally)
{
  if (size == n_rows)
    memcpy (tally->values, column, size * sizeof *column);
  else
    for (size_t i = 0; i < size; i++)
      tally->values[i] = column[(i * n_rows + ard_chance_below (0, i, n_rows)) / MAX_SAMPLE];
  ard_sort (tally->values, NULL, size);

  tally->count = 0;
  for (size_t i = 0, first = 0; i < size; i++)
    if (i + 1 == size || tally->values[i + 1] != tally->values[i])
      {
        tally->values[tally->count] = tally->values[i];
        tally->weights[tally->count++] = i + 1 - first;
        first = i + 1;
      }
}

/* Fills @lasts with the last value of each bin, and returns their number. A value that is common
 * enough has a bin to itself, and the others share the remaining bins equally. */
static unsigned
group_values (const Tally *tally, unsigned least, uint32_t *lasts)
{
  size_t rows_left = 0, filled = 0;
  unsigned n_bins = 0;

  for (size_t i = 0; i < tally->count; i++)
    rows_left += tally->weights[i];

  bool crowded = tally->count > ARD_MAX_BINS;
  size_t bins_left = CLAMP (rows_left / least, 1, ARD_MAX_BINS);
  size_t common = crowded ? (rows_left + bins_left - 1) / bins_left : SIZE_MAX;
  for (size_t i = 0; i < tally->count; i++)
    if (tally->weights[i] >= common)
      {
        rows_left -= tally->weights[i];
        bins_left--;
      }

  for (size_t i = 0; i + 1 < tally->count && n_bins + 1 < ARD_MAX_BINS; i++)
    {
      bool alone = tally->weights[i] >= common;
      filled += alone ? 0 : tally->weights[i];
      size_t share = filled * bins_left * (tally->weights[i + 1] >= common ? 2 : 1);

      if (alone || (crowded ? share >= rows_left : filled >= least))
        {
          lasts[n_bins++] = i;
          bins_left -= !alone && bins_left > 1;
          rows_left -= filled;
          filled = 0;
        }
    }
  lasts[n_bins++] = tally->count - 1;
  return n_bins;
}

static double
edge_between (double low, double high, ArdBinRule rule)
{
  double edge = rule == ARD_BINS_BELOW_NEXT ? nextafter (high, low) : low / 2 + high / 2;
  return edge >= low && edge < high ? edge : low;
}

static unsigned
search_width (unsigned n_bins)
{
  return n_bins > 1 ? 1U << g_bit_storage (n_bins - 1) : 1;
}

static void
place_edges (const Work *work, const Tally *tally, ArdFeatureBins *bins)
{
  uint32_t lasts[ARD_MAX_BINS];
  unsigned n_bins = group_values (tally, work->rule == ARD_BINS_OF_THREE ? 3 : 1, lasts);
  unsigned width = search_width (n_bins);
  const double *values = tally->values;

  bins->n_bins = n_bins;
  bins->edges = ard_array_raw (work->binning, double, width + n_bins);
  bins->centres = bins->edges + width;
  for (unsigned b = 0; b < width; b++)
    bins->edges[b] = b + 1 < n_bins
                         ? edge_between (values[lasts[b]], values[lasts[b] + 1], work->rule)
                         : INFINITY;
  for (unsigned b = 0; b < n_bins; b++)
    bins->centres[b] = values[b > 0 ? lasts[b - 1] + 1 : 0] / 2 + values[lasts[b]] / 2;
}

ARD_KERNEL (void, encode_two_bins,
            (double edge, const double *restrict values, size_t count, uint8_t *restrict codes),
            (edge, values, count, codes))
{
  for (size_t i = 0; i < count; i++)
    codes[i] = values[i] > edge;
}

#if ARD_HAVE_AVX2
ARD_AVX2 ARD_INLINE size_t
count_below (const double *sixteen, __m256d value)
{
  __m256i below[4];

#pragma GCC unroll 4
  for (size_t i = 0; i < 4; i++)
    below[i] =
        _mm256_castpd_si256 (_mm256_cmp_pd (value, _mm256_loadu_pd (sixteen + 4 * i), _CMP_GT_OQ));
  return (size_t)__builtin_popcount (_mm256_movemask_epi8 (_mm256_packs_epi16 (
             _mm256_packs_epi32 (below[0], below[1]), _mm256_packs_epi32 (below[2], below[3]))))
         / 2;
}

/* Finds a value's run of sixteen edges, and then its place in that run. */
ARD_AVX2 static void
encode_by_sixteens (const double *edges, size_t width, const double *values, size_t count,
                    uint8_t *restrict codes)
{
  double tops[16];

  for (size_t run = 0; run < 16; run++)
    tops[run] = edges[MIN (16 * run + 15, width - 1)];
  for (size_t i = 0; i < count; i++)
    codes[i] = width > 16 ? 16 * count_below (tops, _mm256_set1_pd (values[i])) : 0;
  for (size_t i = 0; i < count; i++)
    codes[i] += count_below (edges + codes[i], _mm256_set1_pd (values[i]));
}
#endif

static void
encode_by_halves (const double *edges, size_t width, const double *values, size_t count,
                  uint8_t *restrict codes)
{
  memset (codes, 0, count);
  for (size_t step = width / 2; step > 0; step /= 2)
    for (size_t i = 0; i < count; i++)
      codes[i] += step & -(size_t)(values[i] > edges[codes[i] + step - 1]);
}

void
ard_feature_bins_encode (const ArdFeatureBins *bins, const double *values, size_t count,
                         uint8_t *codes)
{
  size_t width = search_width (bins->n_bins);

  if (width <= 2)
    encode_two_bins (bins->edges[0], values, count, codes);
#if ARD_HAVE_AVX2
  else if (width >= 16 && ard_cpu_vectors ())
    encode_by_sixteens (bins->edges, width, values, count, codes);
#endif
  else
    encode_by_halves (bins->edges, width, values, count, codes);
}

size_t
ard_bins_most_slices (size_t n_rows, ArdBinRule rule)
{
  return rule == ARD_BINS_HALFWAY && n_rows > ARD_MAX_BINS && n_rows <= MAX_SAMPLE ? MAX_SLICES : 1;
}

/* Each slice starts with the value that ends the last, so that every gap has its edge. */
static void
place_slices (const Work *work, const Tally *tally, ArdFeatureBins *slices)
{
  for (size_t first = 0; first + 1 < tally->count; first += SLICE_EDGES)
    {
      Tally slice = { MIN (tally->count - first, ARD_MAX_BINS), tally->values + first,
                      tally->weights + first };
      place_edges (work, &slice, slices++);
    }
}

static void
cut_column (void *data, size_t index, unsigned slot)
{
  const Work *work = data;
  const double *column = ard_matrix_column (work->x, index);
  size_t n_rows = work->x->n_rows;
  size_t size = MIN (n_rows, MAX_SAMPLE);
  ArdFeatureBins *features = &work->binning->features[index * work->most_slices];

  if (ard_job_cancelled (work->job))
    return;

  g_autofree double *values = g_new (double, size);
  g_autofree uint32_t *weights = g_new (uint32_t, size);
  Tally tally = { 0, values, weights };
  if (!tally_few (column, n_rows, work->job, &tally))
    tally_sample (column, n_rows, size, &tally);
  if (tally.count > ARD_MAX_BINS && tally.count <= work->most_slices * SLICE_EDGES + 1)
    place_slices (work, &tally, features);
  else
    place_edges (work, &tally, features);
}

static void
close_gaps (ArdBinning *binning, size_t most_slices)
{
  for (size_t j = 0; j < binning->n_columns * most_slices; j++)
    if (binning->features[j].n_bins > 0)
      {
        binning->features[j].column = j / most_slices;
        binning->features[binning->n_features++] = binning->features[j];
      }
}

static void
encode_feature (void *data, size_t feature, unsigned slot)
{
  const Work *work = data;
  const ArdFeatureBins *bins = &work->binning->features[feature];
  const double *column = ard_matrix_column (work->x, bins->column);
  size_t n_rows = work->x->n_rows;

  for (size_t begin = 0; begin < n_rows && !ard_job_cancelled (work->job); begin += BLOCK_ROWS)
    ard_feature_bins_encode (bins, column + begin, MIN (BLOCK_ROWS, n_rows - begin),
                             work->bins->codes + feature * n_rows + begin);
}

/* Marks in @taken the rows whose code is 1, and tells whether any was marked already. */
ARD_KERNEL (bool, take_rows, (uint8_t *restrict taken, const uint8_t *restrict codes, size_t count),
            (taken, codes, count))
{
  uint8_t clash = 0;

  for (size_t i = 0; i < count; i++)
    {
      clash |= taken[i] & codes[i];
      taken[i] |= codes[i];
    }
  return clash;
}

static void
find_bundles (ArdBinned *bins, ArdJob *job)
{
  const ArdFeatureBins *features = bins->binning->features;
  g_autofree uint8_t *taken = g_malloc (bins->n_rows);
  size_t first = 0;

  for (size_t j = 0; j < bins->binning->n_features && !ard_job_cancelled (job); j++)
    {
      const uint8_t *codes = ard_binned_column (bins, j);

      if (j == 0 || features[j].n_bins > 2 || features[first].n_bins > 2
          || j - first + 1 >= ARD_MAX_BINS || take_rows (taken, codes, bins->n_rows))
        {
          first = j;
          if (features[j].n_bins <= 2)
            memcpy (taken, codes, bins->n_rows);
        }
      bins->bundles[j] = first;
    }
}

const ArdBinned *
ard_binned_of (const ArdMatrix *x, ArdBinRule rule, ArdJob *job)
{
  static char memo;
  const ArdBinned *known = ard_memo_find (x, &memo, rule);

  if (known != NULL)
    return known;

  ArdBinning *binning = ard_new (ArdBinning);
  ArdBinned *bins = ard_new (ArdBinned);
  Work work = { x, rule, job, binning, bins, ard_bins_most_slices (x->n_rows, rule) };
  size_t operations = 10 * x->n_rows * x->n_columns;

  binning->n_columns = x->n_columns;
  binning->features = ard_array (binning, ArdFeatureBins, x->n_columns * work.most_slices);
  ard_parallel_for_sized (x->n_columns, 2 * operations, cut_column, &work);
  close_gaps (binning, work.most_slices);
  bins->n_rows = x->n_rows;
  bins->codes = ard_array_raw (bins, uint8_t, x->n_rows * binning->n_features);
  bins->bundles = ard_array_raw (bins, uint32_t, binning->n_features);
  ard_parallel_for_sized (binning->n_features, operations, encode_feature, &work);
  bins->binning = ard_adopt (bins, binning);
  find_bundles (bins, job);
  if (!ard_job_cancelled (job))
    return ard_memo_keep (x, &memo, rule, bins);
  ard_unref (bins);
  return NULL;
}
