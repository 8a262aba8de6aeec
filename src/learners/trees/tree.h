/* A fitted tree. It holds nothing of its training data. */
#pragma once

#include "learners/learner.h"

#include <math.h>

/* In the order of the words of the criterion parameter. */
typedef enum
{
  ARD_GINI,
  ARD_ENTROPY,
  ARD_SQUARED_ERROR,
} ArdCriterion;

/* A split's position, or the complement (~) of a leaf's. */
typedef int32_t ArdBranch;

/* What prediction reads. */
typedef struct
{
  double limit; /* the threshold for unrounded values */
  ArdBranch children[2];
  uint32_t feature;
} ArdSplit;

/* What only explanations read. */
typedef struct
{
  double threshold;
  double gain; /* the fall in weight × impurity */
} ArdSplitDetail;

/* Its values run from @first to the next leaf's: the shares of the classes present, or none where
 * there is only one. For regression they are the mean and the variance. */
typedef struct
{
  uint32_t first;
  uint32_t n_rows;
  float weight;
  int32_t label; /* the first of the heaviest classes */
} ArdLeaf;

/* Splits come before their children. There is one more leaf, and one after that to end the last. */
typedef struct
{
  ArdCriterion criterion;
  size_t n_splits;
  ArdSplit *splits;
  ArdSplitDetail *details;
  ArdLeaf *leaves;
  double *values;
  uint32_t *classes; /* of each value */
} ArdTree;
ARD_DEFINE_AUTOPTR (ArdTree)

constexpr int ARD_TREE_BLOCK = 512;

/* The leaves of @count rows of @x from @begin, at most ARD_TREE_BLOCK of them. */
void ard_tree_find_leaves (const ArdTree *tree, const ArdMatrix *x, size_t begin, size_t count,
                           int32_t *leaves);

/* Adds the class shares or the means of @leaves to @count rows of @scores from @begin. */
void ard_tree_add_values (const ArdTree *tree, const int32_t *leaves, size_t begin, size_t count,
                          ArdMatrix *scores);

/* Adds @weight, shared among features by their gains. */
void ard_tree_add_importance (const ArdTree *tree, double weight, double *shares);

/* Nodes are numbered depth first, as in scikit-learn. */
ArdDiagram *ard_tree_diagram (const ArdTree *tree, size_t n_classes);

/* One class's term of the impurity, which is the sum of these. */
static inline double
ard_impurity_term (ArdCriterion criterion, double share)
{
  if (criterion == ARD_GINI)
    return share * (1 - share);
  return share > 0 && share < 1 ? -share * log2 (share) : 0;
}
