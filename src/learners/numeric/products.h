/* Products of matrices, a tile at a time. */
#pragma once

#include "learners/numeric/tiles.h"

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
