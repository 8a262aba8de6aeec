#include "experiment/analyses/correlation.h"

#include "base/pool.h"
#include "base/sort.h"
#include "learners/numeric/algebra.h"

#include <string.h>

typedef struct
{
  const ArdTable *table;
  const size_t *columns;
  const ArdRows *rows;
  ArdCorrelationMethod method;
  ArdJob *job;
  ArdMatrix *values; /* standardised */
  bool *varies;
  uint32_t *orders; /* for ranks: the rows of each column by rising value, the missing ones last */
  ArdMatrix *r;
} Work;

bool
ard_standardise (double *values, size_t count)
{
  double min = INFINITY, max = -INFINITY, sum = 0, squares = 0;
  size_t known = 0;

  for (size_t i = 0; i < count; i++)
    {
      min = values[i] < min ? values[i] : min;
      max = values[i] > max ? values[i] : max;
    }

  /* Between 0 and 1 first, so that no sum overflows or vanishes. */
  double range = max / 2 - min / 2;
  bool varies = range > 0;
  for (size_t i = 0; i < count; i++)
    if (!isnan (values[i]))
      {
        values[i] = varies ? (values[i] / 2 - min / 2) / range : 0;
        sum += values[i];
        known++;
      }
  if (!varies)
    return false;

  double mean = sum / (double)known;
  for (size_t i = 0; i < count; i++)
    if (!isnan (values[i]))
      squares += (values[i] - mean) * (values[i] - mean);
  double scale = 1 / sqrt (squares);
  for (size_t i = 0; i < count; i++)
    values[i] = (values[i] - mean) * scale;
  return true;
}

/* The ranks of @values among the rows where @other is known too, and NaN elsewhere. Equal values
 * share their mean rank. */
static void
rank_beside (const double *values, const double *other, const uint32_t *order, size_t count,
             double *ranks)
{
  for (size_t begin = 0, end = 0, below = 0; begin < count; begin = end)
    {
      size_t ties = 0;

      do
        ties += !isnan (other[order[end++]]);
      while (end < count && values[order[end]] == values[order[begin]]);
      for (size_t i = begin; i < end; i++)
        ranks[order[i]] = isnan (values[order[i]]) || isnan (other[order[i]])
                              ? NAN
                              : (double)below + (double)ties / 2;
      below += ties;
    }
}

static void
replace_by_ranks (double *values, uint32_t *order, size_t count)
{
  g_autofree double *keys = g_new (double, count);

  for (size_t i = 0; i < count; i++)
    {
      keys[i] = isnan (values[i]) ? INFINITY : values[i];
      order[i] = i;
    }
  ard_sort (keys, order, count);
  rank_beside (values, values, order, count, keys);
  memcpy (values, keys, count * sizeof *values);
}

static void
prepare_column (void *data, size_t j, unsigned slot)
{
  Work *work = data;
  const ArdColumn *column = work->table->columns[work->columns[j]];
  double *values = ard_matrix_column (work->values, j);

  if (ard_job_cancelled (work->job))
    return;
  for (size_t i = 0; i < work->rows->count; i++)
    values[i] = ard_column_number (column, work->rows->items[i]);
  if (work->method == ARD_SPEARMAN)
    replace_by_ranks (values, work->orders + j * work->rows->count, work->rows->count);
  work->varies[j] = ard_standardise (values, work->rows->count);
}

static double
correlate_with_gaps (const double *a, const double *b, size_t count)
{
  double n = 0, sum_a = 0, sum_b = 0, aa = 0, ab = 0, bb = 0;

  for (size_t i = 0; i < count; i++)
    if (!isnan (a[i] + b[i]))
      {
        n++;
        sum_a += a[i];
        sum_b += b[i];
        aa += a[i] * a[i];
        ab += a[i] * b[i];
        bb += b[i] * b[i];
      }

  double spread_a = aa - sum_a * sum_a / n;
  double spread_b = bb - sum_b * sum_b / n;
  if (spread_a > aa * 1e-10 && spread_b > bb * 1e-10)
    return (ab - sum_a * sum_b / n) / sqrt (spread_a * spread_b);
  return NAN;
}

/* Ranks are those among the rows that have both values. */
static double
correlate_ranks_with_gaps (const Work *work, size_t j, size_t k)
{
  const double *a = ard_matrix_column (work->values, j), *b = ard_matrix_column (work->values, k);
  size_t count = work->rows->count;
  g_autofree double *ranks = g_new0 (double, 2 * count);

  rank_beside (a, b, work->orders + j * count, count, ranks);
  rank_beside (b, a, work->orders + k * count, count, ranks + count);
  return correlate_with_gaps (ranks, ranks + count, count);
}

static double
correlate_pair (const Work *work, size_t j, size_t k)
{
  const double *a = ard_matrix_column (work->values, j), *b = ard_matrix_column (work->values, k);
  const ArdColumn **columns = work->table->columns;

  if (!work->varies[j] || !work->varies[k])
    return NAN;
  if (columns[work->columns[j]]->n_missing == 0 && columns[work->columns[k]]->n_missing == 0)
    return ard_dot (a, b, work->rows->count);
  return work->method == ARD_SPEARMAN ? correlate_ranks_with_gaps (work, j, k)
                                      : correlate_with_gaps (a, b, work->rows->count);
}

static void
correlate_column (void *data, size_t j, unsigned slot)
{
  Work *work = data;

  for (size_t k = j; k < work->r->n_rows && !ard_job_cancelled (work->job); k++)
    {
      double r = correlate_pair (work, j, k);
      ard_matrix_column (work->r, j)[k] = ard_matrix_column (work->r, k)[j] = CLAMP (r, -1, 1);
    }
}

static ArdClustering *
cluster_correlations (const ArdMatrix *r)
{
  g_autoptr (ArdMatrix) distances = ard_matrix_new_raw (r->n_rows, r->n_rows);

  for (size_t i = 0; i < r->n_rows * r->n_rows; i++)
    distances->data[i] = isnan (r->data[i]) ? 1 : 1 - fabs (r->data[i]);
  return ard_cluster (distances);
}

ArdCorrelations *
ard_correlate (const ArdTable *table, const size_t *columns, size_t count, const ArdRows *rows,
               ArdCorrelationMethod method, ArdJob *job)
{
  g_autoptr (ArdMatrix) values = ard_matrix_new_raw (rows->count, count);
  g_autoptr (ArdMatrix) r = ard_matrix_new (count, count);
  Work work = { table, columns, rows, method, job, values, ard_array (values, bool, count), .r = r };

  if (method == ARD_SPEARMAN)
    work.orders = ard_array_raw (values, uint32_t, count * rows->count);

  ard_parallel_for_sized (count, count * rows->count, prepare_column, &work);
  ard_parallel_for_sized (count, count * count * rows->count / 8, correlate_column, &work);
  if (ard_job_cancelled (job))
    return NULL;

  ArdCorrelations *correlations = ard_new (ArdCorrelations);
  correlations->count = count;
  correlations->columns = ard_memdup (correlations, columns, count, sizeof *columns);
  correlations->clustering = ard_adopt (correlations, cluster_correlations (r));
  correlations->r = ard_adopt (correlations, g_steal_pointer (&r));
  return correlations;
}
