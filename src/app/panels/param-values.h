/* The values of a parameter as people set them: where a slider stops, and what may be typed. */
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

/* Reads a number, with a decimal point or comma, or a word by its label or its name. */
bool ard_param_parse (const ArdParam *param, ArdTask task, const char *text, double *value);
/* What to type instead, as a translated sentence. */
char *ard_param_hint (const ArdParam *param);

/* The same for lists, as shown and typed. Parsing drops repeats, and returns an array of doubles,
 * or NULL where the list is empty or a value is wrong. */
char *ard_param_format_list (const ArdParam *param, const double *values, size_t count);
GArray *ard_param_parse_list (const ArdParam *param, ArdTask task, const char *text);
