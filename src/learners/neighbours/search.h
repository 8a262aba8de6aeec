/* The nearest training rows to other rows, by Euclidean distance. The answer is exact, and of rows
 * at the same distance the earlier is nearer, so the first k of a longer list are the k nearest. */
#pragma once

#include "learners/neighbours/index.h"

typedef struct
{
  size_t k;
  uint32_t *rows;            /* k for each query, nearest first */
  double *squared_distances; /* likewise, in the index's own unit */
} ArdNeighbours;
ARD_DEFINE_AUTOPTR (ArdNeighbours)

/* Refuses a search among so many rows, for each of them, that it would take many minutes. */
bool ard_neighbours_check (size_t n_rows, size_t n_features, size_t k, GError **error);

/* For the @count rows of @queries from @begin. The index has at least @k rows. NULL where
 * cancelled. */
ArdNeighbours *ard_neighbours_find (const ArdIndex *index, const ArdMatrix *queries, size_t begin,
                                    size_t count, size_t k, ArdJob *job);
