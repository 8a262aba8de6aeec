#include "learners/boosting/booster.h"

#include "base/error.h"
#include "base/pool.h"
#include "learners/boosting/chance.h"

#include <math.h>

/* What the absolute gradients of a tree, or its hessians, add up to in fixed point. The other half
 * of an int32_t's range is left for rounding. */
constexpr double FULL_SCALE = 1073741824.0;
/* Sums below this are noise. */
constexpr double NEGLIGIBLE = 1e-25;
/* A learning rate above 2 diverges: this keeps the margins finite all the same. */
constexpr double MAX_STEP = 1e20;
constexpr int BLOCK_ROWS = 4 * ARD_ROUTE_ROWS;

/* The random streams of a tree. */
enum
{
  DRAW_ROWS,
  DRAW_FEATURES,
  DRAW_TIES,
};

/* What a thread needs to fit a tree. */
typedef struct
{
  ArdBoostGrower *grower;
  ArdSlopePair *pairs;
  uint32_t *rows; /* those drawn; NULL where all are used, like the next two */
  uint32_t *features;
  ArdPanels *panels;
  uint32_t *leaves; /* of each row, for leaves that need their own Newton step */
} Bench;

typedef struct
{
  const ArdFit *fit;
  const ArdRecipe *recipe;
  ArdGrowth growth;
  const ArdLoss *loss;
  const ArdBinned *bins;
  size_t n_features;           /* of each tree */
  const ArdPanels *all_panels; /* NULL where features are drawn */
  uint32_t *all_rows;
  ArdMatrix *margins;
  ArdSlopes *slopes;
  uint32_t *order; /* of the margins, the costliest trees first, so that threads end together */
  ArdScratch *scratch;
  Bench benches[ARD_MAX_THREADS];

  ArdRound *round;
  uint64_t round_seed;
} Booster;

static bool
needs_newton_leaves (const Booster *booster)
{
  return booster->recipe->first_order && booster->loss->task == ARD_CLASSIFICATION;
}

static Bench *
bench_for (Booster *booster, unsigned slot)
{
  Bench *bench = &booster->benches[slot];
  ArdScratch *scratch = booster->scratch;
  size_t n_rows = booster->bins->n_rows, n_features = booster->n_features;

  if (bench->grower != NULL)
    return bench;
  bench->grower = ard_adopt (scratch, ard_boost_grower_new (booster->bins, n_features,
                                                            &booster->growth, booster->fit->job));
  bench->pairs = ard_array_raw (scratch, ArdSlopePair, n_rows);
  if (booster->recipe->row_share < 1)
    bench->rows = ard_array_raw (scratch, uint32_t, n_rows);
  if (booster->all_panels == NULL)
    {
      bench->features = ard_array_raw (scratch, uint32_t, booster->bins->binning->n_features);
      bench->panels = ard_adopt (scratch, ard_panels_new (booster->bins, n_features));
    }
  if (needs_newton_leaves (booster))
    bench->leaves = ard_array_raw (scratch, uint32_t, n_rows);
  return bench;
}

/* Draws @wanted numbers below @total, in ascending order, into @drawn, which has room for @total.
 * Knuth's selection sampling. Returns how many, which is fewer only if @job is cancelled. */
static size_t
draw (uint64_t seed, size_t wanted, size_t total, uint32_t *drawn, ArdJob *job)
{
  size_t count = 0;

  for (size_t begin = 0; begin < total && !ard_job_cancelled (job); begin += BLOCK_ROWS)
    for (size_t i = begin; i < MIN (begin + BLOCK_ROWS, total); i++)
      {
        drawn[count] = i;
        count += ard_chance_below (seed, i, total - i) + count < wanted;
      }
  return count;
}

static double
hessian_factor (const Booster *booster)
{
  return booster->loss->n_margins > 1 ? booster->recipe->softmax_factor : 1;
}

/* Puts the slopes of one margin in fixed point, as finely as their sums allow. */
static void
round_slopes (const Booster *booster, const ArdSlopes *slopes, ArdSlopePair *pairs, ArdSoil *soil)
{
  bool counting = booster->recipe->first_order || slopes->hessians == NULL;
  double factor = hessian_factor (booster);
  double weight = slopes->hessian * factor + 2 * booster->growth.lambda;
  float gradient_scale = (float)(FULL_SCALE / MAX (slopes->magnitude, NEGLIGIBLE));
  float hessian_scale = counting ? 0 : (float)(factor * FULL_SCALE / MAX (weight, NEGLIGIBLE));

  soil->pairs = pairs;
  soil->gradient_scale = gradient_scale;
  soil->hessian_scale = counting ? 1 : hessian_scale / factor;
  soil->sums = ard_slopes_round (slopes, booster->bins->n_rows, gradient_scale, hessian_scale,
                                 pairs, booster->fit->job);
}

/* Draws the rows and features of a tree. False if the job is cancelled. */
static bool
draw_soil (const Booster *booster, const Bench *bench, size_t margin, ArdSoil *soil)
{
  const ArdRecipe *recipe = booster->recipe;
  const ArdBinned *bins = booster->bins;
  ArdJob *job = booster->fit->job;
  uint64_t seed = ard_chance (booster->round_seed, margin);

  soil->seed = ard_chance (seed, DRAW_TIES);
  soil->rows = bench->rows != NULL ? bench->rows : booster->all_rows;
  soil->n_rows = bins->n_rows;
  soil->panels = bench->panels != NULL ? bench->panels : booster->all_panels;
  if (bench->rows != NULL)
    {
      uint64_t row_seed = recipe->rows_per_tree ? seed : ard_chance (booster->round_seed, 0);
      size_t wanted = MAX ((size_t)(recipe->row_share * (double)bins->n_rows), 1);

      soil->n_rows =
          draw (ard_chance (row_seed, DRAW_ROWS), wanted, bins->n_rows, bench->rows, job);
      if (ard_job_cancelled (job))
        return false;
      soil->sums = 0;
      for (size_t i = 0; i < soil->n_rows; i++)
        soil->sums += soil->pairs[soil->rows[i]];
    }
  if (bench->panels != NULL)
    {
      size_t count = draw (ard_chance (seed, DRAW_FEATURES), booster->n_features,
                           bins->binning->n_features, bench->features, job);
      ard_panels_fill (bench->panels, bins, bench->features, count, job);
    }
  return !ard_job_cancelled (job);
}

/* A tree on its way over the training rows. */
typedef struct
{
  const ArdBoostTree *tree;
  const ArdBinned *bins;
  uint32_t *leaves; /* or NULL */
  double *margins;
  ArdJob *job;
} Pass;

static void
route_block (void *data, size_t begin, size_t end, unsigned slot)
{
  const Pass *pass = data;

  for (; begin < end && !ard_job_cancelled (pass->job); begin += ARD_ROUTE_ROWS)
    ard_boost_tree_route (pass->tree, pass->bins->codes + begin, pass->bins->n_rows,
                          MIN (ARD_ROUTE_ROWS, end - begin), pass->leaves + begin);
}

static void
add_block (void *data, size_t begin, size_t end, unsigned slot)
{
  const Pass *pass = data;

  if (ard_job_cancelled (pass->job))
    return;
  if (pass->leaves != NULL)
    for (size_t i = begin; i < end; i++)
      pass->margins[i] += pass->tree->nodes[pass->leaves[i]].value;
  else
    for (; begin < end; begin += ARD_ROUTE_ROWS)
      ard_boost_tree_add (pass->tree, pass->bins->codes + begin, pass->bins->n_rows,
                          MIN (ARD_ROUTE_ROWS, end - begin), pass->margins + begin);
}

/* Friedman's leaves: the tree was fitted to the gradients alone, and now each leaf takes one Newton
 * step. Like scikit-learn's, a leaf whose rows are all certain, and wrong, takes none. */
static void
set_newton_leaves (const Booster *booster, const ArdSlopes *slopes, const ArdSoil *soil, Pass *pass)
{
  const ArdBoostTree *tree = pass->tree;
  g_autofree double *sums = g_new0 (double, 2 * (size_t)tree->n_nodes);

  ard_parallel_blocks (pass->bins->n_rows, BLOCK_ROWS, route_block, pass);
  for (size_t begin = 0; begin < soil->n_rows && !ard_job_cancelled (pass->job);
       begin += BLOCK_ROWS)
    for (size_t i = begin; i < MIN (begin + BLOCK_ROWS, soil->n_rows); i++)
      {
        uint32_t row = soil->rows[i];
        double *leaf = sums + 2 * (size_t)pass->leaves[row];

        leaf[0] += slopes->gradients[row];
        leaf[1] += slopes->hessians[row];
      }
  for (size_t n = 0; n < tree->n_nodes; n++)
    if (ard_boost_tree_is_leaf (tree, n))
      {
        double gradient = sums[2 * n], hessian = sums[2 * n + 1] * hessian_factor (booster);
        tree->nodes[n].value = hessian > fabs (gradient) * 1e-16 ? -gradient / hessian : 0;
      }
}

static void
fit_tree (void *data, size_t index, unsigned slot)
{
  Booster *booster = data;
  const ArdRecipe *recipe = booster->recipe;
  size_t margin = booster->order[index];
  const ArdSlopes *slopes = &booster->slopes[margin];
  ArdBoostTree *tree = &booster->round->trees[margin];
  const Bench *bench = bench_for (booster, slot);
  Pass pass = { tree, booster->bins, bench->leaves, ard_matrix_column (booster->margins, margin),
                booster->fit->job };
  ArdSoil soil;

  round_slopes (booster, slopes, bench->pairs, &soil);
  if (!draw_soil (booster, bench, margin, &soil))
    return;
  *tree = ard_boost_grow (bench->grower, &soil, booster->round);
  if (needs_newton_leaves (booster))
    set_newton_leaves (booster, slopes, &soil, &pass);
  if (tree->n_nodes == 1 && recipe->needs_split)
    tree->nodes[0].value = 0;
  for (size_t n = 0; n < tree->n_nodes; n++)
    if (ard_boost_tree_is_leaf (tree, n))
      tree->nodes[n].value =
          CLAMP (tree->nodes[n].value * recipe->learning_rate, -MAX_STEP, MAX_STEP);
  ard_parallel_blocks (booster->bins->n_rows, BLOCK_ROWS, add_block, &pass);
}

static void
sort_by_hessian (uint32_t *order, const ArdSlopes *slopes, size_t count)
{
  for (size_t i = 1; i < count; i++)
    {
      uint32_t margin = order[i];
      size_t j = i;

      for (; j > 0 && slopes[order[j - 1]].hessian < slopes[margin].hessian; j--)
        order[j] = order[j - 1];
      order[j] = margin;
    }
}

static ArdRound *
fit_round (Booster *booster, size_t number)
{
  const ArdFit *fit = booster->fit;
  size_t n_margins = booster->loss->n_margins;
  size_t operations = 8 * n_margins * booster->bins->n_rows * booster->n_features;

  booster->round = ard_new (ArdRound);
  booster->round->trees = ard_array (booster->round, ArdBoostTree, n_margins);
  booster->round_seed = ard_chance (fit->seed, number);
  ard_slopes_update (booster->slopes, booster->loss, fit->samples, booster->margins, fit->job);
  sort_by_hessian (booster->order, booster->slopes, n_margins);
  ard_parallel_for_sized (n_margins, operations, fit_tree, booster);
  return booster->round;
}

static uint32_t *
count_up (size_t count, void *owner, ArdJob *job)
{
  uint32_t *numbers = ard_array_raw (owner, uint32_t, count);

  for (size_t begin = 0; begin < count && !ard_job_cancelled (job); begin += BLOCK_ROWS)
    for (size_t i = begin; i < MIN (begin + BLOCK_ROWS, count); i++)
      numbers[i] = i;
  return numbers;
}

/* Fits the rounds that @ensemble lacks, unless the job is cancelled. */
static void
add_rounds (ArdEnsemble *ensemble, const ArdFit *fit, const ArdRecipe *recipe,
            const ArdBinned *bins)
{
  const ArdMatrix *x = fit->samples->x;
  const ArdLoss *loss = &ensemble->loss;
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  g_autoptr (ArdMatrix) margins = ard_ensemble_margins (ensemble, x, fit->job);
  bool whole = recipe->n_features == x->n_columns;
  Booster booster = {
    fit,
    recipe,
    recipe->growth,
    loss,
    bins,
    .n_features = whole ? bins->binning->n_features : recipe->n_features,
    .all_panels = whole ? ard_panels_of (bins, fit->job) : NULL,
    .all_rows = count_up (x->n_rows, scratch, fit->job),
    .margins = margins,
    .slopes = ard_slopes_new (loss, x->n_rows, scratch),
    .order = count_up (loss->n_margins, scratch, NULL),
    .scratch = scratch,
  };

  /* The least gain is in the target's own units, but shrinks with a tiny target. */
  if (loss->task == ARD_REGRESSION && booster.growth.min_gain > 0)
    booster.growth.min_gain *= pow (MIN (1 / loss->unit, loss->range / 8), 2);
  while (ensemble->n_rounds < recipe->n_rounds && !ard_job_cancelled (fit->job))
    {
      ArdRound *round = fit_round (&booster, ensemble->n_rounds);
      ensemble->rounds[ensemble->n_rounds++] = ard_adopt (ensemble, round);
    }
  if (!ard_job_cancelled (fit->job))
    ard_ensemble_remember (ensemble, x, margins);
}

static bool
check_size (const ArdMatrix *x, const ArdRecipe *recipe, size_t n_margins, GError **error)
{
  const ArdGrowth *growth = &recipe->growth;
  double n_rows = (double)x->n_rows, n_benches = (double)MIN (n_margins, ard_pool_threads ());
  size_t slices = ard_bins_most_slices (x->n_rows, recipe->bins);
  double leaves = n_rows / MAX (MAX ((double)growth->min_rows, growth->min_hessian), 1);

  leaves = MIN (leaves, exp2 ((double)MIN (growth->max_depth, 32)));
  if (growth->max_leaves > 0)
    leaves = MIN (leaves, (double)growth->max_leaves);

  /* Trees seldom come near their limit. */
  double tree = 128 + leaves * sizeof (ArdBoostNode) / 2;
  double bench =
      n_rows * (16 + (recipe->n_features < x->n_columns ? (double)recipe->n_features : 0))
      + ard_boost_grower_bytes (x->n_rows, slices * recipe->n_features, growth);
  return ard_check_memory (2 * n_rows * (double)(slices * x->n_columns) + n_benches * bench
                               + (double)n_margins
                                     * (24 * n_rows + (double)recipe->n_rounds * tree),
                           error);
}

ArdModel *
ard_boost (const ArdFit *fit, const ArdRecipe *recipe, GError **error)
{
  const ArdEnsemble *previous = (const ArdEnsemble *)fit->previous;
  const ArdMatrix *x = fit->samples->x;
  g_autoptr (ArdEnsemble) ensemble = ard_new (ArdEnsemble);

  ensemble->loss = ard_loss_for (fit->samples, ensemble, fit->job);
  if (!check_size (x, recipe, ensemble->loss.n_margins, error))
    return NULL;

  const ArdBinned *bins = ard_binned_of (x, recipe->bins, fit->job);
  if (!ard_job_check (fit->job, error))
    return NULL;
  ensemble->binning = ard_adopt (ensemble, ard_ref (bins->binning));
  ensemble->recall = ard_adopt (
      ensemble, previous != NULL ? ard_ref (previous->recall)
                                 : ard_recall_new (x, 2 * x->n_rows * ensemble->loss.n_margins
                                                          * sizeof (double)));
  ensemble->rounds = ard_array (ensemble, const ArdRound *, recipe->n_rounds);
  ensemble->n_rounds = previous != NULL ? MIN (previous->n_rounds, recipe->n_rounds) : 0;
  for (size_t r = 0; r < ensemble->n_rounds; r++)
    ensemble->rounds[r] = ard_adopt (ensemble, ard_ref (previous->rounds[r]));

  if (ensemble->n_rounds < recipe->n_rounds)
    add_rounds (ensemble, fit, recipe, bins);
  return ard_job_check (fit->job, error) ? (ArdModel *)g_steal_pointer (&ensemble) : NULL;
}
