/* The two inner loops of the search for neighbours, both on sketches. */
#pragma once

#include "learners/neighbours/index.h"

constexpr int ARD_SCAN_QUERIES = 4;

/* A point of a leaf that may be near a query. Its closeness is the dot product of their sketches
 * plus the point's base: half the query's squared length less half their squared distance. */
typedef struct
{
  uint16_t query, point;
  int32_t closeness;
} ArdCandidate;

/* Queries that are compared with a leaf together. Where their sketches are mostly 0, only the first
 * @n_listed pairs of features in each one's list are read; otherwise @n_listed is 0. */
typedef struct
{
  const int16_t *sketches[ARD_SCAN_QUERIES];
  int32_t floors[ARD_SCAN_QUERIES];
  const uint32_t *lists[ARD_SCAN_QUERIES];
  size_t n_listed;
} ArdProbe;

/* Fills @list with the first feature of each pair, those where @sketch is not 0 first, and counts
 * those. */
size_t ard_scan_list_pairs (const int16_t *sketch, size_t n_features, uint32_t *list);

/* Lists the points of @leaf whose closeness to each query is above its floor, and counts them. */
size_t ard_scan_leaf (const ArdIndexNode *leaf, size_t n_features, const ArdProbe *probe,
                      ArdCandidate *found);

/* For each of @count @sketches, its squared distance to the box of @node. */
void ard_scan_box (const ArdIndexNode *node, size_t width, const int16_t *const *sketches,
                   size_t count, int32_t *squared_distances);
