/* Predicting with an ensemble. Margins are always summed round by round, here as in training, so
 * it makes no difference to any bit where the sum was taken up from. */
#include "base/pool.h"
#include "learners/boosting/ensemble.h"

#include <string.h>

/* The codes of a block of rows should stay in the cache. */
constexpr int BLOCK_BYTES = 1 << 19;
constexpr int FEWEST_BLOCK_ROWS = 64;

void
ard_ensemble_remember (const ArdEnsemble *ensemble, const ArdMatrix *x, const ArdMatrix *margins)
{
  ard_recall_keep (ensemble->recall, x, (const void *const *)ensemble->rounds, ensemble->n_rounds,
                   margins);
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
  size_t n_unused = ensemble->binning->n_features;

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
  size_t count = end - begin, stride = summing->block_rows,
         n_features = ensemble->binning->n_features;
  const ArdFeatureBins *features = ensemble->binning->features;

  if (ard_job_cancelled (summing->job))
    return;
  if (summing->codes[slot] == NULL)
    summing->codes[slot] = ard_array_raw (summing->scratch, uint8_t, stride * n_features);
  for (size_t j = 0; j < n_features; j++)
    if (summing->used[j])
      ard_feature_bins_encode (&features[j],
                               ard_matrix_column (summing->x, features[j].column) + begin, count,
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
  g_autoptr (ArdMatrix) known = ard_recall_find (
      ensemble->recall, x, (const void *const *)ensemble->rounds, ensemble->n_rounds, &first);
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
