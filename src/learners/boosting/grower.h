/* Grows one tree on the gradients and hessians of the rows. */
#pragma once

#include "learners/boosting/splitter.h"
#include "learners/boosting/tree.h"

/* Hessians and gains are in their true units here. */
typedef struct
{
  size_t max_depth;
  size_t max_leaves; /* the best leaf is split first; 0 splits all that can be */
  /* Of a leaf. Where hessians differ, a side's rows are estimated from its share of the node's
   * hessian, as in LightGBM. */
  size_t min_rows;
  double min_hessian; /* of a leaf */
  double min_gain;    /* to be exceeded; if negative, any node whose rows differ is split */
  double lambda;
  ArdGapRule gap;
  bool random_ties; /* between features; otherwise the first wins */
} ArdGrowth;

/* What one tree learns from. */
typedef struct
{
  const ArdPanels *panels;
  const ArdSlopePair *pairs;            /* of every row */
  double gradient_scale, hessian_scale; /* fixed-point units in a true one */
  const uint32_t *rows;                 /* at least one */
  size_t n_rows;
  ArdSlopePair sums; /* of these rows */
  uint64_t seed;
} ArdSoil;

/* Working space, for one tree at a time. An object. */
typedef struct ArdBoostGrower ArdBoostGrower;

/* For trees on at most @n_features of the features. Borrows its arguments. */
ArdBoostGrower *ard_boost_grower_new (const ArdBinned *bins, size_t n_features,
                                      const ArdGrowth *growth, ArdJob *job);
/* About the most memory that it takes. */
double ard_boost_grower_bytes (size_t n_rows, size_t n_features, const ArdGrowth *growth);

/* The nodes belong to @owner. A leaf's value is Newton's step, −G / (H + λ). If the job is
 * cancelled, the tree stops short. */
ArdBoostTree ard_boost_grow (ArdBoostGrower *grower, const ArdSoil *soil, void *owner);
