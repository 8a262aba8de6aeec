/* Chen and Guestrin, "XGBoost: a scalable tree boosting system" (2016): splits and leaves both use
 * the second derivative of the loss, with a penalty on the leaves, down to a fixed depth. */
#include "learners/boosting/booster.h"

#include <glib/gi18n.h>

enum
{
  ROUNDS,
  RATE,
  DEPTH,
  SECOND_ORDER
};

static const ArdParam params[] = {
  [ROUNDS] = ARD_BOOST_ROUNDS,
  [RATE] = ARD_BOOST_RATE (0.3),
  [DEPTH] = { ARD_BOOST_DEPTH, .flags = ARD_PARAM_MAIN | ARD_PARAM_UNLIMITED, .min = 1,
              .initial = 6, .words = { { NULL, N_ ("No limit"), .python = "0" } } },
  [SECOND_ORDER] = ARD_BOOST_SECOND_ORDER (1, 0.1, 1),
  { NULL },
};

static ArdModel *
xgboost_style_fit (const ArdFit *fit, GError **error)
{
  const double *values = fit->params.at;
  ArdRecipe recipe = {
    .n_rounds = (size_t)values[ROUNDS],
    .learning_rate = values[RATE],
    .bins = ARD_BINS_BELOW_NEXT,
    .growth = {
      .max_depth = ard_boost_limit (values[DEPTH]),
      .min_gain = 1e-6,
      .gap = ARD_GAP_BOTTOM,
    },
    .softmax_factor = 2,
    .rows_per_tree = true,
  };

  ard_recipe_set_second_order (&recipe, values + SECOND_ORDER, fit->samples->x->n_columns, 1e-9);
  return ard_boost (fit, &recipe, error);
}

const ArdLearner ard_learner_xgboost_style = {
  .name = "xgboost_style",
  .title = N_ ("XGBoost style"),
  .help = N_ ("Boosting with penalised trees, grown level by level. This is Ardoise’s own "
              "implementation of the algorithm published for XGBoost."),
  .tasks = ARD_BOTH_TASKS,
  .params = params,
  .python = { "xgboost", "XGBClassifier", "XGBRegressor", .seeded = true },
  .promise = ARD_PROMISE_ALGORITHM,
  .fit = xgboost_style_fit,
  .predict = ard_ensemble_predict,
  .importance = ard_ensemble_importance,
  .diagram = ard_ensemble_diagram,
  .corrections = true,
};
