/* Sums of gradients and hessians by bin, in fixed point: integer sums do not depend on the order
 * of the rows or the number of threads, and a sibling's histogram is an exact difference.
 *
 * A histogram has two int32_t for each unit of its panels' size. From twice its offset, a channel
 * has the gradients and then the hessians of one side of each split that it offers: for a feature,
 * the rows up to each bin; for a bundle, the rows in each bin, but none for bin 0. */
#pragma once

#include "learners/boosting/panels.h"

/* A gradient in the upper half and a hessian in the lower, so that one addition sums both. Each
 * row's hessian is at least 1, and no sum over rows overflows an int32_t. */
typedef uint64_t ArdSlopePair;

static inline ArdSlopePair
ard_pair (int32_t gradient, int32_t hessian)
{
  return (uint64_t)(uint32_t)gradient << 32 | (uint32_t)hessian;
}

static inline int32_t
ard_pair_gradient (ArdSlopePair pair)
{
  return (int32_t)(pair >> 32);
}

static inline int32_t
ard_pair_hessian (ArdSlopePair pair)
{
  return (int32_t)pair;
}

/* Sets the part of @histogram that is @panel's, from @rows, which index @pairs. */
void ard_boost_histogram_fill (int32_t *histogram, const ArdPanel *panel, const ArdSlopePair *pairs,
                               const uint32_t *rows, size_t count);
/* The same for all the panels and many rows, which are shared out among threads. */
void ard_boost_histogram_fill_all (int32_t *histogram, const ArdPanels *panels,
                                   const ArdSlopePair *pairs, const uint32_t *rows, size_t count,
                                   ArdJob *job);
/* Takes @other from @histogram, in the part that is @panel's. */
void ard_boost_histogram_subtract (int32_t *histogram, const int32_t *other, const ArdPanel *panel);
