/* The rows of the node being split, with their answers as whole numbers.
 *
 * Each row adds an amount to one sum: its weight to its class's, or its weighted distance from the
 * mean to the only one. Whole numbers add up exactly in any order. Real weights and targets are
 * scaled to them afresh as nodes shrink, so that light rows keep their precision. */
#pragma once

#include "learners/trees/grower.h"

typedef struct
{
  const ArdTreeRules *rules;
  ArdRowWeights source;
  int32_t *units; /* by row of the samples: real weights, as last scaled */

  const uint32_t *rows;
  size_t n_rows;
  int32_t *sums;    /* which one each row adds to; only the classes present have one */
  int32_t *amounts; /* what it adds */
  int32_t *weights; /* for regression; for classes, the amounts are the weights */

  size_t n_sums;
  int32_t *totals;  /* of each sum */
  float *means;     /* totals over the weight */
  int32_t *classes; /* of each sum */
  int32_t weight;
  double unit; /* the real weight of 1 */
  double cost; /* real weight × impurity */
  bool pure;

  int32_t *by_class; /* working space, zero between nodes */
  double *targets;
} ArdNode;

void ard_node_init (ArdNode *node, const ArdTreeRules *rules, void *owner);

/* @unit is that of the parent, or 0 at the root. */
void ard_node_load (ArdNode *node, const uint32_t *rows, size_t n_rows, double unit);
