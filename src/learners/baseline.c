/* The model to beat: it ignores the features, and answers the class shares or the mean. */
#include "learners/learner.h"

#include <glib/gi18n.h>

typedef struct
{
  ArdModel base;
  double *answer; /* one number for each column of scores */
} Baseline;

static ArdModel *
baseline_fit (const ArdFit *fit, GError **error)
{
  const ArdSamples *samples = fit->samples;
  size_t n_rows = samples->x->n_rows;
  Baseline *model = ard_new (Baseline);

  model->answer = ard_array (model, double, MAX (samples->n_classes, 1));
  if (samples->task == ARD_REGRESSION)
    model->answer[0] = ard_mean (samples->values, n_rows);
  else
    {
      const size_t *counts = ard_samples_count_classes (samples, model);
      for (size_t k = 0; k < samples->n_classes; k++)
        model->answer[k] = (double)counts[k] / (double)n_rows;
    }
  return &model->base;
}

static void
baseline_predict (const ArdModel *base, const ArdMatrix *x, ArdMatrix *scores, ArdJob *job)
{
  const Baseline *model = (const Baseline *)base;

  for (size_t k = 0; k < scores->n_columns; k++)
    for (size_t i = 0; i < scores->n_rows; i++)
      ard_matrix_column (scores, k)[i] = model->answer[k];
}

const ArdLearner ard_learner_baseline = {
  .name = "baseline",
  .title = N_ ("Baseline"),
  .help = N_ ("Always answers the commonest class, or the mean. A useful model must do better."),
  .tasks = ARD_BOTH_TASKS,
  .python = { "sklearn.dummy", "DummyClassifier", "DummyRegressor" },
  .promise = ARD_PROMISE_IDENTICAL,
  .fit = baseline_fit,
  .predict = baseline_predict,
};
