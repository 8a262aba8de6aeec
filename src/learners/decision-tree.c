/* One CART tree (Breiman, Friedman, Olshen and Stone, 1984): each node asks the question about one
 * feature that best separates the answers of its rows. */
#include "learners/trees/model.h"

static const ArdParam params[] = {
  ARD_PARAM_TREE_DEPTH (ARD_NO_DEPTH_LIMIT, 30),
  ARD_PARAM_TREE_LEAF (ARD_PARAM_MAIN),
  ARD_PARAM_TREE_SPLIT,
  ARD_PARAM_TREE_CRITERION,
  ARD_PARAM_TREE_PRUNING,
  ARD_PARAM_TREE_FEATURES (0, ARD_ALL_FEATURES),
  ARD_PARAM_CLASS_WEIGHT,
  { NULL },
};

static ArdModel *
tree_fit (const ArdFit *fit, GError **error)
{
  ArdTreeRules rules;

  if (!ard_tree_rules_init (&rules, params, fit, 1, error))
    return NULL;
  rules.forking = ard_tree_params_identical (params, &fit->params, fit->samples->task)
                      ? ARD_EXACT_FORKS
                      : ARD_FREE_FORKS;

  g_autoptr (ArdTreeModel) model = ard_new (ArdTreeModel);
  g_autoptr (ArdGrower) grower = ard_grower_new (&rules);
  g_autoptr (GRand) random = g_rand_new_with_seed (fit->seed);
  ArdRowWeights weights = { .reals = ard_tree_row_weights (params, fit, grower) };

  ard_tree_model_init (model, fit, 1, false);
  model->trees[0] = ard_adopt (model, ard_grower_grow (grower, weights, ard_tree_seed (random)));
  model->n_trees = 1;
  return ard_job_check (fit->job, error) ? (ArdModel *)g_steal_pointer (&model) : NULL;
}

static bool
tree_identical (const ArdValues *values, ArdTask task)
{
  return ard_tree_params_identical (params, values, task);
}

const ArdLearner ard_learner_decision_tree = {
  .name = "decision_tree",
  .title = N_ ("Tree"),
  .help = N_ ("Asks one question after another, each about one feature. Easy to read, and quick to "
              "overfit."),
  .tasks = ARD_BOTH_TASKS,
  .params = params,
  .python = { "sklearn.tree", "DecisionTreeClassifier", "DecisionTreeRegressor", .seeded = true },
  .promise = ARD_PROMISE_ALGORITHM,
  .fit = tree_fit,
  .predict = ard_tree_model_predict,
  .identical = tree_identical,
  .importance = ard_tree_model_importance,
  .diagram = ard_tree_model_diagram,
};
