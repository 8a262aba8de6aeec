/* Least squares with a ridge, on centred features. Where several answers fit equally well, as with
 * one-hot columns or more features than rows, it gives the one with the smallest coefficients. */
#pragma once

#include "base/job.h"
#include "base/matrix.h"

/* Fills @coefficients, zeroed, one a column of @x. @y is centred, and of order 1. */
bool ard_least_squares (const ArdMatrix *x, const double *y, double ridge, double *coefficients,
                        ArdJob *job, GError **error);
