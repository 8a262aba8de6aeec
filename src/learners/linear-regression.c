/* Ordinary least squares, or ridge regression where alpha is above 0. */
#include "learners/linear/least-squares.h"
#include "learners/linear/linear-model.h"
#include "learners/numeric/spread.h"

#include <glib/gi18n.h>

enum
{
  ALPHA
};

static const ArdParam params[] = {
  [ALPHA] = { .name = "alpha", .label = N_ ("Ridge penalty"),
    .help = N_ ("A larger penalty pulls the weights towards zero; 0 is ordinary least squares."),
    .type = ARD_PARAM_REAL, .flags = ARD_PARAM_MAIN | ARD_PARAM_LOG,
    .min = 0, .max = 1e15, .slider_min = 1e-3, .slider_max = 1e6, .initial = 0, },
  { NULL },
};

static ArdModel *
linear_fit (const ArdFit *fit, GError **error)
{
  const ArdMatrix *x = fit->samples->x;
  ArdLinearModel *model = ard_linear_model_new (fit, error);
  if (model == NULL)
    return NULL;

  g_autoptr (ArdModel) base = &model->base;
  ArdSpread target = ard_spread (fit->samples->values, x->n_rows);
  model->intercepts[0] = target.mean;
  if (target.deviation == 0)
    return g_steal_pointer (&base);

  double unit = ard_unit_for (target.deviation);
  double *coefficients = model->coefficients->data;
  g_autofree double *y = g_new (double, x->n_rows);
  for (size_t i = 0; i < x->n_rows; i++)
    y[i] = fit->samples->values[i] * unit - target.mean * unit;
  if (!ard_least_squares (x, y, fit->params.at[ALPHA], coefficients, fit->job, error))
    return NULL;
  for (size_t j = 0; j < x->n_columns; j++)
    coefficients[j] = ard_confine (coefficients[j] / unit, DBL_MAX);
  return g_steal_pointer (&base);
}

const ArdLearner ard_learner_linear_regression = {
  .name = "linear_regression",
  .title = N_ ("Linear"),
  .help = N_ ("Predicts a weighted sum of the features, with the weights that make the squared "
              "errors smallest."),
  .tasks = ARD_REGRESSION,
  .params = params,
  .python = { "sklearn.linear_model", NULL, "LinearRegression" },
  .promise = ARD_PROMISE_ROUNDING,
  .fit = linear_fit,
  .predict = ard_linear_model_predict,
  .coefficients = ard_linear_model_coefficients,
};
