#include "learners/trees/grower.h"

#include "base/pool.h"
#include "base/random.h"
#include "learners/trees/draft.h"
#include "learners/trees/search.h"

#include <string.h>

/* In rows × features. */
#define FEWEST_SHARED_CELLS 6000
#define CELLS_BETWEEN_CHECKS 50000

/* A node that waits its turn. */
typedef struct
{
  uint32_t begin, n_rows;
  uint32_t depth;
  uint32_t n_constants; /* features known to be constant in it */
  uint32_t parent;
  double unit;
} Pending;

/* What a feature gave when searched ahead of its turn. */
typedef struct
{
  bool varies;
  ArdCut cut;
} Finding;

struct ArdGrower
{
  const ArdTreeRules *rules;
  ArdDraft draft;
  ArdNode node;
  Pending *stack;
  uint32_t *spare_rows;
  uint32_t random;
  int32_t *features;  /* in the order of the draws, the known constants first */
  int32_t *constants; /* those, in the order in which they were found */
  size_t n_known;
  Finding *findings;
  size_t unchecked_cells;
  bool cancelled;
  ArdSearch *searches[ARD_MAX_THREADS];
};

uint32_t
ard_tree_seed (GRand *random)
{
  return ard_random_upto (random, INT32_MAX - 1);
}

ArdGrower *
ard_grower_new (const ArdTreeRules *rules)
{
  ArdGrower *grower = ard_new (ArdGrower);
  size_t n_rows = rules->ranks->n_rows;
  size_t n_features = rules->ranks->n_features;
  size_t most_leaves = MAX (n_rows / rules->min_leaf, 1);

  if (rules->max_depth < 30)
    most_leaves = MIN (most_leaves, (size_t)1 << rules->max_depth);
  grower->rules = rules;
  grower->draft.rules = rules;
  grower->draft.rows = ard_array_raw (grower, uint32_t, n_rows);
  grower->draft.nodes = ard_array_raw (grower, ArdDraftNode, 2 * most_leaves);
  grower->stack = ard_array_raw (grower, Pending, most_leaves + 1);
  grower->spare_rows = ard_array_raw (grower, uint32_t, n_rows);
  grower->features = ard_array_raw (grower, int32_t, n_features);
  grower->constants = ard_array_raw (grower, int32_t, n_features);
  grower->findings = ard_array_raw (grower, Finding, n_features);
  grower->searches[0] = ard_search_new (rules, grower);
  ard_node_init (&grower->node, rules, grower);
  return grower;
}

/* Counts work done, and asks the job from time to time. */
static bool
is_cancelled (ArdGrower *grower, size_t cells)
{
  grower->unchecked_cells += cells;
  if (grower->unchecked_cells >= CELLS_BETWEEN_CHECKS)
    {
      grower->unchecked_cells = 0;
      grower->cancelled = ard_job_cancelled (grower->rules->job);
    }
  return grower->cancelled;
}

/* scikit-learn's xorshift, below @limit. */
static uint32_t
draw (ArdGrower *grower, uint32_t limit)
{
  grower->random ^= grower->random << 13;
  grower->random ^= grower->random >> 17;
  grower->random ^= grower->random << 5;
  return (grower->random & INT32_MAX) % limit;
}

static void
swap (int32_t *items, size_t i, size_t j)
{
  int32_t item = items[i];

  items[i] = items[j];
  items[j] = item;
}

static void
search_ahead (void *data, size_t index, unsigned slot)
{
  ArdGrower *grower = data;
  int32_t feature = grower->features[grower->n_known + index];
  Finding finding = { false, ARD_NO_CUT };

  if (grower->searches[slot] == NULL)
    grower->searches[slot] = ard_search_new (grower->rules, grower);
  if (!ard_job_cancelled (grower->rules->job))
    finding.varies =
        ard_search_feature (grower->searches[slot], &grower->node, feature, &finding.cut);
  grower->findings[feature] = finding;
}

/* Where every feature will be visited, threads can search them before the order is drawn. */
static bool
share_features (ArdGrower *grower)
{
  size_t n_features = grower->rules->ranks->n_features;
  size_t count = n_features - grower->n_known;

  if (grower->rules->max_features < n_features || count * grower->node.n_rows < FEWEST_SHARED_CELLS
      || ard_pool_threads () == 1)
    return false;
  ard_parallel_for (count, search_ahead, grower);
  return true;
}

/* As ard_search_feature(). */
static bool
visit (ArdGrower *grower, int32_t feature, bool searched, ArdCut *best)
{
  if (!searched)
    return ard_search_feature (grower->searches[0], &grower->node, feature, best);

  const Finding *finding = &grower->findings[feature];
  if (finding->cut.merit > best->merit)
    *best = finding->cut;
  return finding->varies;
}

/* Visits features in scikit-learn's order, which settles ties. From the front, the list holds the
 * known constants already drawn, the other known ones, the constants found here, the features yet
 * to visit, and those visited. */
static ArdCut
find_cut (ArdGrower *grower)
{
  int32_t *features = grower->features;
  size_t known = grower->n_known;
  size_t end = grower->rules->ranks->n_features;
  size_t drawn = 0;
  size_t found = 0;
  bool searched = share_features (grower);
  ArdCut best = ARD_NO_CUT;

  for (size_t visits = 0;
       end > known + found && (visits < grower->rules->max_features || visits <= drawn + found);
       visits++)
    {
      size_t j = drawn + draw (grower, end - found - drawn);

      if (j < known)
        swap (features, drawn++, j);
      else if (is_cancelled (grower, grower->node.n_rows))
        return ARD_NO_CUT;
      else if (visit (grower, features[j + found], searched, &best))
        swap (features, --end, j + found);
      else
        {
          swap (features, j + found, known + found);
          found++;
        }
    }
  if (known + found > 0)
    {
      memcpy (features, grower->constants, known * sizeof *features);
      memcpy (grower->constants + known, features + known, found * sizeof *features);
    }
  grower->n_known += found;
  return best;
}

/* Moves the rows up to rank @last to the front, and counts them. Both sides keep their order, so
 * that columns are always read forwards. */
static size_t
partition (uint32_t *rows, size_t n_rows, const uint32_t *ranks, uint32_t last, uint32_t *spare)
{
  size_t n_left = 0;

  for (size_t i = 0; i < n_rows; i++)
    {
      uint32_t row = rows[i];

      rows[n_left] = row;
      spare[i - n_left] = row;
      n_left += ranks[row] <= last;
    }
  memcpy (rows + n_left, spare, (n_rows - n_left) * sizeof *rows);
  return n_left;
}

/* Adds the node at the top of the stack to the draft. Returns the new height of the stack. */
static size_t
grow_node (ArdGrower *grower, size_t height)
{
  const ArdTreeRules *rules = grower->rules;
  Pending next = grower->stack[--height];
  ArdDraft *draft = &grower->draft;
  ArdNode *node = &grower->node;
  uint32_t *rows = draft->rows + next.begin;
  uint32_t index = draft->n_nodes++;
  ArdCut cut = ARD_NO_CUT;

  ard_node_load (node, rows, next.n_rows, next.unit);
  grower->n_known = next.n_constants;
  if (!node->pure && next.depth < rules->max_depth
      && next.n_rows >= MAX (rules->min_split, 2 * rules->min_leaf))
    cut = find_cut (grower);
  draft->nodes[index] = (ArdDraftNode){
    .begin = next.begin,
    .n_rows = next.n_rows,
    .feature = cut.feature,
    .below = cut.below,
    .above = cut.above,
    .label = node->pure && rules->criterion != ARD_SQUARED_ERROR ? node->classes[0] : -1,
    .weight = (float)(node->weight * node->unit),
    .cost = node->cost,
  };
  draft->nodes[next.parent].right = index; /* the right child comes last */
  if (cut.feature < 0)
    return height;

  uint32_t n_left = partition (rows, next.n_rows, rules->ranks->features[cut.feature].ranks,
                               cut.below, grower->spare_rows);
  Pending left = { next.begin, n_left, next.depth + 1, grower->n_known, index, node->unit };
  Pending right = left;

  right.begin += n_left;
  right.n_rows = next.n_rows - n_left;
  grower->stack[height++] = right;
  grower->stack[height++] = left;
  return height;
}

ArdTree *
ard_grower_grow (ArdGrower *grower, ArdRowWeights weights, uint32_t seed)
{
  const ArdRanks *ranks = grower->rules->ranks;
  size_t n_rows = 0;

  for (size_t row = 0; row < ranks->n_rows; row++)
    {
      grower->draft.rows[n_rows] = row;
      n_rows += weights.counts == NULL || weights.counts[row] > 0;
    }
  for (size_t j = 0; j < ranks->n_features; j++)
    grower->features[j] = (int32_t)j;
  grower->random = MAX (seed, 1);
  grower->node.source = weights;
  grower->draft.weights = weights;
  grower->draft.n_nodes = 0;
  grower->stack[0] = (Pending){ .n_rows = n_rows };
  for (size_t height = 1; height > 0 && !grower->cancelled;)
    height = grow_node (grower, height);
  return ard_job_cancelled (grower->rules->job) ? NULL : ard_draft_finish (&grower->draft);
}
