#include "learners/numeric/spread.h"

#include "base/pool.h"
#include "base/sort.h"

#include <math.h>

/* Long columns are read in pieces that stay in the cache from the mean to the variance. */
constexpr int PIECE = 4096;
/* A column is sparse where at most one value in this many is not the usual one. */
constexpr int SPARSE_RATIO = 8;
constexpr int FEWEST_SPARSE_COLUMNS = 8;
constexpr int FIRST_FEW = 5;
/* How many values a rough median is taken from. */
constexpr int VOTERS = 15;

double
ard_unit_for (double size)
{
  return size > 0 ? ldexp (1, -CLAMP (ilogb (size), -1000, 1000)) : 1;
}

static ArdSpread
spread_of_piece (const double *values, size_t count)
{
  double mean = ard_mean (values, count);
  double variance = ard_variance (values, count, mean);

  if ((variance > 1e-280 && variance < 1e280) || (variance == 0 && fabs (mean) > 1e-100))
    return (ArdSpread){ mean, sqrt (variance) };

  /* The squares may have overflowed or vanished: work in another unit. */
  double scaled[PIECE];
  double largest = 0;
  for (size_t i = 0; i < count; i++)
    largest = MAX (largest, fabs (values[i]));
  if (largest == 0)
    return (ArdSpread){ 0, 0 };

  double unit = ard_unit_for (largest);
  for (size_t i = 0; i < count; i++)
    scaled[i] = values[i] * unit;
  mean = ard_mean (scaled, count);
  return (ArdSpread){ mean / unit, sqrt (ard_variance (scaled, count, mean)) / unit };
}

ArdSpread
ard_spread_pool (const ArdSpread *groups, const size_t *sizes, size_t count)
{
  double largest = 0, total = 0, mean = 0, variance = 0;

  for (size_t g = 0; g < count; g++)
    largest = MAX (largest, MAX (fabs (groups[g].mean), groups[g].deviation));

  double unit = ard_unit_for (largest);
  for (size_t g = 0; g < count; g++)
    {
      double size = sizes != NULL ? (double)sizes[g] : 1;
      total += size;
      mean += size * (groups[g].mean * unit - groups[0].mean * unit);
    }
  mean = groups[0].mean * unit + mean / total;
  for (size_t g = 0; g < count; g++)
    {
      double within = groups[g].deviation * unit;
      double between = groups[g].mean * unit - mean;
      variance += (sizes != NULL ? (double)sizes[g] : 1) * (within * within + between * between);
    }

  double deviation = sqrt (variance / total);
  return (ArdSpread){ mean / unit,
                      deviation > 4 * DBL_EPSILON * fabs (mean) ? deviation / unit : 0 };
}

/* Of @count rows of column @j from @begin. */
static ArdSpread
spread_of_rows (const ArdLens *lens, size_t j, size_t begin, size_t count)
{
  if (count > PIECE)
    {
      size_t half = (count / 2 + PIECE - 1) / PIECE * PIECE;
      size_t sizes[] = { half, count - half };
      ArdSpread halves[] = { spread_of_rows (lens, j, begin, half),
                             spread_of_rows (lens, j, begin + half, count - half) };
      return ard_spread_pool (halves, sizes, 2);
    }

  double buffer[PIECE];
  const double *values = ard_lens_read (lens, j, begin, count, buffer);
  ArdSpread spread = spread_of_piece (values, count);
  if (spread.deviation <= (double)count * DBL_EPSILON * fabs (spread.mean))
    return (ArdSpread){ values[0], 0 };
  return spread;
}

ArdSpread
ard_lens_spread (const ArdLens *lens, size_t j)
{
  return spread_of_rows (lens, j, 0, lens->n_rows);
}

ArdSpread
ard_spread (const double *values, size_t count)
{
  return ard_lens_spread (&(ArdLens){ count, 1, NULL, &(ArdLensColumn){ values } }, 0);
}

typedef struct
{
  const ArdMatrix *x;
  ArdJob *job;
  ArdSpread *spreads;
  size_t n_classes;
  const size_t *counts;
  const uint32_t *places; /* of each row, once the rows are sorted by class */
  double *sorted;         /* a column for each slot */
  const ArdLens *whole;   /* of which x is a sample */
} Survey;

static void
survey_column (void *data, size_t j, unsigned slot)
{
  const Survey *survey = data;

  if (!ard_job_cancelled (survey->job))
    survey->spreads[j] = ard_spread (ard_matrix_column (survey->x, j), survey->x->n_rows);
}

const ArdSpread *
ard_column_spreads (const ArdMatrix *x, ArdJob *job, GError **error)
{
  static const char kind;
  const ArdSpread *known = ard_memo_find (x, &kind, 0);
  if (known != NULL)
    return known;

  Survey survey = { x, job, ard_object_new (x->n_columns * sizeof (ArdSpread)) };
  ard_parallel_for_sized (x->n_columns, x->n_rows * x->n_columns / 4, survey_column, &survey);
  if (ard_job_check (job, error))
    return ard_memo_keep (x, &kind, 0, survey.spreads);
  ard_unref (survey.spreads);
  return NULL;
}

static void
survey_roughly (void *data, size_t j, unsigned slot)
{
  const Survey *survey = data;
  const double *values = ard_matrix_column (survey->x, j);
  size_t n_rows = survey->x->n_rows, count = MIN (n_rows, VOTERS);
  double few[VOTERS];

  if (ard_job_cancelled (survey->job))
    return;

  ArdSpread spread = ard_spread (values, n_rows);
  for (size_t s = 0; s < count; s++)
    few[s] = values[s * n_rows / count];
  survey->spreads[j] = spread.deviation > MAX (DBL_MIN, PIECE * DBL_EPSILON * fabs (spread.mean))
                           ? (ArdSpread){ ard_quantile (few, count, 0.5), spread.deviation }
                           : ard_lens_spread (survey->whole, j);
}

ArdSpread *
ard_rough_spreads (const ArdLens *lens, const ArdMatrix *sample, void *owner, ArdJob *job)
{
  Survey survey = { sample, job, ard_array (owner, ArdSpread, lens->n_columns), .whole = lens };

  ard_parallel_for_sized (lens->n_columns, lens->n_rows * lens->n_columns / 16, survey_roughly,
                          &survey);
  return survey.spreads;
}

static void
survey_classes (void *data, size_t j, unsigned slot)
{
  const Survey *survey = data;
  const double *column = ard_matrix_column (survey->x, j);
  size_t n_rows = survey->x->n_rows;
  double *sorted = survey->sorted + slot * n_rows;

  if (ard_job_cancelled (survey->job))
    return;
  for (size_t i = 0; i < n_rows; i++)
    sorted[survey->places[i]] = column[i];
  for (size_t k = 0; k < survey->n_classes; sorted += survey->counts[k++])
    survey->spreads[j * survey->n_classes + k] = ard_spread (sorted, survey->counts[k]);
}

ArdSpread *
ard_class_spreads (const ArdSamples *samples, void *owner, ArdJob *job, GError **error)
{
  const ArdMatrix *x = samples->x;
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  const size_t *counts = ard_samples_count_classes (samples, scratch);
  uint32_t *next = ard_array (scratch, uint32_t, samples->n_classes);
  uint32_t *places = ard_array_raw (scratch, uint32_t, x->n_rows);

  for (size_t k = 1; k < samples->n_classes; k++)
    next[k] = next[k - 1] + counts[k - 1];
  for (size_t i = 0; i < x->n_rows; i++)
    places[i] = next[samples->labels[i]]++;

  Survey survey = {
    x,      job,
    ard_array (owner, ArdSpread, x->n_columns * samples->n_classes), samples->n_classes,
    counts, places,
    ard_array_raw (scratch, double, ard_pool_threads () * x->n_rows)
  };
  ard_parallel_for_sized (x->n_columns, x->n_rows * x->n_columns / 2, survey_classes, &survey);
  return ard_job_check (job, error) ? survey.spreads : NULL;
}

/* Whether the first few values all differ, which spares reading the rest of most columns. */
static bool
starts_varied (const double *values, size_t count)
{
  size_t n_equal = 0;

  for (size_t i = 0; i < MIN (count, FIRST_FEW); i++)
    for (size_t earlier = 0; earlier < i; earlier++)
      n_equal += values[i] == values[earlier];
  return n_equal == 0;
}

/* Finds the likely commonest value by a vote among a few rows, and tries it on a few more. */
static double
usual_value (const double *values, size_t count)
{
  size_t n_voters = MIN (count, 32), n_tried = MIN (count, 256), lead = 0, exceptions = 0;
  double usual = NAN;

  if (starts_varied (values, count))
    return NAN;
  for (size_t s = 0; s < n_voters; s++)
    {
      double value = values[s * count / n_voters];

      usual = lead == 0 ? value : usual;
      lead = value == usual ? lead + 1 : lead - 1;
    }
  if (lead < n_voters / 3)
    return NAN;
  for (size_t s = 0; s < n_tried; s++)
    exceptions += values[s * count / n_tried] != usual;
  return exceptions * SPARSE_RATIO <= n_tried ? usual : NAN;
}

const double *
ard_usual_values (const ArdMatrix *x)
{
  static const char kind;
  const double *known = ard_memo_find (x, &kind, 0);
  if (known != NULL)
    return known;

  double *usual = ard_object_new (x->n_columns * sizeof (double));
  size_t n_sparse = 0;
  for (size_t j = 0; j < x->n_columns; j++)
    {
      usual[j] = usual_value (ard_matrix_column (x, j), x->n_rows);
      n_sparse += !isnan (usual[j]);
    }
  for (size_t j = 0; n_sparse < FEWEST_SPARSE_COLUMNS && j < x->n_columns; j++)
    usual[j] = NAN;
  return ard_memo_keep (x, &kind, 0, usual);
}
