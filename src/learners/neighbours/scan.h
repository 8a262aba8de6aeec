/* The two inner loops of the search for neighbours, both on sketches. */
#pragma once

#include "learners/neighbours/index.h"

#define ARD_SCAN_QUERIES 4

/* A point of a leaf that may be near a query. Its closeness is the dot product of their sketches
 * plus the point's base: half the query's squared length less half their squared distance. */
typedef struct
{
  uint16_t query, point;
  int32_t closeness;
} ArdCandidate;

/* Lists the points of @leaf whose closeness to each of ARD_SCAN_QUERIES @sketches is above its
 * floor, and counts them. */
size_t ard_scan_leaf (const ArdIndexNode *leaf, size_t n_features, const int16_t *const *sketches,
                      const int32_t *floors, ArdCandidate *found);

/* For each of @count @sketches, its squared distance to the box of @node. */
void ard_scan_box (const ArdIndexNode *node, size_t width, const int16_t *const *sketches,
                   size_t count, int32_t *squared_distances);
