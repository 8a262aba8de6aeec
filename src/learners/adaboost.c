/* AdaBoost for any number of classes: SAMME (Zhu, Zou, Rosset and Hastie, 2009). Each tree is grown
 * with more weight on the rows that the last one got wrong, and votes according to its accuracy. */
#include "base/error.h"
#include "base/pool.h"
#include "learners/trees/model.h"

#include <float.h>
#include <math.h>

enum
{
  N_ESTIMATORS,
  LEARNING_RATE,
};

static const ArdParam params[] = {
  [N_ESTIMATORS] = {
    .name = "n_estimators",
    .label = N_ ("Trees"),
    .help = N_ ("Each new tree works on the rows that the last ones got wrong."),
    .flags = ARD_PARAM_MAIN | ARD_PARAM_LOG | ARD_PARAM_GROWS,
    .min = 1, .max = 100000, .slider_min = 1, .slider_max = 1000, .initial = 50,
  },
  [LEARNING_RATE] = {
    .name = "learning_rate",
    .label = N_ ("Learning rate"),
    .help = N_ ("How much weight mistakes gain after each tree: a lower rate needs more trees."),
    .type = ARD_PARAM_REAL,
    .flags = ARD_PARAM_MAIN | ARD_PARAM_LOG | ARD_PARAM_ABOVE_MIN,
    .min = 0, .max = 100, .slider_min = 0.01, .slider_max = 1.5, .initial = 1,
  },
  ARD_PARAM_TREE_DEPTH (1, 20),
  ARD_PARAM_TREE_LEAF (0),
  ARD_PARAM_TREE_SPLIT,
  { NULL },
};

typedef enum
{
  GOING,
  PERFECT, /* the last tree makes no mistake */
  STUCK,   /* the next is no better than chance */
} State;

typedef struct
{
  ArdTreeModel trees;
  State state;
  const double *weights; /* of the rows, for the next tree; NULL in a model that was cut short */
} AdaBoost;
ARD_DEFINE_AUTOPTR (AdaBoost)

/* The training rows, and what the latest tree makes of them. */
typedef struct
{
  const ArdSamples *samples;
  double *weights; /* they add up to 1 */
  uint8_t *wrong;
} Round;

/* @rows are those of each leaf in turn. */
static void
mark_by_leaf (Round *round, const ArdTree *tree, const uint32_t *rows)
{
  const int32_t *labels = round->samples->labels;
  uint8_t *restrict wrong = round->wrong;

  for (const ArdLeaf *leaf = tree->leaves; leaf <= tree->leaves + tree->n_splits; leaf++)
    for (const uint32_t *end = rows + leaf->n_rows; rows < end; rows++)
      wrong[*rows] = labels[*rows] != leaf->label;
}

static void
mark_by_predicting (Round *round, const ArdTree *tree)
{
  const ArdSamples *samples = round->samples;
  int32_t leaves[ARD_TREE_BLOCK];

  for (size_t begin = 0; begin < samples->x->n_rows; begin += ARD_TREE_BLOCK)
    {
      size_t count = MIN (samples->x->n_rows - begin, ARD_TREE_BLOCK);

      ard_tree_find_leaves (tree, samples->x, begin, count, leaves);
      for (size_t i = 0; i < count; i++)
        round->wrong[begin + i] = samples->labels[begin + i] != tree->leaves[leaves[i]].label;
    }
}

/* Moves weight to the mistakes that are marked, and gives their tree its @vote. */
static State
boost (Round *round, double rate, double *vote)
{
  size_t n_rows = round->samples->x->n_rows;
  double n_classes = (double)round->samples->n_classes;
  double right = 0;
  double wrong = 0;

  for (size_t i = 0; i < n_rows; i++)
    {
      wrong += round->weights[i] * round->wrong[i];
      right += round->weights[i] * (1 - round->wrong[i]);
    }
  *vote = 1;
  if (wrong == 0)
    return PERFECT;
  if (wrong >= right * (n_classes - 1) * (1 - 4 * DBL_EPSILON))
    return STUCK;
  *vote = rate * log (right / wrong * (n_classes - 1));

  /* Shrinking the right rows comes to the same as raising the wrong ones, and cannot overflow. */
  double shrink = exp (-*vote);
  double total = right * shrink + wrong;
  const double factors[] = { shrink / total, 1 / total };

  for (size_t i = 0; i < n_rows; i++)
    {
      double weight = round->weights[i] * factors[round->wrong[i]];
      round->weights[i] = MAX (weight, DBL_EPSILON);
    }
  return GOING;
}

/* Finds the weights that follow the trees that @model starts with. */
static void
resume (AdaBoost *model, Round *round, const ArdFit *fit)
{
  const AdaBoost *previous = (const AdaBoost *)fit->previous;
  size_t n_rows = fit->samples->x->n_rows;
  double vote;

  if (previous != NULL && previous->weights != NULL)
    {
      memcpy (round->weights, previous->weights, n_rows * sizeof (double));
      return;
    }
  for (size_t i = 0; i < n_rows; i++)
    round->weights[i] = 1 / (double)n_rows;
  for (size_t t = 0; t < model->trees.n_trees && !ard_job_cancelled (fit->job); t++)
    {
      mark_by_predicting (round, model->trees.trees[t]);
      boost (round, fit->params.at[LEARNING_RATE], &vote);
    }
}

static void
add_trees (AdaBoost *model, const ArdTreeRules *rules, const ArdFit *fit, size_t n_trees)
{
  size_t n_rows = fit->samples->x->n_rows;
  ArdTreeModel *trees = &model->trees;
  g_autoptr (ArdGrower) grower = ard_grower_new (rules);
  g_autoptr (GRand) seeds = g_rand_new_with_seed (fit->seed);
  g_autoptr (GRand) random = g_rand_new_with_seed (0);
  Round round = {
    .samples = fit->samples,
    .weights = ard_array_raw (model, double, n_rows),
    .wrong = ard_array_raw (grower, uint8_t, n_rows),
  };

  model->weights = round.weights;
  resume (model, &round, fit);
  for (size_t t = 0; t < trees->n_trees; t++)
    ard_tree_seed (seeds);
  while (trees->n_trees < n_trees && model->state == GOING)
    {
      g_rand_set_seed (random, ard_tree_seed (seeds));

      g_autoptr (ArdTree) tree = ard_grower_grow (grower, (ArdRowWeights){ .reals = round.weights },
                                                  ard_tree_seed (random));
      if (tree == NULL)
        return;
      mark_by_leaf (&round, tree, ard_grower_rows (grower));
      model->state = boost (&round, fit->params.at[LEARNING_RATE], &trees->votes[trees->n_trees]);

      /* Where scikit-learn would be left with no tree, and fail, the first is kept. */
      if (model->state != STUCK || trees->n_trees == 0)
        trees->trees[trees->n_trees++] = ard_adopt (model, g_steal_pointer (&tree));
    }
}

static void
explain_stop (AdaBoost *model)
{
  ArdNotes *notes = ard_adopt (model, ard_notes_new ());
  size_t count = model->trees.n_trees;

  ard_notes_add (notes, (ArdNote){ ARD_NOTE_MODEL },
                 model->state == PERFECT
                     ? _ ("Boosting stopped at tree %s, which makes no mistake on the training "
                          "rows. Shallower trees would let it go on.")
                     : _ ("Boosting stopped at tree %s, as the next does no better than chance. "
                          "Deeper trees may let it go on."),
                 ard_number_count (count).text);
  model->trees.base.notes = notes;
}

static ArdModel *
adaboost_fit (const ArdFit *fit, GError **error)
{
  const AdaBoost *previous = (const AdaBoost *)fit->previous;
  size_t n_trees = (size_t)fit->params.at[N_ESTIMATORS];
  g_autoptr (AdaBoost) model = ard_new (AdaBoost);
  ArdTreeRules rules;

  ard_tree_model_init (&model->trees, fit, n_trees, true);
  if (previous != NULL && previous->trees.n_trees <= n_trees)
    model->state = previous->state;
  if (model->state == GOING && model->trees.n_trees < n_trees)
    {
      if (!ard_tree_rules_init (&rules, params, fit, n_trees, error))
        return NULL;
      rules.forking = ARD_FREE_FORKS;
      add_trees (model, &rules, fit, n_trees);
    }
  if (!ard_job_check (fit->job, error))
    return NULL;
  if (model->trees.n_trees < n_trees)
    explain_stop (model);
  return (ArdModel *)g_steal_pointer (&model);
}

static void
soften_block (void *data, size_t begin, size_t end, unsigned slot)
{
  ArdMatrix *scores = data;
  double n_classes = (double)scores->n_columns;
  double sharpness = n_classes / ((n_classes - 1) * (n_classes - 1));

  for (size_t i = begin; i < end; i++)
    {
      double total = 0;

      for (size_t k = 0; k < scores->n_columns; k++)
        {
          double *score = &ard_matrix_column (scores, k)[i];

          *score = *score > 0 ? exp (sharpness * *score) : 1;
          total += *score;
        }
      for (size_t k = 0; k < scores->n_columns; k++)
        ard_matrix_column (scores, k)[i] /= total;
    }
}

/* scikit-learn counts a vote as 1 for its class and −1 / (K − 1) for the others, and takes the
 * softmax of the mean over K − 1. That is the softmax of the shares of the vote × K / (K − 1)². */
static void
adaboost_predict (const ArdModel *base, const ArdMatrix *x, ArdMatrix *scores, ArdJob *job)
{
  ard_tree_model_predict (base, x, scores, job);
  if (!ard_job_cancelled (job))
    ard_parallel_blocks (scores->n_rows, ARD_TREE_BLOCK, soften_block, scores);
}

const ArdLearner ard_learner_adaboost = {
  .name = "adaboost",
  .title = N_ ("AdaBoost"),
  .help = N_ ("Grows small trees one after another, each with more weight on the rows that the "
              "last got wrong, and lets them vote."),
  .tasks = ARD_CLASSIFICATION,
  .params = params,
  .python = { "sklearn.ensemble", "AdaBoostClassifier", .seeded = true },
  .promise = ARD_PROMISE_ALGORITHM,
  .fit = adaboost_fit,
  .predict = adaboost_predict,
  .importance = ard_tree_model_importance,
  .diagram = ard_tree_model_diagram,
};
