/* Sorting and order statistics of numbers. No value may be NaN. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Ascending. @order, unless NULL, is moved along with @values, and equal values keep their order:
 * fill it with 0, 1, … to learn where each value came from. −0 becomes 0. */
void ard_sort (double *values, uint32_t *order, size_t count);

/* NumPy's linear quantile of at least one value, for @q from 0 to 1. Reorders @values. */
double ard_quantile (double *values, size_t count, double q);
