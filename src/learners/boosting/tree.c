#include "learners/boosting/tree.h"

#include "base/cpu.h"

#include <string.h>

constexpr int WALKERS = 8;
/* The nodes whose number fits a byte. */
constexpr int MAX_SWEPT_NODES = 256;

/* Takes the splits one by one, each over all the rows. That is far more steps than walking each row
 * down, but a vector does 32 at once. */
ARD_KERNEL (void, sweep,
            (const ArdBoostTree *tree, const uint8_t *codes, size_t stride, size_t count,
             uint8_t *restrict places),
            (tree, codes, stride, count, places))
{
  memset (places, 0, count);
  for (uint32_t n = 0; n < tree->n_nodes; n++)
    if (!ard_boost_tree_is_leaf (tree, n))
      {
        const uint8_t *restrict column = codes + tree->nodes[n].feature * stride;
        uint8_t node = n, bin = tree->nodes[n].bin, left = tree->nodes[n].left;

        for (size_t i = 0; i < count; i++)
          {
            uint8_t child = left + (column[i] > bin);
            places[i] = places[i] == node ? child : places[i];
          }
      }
}

/* Walks several rows down together, so that they hide each other's waits. */
ARD_INLINE void
walk (const ArdBoostTree *tree, const uint8_t *codes, size_t stride, size_t count, uint32_t *leaves)
{
  uint32_t places[WALKERS] = {};
  uint32_t sum = 0, before;

  do
    {
      before = sum;
      sum = 0;
#pragma GCC unroll 8
      for (size_t i = 0; i < count; i++)
        {
          const ArdBoostNode *node = &tree->nodes[places[i]];

          places[i] = node->left + (codes[node->feature * stride + i] > node->bin);
          sum += places[i];
        }
    }
  while (sum != before);
  memcpy (leaves, places, count * sizeof *leaves);
}

void
ard_boost_tree_route (const ArdBoostTree *tree, const uint8_t *codes, size_t stride, size_t count,
                      uint32_t *leaves)
{
  size_t i = 0;

  if (tree->n_nodes <= MAX_SWEPT_NODES)
    {
      alignas (64) uint8_t places[ARD_ROUTE_ROWS];

      sweep (tree, codes, stride, count, places);
      for (; i < count; i++)
        leaves[i] = places[i];
    }
  for (; i + WALKERS <= count; i += WALKERS)
    walk (tree, codes + i, stride, WALKERS, leaves + i);
  for (; i < count; i++)
    walk (tree, codes + i, stride, 1, leaves + i);
}

typedef double Four __attribute__ ((vector_size (4 * sizeof (double)), aligned (sizeof (double))));

ARD_KERNEL (void, add_values,
            (const double *values, const uint8_t *places, size_t count, double *margins),
            (values, places, count, margins))
{
  size_t i = 0;

#pragma GCC unroll 2
  for (; i + 4 <= count; i += 4)
    *(Four *)(margins + i) += (Four){ values[places[i]], values[places[i + 1]],
                                      values[places[i + 2]], values[places[i + 3]] };
  for (; i < count; i++)
    margins[i] += values[places[i]];
}

void
ard_boost_tree_add (const ArdBoostTree *tree, const uint8_t *codes, size_t stride, size_t count,
                    double *margins)
{
  const ArdBoostNode *nodes = tree->nodes;

  if (tree->n_nodes == 1)
    {
      double value = nodes[0].value;

      for (size_t i = 0; i < count && value != 0; i++)
        margins[i] += value;
    }
  else if (tree->n_nodes <= MAX_SWEPT_NODES)
    {
      alignas (64) uint8_t places[ARD_ROUTE_ROWS];
      double values[MAX_SWEPT_NODES];

      for (size_t n = 0; n < tree->n_nodes; n++)
        values[n] = nodes[n].value;
      sweep (tree, codes, stride, count, places);
      add_values (values, places, count, margins);
    }
  else
    {
      uint32_t leaves[ARD_ROUTE_ROWS];

      ard_boost_tree_route (tree, codes, stride, count, leaves);
      for (size_t i = 0; i < count; i++)
        margins[i] += nodes[leaves[i]].value;
    }
}
