/* Multinomial logistic regression with a squared penalty, run to convergence. */
#include "base/error.h"
#include "learners/caveats.h"
#include "learners/linear/dual.h"
#include "learners/linear/minimise.h"
#include "learners/linear/row-span.h"

#include <glib/gi18n.h>
#include <math.h>

enum
{
  C,
  CLASS_WEIGHT
};

static const ArdParam params[] = {
  [C] = { .name = "C", .label = N_ ("Freedom C"),
    .help = N_ ("A small C keeps the weights near zero; a large C lets them follow the training rows."),
    .type = ARD_PARAM_REAL, .flags = ARD_PARAM_MAIN | ARD_PARAM_LOG,
    .min = 1e-12, .max = 1e12, .slider_min = 1e-4, .slider_max = 1e3, .initial = 1, },
  [CLASS_WEIGHT] = ARD_PARAM_CLASS_WEIGHT,
  { NULL },
};

/* The best weights that ignore the features: intercepts that give each class its share. */
static double *
starting_weights (const ArdCrossEntropy *loss, const ArdSamples *samples,
                  const double *class_weights, void *owner)
{
  const size_t *counts = ard_samples_count_classes (samples, owner);
  double *weights = ard_array (owner, double, loss->n_weights);

  for (size_t output = 0; output < loss->n_outputs; output++)
    {
      size_t k = loss->n_classes == 2 ? 1 : output;
      weights[output * loss->design->n_columns] =
          log (class_weights[k] * (double)counts[k] / (class_weights[0] * (double)counts[0]));
    }
  return weights;
}

/* Fits on @x in the place of the samples' own features, and fills in @coefficients, zeroed. False
 * where it did not converge, or was cancelled. */
static bool
find_coefficients (const ArdFit *fit, const double *class_weights, const ArdMatrix *x,
                   ArdMatrix *coefficients, double *intercepts)
{
  const ArdSamples *samples = fit->samples;
  size_t step = ard_minimise_sample_step (samples, x->n_columns);
  g_autoptr (ArdDesign) design =
      ard_design_new (x, 1 / fit->params.at[C], step == 1, fit->job, NULL);
  if (design == NULL)
    return false;

  g_autoptr (ArdCrossEntropy) loss =
      ard_cross_entropy_new (design, samples, class_weights, fit->job);
  double *weights = starting_weights (loss, samples, class_weights, loss);
  bool converged = ard_minimise (loss, step, weights);

  ard_cross_entropy_centre (loss, weights);
  for (size_t k = 0; k < loss->n_outputs; k++, weights += design->n_columns)
    {
      intercepts[k] = weights[0];
      ard_design_coefficients (design, weights, ard_matrix_column (coefficients, k));
    }
  return converged;
}

/* False where the features themselves must be used. */
static bool
fit_in_row_span (const ArdFit *fit, const double *class_weights, ArdLinearModel *model)
{
  g_autoptr (ArdRowSpan) span = ard_row_span_new (fit->samples->x, fit->job);
  if (span == NULL)
    return false;

  g_autoptr (ArdMatrix) in_span =
      ard_matrix_new (span->coordinates->n_columns, model->coefficients->n_columns);
  return find_coefficients (fit, class_weights, span->coordinates, in_span, model->intercepts)
         && ard_row_span_lift (span, in_span, model->coefficients);
}

static ArdModel *
logistic_fit (const ArdFit *fit, GError **error)
{
  const ArdMatrix *x = fit->samples->x;
  if (!ard_check_memory (
          8.0 * (double)fit->samples->n_classes * (double)(x->n_rows + 70 * x->n_columns), error))
    return NULL;

  ArdLinearModel *model = ard_linear_model_new (x->n_columns, fit->samples->n_classes);
  g_autoptr (ArdModel) base = &model->base;
  if (!ard_linear_model_centre (model, x, fit->job, error))
    return NULL;

  const double *class_weights =
      ard_samples_class_weights (fit->samples, fit->params.at[CLASS_WEIGHT] == ARD_BALANCED, model);

  if (!ard_dual_fit (fit, fit->params.at[C], class_weights, model)
      && !fit_in_row_span (fit, class_weights, model)
      && !find_coefficients (fit, class_weights, x, model->coefficients, model->intercepts))
    base->notes = ard_notes_unconverged (model);
  return ard_job_check (fit->job, error) ? g_steal_pointer (&base) : NULL;
}

const ArdLearner ard_learner_logistic_regression = {
  .name = "logistic_regression",
  .title = N_ ("Logistic"),
  .help = N_ ("Turns a weighted sum of the features into a probability for each class. Its "
              "boundaries are straight."),
  .tasks = ARD_CLASSIFICATION,
  .params = params,
  .scaled = true,
  .python = { "sklearn.linear_model", "LogisticRegression", NULL,
              "solver=\"newton-cholesky\", tol=1e-9, max_iter=500" },
  .promise = ARD_PROMISE_OPTIMUM,
  .fit = logistic_fit,
  .predict = ard_linear_model_predict,
  .coefficients = ard_linear_model_coefficients,
};
