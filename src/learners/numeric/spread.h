/* Means and standard deviations that hold for numbers of any size, from 1e-300 to 1e300. */
#pragma once

#include "base/job.h"
#include "base/samples.h"

#include <float.h>

typedef struct
{
  double mean;
  double deviation; /* of the population; exactly 0 where the values differ only by rounding */
} ArdSpread;

ArdSpread ard_spread (const double *values, size_t count);

/* The spread of each column, worked out once and borrowed from @x. NULL where cancelled. */
const ArdSpread *ard_column_spreads (const ArdMatrix *x, ArdJob *job, GError **error);

/* The spread of column @j. */
ArdSpread ard_lens_spread (const ArdLens *lens, size_t j);

/* The spread of each column in a @sample of the rows, with a median for its mean, which one wild
 * row cannot carry off; or the true spread, where the sample shows next to none. The array
 * belongs to @owner, and is unfinished where cancelled. */
ArdSpread *ard_rough_spreads (const ArdLens *lens, const ArdMatrix *sample, void *owner,
                              ArdJob *job);

/* The spread of feature j within class k, at [j * n_classes + k] of an array that belongs to
 * @owner. NULL where cancelled. */
ArdSpread *ard_class_spreads (const ArdSamples *samples, void *owner, ArdJob *job, GError **error);

/* The spread of @count groups taken together. With NULL @sizes they are all of one size. */
ArdSpread ard_spread_pool (const ArdSpread *groups, const size_t *sizes, size_t count);

/* For each column that nearly always has one value, as one-hot columns do, that value. NaN for the
 * others, and for all where too few are like that to be worth the trouble. Borrowed from @x. */
const double *ard_usual_values (const ArdMatrix *x);

/* A power of two that brings @size near 1, so that multiplying by it is exact. */
double ard_unit_for (double size);

/* @value, or the nearest number within ±@limit. NaN gives −@limit. */
static inline double
ard_confine (double value, double limit)
{
  value = value > -limit ? value : -limit;
  return value < limit ? value : limit;
}
