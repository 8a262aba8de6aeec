/* Least squares with a ridge, on centred features. Where several answers fit equally well, as with
 * one-hot columns or more features than rows, it gives the one with the smallest coefficients. */
#pragma once

#include "learners/linear/linear-model.h"

/* For its solvers: the tolerance of ard_cholesky(), the most steps towards the answer, and the
 * slope along any column that is left there, for one row. */
#define ARD_DEPENDENT 1e-9
#define ARD_MAX_REFINEMENTS 6
#define ARD_SOLVED 1e-12

ArdLinearModel *ard_least_squares (const ArdSamples *samples, double ridge, ArdJob *job,
                                   GError **error);
