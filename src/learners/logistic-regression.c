/* Multinomial logistic regression with a squared penalty, run to convergence. */
#include "base/error.h"
#include "learners/caveats.h"
#include "learners/linear/linear-model.h"
#include "learners/linear/minimise.h"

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

static ArdModel *
logistic_fit (const ArdFit *fit, GError **error)
{
  const ArdSamples *samples = fit->samples;
  if (!ard_check_memory (8.0 * (double)samples->n_classes
                             * (double)(samples->x->n_rows + 70 * samples->x->n_columns),
                         error))
    return NULL;

  g_autoptr (ArdDesign) design =
      ard_design_new (samples->x, 1 / fit->params.at[C], true, fit->job, error);
  if (design == NULL)
    return NULL;

  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  const double *class_weights =
      ard_samples_class_weights (samples, fit->params.at[CLASS_WEIGHT] == ARD_BALANCED, scratch);
  g_autoptr (ArdCrossEntropy) loss =
      ard_cross_entropy_new (design, samples, class_weights, fit->job);
  double *weights = starting_weights (loss, samples, class_weights, scratch);
  bool converged = ard_minimise (loss, weights);
  ArdLinearModel *model =
      ard_job_check (fit->job, error) ? ard_linear_model_new (fit, error) : NULL;
  if (model == NULL)
    return NULL;

  ard_cross_entropy_centre (loss, weights);
  for (size_t k = 0; k < loss->n_outputs; k++, weights += design->n_columns)
    {
      model->intercepts[k] = weights[0];
      ard_design_coefficients (design, weights, ard_matrix_column (model->coefficients, k));
    }
  if (!converged)
    model->base.notes = ard_notes_unconverged (model);
  return &model->base;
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
