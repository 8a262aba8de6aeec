/* From values to positions and back, and round values to mark on the way. Any finite range will do:
 * empty, constant, or as wide as doubles go. */
#pragma once

#include "base/text.h"

#include <math.h>

typedef struct
{
  double min, max;
} ArdRange;

#define ARD_RANGE_EMPTY ((ArdRange){ INFINITY, -INFINITY })
#define ARD_RANGE_UNIT ((ArdRange){ 0, 1 })

/* Widen @range to hold values. Those that are not finite are passed over. */
void ard_range_add (ArdRange *range, double value);
void ard_range_add_all (ArdRange *range, const double *values, size_t count);

/* Out to round values, at most a tenth further: small changes in the data then move no axis. */
ArdRange ard_range_round (ArdRange range);

typedef struct
{
  ArdRange range;    /* min < max; above 0 if logarithmic */
  double start, end; /* the positions of min and max */
  bool log;
} ArdScale;

/* Widens @range where it is empty or a single value, then by @padding of its length at each end. */
ArdScale ard_scale_new (ArdRange range, bool log, double padding, double start, double end);

/* NaN for NaN; otherwise finite, and near enough for cairo however far out @value lies. */
static inline double
ard_scale_at (const ArdScale *scale, double value)
{
  double min = scale->range.min, max = scale->range.max;
  /* Halves, so that no difference overflows. */
  double share = scale->log ? (log (value <= 0 ? 0 : value) - log (min)) / (log (max) - log (min))
                            : (value / 2 - min / 2) / (max / 2 - min / 2);
  return scale->start + CLAMP (share, -200, 200) * (scale->end - scale->start);
}

double ard_scale_value (const ArdScale *scale, double position);

constexpr int ARD_MAX_TICKS = 24;

typedef struct
{
  size_t count;
  double values[ARD_MAX_TICKS];
  ArdNumber labels[ARD_MAX_TICKS]; /* all different, in the user's locale */
} ArdTicks;

/* At most @most round values inside the scale's range, rising; whole numbers if @whole. */
void ard_scale_ticks (const ArdScale *scale, size_t most, bool whole, ArdTicks *ticks);
