/* Predicting with an ensemble. Margins are always summed round by round, here as in training, so
 * it makes no difference to any bit where the sum was taken up from. */
#include "base/pool.h"
#include "learners/boosting/ensemble.h"

#include <pthread.h>
#include <string.h>

/* The codes of a block of rows should stay in the cache. */
#define BLOCK_BYTES (1 << 19)
#define FEWEST_BLOCK_ROWS 64

typedef struct
{
  uint64_t matrix_id;
  uint64_t round_id; /* of the last round in the margins */
  size_t n_rounds;
  const ArdMatrix *margins;
} Memory;

struct ArdRecall
{
  pthread_mutex_t lock;
  uint64_t training_id;
  Memory training, other;
};

static void
clear_recall (void *data)
{
  ArdRecall *recall = data;

  ard_unref (recall->training.margins);
  ard_unref (recall->other.margins);
  pthread_mutex_destroy (&recall->lock);
}

ArdRecall *
ard_recall_new (const ArdMatrix *training, size_t n_margins)
{
  ArdRecall *recall = ard_new (ArdRecall);
  size_t usual_rows = training->n_rows + training->n_rows / 2;

  pthread_mutex_init (&recall->lock, NULL);
  recall->training_id = ard_object_id (training);
  return ard_attach (recall, recall, clear_recall, usual_rows * n_margins * sizeof (double));
}

static Memory *
memory_for (ArdRecall *recall, const ArdMatrix *x)
{
  return ard_object_id (x) == recall->training_id ? &recall->training : &recall->other;
}

void
ard_ensemble_remember (const ArdEnsemble *ensemble, const ArdMatrix *x, const ArdMatrix *margins)
{
  Memory fresh = { ard_object_id (x), ard_object_id (ensemble->rounds[ensemble->n_rounds - 1]),
                   ensemble->n_rounds, ard_ref (margins) };
  Memory *memory = memory_for (ensemble->recall, x);

  pthread_mutex_lock (&ensemble->recall->lock);
  const ArdMatrix *stale = memory->margins;
  *memory = fresh;
  pthread_mutex_unlock (&ensemble->recall->lock);
  ard_unref (stale);
}

/* The margins of @x after the first @n_rounds of @ensemble, or NULL and 0. */
static ArdMatrix *
recollect (const ArdEnsemble *ensemble, const ArdMatrix *x, size_t *n_rounds)
{
  const Memory *memory = memory_for (ensemble->recall, x);

  pthread_mutex_lock (&ensemble->recall->lock);
  bool useful = memory->matrix_id == ard_object_id (x) && memory->n_rounds <= ensemble->n_rounds
                && memory->round_id == ard_object_id (ensemble->rounds[memory->n_rounds - 1]);
  ArdMatrix *margins = useful ? ard_ref (memory->margins) : NULL;
  *n_rounds = useful ? memory->n_rounds : 0;
  pthread_mutex_unlock (&ensemble->recall->lock);
  return margins;
}

typedef struct
{
  const ArdEnsemble *ensemble;
  const ArdMatrix *x;
  ArdJob *job;
  const ArdMatrix *known; /* the margins before the first round to add, or NULL */
  size_t first_round;
  bool *used; /* the features that those rounds read */
  size_t block_rows;
  ArdMatrix *margins;
  ArdScratch *scratch;
  uint8_t *codes[ARD_MAX_THREADS];
} Summing;

static void
mark_used_features (Summing *summing)
{
  const ArdEnsemble *ensemble = summing->ensemble;
  size_t n_unused = summing->x->n_columns;

  summing->used = ard_array (summing->scratch, bool, n_unused);
  for (size_t r = summing->first_round;
       r < ensemble->n_rounds && n_unused > 0 && !ard_job_cancelled (summing->job); r++)
    for (size_t k = 0; k < ensemble->loss.n_margins; k++)
      {
        const ArdBoostTree *tree = &ensemble->rounds[r]->trees[k];

        /* Leaves count too: a walk that has ended still reads their feature. */
        for (size_t n = 0; n < tree->n_nodes; n++)
          {
            n_unused -= !summing->used[tree->nodes[n].feature];
            summing->used[tree->nodes[n].feature] = true;
          }
      }
}

static void
sum_block (void *data, size_t begin, size_t end, unsigned slot)
{
  Summing *summing = data;
  const ArdEnsemble *ensemble = summing->ensemble;
  size_t count = end - begin, stride = summing->block_rows, n_features = summing->x->n_columns;

  if (ard_job_cancelled (summing->job))
    return;
  if (summing->codes[slot] == NULL)
    summing->codes[slot] = ard_array_raw (summing->scratch, uint8_t, stride * n_features);
  for (size_t j = 0; j < n_features; j++)
    if (summing->used[j])
      ard_feature_bins_encode (&ensemble->binning->features[j],
                               ard_matrix_column (summing->x, j) + begin, count,
                               summing->codes[slot] + j * stride);

  for (size_t k = 0; k < ensemble->loss.n_margins; k++)
    {
      double *margins = ard_matrix_column (summing->margins, k) + begin;

      if (summing->known != NULL)
        memcpy (margins, ard_matrix_column (summing->known, k) + begin, count * sizeof *margins);
      else
        for (size_t i = 0; i < count; i++)
          margins[i] = ensemble->loss.start[k];
      for (size_t r = summing->first_round;
           r < ensemble->n_rounds && !ard_job_cancelled (summing->job); r++)
        ard_boost_tree_add (&ensemble->rounds[r]->trees[k], summing->codes[slot], stride, count,
                            margins);
    }
}

static size_t
choose_block_rows (const ArdMatrix *x, size_t n_trees)
{
  size_t n_blocks = (x->n_rows + ARD_ROUTE_ROWS - 1) / ARD_ROUTE_ROWS;
  size_t threads = x->n_rows * n_trees > 20000 ? ard_pool_threads () : 1;

  n_blocks = MAX ((n_blocks + threads - 1) / threads, 1) * threads;
  size_t rows = MIN ((x->n_rows + n_blocks - 1) / n_blocks, BLOCK_BYTES / x->n_columns);
  return (MAX (rows, 1) + FEWEST_BLOCK_ROWS - 1) / FEWEST_BLOCK_ROWS * FEWEST_BLOCK_ROWS;
}

ArdMatrix *
ard_ensemble_margins (const ArdEnsemble *ensemble, const ArdMatrix *x, ArdJob *job)
{
  size_t first, n_margins = ensemble->loss.n_margins;
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  g_autoptr (ArdMatrix) known = recollect (ensemble, x, &first);
  g_autoptr (ArdMatrix) margins = ard_matrix_new_raw (x->n_rows, n_margins);
  Summing summing = { ensemble, x, job, known, first, .margins = margins, .scratch = scratch };

  mark_used_features (&summing);
  summing.block_rows = choose_block_rows (x, (ensemble->n_rounds - first) * n_margins);
  ard_parallel_blocks (x->n_rows, summing.block_rows, sum_block, &summing);
  return ard_job_cancelled (job) ? NULL : g_steal_pointer (&margins);
}

void
ard_ensemble_predict (const ArdModel *model, const ArdMatrix *x, ArdMatrix *scores, ArdJob *job)
{
  const ArdEnsemble *ensemble = (const ArdEnsemble *)model;
  g_autoptr (ArdMatrix) margins = ard_ensemble_margins (ensemble, x, job);

  if (margins == NULL)
    return;
  ard_ensemble_remember (ensemble, x, margins);
  ard_loss_scores (&ensemble->loss, margins, scores, job);
}
