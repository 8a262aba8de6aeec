/* Gaussian naive Bayes.
 *
 * Within a class, each feature is taken to follow a normal law of its own, independently of the
 * others. By Bayes' rule, the probability of class k for a row x is then proportional to
 *
 *   P(k) · Π N(x[j]; mean[j, k], deviation[j, k])
 *
 * which is worked out as a sum of logarithms. */
#include "learners/learner.h"
#include "learners/numeric/spread.h"
#include "learners/numeric/tiles.h"
#include "learners/numeric/vectors.h"

#include <glib/gi18n.h>
#include <math.h>

enum
{
  VAR_SMOOTHING
};

static const ArdParam params[] = {
  [VAR_SMOOTHING] = { .name = "var_smoothing", .label = N_ ("Smoothing"),
    .help = N_ ("Widens every bell curve by this share of the largest variance."),
    .type = ARD_PARAM_REAL, .flags = ARD_PARAM_MAIN | ARD_PARAM_LOG,
    .min = 0, .max = 1e6, .slider_min = 1e-12, .slider_max = 1, .initial = 1e-9, },
  { NULL },
};

typedef struct
{
  ArdModel base;
  size_t n_features, n_classes;
  ArdSpread *normals; /* of feature j in class k, at [j * n_classes + k] */
  double *log_peaks;  /* for each class, log (P(k) · Π 1 / deviation[j, k]) */
} NaiveBayes;

static ArdModel *
naive_bayes_fit (const ArdFit *fit, GError **error)
{
  const ArdSamples *samples = fit->samples;
  size_t n_features = samples->x->n_columns, n_classes = samples->n_classes;
  NaiveBayes *model = ard_new (NaiveBayes);
  g_autoptr (ArdModel) base = &model->base;
  const size_t *counts = ard_samples_count_classes (samples, model);

  model->n_features = n_features;
  model->n_classes = n_classes;
  model->normals = ard_class_spreads (samples, model, fit->job, error);
  if (model->normals == NULL)
    return NULL;

  /* Smoothing adds a little to every variance, so that none is zero. */
  double widest = 0;
  for (size_t j = 0; j < n_features; j++)
    widest =
        MAX (widest, ard_spread_pool (model->normals + j * n_classes, counts, n_classes).deviation);
  double smoothing =
      widest > 0 ? widest * sqrt (MAX (fit->params.at[VAR_SMOOTHING], 1e-100)) : DBL_MAX;

  model->log_peaks = ard_array (model, double, n_classes);
  for (size_t k = 0; k < n_classes; k++)
    {
      model->log_peaks[k] = log ((double)counts[k] / (double)samples->x->n_rows);
      for (size_t j = 0; j < n_features; j++)
        {
          ArdSpread *normal = &model->normals[j * n_classes + k];

          normal->deviation = CLAMP (hypot (normal->deviation, smoothing), DBL_MIN, DBL_MAX);
          model->log_peaks[k] -= log (normal->deviation);
        }
    }
  return g_steal_pointer (&base);
}

/* Adds the exponent of the normal law, −z²/2, for each value of a tile's column. */
ARD_KERNEL (void, add_exponents, (const double *values, ArdSpread normal, double *sums),
            (values, normal, sums))
{
  double factor = M_SQRT1_2 / normal.deviation;

  for (size_t i = 0; i < ARD_TILE; i += ARD_DOUBLES)
    {
      ArdDoubles z = (ard_doubles_at (values + i) - normal.mean) * factor;
      ard_doubles_at (sums + i) -= z * z;
    }
}

static void
predict_tile (const void *data, double *features, double *scores, ArdJob *job)
{
  const NaiveBayes *model = data;

  for (size_t k = 0; k < model->n_classes && !ard_job_cancelled (job); k++)
    {
      double *log_joint = scores + k * ARD_TILE;

      for (size_t i = 0; i < ARD_TILE; i++)
        log_joint[i] = model->log_peaks[k];
      for (size_t j = 0; j < model->n_features; j++)
        add_exponents (features + j * ARD_TILE, model->normals[j * model->n_classes + k],
                       log_joint);
      for (size_t i = 0; i < ARD_TILE; i++)
        log_joint[i] = MAX (log_joint[i], -DBL_MAX);
    }
  ard_tile_softmax (scores, model->n_classes, NULL);
}

static void
naive_bayes_predict (const ArdModel *model, const ArdMatrix *x, ArdMatrix *scores, ArdJob *job)
{
  ard_predict_by_tiles (model, predict_tile, x->n_columns * scores->n_columns, x, scores, job);
}

const ArdLearner ard_learner_naive_bayes = {
  .name = "naive_bayes",
  .title = N_ ("Naive Bayes"),
  .help = N_ ("Fits a bell curve to each feature in each class, and combines them by Bayes’ rule "
              "as if the features were independent."),
  .tasks = ARD_CLASSIFICATION,
  .params = params,
  .python = { "sklearn.naive_bayes", "GaussianNB" },
  .promise = ARD_PROMISE_ROUNDING,
  .fit = naive_bayes_fit,
  .predict = naive_bayes_predict,
};
