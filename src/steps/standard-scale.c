/* Gives every feature a mean of 0 and a standard deviation of 1. A constant one is only centred. */
#include "learners/numeric/spread.h"
#include "steps/columns.h"

#include <glib/gi18n.h>

static ArdTransform *
standard_scale_fit (const ArdFit *fit, GError **error)
{
  const ArdMatrix *x = fit->samples->x;
  const ArdSpread *spreads = ard_column_spreads (x, fit->job, error);
  if (spreads == NULL)
    return NULL;

  ArdScaling *scaling = ard_scaling_new (x->n_columns);
  for (size_t j = 0; j < x->n_columns; j++)
    {
      scaling->centres[j] = spreads[j].mean;
      scaling->scales[j] = spreads[j].deviation > 0 ? spreads[j].deviation : 1;
    }
  return &scaling->base;
}

const ArdStep ard_step_standard_scale = {
  .name = "standard_scale",
  .title = N_ ("Standardise"),
  .help = N_ ("Gives every feature a mean of 0 and a standard deviation of 1, so that its unit no "
              "longer matters."),
  .tasks = ARD_BOTH_TASKS,
  .python = { "sklearn.preprocessing", "StandardScaler", "StandardScaler" },
  .promise = ARD_PROMISE_IDENTICAL,
  .fit = standard_scale_fit,
  .apply = ard_scaling_apply,
  .rewrite = ard_scaling_rewrite,
};
