/* Where a parameter's slider stops. */
#pragma once

#include "base/param.h"

/* The values along a slider, from left to right: words such as "sqrt", then rising round numbers
 * with the default among them, then the word for "no limit" or "all". */
typedef struct
{
  size_t count;
  const double *values;
} ArdStops;
ARD_DEFINE_AUTOPTR (ArdStops)

/* @n_features bounds a count of features; 0 where it is not known. */
ArdStops *ard_stops_new (const ArdParam *param, ArdTask task, size_t n_features);
/* The position of @value, or of the nearest number. */
size_t ard_stops_find (const ArdStops *stops, double value);
