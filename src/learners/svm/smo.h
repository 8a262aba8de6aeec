/* The two-class support vector machine, in its dual form. With y = ±1, it finds the coefficients b
 * that maximise
 *
 *   Σ y[i] b[i] − ½ Σ b[i] b[j] K(i, j),   where Σ b[i] = 0 and 0 ≤ y[i] b[i] ≤ the cost of i.
 *
 * The decision for a point x is Σ b[i] K(i, x) + bias. The method is sequential minimal
 * optimisation with second-order choice of pairs (Fan, Chen and Lin, 2005), as in LIBSVM. */
#pragma once

#include "learners/svm/kernel-cache.h"

/* The first @n_positive points have y = 1 and the first of @costs; the rest, y = −1 and the second.
 * Fills @coefficients and @bias. False where it gave up short of the optimum, or was cancelled. */
bool ard_smo_solve (ArdKernelCache *cache, size_t n_positive, const double costs[2],
                    double *coefficients, double *bias, ArdJob *job);
