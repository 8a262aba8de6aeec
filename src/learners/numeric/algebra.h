/* The only door to BLAS. Matrices are stored column by column.
 *
 * OpenBLAS's serial build hands out its work buffers without a lock, so two threads inside it
 * corrupt each other's results. Calls therefore take turns, and long work is cut into pieces of a
 * few milliseconds, between which it can be cancelled and other threads get their turn. Small
 * problems never enter it, and so never wait. */
#pragma once

#include "base/job.h"
#include "base/matrix.h"

/* Replaces the lower triangle of the positive semi-definite @a by L, where A = LLᵀ. A column of
 * which the earlier ones leave no more than the share @tolerance of its diagonal entry depends on
 * them, and is set aside: solutions are 0 there. False where cancelled. */
bool ard_cholesky (ArdMatrix *a, double tolerance, ArdJob *job);
bool ard_cholesky_set_aside (const ArdMatrix *factor, size_t column);

/* Replace @vector by L⁻¹ @vector, by L⁻ᵀ @vector, and by A⁻¹ @vector. */
void ard_cholesky_forward (const ArdMatrix *factor, double *vector);
void ard_cholesky_backward (const ArdMatrix *factor, double *vector);
void ard_cholesky_solve (const ArdMatrix *factor, double *vector);

double ard_dot (const double *a, const double *b, size_t count);
/* Adds @factor times @values to @sums. */
void ard_add_multiple (double *sums, double factor, const double *values, size_t count);
