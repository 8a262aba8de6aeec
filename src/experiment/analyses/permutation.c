/* Permutation importance (Breiman, 2001), with the shuffles of scikit-learn. */
#include "experiment/analyses/importance.h"

#include "base/random.h"
#include "experiment/analyses/subset.h"
#include "experiment/analyses/watcher.h"
#include "experiment/sweep.h"

#include <string.h>

/* Every shuffle predicts every cell again, so the rows used shrink as the square of the columns. */
constexpr double MAX_CELLS = 2e9;
constexpr int MAX_ROWS = 5000;
constexpr int MIN_ROWS = 100;

typedef struct
{
  ArdSweep sweep; /* of every shuffle of every column */
  const ArdOutcome *outcome;
  ArdJob *job;
  ArdTable *table; /* the test rows alone */
  const ArdRows *rows;
  const int32_t *labels;
  const double *values;
  const ArdRows *shuffles[ARD_PERMUTATION_SHUFFLES];
  double score; /* with nothing shuffled */

  size_t n_columns;
  size_t *columns;
  double *losses;
} Work;

/* NaN where cancelled. */
static double
score_table (const Work *work, const ArdTable *table)
{
  g_autoptr (ArdPredictions) found =
      ard_pipeline_predict_table (work->outcome->pipeline, table, work->rows, work->job, NULL);

  if (found == NULL)
    return NAN;
  found->labels = work->labels;
  found->values = work->values;
  return work->outcome->study->metric->measure (found);
}

static bool
shuffle_once (const ArdSweep *sweep, size_t at, GError **error)
{
  const Work *work = (const Work *)sweep;
  size_t column = work->columns[at / ARD_PERMUTATION_SHUFFLES];
  const ArdRows *shuffle = work->shuffles[at % ARD_PERMUTATION_SHUFFLES];
  g_autoptr (ArdTable) table = ard_table_new (work->table->n_rows, work->table->n_columns);

  memcpy (table->columns, work->table->columns, table->n_columns * sizeof *table->columns);
  table->columns[column] = ard_adopt (table, ard_column_pick (table->columns[column], shuffle));

  double change = score_table (work, table) - work->score;
  work->losses[at] =
      work->outcome->study->metric->direction == ARD_LOWER_IS_BETTER ? change : -change;
  return ard_job_check (work->job, error);
}

/* Each shuffle is applied on top of the one before, and every column gets the same. */
static void
draw_shuffles (Work *work, void *owner)
{
  size_t n = work->rows->count;
  g_autoptr (GRand) random = g_rand_new_with_seed (work->outcome->study->seed);
  g_autoptr (ArdRows) order = ard_rows_new_range (n);
  const ArdRows *before = work->rows;

  g_rand_set_seed (random, ard_random_upto (random, INT32_MAX));
  for (size_t s = 0; s < ARD_PERMUTATION_SHUFFLES; s++)
    {
      ArdRows *shuffle = ard_adopt (owner, ard_rows_new (n));
      ard_random_shuffle (random, order->items, n);
      for (size_t i = 0; i < n; i++)
        ard_rows_append (shuffle, before->items[order->items[i]]);
      before = work->shuffles[s] = shuffle;
    }
}

/* The columns that reach a learner, and the one that chooses it. The rest change nothing. */
static void
list_columns (Work *work, void *owner)
{
  const ArdPipeline *pipeline = work->outcome->pipeline;
  size_t n_columns = pipeline->dataset->table->n_columns;
  g_autofree bool *used = g_new0 (bool, n_columns);

  for (size_t p = 0; p < pipeline->n_parts; p++)
    for (size_t j = 0; j < pipeline->parts[p].stage->n_features; j++)
      used[pipeline->parts[p].stage->features[j].column] = true;
  if (pipeline->groups != NULL)
    used[pipeline->group_column] = true;

  work->columns = ard_array (owner, size_t, n_columns);
  for (size_t j = 0; j < n_columns; j++)
    if (used[j])
      work->columns[work->n_columns++] = j;
  work->losses = ard_array (owner, double, work->n_columns * ARD_PERMUTATION_SHUFFLES);
}

static void
pick_test_rows (Work *work, void *owner)
{
  const ArdPipeline *pipeline = work->outcome->pipeline;
  const ArdDataset *dataset = pipeline->dataset;
  double affordable =
      MAX_CELLS / ARD_PERMUTATION_SHUFFLES / (double)work->n_columns / (double)dataset->n_features;
  g_autoptr (ArdRows) rows = ard_rows_sample (work->outcome->study->split.test,
                                              (size_t)CLAMP (affordable, MIN_ROWS, MAX_ROWS));
  ArdTable *table = ard_adopt (owner, ard_table_new (rows->count, dataset->table->n_columns));

  for (size_t j = 0; j < table->n_columns; j++)
    if (pipeline->groups != NULL && j == pipeline->group_column)
      table->columns[j] = ard_adopt (table, ard_column_pick (pipeline->groups, rows));
    else if (dataset->roles[j] == ARD_ROLE_FEATURE)
      table->columns[j] = ard_adopt (table, ard_column_pick (dataset->table->columns[j], rows));

  work->table = table;
  work->rows = ard_adopt (owner, ard_rows_new_range (rows->count));
  if (dataset->task == ARD_CLASSIFICATION)
    work->labels = ard_rows_pick_labels (rows, dataset->labels, owner);
  else
    work->values = ard_rows_pick_values (rows, dataset->values, owner);
}

static void *
gather_columns (const ArdSweep *sweep, const atomic_bool *finished)
{
  const Work *work = (const Work *)sweep;
  size_t n_shuffles = 0;

  while (n_shuffles < sweep->count && finished[n_shuffles])
    n_shuffles++;

  size_t done = n_shuffles / ARD_PERMUTATION_SHUFFLES;
  ArdImportance *importance = ard_new (ArdImportance);
  ArdMatrix *means = ard_adopt (importance, ard_matrix_new (done, 1));
  const char **names = ard_array (importance, const char *, done);
  double *spreads = ard_array (importance, double, done);

  for (size_t j = 0; j < done; j++)
    {
      const double *losses = work->losses + j * ARD_PERMUTATION_SHUFFLES;
      names[j] = ard_strdup (importance, work->table->columns[work->columns[j]]->name);
      means->data[j] = ard_mean (losses, ARD_PERMUTATION_SHUFFLES);
      spreads[j] = sqrt (ard_variance (losses, ARD_PERMUTATION_SHUFFLES, means->data[j]));
    }
  *importance = (ArdImportance){ done, names, means, spreads, work->n_columns, work->rows->count };
  return importance;
}

void *
ard_analyse_permutation (const ArdContext *context, const ArdOutcome *outcome,
                         const ArdRequest *request, GError **error)
{
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  Work work = { { 0, shuffle_once, gather_columns }, outcome, context->job };
  ArdWatcher watcher = ard_watcher_for_job (context->job);

  list_columns (&work, scratch);
  pick_test_rows (&work, scratch);
  draw_shuffles (&work, scratch);
  work.score = score_table (&work, work.table);
  work.sweep.count = work.n_columns * ARD_PERMUTATION_SHUFFLES;
  return ard_sweep (&work.sweep, context->job, &watcher, error);
}
