/* What eight cuts of a node gain, by each criterion. @cells holds each sum on their left, in lines
 * that are @width apart, and @left the weight there. */
#pragma once

#include "learners/trees/node.h"
#include "learners/trees/vectors.h"

/* The sum of the squares of each number's two halves. */
typedef ArdInts (*SquaresFunc) (ArdInts pairs);

/* The variance between the two sides, which is the fall in squared error, and in Gini impurity
 * too. It is worked out from the lighter side, where rounding does least harm. */
ARD_INLINE ArdFloats
score_variance (const ArdNode *node, const int32_t *cells, size_t width, size_t n_sums,
                ArdInts left)
{
  ArdInts right = node->weight - left;
  ArdInts flip = left > right;
  ArdFloats side = FLOATS (left - (flip & node->weight));
  ArdFloats squares = {};

  for (size_t k = 0; k < n_sums; k++, cells += width)
    {
      ArdFloats excess =
          FLOATS (*(ArdInts *)cells - (flip & node->totals[k])) - side * node->means[k];
      squares += excess * excess;
    }
  return squares * ((float)node->weight / (FLOATS (left) * FLOATS (right)));
}

/* The fall in Gini impurity from paired classes. A side's impurity times its squared weight is
 * a whole number, so only the last steps round. */
ARD_INLINE ArdFloats
score_pairs (const ArdNode *node, const int32_t *cells, size_t width, size_t n_sums, ArdInts left,
             SquaresFunc squares)
{
  ArdInts right = node->weight - left;
  ArdInts mixed_left = squares (left), mixed_right = squares (right);

  for (size_t k = 0; k < n_sums; k++, cells += width)
    {
      mixed_left -= squares (*(ArdInts *)cells);
      mixed_right -= squares (node->totals[k] - *(ArdInts *)cells);
    }

  ArdFloats gain = (float)node->cost
                   - (FLOATS (mixed_left) * FLOATS (right) + FLOATS (mixed_right) * FLOATS (left))
                         / (FLOATS (left) * FLOATS (right));
  return (ArdFloats)ints_max ((ArdInts)gain, (ArdInts){});
}

/* The information gain, times the node's weight. */
ARD_INLINE ArdFloats
score_entropy (const ArdNode *node, const int32_t *cells, size_t width, size_t n_sums, ArdInts left)
{
  ArdFloats per_left = 1 / FLOATS (left);
  ArdFloats per_right = 1 / FLOATS (node->weight - left);
  ArdFloats gain = {};

  for (size_t k = 0; k < n_sums; k++, cells += width)
    {
      ArdFloats on_left = FLOATS (*(ArdInts *)cells);
      ArdFloats on_right = FLOATS (node->totals[k] - *(ArdInts *)cells);
      float rarity = 1 / node->means[k];

      gain += on_left * floats_log (on_left * per_left * rarity)
              + on_right * floats_log (on_right * per_right * rarity);
    }
  return (ArdFloats)ints_max ((ArdInts)gain, (ArdInts){});
}
