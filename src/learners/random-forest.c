/* A random forest (Breiman, 2001): the mean of many trees, each grown on rows drawn with
 * replacement, and choosing at each node among a few features drawn at random. */
#include "base/pool.h"
#include "learners/trees/model.h"

enum
{
  N_ESTIMATORS,
};

static const ArdParam params[] = {
  [N_ESTIMATORS] = {
    .name = "n_estimators",
    .label = N_ ("Trees"),
    .help = N_ ("More trees give steadier answers, and do not overfit."),
    .flags = ARD_PARAM_MAIN | ARD_PARAM_LOG | ARD_PARAM_GROWS,
    .min = 1, .max = 100000, .slider_min = 1, .slider_max = 500, .initial = 100,
  },
  ARD_PARAM_TREE_DEPTH (ARD_NO_DEPTH_LIMIT, 30),
  ARD_PARAM_TREE_FEATURES (ARD_PARAM_MAIN, ARD_SQRT_FEATURES),
  ARD_PARAM_TREE_LEAF (0),
  ARD_PARAM_TREE_SPLIT,
  ARD_PARAM_TREE_CRITERION,
  ARD_PARAM_TREE_PRUNING,
  /* From scikit-learn 1.9, "balanced" draws rare rows more often, rather than weighing them. */
  ARD_PARAM_CLASS_WEIGHT_AS ("\"balanced_subsample\""),
  { NULL },
};

/* What one thread needs. */
typedef struct
{
  ArdGrower *grower;
  GRand *random;
  int32_t *counts;
  double *weights;
} Planter;

/* The trees that are missing. */
typedef struct
{
  ArdTreeRules rules;
  const double *row_weights;
  const uint32_t *seeds;
  ArdTree **trees;
  ArdScratch *scratch;
  Planter planters[ARD_MAX_THREADS];
} Planting;

/* How many numbers a draw may give, before those past the last row are refused. */
static size_t
count_draws (size_t n_rows)
{
  return (size_t)1 << g_bit_storage (n_rows - 1);
}

/* Counts how often each row comes up in as many draws as there are rows. These are the draws of
 * ard_random_upto(), but those that it would refuse land past the last row, which saves a branch.
 */
static void
draw_bootstrap (GRand *random, size_t n_rows, int32_t *counts, ArdJob *job)
{
  size_t mask = count_draws (n_rows) - 1;

  memset (counts, 0, (mask + 1) * sizeof *counts);
  for (size_t drawn = 0; drawn < n_rows && !ard_job_cancelled (job);)
    for (size_t tries = MIN (n_rows - drawn, 100000); tries > 0; tries--)
      {
        size_t row = g_rand_int (random) & mask;

        counts[row]++;
        drawn += row < n_rows;
      }
}

static void
planter_init (Planter *planter, Planting *planting)
{
  size_t n_rows = planting->rules.ranks->n_rows;
  ArdScratch *scratch = planting->scratch;

  planter->grower = ard_adopt (scratch, ard_grower_new (&planting->rules));
  planter->random = ard_attach (scratch, g_rand_new_with_seed (0), (GDestroyNotify)g_rand_free, 0);
  planter->counts = ard_array_raw (scratch, int32_t, count_draws (n_rows));
  if (planting->row_weights != NULL)
    planter->weights = ard_array_raw (scratch, double, n_rows);
}

static void
plant_tree (void *data, size_t index, unsigned slot)
{
  Planting *planting = data;
  Planter *planter = &planting->planters[slot];
  size_t n_rows = planting->rules.ranks->n_rows;
  ArdJob *job = planting->rules.job;

  if (ard_job_cancelled (job))
    return;
  if (planter->grower == NULL)
    planter_init (planter, planting);

  /* The tree and its bootstrap both start afresh from the same seed. */
  g_rand_set_seed (planter->random, planting->seeds[index]);
  uint32_t seed = ard_tree_seed (planter->random);
  g_rand_set_seed (planter->random, planting->seeds[index]);
  draw_bootstrap (planter->random, n_rows, planter->counts, job);
  if (ard_job_cancelled (job))
    return;

  if (planting->row_weights != NULL)
    for (size_t i = 0; i < n_rows; i++)
      planter->weights[i] = planting->row_weights[i] * planter->counts[i];
  planting->trees[index] =
      ard_grower_grow (planter->grower, (ArdRowWeights){ planter->counts, planter->weights }, seed);
}

static ArdModel *
forest_fit (const ArdFit *fit, GError **error)
{
  size_t n_trees = (size_t)fit->params.at[N_ESTIMATORS];
  g_autoptr (ArdTreeModel) model = ard_new (ArdTreeModel);
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  g_autoptr (GRand) random = g_rand_new_with_seed (fit->seed);
  uint32_t *seeds = ard_array_raw (scratch, uint32_t, n_trees);

  ard_tree_model_init (model, fit, n_trees, false);
  for (size_t t = 0; t < n_trees; t++)
    seeds[t] = ard_tree_seed (random);

  size_t n_missing = n_trees - model->n_trees;
  Planting planting = {
    .row_weights = ard_tree_row_weights (params, fit, scratch),
    .seeds = seeds + model->n_trees,
    .trees = model->trees + model->n_trees,
    .scratch = scratch,
  };

  if (!ard_tree_rules_init (&planting.rules, params, fit, n_trees, error))
    return NULL;
  ard_parallel_for (n_missing, plant_tree, &planting);
  for (; model->n_trees < n_trees; model->n_trees++)
    ard_adopt (model, model->trees[model->n_trees]);
  return ard_job_check (fit->job, error) ? (ArdModel *)g_steal_pointer (&model) : NULL;
}

static bool
forest_identical (const ArdValues *values, ArdTask task)
{
  return ard_tree_params_identical (params, values, task);
}

const ArdLearner ard_learner_random_forest = {
  .name = "random_forest",
  .title = N_ ("Forest"),
  .help = N_ ("Averages many trees, each grown on a random draw of the rows. Hard to beat without "
              "any tuning."),
  .tasks = ARD_BOTH_TASKS,
  .params = params,
  .python = { "sklearn.ensemble", "RandomForestClassifier", "RandomForestRegressor",
              .seeded = true },
  .promise = ARD_PROMISE_ALGORITHM,
  .fit = forest_fit,
  .predict = ard_tree_model_predict,
  .identical = forest_identical,
  .importance = ard_tree_model_importance,
  .diagram = ard_tree_model_diagram,
};
