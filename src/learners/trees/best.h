/* The best of the cuts that a node has been offered.
 *
 * Scores are in single precision. Where the tree must be scikit-learn's, the few cuts that come
 * within rounding error of the best are compared again by its own formula. */
#pragma once

#include "learners/trees/node.h"
#include "learners/trees/vectors.h"

#include <float.h>
#include <math.h>

/* A fall in weight × impurity. It is never negative, so its bits sort as it does. */
typedef union
{
  int32_t bits;
  float value;
} ArdScore;

/* The bits that stand for a cut that is not allowed, or is the same as the one before. */
constexpr int ARD_NO_SCORE = -1;

typedef struct
{
  int32_t feature;       /* −1 for no cut */
  uint32_t below, above; /* the ranks on either side */
  float score;           /* the fall in impurity, in single precision */
  double merit;          /* what decides between cuts */
  bool tied;             /* a feature that was visited later has a cut as good */
} ArdCut;

#define ARD_NO_CUT ((ArdCut){ .feature = -1, .merit = -G_MAXDOUBLE })

/* A feature, and how many were visited before it. The earlier one wins a tie. */
typedef struct
{
  int32_t feature;
  uint32_t turn;
} ArdVisit;

typedef struct
{
  const ArdNode *node;
  bool exact;
  ArdCut cut;
  uint32_t turn;
} ArdBest;

ARD_INLINE void
ard_best_start (ArdBest *best, const ArdNode *node)
{
  best->node = node;
  best->exact = ard_node_is_exact (node);
  best->cut = ARD_NO_CUT;
}

ARD_INLINE int64_t
squares_of (int64_t sum, bool paired)
{
  return paired ? ARD_SQUARES_OF (sum) : sum * sum;
}

/* scikit-learn's formula, operation for operation. */
ARD_INLINE double
gini_merit (const ArdNode *node, const int32_t *cells, size_t stride)
{
  int64_t weight = 0;
  int64_t left_squares = 0;
  int64_t right_squares = 0;

  for (size_t k = 0; k < node->n_sums; k++, cells += stride)
    {
      weight += node->paired ? ARD_FIRST_OF (*cells) + ARD_SECOND_OF (*cells) : *cells;
      left_squares += squares_of (*cells, node->paired);
      right_squares += squares_of (node->totals[k] - *cells, node->paired);
    }

  double left = (double)weight;
  double right = (double)(node->weight - weight);
  return -right * (1 - (double)right_squares / (right * right))
         - left * (1 - (double)left_squares / (left * left));
}

/* More than the rounding errors of two scores near @score, and of their merits. */
ARD_INLINE float
ard_score_error (const ArdNode *node, float score)
{
  float weight = (float)node->weight;

  if (node->paired)
    return 16 * FLT_EPSILON * (float)node->cost + 1e-10F * weight;
  return (float)(node->n_sums + 32) * FLT_EPSILON * sqrtf (score * weight) + 1e-10F * weight;
}

/* The bits of the lowest score that is worth offering, among some that reach @highest. */
ARD_INLINE int32_t
ard_best_bar (const ArdBest *best, int32_t highest)
{
  ArdScore bar = { .value = best->cut.score };

  bar.bits = MAX (bar.bits, highest);
  if (best->exact)
    bar.value -= ard_score_error (best->node, bar.value);
  return MAX (bar.bits, 0);
}

/* Offers a cut whose left side has the sums in @cells, @stride apart. A feature's cuts must come
 * from left to right. Returns whether it is now the best, and then the caller sets its ranks. */
ARD_INLINE bool
ard_best_offer (ArdBest *best, ArdVisit visit, ArdScore score, const int32_t *cells, size_t stride)
{
  double merit = best->exact ? gini_merit (best->node, cells, stride) : score.value;
  bool level = merit == best->cut.merit;

  if (merit > best->cut.merit || (level && visit.turn < best->turn))
    {
      best->cut = (ArdCut){ visit.feature, .score = score.value, .merit = merit, .tied = level };
      best->turn = visit.turn;
      return true;
    }
  best->cut.tied |= level & (visit.turn != best->turn);
  return false;
}
