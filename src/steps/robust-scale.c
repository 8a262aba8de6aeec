/* Centres every feature on its median, and divides it by its interquartile range unless that is 0.
 */
#include "base/pool.h"
#include "base/sort.h"
#include "learners/numeric/vectors.h"
#include "steps/columns.h"

#include <float.h>
#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

/* In a long column, a sample puts each quartile between two values, so that only those in between
 * need ordering. The margin is about four standard errors. */
constexpr int FEWEST_SAMPLED = 2048;
constexpr double MARGIN = 1.8;

typedef struct
{
  const ArdFit *fit;
  ArdScaling *scaling;
  double *spaces; /* twice a column for each slot */
} Survey;

/* How many values lie below @low, not above it, and not above @high. */
typedef struct
{
  size_t below, to_low, to_high;
} Tally;

ARD_KERNEL (Tally, tally_values, (const double *values, size_t count, double low, double high),
            (values, count, low, high))
{
  Tally tally = {};

  for (size_t i = 0; i < count; i++)
    {
      tally.below += values[i] < low;
      tally.to_low += values[i] <= low;
      tally.to_high += values[i] <= high;
    }
  return tally;
}

/* Copies the values strictly between @low and @high, and counts them. */
ARD_KERNEL (size_t, copy_between,
            (const double *values, size_t count, double low, double high, double *out),
            (values, count, low, high, out))
{
  size_t kept = 0;

  for (size_t i = 0; i < count; i++)
    {
      out[kept] = values[i];
      kept += (values[i] > low) & (values[i] < high);
    }
  return kept;
}

/* The quantile @q, where it is from @low to @high; otherwise NaN. */
static double
quantile_between (const double *values, size_t count, double q, double low, double high,
                  double *space)
{
  Tally tally = tally_values (values, count, low, high);
  double position = q * (double)(count - 1);
  size_t ranks[] = { (size_t)position, (size_t)ceil (position) };
  double neighbours[] = { low, low };

  if (ranks[0] < tally.below || ranks[1] >= tally.to_high)
    return NAN;
  if (ranks[1] >= tally.to_low)
    {
      size_t n_between = copy_between (values, count, low, high, space);

      /* With a power of two of gaps between the values, every rank is an exact quantile. */
      size_t n_gaps = (size_t)1 << g_bit_storage (n_between);
      for (size_t i = n_between; i <= n_gaps; i++)
        space[i] = high;
      for (size_t side = 0; side < 2; side++)
        if (ranks[side] >= tally.to_low)
          neighbours[side] = ard_quantile (
              space, n_gaps + 1, (double)MIN (ranks[side] - tally.to_low, n_gaps) / (double)n_gaps);
    }
  return ard_quantile (neighbours, 2, position - floor (position));
}

static void
find_quartiles (const double *values, size_t count, double *space, double quartiles[3], ArdJob *job)
{
  size_t size = count < FEWEST_SAMPLED ? 0 : MIN (count / 16, 8192);
  size_t margin = (size_t)(MARGIN * sqrt ((double)size));
  g_autofree double *sample = g_new (double, size + 1);

  for (size_t s = 0; s < size; s++)
    sample[s] = values[s * (count / size) + s % 13];
  ard_sort (sample, NULL, size);
  for (size_t i = 0; i < 3 && !ard_job_cancelled (job); i++)
    {
      double q = 0.25 * (double)(i + 1);
      size_t middle = (i + 1) * size / 4;

      quartiles[i] = size > 0 ? quantile_between (values, count, q, sample[middle - margin],
                                                  sample[middle + margin], space)
                              : NAN;
      if (isnan (quartiles[i]))
        quartiles[i] = ard_quantile (
            size == 0 && i > 0 ? space : memcpy (space, values, count * sizeof *space), count, q);
    }
}

static void
survey_column (void *data, size_t j, unsigned slot)
{
  const Survey *survey = data;
  const ArdMatrix *x = survey->fit->samples->x;
  double quartiles[3] = {};

  if (!ard_job_cancelled (survey->fit->job))
    find_quartiles (ard_matrix_column (x, j), x->n_rows,
                    survey->spaces + slot * (2 * x->n_rows + 1), quartiles, survey->fit->job);

  double range = MIN (quartiles[2] - quartiles[0], DBL_MAX);
  survey->scaling->centres[j] = quartiles[1];
  survey->scaling->scales[j] = range > 10 * DBL_EPSILON * MIN (fabs (quartiles[1]), 1) ? range : 1;
}

static ArdTransform *
robust_scale_fit (const ArdFit *fit, GError **error)
{
  const ArdMatrix *x = fit->samples->x;
  g_autofree double *spaces = g_new (double, ard_pool_threads () * (2 * x->n_rows + 1));
  Survey survey = { fit, ard_scaling_new (x->n_columns), spaces };
  g_autoptr (ArdTransform) transform = &survey.scaling->base;

  ard_parallel_for_sized (x->n_columns, 8 * x->n_rows * x->n_columns, survey_column, &survey);
  return ard_job_check (fit->job, error) ? g_steal_pointer (&transform) : NULL;
}

const ArdStep ard_step_robust_scale = {
  .name = "robust_scale",
  .title = N_ ("Robust scaling"),
  .help = N_ ("Centres every feature on its median and divides it by its interquartile range, "
              "which outliers hardly move."),
  .tasks = ARD_BOTH_TASKS,
  .python = { "sklearn.preprocessing", "RobustScaler", "RobustScaler" },
  .promise = ARD_PROMISE_IDENTICAL,
  .fit = robust_scale_fit,
  .apply = ard_scaling_apply,
  .rewrite = ard_scaling_rewrite,
};
