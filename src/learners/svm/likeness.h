/* A kernel's values between points. */
#pragma once

#include "learners/svm/kernel.h"

/* The likeness of one or two @points, each with an array in @out, to each point of @n_bundles
 * @bundles. Two together take less time than one after the other. */
void ard_kernel_compare (const ArdKernel *kernel, const float *const *points, size_t n_points,
                         const float *bundles, size_t n_bundles, float *const *out);

/* The likeness of each point of a @bundle to itself. */
void ard_kernel_diagonal (const ArdKernel *kernel, const float *bundle, float *out);
