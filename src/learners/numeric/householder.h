/* QR factorisations by reflections, for least squares that the normal equations cannot settle.
 * Unlike LAPACK's, they can be cancelled at any column, use every core, and hold no lock. Entries
 * must be small enough to square. Results are unfinished where cancelled. */
#pragma once

#include "base/job.h"
#include "base/matrix.h"

/* Turns the upper triangle @r into the R of the QR factorisation of itself stacked on @rows, which
 * is overwritten. */
void ard_qr_add_rows (ArdMatrix *r, ArdMatrix *rows, ArdJob *job);

/* The shortest @x that minimises |Ax − b|² + @ridge |x|². Directions in which @a has less than the
 * share @cutoff of its longest column count as 0. Overwrites @a and @b. */
void ard_qr_solve (ArdMatrix *a, double *b, double ridge, double cutoff, double *x, ArdJob *job);
