#include "learners/trees/model.h"

#include "base/error.h"
#include "base/pool.h"

#include <math.h>
#include <string.h>

constexpr int WORKING_BYTES_PER_ROW = 120;
constexpr int SMALLEST_BLOCK = 128;
constexpr int LARGEST_BLOCK = 65536;
constexpr int FEWEST_RECALLED_TREES = 8;
constexpr int MOST_RECALLED_SCORES = 4000000;

static double
value_of (const ArdParam *params, const ArdValues *values, const char *name, double otherwise)
{
  int index = ard_params_find (params, name);
  return index >= 0 ? values->at[index] : otherwise;
}

static size_t
count_features (double value, size_t n_features)
{
  if (value == ARD_SQRT_FEATURES)
    return (size_t)sqrt ((double)n_features);
  return value == ARD_ALL_FEATURES ? n_features : MIN ((size_t)value, n_features);
}

/* A generous guess: regression ends with a leaf a row, and noisy classes with about half that. */
static double
guess_bytes (const ArdTreeRules *rules, size_t n_trees)
{
  double n_rows = (double)rules->samples->x->n_rows;
  double n_classes = (double)rules->samples->n_classes;
  double leaf_rows =
      fmax ((double)rules->min_leaf, (double)rules->min_split / 2) * (n_classes > 0 ? 4 : 1.5);
  double n_leaves = fmin (n_rows / leaf_rows, exp2 (fmin ((double)rules->max_depth, 40))) + 8;
  double leaf_bytes =
      sizeof (ArdSplit) + sizeof (ArdSplitDetail) + sizeof (ArdLeaf) + 2 * sizeof (double);

  return (double)n_trees * n_leaves * leaf_bytes
         + (double)MIN (n_trees, ard_pool_threads ()) * n_rows * WORKING_BYTES_PER_ROW;
}

bool
ard_tree_rules_init (ArdTreeRules *rules, const ArdParam *params, const ArdFit *fit, size_t n_trees,
                     GError **error)
{
  const ArdValues *values = &fit->params;
  const ArdMatrix *x = fit->samples->x;
  double depth = value_of (params, values, "max_depth", ARD_NO_DEPTH_LIMIT);
  bool entropy = value_of (params, values, "criterion", 0) == ARD_WORD (ARD_ENTROPY);

  *rules = (ArdTreeRules){
    .samples = fit->samples,
    .job = fit->job,
    .criterion = entropy ? ARD_ENTROPY : ARD_GINI,
    .max_depth = depth == ARD_NO_DEPTH_LIMIT ? SIZE_MAX : (size_t)depth,
    .min_leaf = (size_t)value_of (params, values, "min_samples_leaf", 1),
    .min_split = (size_t)value_of (params, values, "min_samples_split", 2),
    .max_features =
        count_features (value_of (params, values, "max_features", ARD_ALL_FEATURES), x->n_columns),
    .ccp_alpha = value_of (params, values, "ccp_alpha", 0),
  };
  if (fit->samples->task == ARD_REGRESSION)
    rules->criterion = ARD_SQUARED_ERROR;
  if (!ard_check_memory (guess_bytes (rules, n_trees), error))
    return false;
  rules->ranks = ard_ranks_of (x, fit->job, error);
  return rules->ranks != NULL;
}

static bool
is_balanced (const ArdParam *params, const ArdValues *values, ArdTask task)
{
  return task == ARD_CLASSIFICATION && value_of (params, values, "class_weight", 0) == ARD_BALANCED;
}

const double *
ard_tree_row_weights (const ArdParam *params, const ArdFit *fit, void *owner)
{
  const ArdSamples *samples = fit->samples;

  if (!is_balanced (params, &fit->params, samples->task))
    return NULL;

  const double *by_class = ard_samples_class_weights (samples, true, owner);
  double *weights = ard_array_raw (owner, double, samples->x->n_rows);

  for (size_t i = 0; i < samples->x->n_rows; i++)
    weights[i] = by_class[samples->labels[i]];
  return weights;
}

bool
ard_tree_params_identical (const ArdParam *params, const ArdValues *values, ArdTask task)
{
  return task == ARD_CLASSIFICATION && !is_balanced (params, values, task)
         && value_of (params, values, "criterion", 0) != ARD_WORD (ARD_ENTROPY);
}

void
ard_tree_model_init (ArdTreeModel *model, const ArdFit *fit, size_t n_trees, bool voting)
{
  const ArdTreeModel *previous = (const ArdTreeModel *)fit->previous;

  model->n_features = fit->samples->x->n_columns;
  model->trees = ard_array (model, ArdTree *, n_trees);
  model->votes = voting ? ard_array (model, double, n_trees) : NULL;
  if (previous != NULL && previous->recall != NULL)
    model->recall = ard_adopt (model, ard_ref (previous->recall));
  else if (n_trees >= FEWEST_RECALLED_TREES)
    {
      size_t n_scores = fit->samples->x->n_rows * MAX (fit->samples->n_classes, 1);
      model->recall = ard_adopt (
          model, ard_recall_new (fit->samples->x,
                                 2 * MIN (n_scores, MOST_RECALLED_SCORES) * sizeof (double)));
    }
  if (previous == NULL)
    return;
  model->n_trees = MIN (previous->n_trees, n_trees);
  for (size_t t = 0; t < model->n_trees; t++)
    {
      model->trees[t] = ard_adopt (model, ard_ref (previous->trees[t]));
      if (voting)
        model->votes[t] = previous->votes[t];
    }
}

typedef struct
{
  const ArdTreeModel *model;
  const ArdMatrix *x;
  ArdMatrix *scores;
  ArdJob *job;
  size_t first_tree; /* those before are in the scores already */
} Prediction;

static void
add_tree (const Prediction *prediction, size_t index, size_t begin, size_t count)
{
  const ArdTreeModel *model = prediction->model;
  const ArdTree *tree = model->trees[index];
  ArdMatrix *scores = prediction->scores;
  int32_t leaves[ARD_TREE_BLOCK];

  ard_tree_find_leaves (tree, prediction->x, begin, count, leaves);
  if (model->votes == NULL)
    ard_tree_add_values (tree, leaves, begin, count, scores);
  else
    for (size_t i = 0; i < count; i++)
      ard_matrix_column (scores, tree->leaves[leaves[i]].label)[begin + i] += model->votes[index];
}

static void
add_block (void *data, size_t begin, size_t end, unsigned slot)
{
  const Prediction *prediction = data;

  for (size_t t = prediction->first_tree;
       t < prediction->model->n_trees && !ard_job_cancelled (prediction->job); t++)
    for (size_t row = begin; row < end; row += ARD_TREE_BLOCK)
      add_tree (prediction, t, row, MIN (ARD_TREE_BLOCK, end - row));
}

/* Each tree is brought into the cache once a block, and a block's rows once a tree. So blocks are
 * equal, and their rows weigh about as much as a tree. */
static size_t
choose_block (const ArdTreeModel *model, const ArdMatrix *x)
{
  size_t threads = ard_pool_threads ();
  size_t tree_bytes = model->trees[0]->n_splits * (sizeof (ArdSplit) + sizeof (ArdLeaf));
  size_t rows = tree_bytes / (x->n_columns * sizeof (double));
  size_t n_blocks =
      (x->n_rows / (threads * CLAMP (rows, ARD_TREE_BLOCK, LARGEST_BLOCK)) + 1) * threads;

  return MAX (x->n_rows / n_blocks + 1, MAX (ARD_TREE_BLOCK / model->n_trees, SMALLEST_BLOCK));
}

/* Copies to @sums those of some first trees, and returns how many, which may be 0. */
static size_t
recollect (const ArdTreeModel *model, const ArdMatrix *x, ArdMatrix *sums)
{
  size_t n_known;
  g_autoptr (ArdMatrix) known = ard_recall_find (
      model->recall, x, (const void *const *)model->trees, model->n_trees, &n_known);

  if (known != NULL)
    memcpy (sums->data, known->data, sums->n_rows * sums->n_columns * sizeof (double));
  return n_known;
}

static void
remember (const ArdTreeModel *model, const ArdMatrix *x, const ArdMatrix *sums)
{
  g_autoptr (ArdMatrix) copy = ard_matrix_new_raw (sums->n_rows, sums->n_columns);

  memcpy (copy->data, sums->data, sums->n_rows * sums->n_columns * sizeof (double));
  ard_recall_keep (model->recall, x, (const void *const *)model->trees, model->n_trees, copy);
}

void
ard_tree_model_predict (const ArdModel *base, const ArdMatrix *x, ArdMatrix *scores, ArdJob *job)
{
  const ArdTreeModel *model = (const ArdTreeModel *)base;
  Prediction prediction = { model, x, scores, job };
  size_t n_scores = scores->n_rows * scores->n_columns;
  bool recalled = model->recall != NULL && n_scores <= MOST_RECALLED_SCORES;
  double total = 0;

  if (recalled)
    prediction.first_tree = recollect (model, x, scores);
  ard_parallel_blocks (x->n_rows, choose_block (model, x), add_block, &prediction);
  if (ard_job_cancelled (job))
    return;
  if (recalled)
    remember (model, x, scores);
  for (size_t t = 0; t < model->n_trees; t++)
    total += model->votes != NULL ? model->votes[t] : 1;
  if (total != 1)
    for (size_t i = 0; i < n_scores; i++)
      scores->data[i] /= total;
}

void
ard_tree_model_importance (const ArdModel *base, double *shares)
{
  const ArdTreeModel *model = (const ArdTreeModel *)base;
  double total = 0;

  for (size_t t = 0; t < model->n_trees; t++)
    ard_tree_add_importance (model->trees[t], model->votes != NULL ? model->votes[t] : 1, shares);
  for (size_t j = 0; j < model->n_features; j++)
    total += shares[j];
  for (size_t j = 0; j < model->n_features && total > 0; j++)
    shares[j] /= total;
}

ArdDiagram *
ard_tree_model_diagram (const ArdModel *base, size_t index, const ArdSamples *samples)
{
  const ArdTreeModel *model = (const ArdTreeModel *)base;
  ArdDiagram *diagram =
      ard_tree_diagram (model->trees[MIN (index, model->n_trees - 1)], samples->n_classes);

  diagram->n_trees = model->n_trees;
  return diagram;
}
