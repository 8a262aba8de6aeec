/* Features cut into at most 256 bins, so that a value is one byte: its code.
 *
 * A feature is usually a whole column. scikit-learn tries a threshold between any two values, which
 * is how it sets apart the few rows of a rare class. So under its rule, a column with up to about a
 * thousand values becomes several features: slices of its range, with a bin for each value. */
#pragma once

#include "base/job.h"
#include "base/matrix.h"

constexpr int ARD_MAX_BINS = 256;

typedef enum
{
  ARD_BINS_HALFWAY,    /* an edge lies halfway between two values, as in scikit-learn */
  ARD_BINS_BELOW_NEXT, /* it lies just below the higher one, as in XGBoost */
  ARD_BINS_OF_THREE,   /* halfway, with three rows a bin or more, as in LightGBM */
} ArdBinRule;

/* The bins of one feature. A value's code is the number of edges below it. */
typedef struct
{
  uint32_t column;
  unsigned n_bins;
  double *edges;   /* the top of each bin; infinite from the last bin to the next power of two */
  double *centres; /* the middle of each bin's values */
} ArdFeatureBins;

/* All that a model needs in order to code new rows. */
typedef struct
{
  size_t n_columns, n_features;
  ArdFeatureBins *features; /* in the order of their columns */
} ArdBinning;

typedef struct
{
  const ArdBinning *binning;
  size_t n_rows;
  uint8_t *codes; /* feature by feature */
  /* For each feature, the first of its bundle: a run of under 256 two-bin features of which no row
   * has two in the upper bin, such as the columns of one category. Most features are alone. */
  uint32_t *bundles;
} ArdBinned;

/* The most features that one column of @n_rows can become. */
size_t ard_bins_most_slices (size_t n_rows, ArdBinRule rule);

/* Worked out once, and borrowed from @x. NULL if @job is cancelled. */
const ArdBinned *ard_binned_of (const ArdMatrix *x, ArdBinRule rule, ArdJob *job);

void ard_feature_bins_encode (const ArdFeatureBins *bins, const double *values, size_t count,
                              uint8_t *codes);

static inline const uint8_t *
ard_binned_column (const ArdBinned *bins, size_t feature)
{
  return bins->codes + feature * bins->n_rows;
}
