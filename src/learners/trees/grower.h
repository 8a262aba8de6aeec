/* The exact CART grower behind the tree, the forest and AdaBoost.
 *
 * It follows scikit-learn's, down to its random draws, so that Gini trees with whole weights are
 * the same node for node. Features are ranked once (ranks.h). At each node, the rows' answers
 * become whole numbers (node.h) and features are drawn (splitter.h). For each, the rows are given
 * places in order (places.h), and every cut is scored from running sums over those places
 * (scores.h); the best is kept (best.h). Some nodes and features have shorter ways (search.h), and
 * two classes are first rid of most rows (sieve.h). A large table's branches grow on copies of
 * their rows (extract.h). The draft that this makes is then pruned (pruning.h) and packed
 * (draft.h). */
#pragma once

#include "learners/trees/ranks.h"
#include "learners/trees/tree.h"

/* Whether a tree's branches may grow side by side. Its draws come depth first from one generator.
 */
typedef enum
{
  ARD_NO_FORKS,
  /* Each branch has a generator of its own. Ties fall otherwise than in scikit-learn. */
  ARD_FREE_FORKS,
  /* Where every feature is visited, the draws matter only to a tie. Branches grow as far as their
   * ties, which are then settled in order. The tree is the same as with no forks. */
  ARD_EXACT_FORKS,
} ArdForking;

typedef struct
{
  const ArdSamples *samples;
  const ArdRanks *ranks;
  ArdJob *job;
  ArdCriterion criterion;
  size_t max_depth;
  size_t min_leaf;
  size_t min_split;
  size_t max_features;
  double ccp_alpha;
  ArdForking forking;
} ArdTreeRules;

/* How much each row counts. With neither array, each counts once. */
typedef struct
{
  const int32_t *counts; /* whole weights; rows of 0 are left out */
  const double *reals;   /* for classes only, and then the whole weight; positive for other rows */
} ArdRowWeights;

/* Working space for one tree at a time. */
typedef struct ArdGrower ArdGrower;
ARD_DEFINE_AUTOPTR (ArdGrower)

/* @rules must outlast it. */
ArdGrower *ard_grower_new (const ArdTreeRules *rules);

/* NULL once the job is cancelled. @seed comes from ard_tree_seed(). */
ArdTree *ard_grower_grow (ArdGrower *grower, ArdRowWeights weights, uint32_t seed);

/* The rows of the latest tree, leaf after leaf. */
const uint32_t *ard_grower_rows (const ArdGrower *grower);

/* The next seed that scikit-learn would draw from @random. */
uint32_t ard_tree_seed (GRand *random);
