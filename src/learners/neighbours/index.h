/* The training rows, arranged for finding neighbours: a k-d tree over their sketches, in which rows
 * that are equal count once. */
#pragma once

#include "learners/neighbours/points.h"

constexpr uint32_t ARD_NO_ROW = UINT32_MAX;

/* A leaf's points come in bundles of ARD_SKETCH_LANES, the last one padded. */
typedef struct ArdIndexNode
{
  const struct ArdIndexNode *children[2]; /* NULL in a leaf */
  const int16_t *low, *high;              /* the corners of a box around the sketches */
  size_t feature;                         /* points mostly go to the second child above the next */
  int16_t threshold;

  uint32_t first; /* where it starts in the order of the leaves */
  uint32_t n_bundles;
  const uint32_t *rows;
  const int16_t *pairs; /* by bundle, by pair of features, by point */
  const int32_t *bases; /* minus half of each squared length; very low for padding */
} ArdIndexNode;

typedef struct
{
  const ArdFrame *frame;
  const ArdPoints *points;
  const uint32_t *next_equal; /* for each row, the next one equal to it, or ARD_NO_ROW */
  const ArdIndexNode *root;
  size_t leaf_size; /* the most points in a leaf: whole bundles */
} ArdIndex;

/* Made once, and borrowed from @x. NULL where cancelled. */
const ArdIndex *ard_index_of (const ArdMatrix *x, ArdJob *job);

/* The leaf where a point with this @sketch would be. */
const ArdIndexNode *ard_index_home (const ArdIndex *index, const int16_t *sketch);
