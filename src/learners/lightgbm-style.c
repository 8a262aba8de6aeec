/* Ke and others, "LightGBM: a highly efficient gradient boosting decision tree" (2017):
 * second-order boosting in which a tree always splits its most promising leaf, up to a number of
 * leaves. */
#include "learners/boosting/booster.h"

#include <glib/gi18n.h>

enum
{
  ROUNDS,
  RATE,
  LEAVES,
  DEPTH,
  LEAF_ROWS,
  SECOND_ORDER
};

static const ArdParam params[] = {
  [ROUNDS] = ARD_BOOST_ROUNDS,
  [RATE] = ARD_BOOST_RATE (0.1),
  [LEAVES] = { .name = "num_leaves", .label = N_ ("Leaves"),
               .help = N_ ("Trees with more leaves draw finer regions, and overfit sooner."),
               .type = ARD_PARAM_INTEGER, .flags = ARD_PARAM_MAIN | ARD_PARAM_LOG, .min = 2, .max = 131072,
               .slider_min = 2, .slider_max = 256, .initial = 31, },
  [DEPTH] = { ARD_BOOST_DEPTH, .flags = ARD_PARAM_UNLIMITED, .min = 1, .initial = ARD_WORD (0),
              .words = { { NULL, N_ ("No limit"), .python = "-1" } } },
  [LEAF_ROWS] = ARD_BOOST_LEAF_ROWS ("min_child_samples", 20),
  [SECOND_ORDER] = ARD_BOOST_SECOND_ORDER (0.001, 0.001, 0),
  { NULL },
};

static ArdModel *
lightgbm_style_fit (const ArdFit *fit, GError **error)
{
  const double *values = fit->params.at;
  double n_classes = (double)fit->samples->n_classes;
  ArdRecipe recipe = {
    .n_rounds = (size_t)values[ROUNDS],
    .learning_rate = values[RATE],
    .bins = ARD_BINS_OF_THREE,
    .growth = {
      .max_depth = ard_boost_limit (values[DEPTH]),
      .max_leaves = (size_t)values[LEAVES],
      .min_rows = (size_t)values[LEAF_ROWS],
      .gap = ARD_GAP_TOP,
    },
    .softmax_factor = n_classes / (n_classes - 1),
    .needs_split = true,
  };

  ard_recipe_set_second_order (&recipe, values + SECOND_ORDER, fit->samples->x->n_columns, 0.5);
  return ard_boost (fit, &recipe, error);
}

const ArdLearner ard_learner_lightgbm_style = {
  .name = "lightgbm_style",
  .title = N_ ("LightGBM style"),
  .help = N_ ("Boosting with trees that grow their best leaf first. This is Ardoise’s own "
              "implementation of the algorithm published for LightGBM."),
  .tasks = ARD_BOTH_TASKS,
  .params = params,
  .python = { "lightgbm", "LGBMClassifier", "LGBMRegressor", "subsample_freq=1, verbose=-1", true },
  .promise = ARD_PROMISE_ALGORITHM,
  .fit = lightgbm_style_fit,
  .predict = ard_ensemble_predict,
  .importance = ard_ensemble_importance,
  .diagram = ard_ensemble_diagram,
  .corrections = true,
};
