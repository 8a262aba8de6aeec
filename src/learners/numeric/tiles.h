/* Arithmetic on tiles. A tile is ARD_TILE rows of some columns, column after column: small enough
 * to stay in the cache, and of a fixed height, so that loops over it have no ragged end. */
#pragma once

#include "base/job.h"
#include "base/matrix.h"

constexpr int ARD_TILE = 128;

static inline size_t
ard_count_tiles (size_t n_rows)
{
  return (n_rows + ARD_TILE - 1) / ARD_TILE;
}

/* Turns each row of scores into probabilities proportional to their exponentials. @losses, unless
 * NULL, holds one of each row's scores, and gets minus the logarithm of its probability. */
void ard_tile_softmax (double *scores, size_t n_classes, double *losses);

/* Fills a tile of @scores from a tile of @features, which it may overwrite. */
typedef void (*ArdTileFunc) (const void *model, double *features, double *scores, ArdJob *job);

/* A learner's predict, tile by tile across the threads. A row costs about @operations. */
void ard_predict_by_tiles (const void *model, ArdTileFunc func, size_t operations,
                           const ArdMatrix *x, ArdMatrix *scores, ArdJob *job);
