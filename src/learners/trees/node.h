/* The rows of the node being split, with their answers as whole numbers.
 *
 * Each row adds an amount to one sum: its weight to its class's, or its weighted distance from the
 * mean to the only one. Whole numbers add up exactly in any order. Real weights and targets are
 * scaled to them afresh in each node, so that light rows keep their precision.
 *
 * In a light node of a Gini tree, classes are paired: two share a sum, with 16 bits each.
 *
 * Arrays of rows are filled up to a whole vector with the last row, made weightless. */
#pragma once

#include "learners/trees/grower.h"

/* The two classes of a paired sum, or of a vector of those. */
#define ARD_FIRST_OF(pair) ((pair) & UINT16_MAX)
#define ARD_SECOND_OF(pair) ((pair) >> 16)
#define ARD_SQUARES_OF(pair)                                                                       \
  (ARD_FIRST_OF (pair) * ARD_FIRST_OF (pair) + ARD_SECOND_OF (pair) * ARD_SECOND_OF (pair))

typedef struct
{
  const ArdTreeRules *rules;
  ArdRowWeights source;

  size_t n_rows;
  uint32_t *rows;
  int32_t *sums;    /* which one each row adds to; only the classes present have one */
  int32_t *amounts; /* what it adds */
  int32_t *weights; /* for classes, these are the amounts */

  size_t n_present; /* classes */
  bool paired;
  size_t n_sums;
  int32_t *totals; /* of each sum */
  float *means;    /* totals over the weight, unless paired */
  int32_t weight;
  int32_t row_mask; /* these bits of a sum of weights are its number of rows; may be 0 */

  bool pure;
  int32_t label; /* of a pure node of classes, or −1 */
  double real_weight;
  double cost; /* real weight × impurity */

  int32_t *by_class; /* working space, like the next */
  double *reals;
} ArdNode;

void ard_node_init (ArdNode *node, const ArdTreeRules *rules, size_t most_rows, void *owner);
/* A pure node, or one of two rows, may get no sums and no means. */
void ard_node_load (ArdNode *node, const uint32_t *rows, size_t n_rows);

/* Whether it is split by Gini with whole weights, and so just as scikit-learn would. */
static inline bool
ard_node_is_exact (const ArdNode *node)
{
  return node->rules->criterion == ARD_GINI && node->source.reals == NULL;
}

/* Whether the rows on each side of a cut must be counted, as its weight does not tell. */
static inline bool
ard_node_needs_count (const ArdNode *node)
{
  return node->rules->min_leaf > 1 && node->row_mask == 0;
}
