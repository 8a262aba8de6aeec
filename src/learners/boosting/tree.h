/* A fitted tree, which reads codes rather than values. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* The most rows that are sent down a tree in one call. */
constexpr int ARD_ROUTE_ROWS = 2048;

/* A leaf is its own left child, and sends every code there. */
typedef struct
{
  uint32_t bin : 8; /* rows whose code is not above it go left */
  uint32_t feature : 24;
  uint32_t left; /* the right child follows it */
  double value;  /* what a leaf adds to the margin; the gain of a split */
} ArdBoostNode;

/* Node 0 is the root, and children come after their parent. */
typedef struct
{
  ArdBoostNode *nodes;
  uint32_t n_nodes;
} ArdBoostTree;

static inline bool
ard_boost_tree_is_leaf (const ArdBoostTree *tree, size_t node)
{
  return tree->nodes[node].left == node;
}

/* In these two, the code of row i for feature j is @codes[j · @stride + i]. */

/* Finds the leaf of each row. */
void ard_boost_tree_route (const ArdBoostTree *tree, const uint8_t *codes, size_t stride,
                           size_t count, uint32_t *leaves);
/* Adds the value of each row's leaf to its margin. */
void ard_boost_tree_add (const ArdBoostTree *tree, const uint8_t *codes, size_t stride,
                         size_t count, double *margins);
