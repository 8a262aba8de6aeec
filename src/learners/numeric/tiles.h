/* Arithmetic on tiles. A tile is ARD_TILE rows of some columns, column after column: small enough
 * to stay in the cache, and of a fixed height, so that loops over it have no ragged end. */
#pragma once

#include "base/job.h"
#include "base/matrix.h"

#define ARD_TILE 128

static inline size_t
ard_count_tiles (size_t n_rows)
{
  return (n_rows + ARD_TILE - 1) / ARD_TILE;
}

/* Sets column k of @out to the sum of the columns j of @tile, each times weights[k * stride + j].
 */
void ard_tile_combine (const double *tile, size_t n_columns, const double *weights, size_t stride,
                       size_t n_outputs, double *out);

/* Adds the dot product of column i of @a and column j of @b to out[j * stride + i]. */
void ard_tile_add_products (const double *a, size_t n_a, const double *b, size_t n_b, double *out,
                            size_t stride);

/* The same for a product known to be symmetric: only the entries with i ≥ j are right. */
void ard_tile_add_symmetric (const double *a, const double *b, size_t n_columns, double *out,
                             size_t stride, ArdJob *job);

/* Turns each row of scores into probabilities proportional to their exponentials. @losses, unless
 * NULL, holds one of each row's scores, and gets minus the logarithm of its probability. */
void ard_tile_softmax (double *scores, size_t n_classes, double *losses);

/* Fills a tile of @scores from a tile of @features, which it may overwrite. */
typedef void (*ArdTileFunc) (const void *model, double *features, double *scores, ArdJob *job);

/* A learner's predict, tile by tile across the threads. A row costs about @operations. */
void ard_predict_by_tiles (const void *model, ArdTileFunc func, size_t operations,
                           const ArdMatrix *x, ArdMatrix *scores, ArdJob *job);
