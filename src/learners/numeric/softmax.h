/* The softmax of one row. tiles.h has it for many rows at once. */
#pragma once

#include <glib.h>
#include <math.h>

/* Sets @shares in proportion to the exponentials of @logits. Both have @count items, @stride apart.
 */
static inline void
ard_softmax (const double *logits, size_t count, size_t stride, double *shares)
{
  double largest = logits[0], total = 0;

  for (size_t k = 1; k < count; k++)
    largest = MAX (largest, logits[k * stride]);
  for (size_t k = 0; k < count; k++)
    total += shares[k * stride] = exp (logits[k * stride] - largest);
  for (size_t k = 0; k < count; k++)
    shares[k * stride] /= total;
}
