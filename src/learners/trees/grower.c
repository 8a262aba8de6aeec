#include "learners/trees/grower.h"

#include "base/pool.h"
#include "base/random.h"
#include "learners/trees/extract.h"
#include "learners/trees/splitter.h"

#include <stdlib.h>

/* Where the rules allow it, the branches below the largest nodes are set aside, and then grown side
 * by side. Which ones does not depend on the number of threads. */
constexpr int FEWEST_FORKING_ROWS = 1000;
constexpr int LARGEST_BRANCH = 20000;
constexpr int FEWEST_BRANCHES = 3;
/* Fewer rows than this nearly always give a tie. */
constexpr int FEWEST_UNTIED_ROWS = 6;
/* In the place of the feature of a node that is yet to be grown. */
constexpr int WAITING = -2;

/* A node that waits its turn. */
typedef struct
{
  uint32_t begin, n_rows;
  uint32_t depth;
  uint32_t n_constants; /* features known to be constant in it */
  union
  {
    uint32_t parent; /* while the tree grows */
    uint32_t index;  /* its own, while ties are settled */
  };
} Pending;

typedef struct
{
  Pending root;
  uint32_t first; /* the first of the draft's nodes that are kept for it */
  uint32_t seed;
} Branch;

/* Working space for one thread. */
typedef struct
{
  ArdNode node;
  ArdSplitter *splitter;
  ArdExtract *extract; /* made when first needed */
  Pending *stack;
} Worker;

struct ArdGrower
{
  const ArdTreeRules *rules;
  ArdDraft draft;
  size_t branch_rows; /* the most in a branch that is set aside */
  GArray *branches;
  bool ahead; /* nodes are being grown out of their turn, and ties must wait */
  Worker *workers[ARD_MAX_THREADS]; /* only the first can take a whole tree */
};

uint32_t
ard_tree_seed (GRand *random)
{
  return ard_random_upto (random, INT32_MAX - 1);
}

static size_t
most_nodes (const ArdTreeRules *rules, size_t n_rows, size_t depth)
{
  size_t by_depth = (size_t)1 << MIN (rules->max_depth - depth, 30);
  return 2 * CLAMP (n_rows / rules->min_leaf, 1, by_depth) - 1;
}

static Worker *
worker_new (ArdGrower *grower, size_t most_rows)
{
  Worker *worker = ard_array (grower, Worker, 1);

  ard_node_init (&worker->node, grower->rules, most_rows, grower);
  worker->splitter = ard_splitter_new (grower->rules, most_rows, grower);
  worker->stack = ard_array_raw (grower, Pending, most_nodes (grower->rules, most_rows, 0) / 2 + 1);
  return worker;
}

/* Tables too wide or too long for exact forks do as well by sharing out their features. */
static bool
forks_pay (const ArdTreeRules *rules)
{
  const ArdRanks *ranks = rules->ranks;

  if (rules->forking == ARD_NO_FORKS || ranks->n_rows < FEWEST_FORKING_ROWS)
    return false;
  return rules->forking == ARD_FREE_FORKS
         || (rules->max_features == ranks->n_features && ard_pool_threads () > 1
             && ranks->n_features <= ARD_MOST_REPLAYED_FEATURES
             && ranks->n_rows < ARD_SHORTEST_COPIED_TABLE);
}

ArdGrower *
ard_grower_new (const ArdTreeRules *rules)
{
  ArdGrower *grower = ard_new (ArdGrower);
  size_t n_rows = rules->ranks->n_rows;

  grower->rules = rules;
  grower->draft.rules = rules;
  grower->draft.rows = ard_array_raw (grower, uint32_t, n_rows);
  grower->draft.nodes = ard_array_raw (grower, ArdDraftNode, most_nodes (rules, n_rows, 0));
  grower->workers[0] = worker_new (grower, n_rows);
  grower->branches = ard_attach (grower, g_array_new (FALSE, FALSE, sizeof (Branch)),
                                 (GDestroyNotify)g_array_unref, 0);
  if (forks_pay (rules))
    grower->branch_rows = MIN (n_rows / FEWEST_BRANCHES, LARGEST_BRANCH);
  return grower;
}

/* Writes the rows of @node to @rows, those below @cut first, and counts those. Both sides keep
 * their order, so that columns are always read forwards. This spoils @node. */
static size_t
partition (ArdNode *node, ArdCut cut, uint32_t *restrict rows)
{
  const ArdRanked feature = node->rules->ranks->features[cut.feature];
  const uint32_t *from = node->rows;
  uint32_t *restrict right = (uint32_t *)node->sums;
  size_t n_rows = node->n_rows;
  size_t n_left = 0;

  for (size_t i = 0; i < n_rows; i++)
    {
      uint32_t row = from[i];

      rows[n_left] = row;
      right[i - n_left] = row;
      n_left += ard_rank (&feature, row) <= cut.below;
    }
  memcpy (rows + n_left, right, (n_rows - n_left) * sizeof *rows);
  return n_left;
}

static bool
may_split (const ArdTreeRules *rules, Pending next)
{
  return next.depth < rules->max_depth
         && next.n_rows >= MAX (rules->min_split, 2 * rules->min_leaf);
}

/* Keeps room for the branch @next from node @first on, and returns where that room ends. */
static size_t
keep_room (ArdDraft *draft, Pending next, size_t first)
{
  draft->nodes[first] = (ArdDraftNode){ next.begin, next.n_rows, WAITING };
  return first + most_nodes (draft->rules, next.n_rows, next.depth);
}

/* Makes the node at the top of @stack the draft's node @index, and puts its children there, right
 * first. Returns the index of the next node. */
static size_t
grow_node (ArdGrower *grower, Worker *worker, Pending *stack, size_t *height, size_t index)
{
  ArdDraft *draft = &grower->draft;
  ArdNode *node = &worker->node;
  Pending next = stack[*height];
  ArdCut cut = ARD_NO_CUT;

  ard_node_load (node, draft->rows + next.begin, next.n_rows);
  if (!node->pure && may_split (draft->rules, next))
    {
      if (grower->ahead && next.n_rows < FEWEST_UNTIED_ROWS)
        return keep_room (draft, next, index);
      cut = ard_splitter_find (worker->splitter, node, &next.n_constants);
      if (grower->ahead && cut.tied)
        return keep_room (draft, next, index);
    }
  draft->nodes[index] = (ArdDraftNode){
    .begin = next.begin,
    .n_rows = next.n_rows,
    .feature = cut.feature,
    .below = cut.below,
    .above = cut.above,
    .label = node->label,
    .weight = (float)node->real_weight,
    .cost = node->cost,
    .constants = grower->ahead ? ard_splitter_constants (worker->splitter, next.n_constants) : 0,
  };
  if (cut.feature < 0)
    return index + 1;

  uint32_t n_left = partition (node, cut, draft->rows + next.begin);
  stack[(*height)++] = (Pending){
    next.begin + n_left, next.n_rows - n_left, next.depth + 1, next.n_constants, { index }
  };
  stack[(*height)++] = (Pending){ next.begin, n_left, next.depth + 1, next.n_constants, { index } };
  return index + 1;
}

static size_t grow_extract (ArdGrower *grower, Worker *worker, Pending *stack, size_t first);

/* The same as keep_room(), for a branch that any thread may grow. */
static size_t
set_aside (ArdGrower *grower, Worker *worker, Pending next, size_t first)
{
  Branch aside = { { next.begin, next.n_rows, next.depth },
                   first,
                   ard_splitter_seed (worker->splitter) };

  g_array_append_val (grower->branches, aside);
  return keep_room (&grower->draft, next, first);
}

/* Grows the node at the foot of @stack depth first, into the draft's nodes from @first, and returns
 * where they end. Only the @trunk sets branches aside. */
static size_t
grow_stack (ArdGrower *grower, Worker *worker, Pending *stack, size_t first, bool trunk)
{
  const ArdTreeRules *rules = worker->node.rules;
  bool forking = trunk && grower->branch_rows > 0;
  size_t index = first;

  for (size_t height = 1; height > 0;)
    {
      Pending next = stack[--height];
      bool splittable = may_split (rules, next);

      if (index > first)
        grower->draft.nodes[next.parent].right = index; /* the right child comes last */
      if (splittable && forking && next.n_rows <= grower->branch_rows)
        index = set_aside (grower, worker, next, index);
      else if (splittable && !forking && ard_extract_pays (rules, next.n_rows, next.depth))
        index = grow_extract (grower, worker, stack + height, index);
      else
        index = grow_node (grower, worker, stack, &height, index);
    }
  return index;
}

/* The same, on a copy of the node's rows. */
static size_t
grow_extract (ArdGrower *grower, Worker *worker, Pending *stack, size_t first)
{
  ArdDraft *draft = &grower->draft;
  uint32_t *rows = draft->rows + stack->begin;

  if (worker->extract == NULL)
    worker->extract = ard_extract_new (grower->rules, grower);
  ard_extract_take (worker->extract, draft->weights, rows, stack->n_rows);
  worker->node.rules = &worker->extract->rules;
  worker->node.source = worker->extract->weights;

  size_t end = grow_stack (grower, worker, stack, first, false);
  ard_extract_restore (worker->extract, rows, draft->nodes + first, end - first);
  worker->node.rules = grower->rules;
  worker->node.source = draft->weights;
  return end;
}

static size_t
grow_branch (ArdGrower *grower, Worker *worker, Branch branch, bool trunk)
{
  worker->node.source = grower->draft.weights;
  ard_splitter_start (worker->splitter, branch.seed, trunk);
  worker->stack[0] = branch.root;
  return grow_stack (grower, worker, worker->stack, branch.first, trunk);
}

static void
grow_aside (void *data, size_t index, unsigned slot)
{
  ArdGrower *grower = data;
  Branch branch = g_array_index (grower->branches, Branch, index);

  if (grower->workers[slot] == NULL)
    grower->workers[slot] = worker_new (grower, grower->branch_rows);
  grow_branch (grower, grower->workers[slot], branch, false);
}

/* Goes through a tree that was grown ahead, making each node's draws in turn, and grows the
 * branches that were waiting for theirs. */
static void
settle_ties (ArdGrower *grower, Worker *worker, uint32_t seed)
{
  const ArdDraftNode *nodes = grower->draft.nodes;
  Pending *stack = worker->stack;

  grower->ahead = false;
  ard_splitter_start (worker->splitter, seed, true);
  stack[0] = (Pending){};
  for (size_t height = 1; height > 0;)
    {
      Pending *next = &stack[--height];
      uint32_t index = next->index;

      next->begin = nodes[index].begin;
      next->n_rows = nodes[index].n_rows;
      if (nodes[index].feature == WAITING)
        grow_stack (grower, worker, next, index, false);
      else if (nodes[index].label < 0 && may_split (grower->rules, *next))
        {
          ard_splitter_replay (worker->splitter, nodes[index].constants, &next->n_constants);
          if (nodes[index].feature < 0)
            continue;
          next->depth++;
          next[1] = *next;
          next[0].index = nodes[index].right;
          next[1].index = index + 1;
          height += 2;
        }
    }
}

static int
largest_first (const void *a, const void *b)
{
  return (int)((const Branch *)b)->root.n_rows - (int)((const Branch *)a)->root.n_rows;
}

ArdTree *
ard_grower_grow (ArdGrower *grower, ArdRowWeights weights, uint32_t seed)
{
  ArdDraft *draft = &grower->draft;
  Branch trunk = { .seed = seed };
  size_t n_rows = grower->rules->ranks->n_rows;

  for (size_t row = 0; row < n_rows; row++)
    {
      draft->rows[trunk.root.n_rows] = row;
      trunk.root.n_rows += weights.counts == NULL || weights.counts[row] > 0;
    }
  draft->weights = weights;
  g_array_set_size (grower->branches, 0);
  grower->ahead = grower->branch_rows > 0 && grower->rules->forking == ARD_EXACT_FORKS;
  draft->n_nodes = grow_branch (grower, grower->workers[0], trunk, true);
  draft->has_gaps = grower->branch_rows > 0;
  g_array_sort (grower->branches, largest_first);
  ard_parallel_for (grower->branches->len, grow_aside, grower);
  if (grower->ahead && !ard_job_cancelled (grower->rules->job))
    settle_ties (grower, grower->workers[0], seed);
  if (ard_job_cancelled (grower->rules->job))
    return NULL;

  g_autoptr (ArdTree) tree = ard_draft_finish (draft);
  return ard_job_cancelled (grower->rules->job) ? NULL : g_steal_pointer (&tree);
}

const uint32_t *
ard_grower_rows (const ArdGrower *grower)
{
  return grower->draft.rows;
}
