/* Gradient boosting on binned features: each round fits a tree to the slopes of the loss, and takes
 * a short step along it. The three boosting learners differ only in their recipes. */
#pragma once

#include "learners/boosting/ensemble.h"
#include "learners/boosting/grower.h"

typedef struct
{
  size_t n_rounds;
  double learning_rate;
  ArdBinRule bins;
  ArdGrowth growth;

  /* Splits fit the gradients by least squares, and only the leaves use the hessians. */
  bool first_order;
  double softmax_factor; /* multiplies the hessians of more than two classes */
  bool needs_split;      /* a tree of one leaf adds nothing */

  double row_share;   /* drawn afresh for each round */
  bool rows_per_tree; /* or for each tree of a round */
  size_t n_features;  /* drawn afresh for each tree */
} ArdRecipe;

ArdModel *ard_boost (const ArdFit *fit, const ArdRecipe *recipe, GError **error);

/* The value of a parameter whose first word is "no limit". */
static inline size_t
ard_boost_limit (double value)
{
  return value > 0 ? (size_t)value : UINT32_MAX;
}

/* Parameters that the boosting learners declare alike. */
#define ARD_BOOST_ROUNDS                                                                           \
  {                                                                                                \
    .name = "n_estimators",                                                                        \
    .label = N_ ("Rounds"),                                                                        \
    .help = N_ ("Each round adds trees that correct the errors left by the earlier ones."),        \
    .type = ARD_PARAM_INTEGER,                                                                     \
    .flags = ARD_PARAM_MAIN | ARD_PARAM_LOG | ARD_PARAM_GROWS,                                     \
    .min = 1,                                                                                      \
    .max = 100000,                                                                                 \
    .slider_min = 1,                                                                               \
    .slider_max = 1000,                                                                            \
    .initial = 100,                                                                                \
  }
#define ARD_BOOST_RATE(default_rate)                                                               \
  {                                                                                                \
    .name = "learning_rate",                                                                       \
    .label = N_ ("Learning rate"),                                                                 \
    .help = N_ ("The share of each correction that is kept: lower is safer, but needs more "       \
                "rounds."),                                                                        \
    .type = ARD_PARAM_REAL,                                                                        \
    .flags = ARD_PARAM_MAIN | ARD_PARAM_LOG | ARD_PARAM_ABOVE_MIN,                                 \
    .min = 0,                                                                                      \
    .max = 10,                                                                                     \
    .slider_min = 0.01,                                                                            \
    .slider_max = 1,                                                                               \
    .initial = (default_rate),                                                                     \
  }
#define ARD_BOOST_DEPTH                                                                            \
  .name = "max_depth", .label = N_ ("Depth"),                                                      \
  .help = N_ ("Deeper trees combine more columns in one rule, and overfit sooner."),               \
  .type = ARD_PARAM_INTEGER, .max = 1000, .slider_min = 1, .slider_max = 15
#define ARD_BOOST_LEAF_ROWS(parameter, default_rows)                                               \
  {                                                                                                \
    .name = (parameter),                                                                           \
    .label = N_ ("Rows per leaf"),                                                                 \
    .help = N_ ("The fewest rows that a leaf may hold: more makes smoother trees."),               \
    .type = ARD_PARAM_INTEGER,                                                                     \
    .flags = ARD_PARAM_LOG,                                                                        \
    .min = 1,                                                                                      \
    .max = 1e7,                                                                                    \
    .slider_min = 1,                                                                               \
    .slider_max = 200,                                                                             \
    .initial = (default_rows),                                                                     \
  }
#define ARD_BOOST_LEAF_WEIGHT(default_weight, lowest)                                              \
  {                                                                                                \
    .name = "min_child_weight",                                                                    \
    .label = N_ ("Weight per leaf"),                                                               \
    .help = N_ ("The least weight that a leaf may hold, where a row that is already classified "   \
                "with confidence weighs little."),                                                 \
    .type = ARD_PARAM_REAL,                                                                        \
    .flags = ARD_PARAM_LOG,                                                                        \
    .min = 0,                                                                                      \
    .max = 1e7,                                                                                    \
    .slider_min = (lowest),                                                                        \
    .slider_max = 100,                                                                             \
    .initial = (default_weight),                                                                   \
  }
#define ARD_BOOST_SHARE                                                                            \
  .type = ARD_PARAM_REAL, .flags = ARD_PARAM_ABOVE_MIN, .min = 0, .max = 1, .slider_min = 0.1,     \
  .slider_max = 1, .initial = 1
#define ARD_BOOST_ROW_SHARE                                                                        \
  {                                                                                                \
    .name = "subsample",                                                                           \
    .label = N_ ("Share of rows"),                                                                 \
    .help = N_ ("Each round learns from this share of the rows, drawn afresh."),                   \
    ARD_BOOST_SHARE,                                                                               \
  }
#define ARD_BOOST_COLUMN_SHARE                                                                     \
  {                                                                                                \
    .name = "colsample_bytree",                                                                    \
    .label = N_ ("Share of columns"),                                                              \
    .help = N_ ("Each tree may use this share of the columns, drawn afresh."),                     \
    ARD_BOOST_SHARE,                                                                               \
  }
#define ARD_BOOST_LAMBDA(default_lambda)                                                           \
  {                                                                                                \
    .name = "reg_lambda",                                                                          \
    .label = N_ ("Leaf penalty"),                                                                  \
    .help = N_ ("Pulls the corrections towards zero, most of all in small leaves."),               \
    .type = ARD_PARAM_REAL,                                                                        \
    .min = 0,                                                                                      \
    .max = 1e7,                                                                                    \
    .slider_min = 0,                                                                               \
    .slider_max = 50,                                                                              \
    .initial = (default_lambda),                                                                   \
  }

/* Four parameters in a row, with which both second-order styles end. */
#define ARD_BOOST_SECOND_ORDER(default_weight, lowest_weight, default_lambda)                      \
  ARD_BOOST_LEAF_WEIGHT (default_weight, lowest_weight), ARD_BOOST_COLUMN_SHARE,                   \
      ARD_BOOST_ROW_SHARE, ARD_BOOST_LAMBDA (default_lambda)

/* Puts their @values in @recipe. @rounding is added to the number of columns before it is floored.
 */
static inline void
ard_recipe_set_second_order (ArdRecipe *recipe, const double values[4], size_t n_columns,
                             double rounding)
{
  recipe->growth.min_hessian = values[0];
  recipe->n_features = MAX ((size_t)(values[1] * (double)n_columns + rounding), 1);
  recipe->row_share = values[2];
  recipe->growth.lambda = values[3];
}
