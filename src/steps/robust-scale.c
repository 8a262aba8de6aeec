/* Centres every feature on its median, and divides it by its interquartile range unless that is 0.
 */
#include "base/pool.h"
#include "base/sort.h"
#include "steps/columns.h"

#include <float.h>
#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

typedef struct
{
  const ArdFit *fit;
  ArdScaling *scaling;
  double *copies; /* a column for each slot */
} Survey;

static void
survey_column (void *data, size_t j, unsigned slot)
{
  const Survey *survey = data;
  const ArdMatrix *x = survey->fit->samples->x;
  double *values = survey->copies + slot * x->n_rows;
  double quartiles[3] = { 0 };

  for (size_t q = 0; q < 3 && !ard_job_cancelled (survey->fit->job); q++)
    {
      if (q == 0)
        memcpy (values, ard_matrix_column (x, j), x->n_rows * sizeof (double));
      quartiles[q] = ard_quantile (values, x->n_rows, 0.25 * (double)(q + 1));
    }

  double range = MIN (quartiles[2] - quartiles[0], DBL_MAX);
  survey->scaling->centres[j] = quartiles[1];
  survey->scaling->scales[j] = range > 10 * DBL_EPSILON * MIN (fabs (quartiles[1]), 1) ? range : 1;
}

static ArdTransform *
robust_scale_fit (const ArdFit *fit, GError **error)
{
  const ArdMatrix *x = fit->samples->x;
  g_autofree double *copies = g_new (double, ard_pool_threads () * x->n_rows);
  Survey survey = { fit, ard_scaling_new (x->n_columns), copies };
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
};
