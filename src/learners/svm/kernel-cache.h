/* The matrix of likenesses among some points. Its rows are worked out when asked for, and the most
 * recently used are kept. It serves one thread. */
#pragma once

#include "learners/svm/kernel.h"

/* The first member of the cache's own state. Rows are padded to whole bundles, like the diagonal.
 */
typedef struct
{
  size_t count;
  const float *diagonal;
} ArdKernelCache;
ARD_DEFINE_AUTOPTR (ArdKernelCache)

/* For the @count @members of @points, which lie one after another. Borrows its arguments. */
ArdKernelCache *ard_kernel_cache_new (const ArdKernel *kernel, const float *points,
                                      const uint32_t *members, size_t count, ArdJob *job);

/* For the points at @count @places of @whole. Borrows both. */
ArdKernelCache *ard_kernel_cache_new_part (ArdKernelCache *whole, const uint32_t *places,
                                           size_t count);

/* Good until two other rows have been asked for. Meaningless once the job is cancelled. */
const float *ard_kernel_cache_row (ArdKernelCache *base, size_t row);
