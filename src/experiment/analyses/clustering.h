/* Agglomerative clustering with average linkage (UPGMA), laid out as SciPy's linkage matrix. */
#pragma once

#include "base/matrix.h"

/* The items are clusters 0 to n − 1, and merge i makes cluster n + i. */
typedef struct
{
  size_t first, second; /* the lower number first */
  double distance;
} ArdMerge;

typedef struct
{
  size_t n_items;
  const ArdMerge *merges; /* one fewer than the items, the closest first */
  const size_t *order;    /* the items as the dendrogram's leaves, left to right */
} ArdClustering;
ARD_DEFINE_AUTOPTR (ArdClustering)

/* @distances is square, symmetric, finite and not empty. The time grows as the cube of its side. */
ArdClustering *ard_cluster (const ArdMatrix *distances);
