#include "learners/boosting/grower.h"

#include "base/pool.h"
#include "learners/boosting/chance.h"
#include "learners/boosting/partition.h"

#include <float.h>
#include <math.h>

/* Past this much for all threads, a waiting leaf gives up its histogram, and its children are both
 * counted. The result is the same. */
constexpr int HISTOGRAM_BYTES = 384 << 20;
constexpr int FEWEST_HISTOGRAMS = 4;

/* A leaf that may yet be split. */
typedef struct
{
  ArdBud bud;
  uint32_t node;
  uint32_t depth;
  size_t begin; /* of its rows, in either list */
} Shoot;

struct ArdBoostGrower
{
  const ArdBinned *bins;
  const ArdGrowth *growth;
  uint32_t *lists[2]; /* of rows: a node's children go to the list that it is not in */

  int32_t **spares; /* histograms not in use */
  size_t n_spares, n_histograms, max_histograms, histogram_length;

  ArdBoostNode *nodes;
  size_t n_nodes, node_room;
  Shoot *shoots; /* the next to split is the last */
  size_t n_shoots, shoot_room;

  const ArdSoil *soil;
  ArdBoostSplitter splitter;
  size_t few_rows;
};

static size_t
max_histograms (size_t size, const ArdGrowth *growth)
{
  size_t affordable = HISTOGRAM_BYTES / ard_pool_threads () / (size * sizeof (ArdSlopePair));
  size_t useful = growth->max_leaves > 0 ? growth->max_leaves : MIN (growth->max_depth, 32);

  return MAX (MIN (affordable, useful + 2), FEWEST_HISTOGRAMS);
}

double
ard_boost_grower_bytes (size_t n_rows, size_t n_features, const ArdGrowth *growth)
{
  size_t size = n_features * MIN (n_rows + ARD_LANES, ARD_MAX_BINS);
  return (double)(2 * n_rows * sizeof (uint32_t)
                  + max_histograms (size, growth) * size * sizeof (ArdSlopePair));
}

static void
free_arrays (void *data)
{
  ArdBoostGrower *grower = data;

  g_free (grower->nodes);
  g_free (grower->shoots);
}

ArdBoostGrower *
ard_boost_grower_new (const ArdBinned *bins, size_t n_features, const ArdGrowth *growth,
                      ArdJob *job)
{
  ArdBoostGrower *grower = ard_new (ArdBoostGrower);
  size_t size = ard_panels_max_size (bins, n_features);

  grower->bins = bins;
  grower->growth = growth;
  for (size_t i = 0; i < 2; i++)
    grower->lists[i] = ard_array_raw (grower, uint32_t, bins->n_rows);
  grower->histogram_length = 2 * size;
  grower->max_histograms = max_histograms (size, growth);
  grower->spares = ard_array_raw (grower, int32_t *, grower->max_histograms);
  grower->splitter = (ArdBoostSplitter){
    .binning = bins->binning,
    .gap = growth->gap,
    .keys = ard_array_raw (grower, int32_t, 2 * (n_features + ARD_LANES)),
    .job = job,
  };
  return ard_attach (grower, grower, free_arrays, 0);
}

static int32_t *
take_histogram (ArdBoostGrower *grower)
{
  if (grower->n_spares > 0)
    return grower->spares[--grower->n_spares];
  grower->n_histograms++;
  return ard_array_raw (grower, int32_t, grower->histogram_length);
}

static void
drop_histogram (ArdBoostGrower *grower, ArdBud *bud)
{
  if (bud->histogram != NULL)
    grower->spares[grower->n_spares++] = g_steal_pointer (&bud->histogram);
}

static Shoot
add_leaf (ArdBoostGrower *grower, ArdSlopePair sums, uint32_t depth)
{
  const ArdSoil *soil = grower->soil;
  uint32_t node = grower->n_nodes++;
  double step = -ard_pair_gradient (sums) * soil->hessian_scale
                / ((ard_pair_hessian (sums) + grower->splitter.lambda) * soil->gradient_scale);

  if (node == grower->node_room)
    {
      grower->node_room = 2 * grower->node_room + 256;
      grower->nodes = g_renew (ArdBoostNode, grower->nodes, grower->node_room);
    }
  grower->nodes[node] = (ArdBoostNode){ .bin = ARD_MAX_BINS - 1, .left = node, .value = step };
  return (Shoot){ .bud.sums = sums, .node = node, .depth = depth };
}

/* Whether a leaf may be split, as far as can be told without its rows. */
static bool
has_room (const ArdBoostGrower *grower, const Shoot *shoot)
{
  const ArdGrowth *growth = grower->growth;
  double least = MAX (growth->min_hessian * grower->soil->hessian_scale, 1);

  return shoot->depth < growth->max_depth && ard_pair_hessian (shoot->bud.sums) >= 2 * least
         && (growth->max_leaves == 0 || (grower->n_nodes + 1) / 2 < growth->max_leaves);
}

/* By more than rounding. Beside a huge outlier, the other rows' gradients are a unit or two apart,
 * and a split between them would magnify that into errors far above their true differences. */
static bool
rows_differ (const ArdSlopePair *pairs, const ArdBud *bud)
{
  ArdSlopePair first = pairs[bud->rows[0]];
  int64_t gradient = ard_pair_gradient (first);
  int64_t rounding = 4 + (ABS (gradient) >> (FLT_MANT_DIG - 3));

  for (size_t i = 1; i < bud->count; i++)
    {
      ArdSlopePair pair = pairs[bud->rows[i]];

      if (ABS (ard_pair_gradient (pair) - gradient) > rounding
          || ard_pair_hessian (pair) != ard_pair_hessian (first))
        return true;
    }
  return false;
}

/* Gives a leaf its rows, and says what is wanted of its split, if anything. */
static void
prepare (const ArdBoostGrower *grower, Shoot *shoot, const uint32_t *rows, size_t count)
{
  const ArdGrowth *growth = grower->growth;
  const ArdSoil *soil = grower->soil;
  ArdBud *bud = &shoot->bud;

  bud->rows = rows;
  bud->count = count;
  if (!has_room (grower, shoot) || count < 2 * MAX (growth->min_rows, 1)
      || !rows_differ (soil->pairs, bud))
    return;

  double of_rows = ((double)growth->min_rows - 0.5) * ard_pair_hessian (bud->sums) / (double)count;
  double of_hessian = growth->min_hessian * soil->hessian_scale;
  double least = MAX (of_rows, of_hessian);
  bud->min_hessian = least > 1 ? (int32_t)ceil (least) : 1;
  if (growth->random_ties)
    bud->tie_seed = (uint32_t)ard_chance (soil->seed, shoot->node);
}

static void
search_alone (ArdBoostGrower *grower, ArdBud *bud)
{
  if (bud->min_hessian == 0)
    return;
  if (bud->count > grower->few_rows)
    bud->histogram = take_histogram (grower);
  ard_boost_splitter_search (&grower->splitter, bud, NULL);
}

/* Lines a leaf up to be split, if that is worth it. With no limit on leaves the order does not
 * change the tree, so the last comes first, which keeps few histograms alive. */
static void
line_up (ArdBoostGrower *grower, Shoot *shoot)
{
  const ArdSoil *soil = grower->soil;
  ArdBinSplit *best = &shoot->bud.best;

  best->gain *= soil->hessian_scale / (soil->gradient_scale * soil->gradient_scale);
  bool worthy = best->found && best->gain > grower->growth->min_gain;
  if (!worthy || grower->n_histograms - grower->n_spares + 2 > grower->max_histograms)
    drop_histogram (grower, &shoot->bud);
  if (!worthy)
    return;

  size_t place = grower->n_shoots++;
  if (place == grower->shoot_room)
    {
      grower->shoot_room = 2 * grower->shoot_room + 64;
      grower->shoots = g_renew (Shoot, grower->shoots, grower->shoot_room);
    }
  if (grower->growth->max_leaves > 0)
    for (; place > 0 && grower->shoots[place - 1].bud.best.gain >= best->gain; place--)
      grower->shoots[place] = grower->shoots[place - 1];
  grower->shoots[place] = *shoot;
}

/* Counts the smaller child only, where the larger can be had by subtraction. */
static void
search_children (ArdBoostGrower *grower, ArdBud *parent, ArdBud *small, ArdBud *large)
{
  if (parent->histogram != NULL && large->min_hessian > 0 && large->count > grower->few_rows)
    {
      small->histogram = take_histogram (grower);
      large->histogram = g_steal_pointer (&parent->histogram);
      ard_boost_splitter_search (&grower->splitter, small, large);
      return;
    }
  drop_histogram (grower, parent);
  search_alone (grower, small);
  search_alone (grower, large);
}

static void
split (ArdBoostGrower *grower, Shoot *parent)
{
  ArdBud *bud = &parent->bud;
  ArdBinSplit best = bud->best;
  Shoot left = add_leaf (grower, best.left, parent->depth + 1);
  Shoot right = add_leaf (grower, bud->sums - best.left, parent->depth + 1);

  grower->nodes[parent->node] = (ArdBoostNode){ best.bin, best.feature, left.node, best.gain };
  if (!has_room (grower, &left) && !has_room (grower, &right))
    {
      drop_histogram (grower, bud);
      return;
    }

  uint32_t *rows = grower->lists[parent->depth % 2] + parent->begin;
  size_t n_left = ard_partition_by_code (ard_binned_column (grower->bins, best.feature), best.bin,
                                         bud->rows, bud->count, rows, grower->splitter.job);
  if (ard_job_cancelled (grower->splitter.job))
    {
      drop_histogram (grower, bud);
      return;
    }
  left.begin = parent->begin;
  right.begin = parent->begin + n_left;
  prepare (grower, &left, rows, n_left);
  prepare (grower, &right, rows + n_left, bud->count - n_left);

  Shoot *small = left.bud.count <= right.bud.count ? &left : &right;
  Shoot *large = small == &left ? &right : &left;
  search_children (grower, bud, &small->bud, &large->bud);
  line_up (grower, large);
  line_up (grower, small);
}

ArdBoostTree
ard_boost_grow (ArdBoostGrower *grower, const ArdSoil *soil, void *owner)
{
  size_t max_leaves = grower->growth->max_leaves;

  grower->soil = soil;
  grower->splitter.panels = soil->panels;
  grower->splitter.pairs = soil->pairs;
  grower->splitter.lambda = grower->growth->lambda * soil->hessian_scale;
  grower->few_rows = ard_boost_splitter_few_rows (soil->panels);
  grower->n_nodes = 0;

  Shoot root = add_leaf (grower, soil->sums, 0);
  prepare (grower, &root, soil->rows, soil->n_rows);
  search_alone (grower, &root.bud);
  line_up (grower, &root);
  while (grower->n_shoots > 0)
    {
      Shoot next = grower->shoots[--grower->n_shoots];

      if (max_leaves == 0 || (grower->n_nodes + 1) / 2 < max_leaves)
        split (grower, &next);
      else
        drop_histogram (grower, &next.bud);
    }
  return (ArdBoostTree){ ard_memdup (owner, grower->nodes, grower->n_nodes, sizeof *grower->nodes),
                         grower->n_nodes };
}
