#include "experiment/analyses/ranking.h"

#include "base/sort.h"
#include "experiment/analyses/correlation.h"
#include "experiment/analyses/subset.h"
#include "learners/numeric/algebra.h"

constexpr int SAMPLE_CELLS = 400000;
constexpr int MIN_SAMPLE_ROWS = 100;
constexpr int MAX_SAMPLE_ROWS = 2000;
constexpr int FEW_VALUES = 10;
constexpr int PARTNER_CANDIDATES = 50;

typedef struct
{
  const ArdDataset *dataset;
  const ArdRows *rows;
  const int32_t *labels; /* of the sample's rows; or NULL, and then… */
  double *target;        /* … standardised */
} Sample;

/* Standardised, with the mean where a value is missing. */
static void
read_column (const Sample *sample, size_t column, double *values)
{
  const double *cells = sample->dataset->table->columns[column]->values;

  for (size_t i = 0; i < sample->rows->count; i++)
    values[i] = cells[sample->rows->items[i]];
  ard_standardise (values, sample->rows->count);
  for (size_t i = 0; i < sample->rows->count; i++)
    values[i] = isnan (values[i]) ? 0 : values[i];
}

/* The part of the sum of squares of @values, which are centred, that goes with the target. */
static double
explained (const Sample *sample, const double *values)
{
  if (sample->labels == NULL)
    return pow (ard_dot (values, sample->target, sample->rows->count), 2);

  double sums[ARD_MAX_CLASSES] = {}, counts[ARD_MAX_CLASSES] = {};
  double between = 0;
  for (size_t i = 0; i < sample->rows->count; i++)
    {
      sums[sample->labels[i]] += values[i];
      counts[sample->labels[i]]++;
    }
  for (size_t k = 0; k < sample->dataset->n_classes; k++)
    between += sums[k] * sums[k] / MAX (counts[k], 1);
  return between;
}

/* 1 for a column with enough values to spread points along an axis. */
static double
axis_worth (const double *values, size_t count)
{
  double seen[FEW_VALUES];
  size_t n_seen = 0;

  for (size_t i = 0; i < count && n_seen < FEW_VALUES; i++)
    {
      size_t at = 0;
      while (at < n_seen && seen[at] != values[i])
        at++;
      if (at == n_seen)
        seen[n_seen++] = values[i];
    }
  return pow ((double)n_seen / FEW_VALUES, 2);
}

/* Each candidate is judged on what is left of it once the first column is taken out. */
static size_t
find_partner (const Sample *sample, const ArdRanking *ranking)
{
  size_t n = sample->rows->count, partner = SIZE_MAX;
  g_autofree double *first = g_new (double, n);
  g_autofree double *values = g_new (double, n);
  double best = -1;

  read_column (sample, ranking->columns[0], first);
  for (size_t j = 1; j < MIN (ranking->count, PARTNER_CANDIDATES); j++)
    {
      read_column (sample, ranking->columns[j], values);
      double worth = axis_worth (values, n);
      double r = ard_dot (first, values, n);
      for (size_t i = 0; i < n; i++)
        values[i] -= r * first[i];

      double merit = worth * explained (sample, values) / MAX (1 - r * r, 0.1);
      if (merit > best)
        {
          best = merit;
          partner = ranking->columns[j];
        }
    }
  return partner;
}

static ArdRanking *
rank_columns (const ArdDataset *dataset, const ArdRows *all_rows)
{
  size_t n_features = dataset->n_features;
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  g_autoptr (ArdRows) rows = ard_rows_sample (
      all_rows, CLAMP (SAMPLE_CELLS / n_features, MIN_SAMPLE_ROWS, MAX_SAMPLE_ROWS));
  Sample sample = { dataset, rows };
  double *values = ard_array_raw (scratch, double, rows->count);
  double *demerits = ard_array_raw (scratch, double, n_features);
  uint32_t *order = ard_array_raw (scratch, uint32_t, n_features);
  ArdRanking *ranking = ard_new (ArdRanking);
  size_t *columns = ard_array (ranking, size_t, n_features);

  if (dataset->task == ARD_CLASSIFICATION)
    sample.labels = ard_rows_pick_labels (rows, dataset->labels, scratch);
  else
    {
      sample.target = ard_rows_pick_values (rows, dataset->values, scratch);
      ard_standardise (sample.target, rows->count);
    }

  for (size_t j = 0; j < n_features; j++)
    if (dataset->table->columns[dataset->features[j]]->type == ARD_NUMERIC)
      {
        read_column (&sample, dataset->features[j], values);
        demerits[ranking->count] = -axis_worth (values, rows->count) * explained (&sample, values);
        order[ranking->count++] = dataset->features[j];
      }
  ard_sort (demerits, order, ranking->count);
  for (size_t j = 0; j < ranking->count; j++)
    columns[j] = order[j];
  ranking->columns = columns;
  ranking->partner = ranking->count > 1 ? find_partner (&sample, ranking) : SIZE_MAX;
  return ranking;
}

const ArdRanking *
ard_ranking_get (const ArdDataset *dataset, const ArdRows *rows)
{
  static const char kind;
  const ArdRanking *known = ard_memo_find (rows, &kind, ard_object_id (dataset));

  if (known != NULL)
    return known;
  return ard_memo_keep (rows, &kind, ard_object_id (dataset), rank_columns (dataset, rows));
}
