/* The best split of a node. With G and H the sums of a side's gradients and hessians, it is the
 * one with the greatest sum over both sides of G² / (H + λ). Everything is in fixed-point units. */
#pragma once

#include "learners/boosting/histogram.h"

/* Up to this many rows, comparing them all with each other can beat a histogram. */
constexpr int ARD_MAX_FEW_ROWS = 48;

/* Where a threshold goes when no row of the node has the bins around it. */
typedef enum
{
  ARD_GAP_MIDDLE,
  ARD_GAP_BOTTOM,
  ARD_GAP_TOP,
} ArdGapRule;

/* What stays the same for a whole tree. */
typedef struct
{
  const ArdBinning *binning;
  const ArdPanels *panels;
  const ArdSlopePair *pairs; /* of each row */
  double lambda;
  ArdGapRule gap;
  int32_t *keys; /* working space: 2 · ARD_LANES for each panel */
  ArdJob *job;
} ArdBoostSplitter;

typedef struct
{
  bool found;
  uint8_t bin; /* rows whose code is not above it go left */
  uint32_t feature;
  ArdSlopePair left;
  double gain;
} ArdBinSplit;

/* A node to split. */
typedef struct
{
  const uint32_t *rows;
  size_t count;
  ArdSlopePair sums;
  int32_t min_hessian; /* of each side, at least 1; 0 where no split is wanted */
  uint32_t tie_seed;   /* picks among equally good features; 0 takes the first */
  int32_t *histogram;  /* may be NULL up to ard_boost_splitter_few_rows() rows */
  ArdBinSplit best;
} ArdBud;

/* The most rows for which a node is better off without a histogram. */
size_t ard_boost_splitter_few_rows (const ArdPanels *panels);

/* Fills the histogram of @bud, if it has one, and finds its best split. @sibling, unless NULL,
 * comes with the histogram of their parent, and is left with its own and its best split. If the
 * job is cancelled, none is found. */
void ard_boost_splitter_search (const ArdBoostSplitter *splitter, ArdBud *bud, ArdBud *sibling);
