/* Features as trees see them: rounded to 32 bits, and replaced by their rank among the distinct
 * values of their column. */
#pragma once

#include "base/job.h"
#include "base/matrix.h"

typedef struct
{
  const void *ranks;    /* one a row; it is safe to read four bytes at any */
  uint32_t rank_size;   /* 1, 2 or 4 bytes; 1 only for two values or fewer */
  uint32_t blur;        /* the most that two ranks differ by whose values cannot be told apart */
  uint32_t n_values;    /* every rank is below it */
  const double *values; /* one a rank, rising */
  const uint32_t *value_positions; /* where each rank's is, if @values are a larger column's */
} ArdRanked;

typedef struct
{
  size_t n_rows;
  size_t n_features;
  ArdRanked *features;
} ArdRanks;
ARD_DEFINE_AUTOPTR (ArdRanks)

/* Worked out once, and borrowed from @x. NULL where cancelled or too large. */
const ArdRanks *ard_ranks_of (const ArdMatrix *x, ArdJob *job, GError **error);

static inline bool
ard_ranked_is_binary (const ArdRanked *feature)
{
  return feature->n_values <= 2;
}

static inline uint32_t
ard_rank (const ArdRanked *feature, size_t row)
{
  if (feature->rank_size == 1)
    return ((const uint8_t *)feature->ranks)[row];
  return feature->rank_size == 2 ? ((const uint16_t *)feature->ranks)[row]
                                 : ((const uint32_t *)feature->ranks)[row];
}

/* scikit-learn's tolerance, for @low below @high. Values beyond 32 bits are always apart. */
static inline bool
ard_values_close (double low, double high)
{
  return high < 2 && low > -4 && (float)high <= (float)low + 1e-7F;
}

static inline double
ard_rank_value (const ArdRanked *feature, uint32_t rank)
{
  return feature->values[feature->value_positions != NULL ? feature->value_positions[rank] : rank];
}

/* Whether a threshold may fall between two ranks. */
static inline bool
ard_ranks_apart (const ArdRanked *feature, uint32_t low, uint32_t high)
{
  return high > low + feature->blur
         || (low < high
             && !ard_values_close (ard_rank_value (feature, low), ard_rank_value (feature, high)));
}

/* The largest number that rounds to @threshold or below, so that rows need no rounding. */
double ard_unrounded_threshold (double threshold);
