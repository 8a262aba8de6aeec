/* Friedman, "Greedy function approximation: a gradient boosting machine" (2001): each tree is
 * fitted to the residuals by least squares, and each of its leaves then takes one Newton step. */
#include "learners/boosting/booster.h"

#include <glib/gi18n.h>

enum
{
  ROUNDS,
  RATE,
  DEPTH,
  LEAF_ROWS,
  ROW_SHARE
};

static const ArdParam params[] = {
  [ROUNDS] = ARD_BOOST_ROUNDS,
  [RATE] = ARD_BOOST_RATE (0.1),
  [DEPTH] = { ARD_BOOST_DEPTH, .flags = ARD_PARAM_MAIN | ARD_PARAM_UNLIMITED, .min = 1,
              .initial = 3, .words = { { NULL, N_ ("No limit") } } },
  [LEAF_ROWS] = ARD_BOOST_LEAF_ROWS ("min_samples_leaf", 1),
  [ROW_SHARE] = ARD_BOOST_ROW_SHARE,
  { NULL },
};

static ArdModel *
gradient_boosting_fit (const ArdFit *fit, GError **error)
{
  const double *values = fit->params.at;
  double n_classes = (double)fit->samples->n_classes;
  ArdRecipe recipe = {
    .n_rounds = (size_t)values[ROUNDS],
    .learning_rate = values[RATE],
    .bins = ARD_BINS_HALFWAY,
    .growth = {
      .max_depth = ard_boost_limit (values[DEPTH]),
      .min_rows = (size_t)values[LEAF_ROWS],
      .min_gain = -1,
      .gap = ARD_GAP_MIDDLE,
      .random_ties = true,
    },
    .first_order = true,
    .softmax_factor = n_classes / (n_classes - 1),
    .row_share = values[ROW_SHARE],
    .n_features = fit->samples->x->n_columns,
  };

  return ard_boost (fit, &recipe, error);
}

const ArdLearner ard_learner_gradient_boosting = {
  .name = "gradient_boosting",
  .title = N_ ("Gradient boosting"),
  .help = N_ ("Adds small trees one after another, each correcting the errors left by the others."),
  .tasks = ARD_BOTH_TASKS,
  .params = params,
  .python = { "sklearn.ensemble", "GradientBoostingClassifier", "GradientBoostingRegressor",
              .seeded = true },
  .promise = ARD_PROMISE_ALGORITHM,
  .fit = gradient_boosting_fit,
  .predict = ard_ensemble_predict,
  .importance = ard_ensemble_importance,
  .diagram = ard_ensemble_diagram,
  .corrections = true,
};
