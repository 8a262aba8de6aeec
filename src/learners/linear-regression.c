/* Ordinary least squares, or ridge regression where alpha is above 0. */
#include "learners/linear/least-squares.h"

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
  return (ArdModel *)ard_least_squares (fit->samples, fit->params.at[ALPHA], fit->job, error);
}

const ArdLearner ard_learner_linear_regression = {
  .name = "linear_regression",
  .title = N_ ("Linear"),
  .help = N_ ("Predicts a weighted sum of the features, with the weights that make the squared "
              "errors smallest."),
  .tasks = ARD_REGRESSION,
  .params = params,
  .python = { "sklearn.linear_model", NULL, "LinearRegression", .penalised = "Ridge" },
  .promise = ARD_PROMISE_ROUNDING,
  .fit = linear_fit,
  .predict = ard_linear_model_predict,
  .predict_lens = ard_linear_model_predict_lens,
  .coefficients = ard_linear_model_coefficients,
};
