/* What the tree, the forest and AdaBoost share: parameters, and a model made of trees. */
#pragma once

#include "learners/recall.h"
#include "learners/trees/grower.h"

#include <glib/gi18n.h>

/* Trees are objects, shared with the models that this one grew from or grows into. */
typedef struct
{
  ArdModel base;
  size_t n_features;
  size_t n_trees;
  ArdTree **trees;
  double *votes;     /* each tree's weight, or NULL where the model is the mean of their leaves */
  ArdRecall *recall; /* NULL with few trees */
} ArdTreeModel;
ARD_DEFINE_AUTOPTR (ArdTreeModel)

/* Reads those of the parameters below that @params has, ranks the features, and checks that
 * @n_trees trees will fit in memory. */
bool ard_tree_rules_init (ArdTreeRules *rules, const ArdParam *params, const ArdFit *fit,
                          size_t n_trees, GError **error);

/* The weight of each row under class_weight, or NULL where they are equal. */
const double *ard_tree_row_weights (const ArdParam *params, const ArdFit *fit, void *owner);

/* Makes room for @n_trees, and takes those that the previous model has. */
void ard_tree_model_init (ArdTreeModel *model, const ArdFit *fit, size_t n_trees, bool voting);

/* Hooks of ArdLearner. With votes, predicting gives each class's share of them. */
void ard_tree_model_predict (const ArdModel *base, const ArdMatrix *x, ArdMatrix *scores,
                             ArdJob *job);
void ard_tree_model_importance (const ArdModel *base, double *shares);
ArdDiagram *ard_tree_model_diagram (const ArdModel *base, size_t index, const ArdSamples *samples);

/* Whether these values give scikit-learn's trees, node for node. */
bool ard_tree_params_identical (const ArdParam *params, const ArdValues *values, ArdTask task);

#define ARD_NO_DEPTH_LIMIT ARD_WORD (0)
#define ARD_SQRT_FEATURES ARD_WORD (0)
#define ARD_ALL_FEATURES ARD_WORD (1)

#define ARD_PARAM_TREE_DEPTH(default_value, last)                                                  \
  {                                                                                                \
    .name = "max_depth",                                                                           \
    .label = N_ ("Depth"),                                                                         \
    .help = N_ (                                                                                   \
        "The most questions asked about a row: deeper trees fit the training rows more closely."), \
    .flags = ARD_PARAM_MAIN | ARD_PARAM_UNLIMITED,                                                 \
    .min = 1,                                                                                      \
    .max = 1e6,                                                                                    \
    .slider_min = 1,                                                                               \
    .slider_max = (last),                                                                          \
    .initial = (default_value),                                                                    \
    .words = { { NULL, N_ ("No limit") } },                                                        \
  }

#define ARD_PARAM_TREE_LEAF(main)                                                                  \
  {                                                                                                \
    .name = "min_samples_leaf",                                                                    \
    .label = N_ ("Rows per leaf"),                                                                 \
    .help = N_ ("The fewest training rows in a leaf: larger leaves give smoother answers."),       \
    .flags = (main) | ARD_PARAM_LOG,                                                               \
    .min = 1,                                                                                      \
    .max = 1e8,                                                                                    \
    .slider_min = 1,                                                                               \
    .slider_max = 200,                                                                             \
    .initial = 1,                                                                                  \
  }

#define ARD_PARAM_TREE_SPLIT                                                                       \
  {                                                                                                \
    .name = "min_samples_split",                                                                   \
    .label = N_ ("Rows to split"),                                                                 \
    .help = N_ ("A node with fewer training rows than this becomes a leaf."),                      \
    .flags = ARD_PARAM_LOG,                                                                        \
    .min = 2,                                                                                      \
    .max = 1e8,                                                                                    \
    .slider_min = 2,                                                                               \
    .slider_max = 500,                                                                             \
    .initial = 2,                                                                                  \
  }

#define ARD_PARAM_TREE_CRITERION                                                                   \
  {                                                                                                \
    .name = "criterion",                                                                           \
    .label = N_ ("Criterion"),                                                                     \
    .help = N_ ("How the mixture of answers in a node is measured, to choose its question."),      \
    .type = ARD_PARAM_CHOICE,                                                                      \
    .initial = ARD_WORD (ARD_GINI),                                                                \
    .regression_initial = ARD_WORD (ARD_SQUARED_ERROR),                                            \
    .words = { { "gini", N_ ("Gini"), ARD_CLASSIFICATION },                                        \
               { "entropy", N_ ("Entropy"), ARD_CLASSIFICATION },                                  \
               { "squared_error", N_ ("Squared error"), ARD_REGRESSION } },                        \
  }

#define ARD_PARAM_TREE_PRUNING                                                                     \
  {                                                                                                \
    .name = "ccp_alpha",                                                                           \
    .label = N_ ("Pruning"),                                                                       \
    .help = N_ ("Branches that lower the impurity by less than this for each leaf are cut off."),  \
    .type = ARD_PARAM_REAL,                                                                        \
    .flags = ARD_PARAM_LOG,                                                                        \
    .min = 0,                                                                                      \
    .max = 1e30,                                                                                   \
    .slider_min = 1e-5,                                                                            \
    .slider_max = 1,                                                                               \
    .initial = 0,                                                                                  \
  }

#define ARD_PARAM_TREE_FEATURES(main, default_value)                                               \
  {                                                                                                \
    .name = "max_features",                                                                        \
    .label = N_ ("Features per split"),                                                            \
    .help = N_ ("How many features, drawn at random, each node may choose from."),                 \
    .flags = (main) | ARD_PARAM_FEATURES,                                                          \
    .min = 1,                                                                                      \
    .max = 1e6,                                                                                    \
    .slider_min = 1,                                                                               \
    .slider_max = 100,                                                                             \
    .initial = (default_value),                                                                    \
    .regression_initial = ARD_ALL_FEATURES,                                                        \
    .words = { { "sqrt", N_ ("Square root") }, { "all", N_ ("All features"), 0, "None" } },        \
  }
