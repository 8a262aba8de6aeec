/* The values of a parameter as people type them. */
#pragma once

#include "base/param.h"

/* Reads a number, with a decimal point or comma, or a word by its label or its name. */
bool ard_param_parse (const ArdParam *param, ArdTask task, const char *text, double *value);
/* What to type instead, as a translated sentence. */
char *ard_param_hint (const ArdParam *param);

/* The same for lists, as shown and typed. Parsing drops repeats, and returns an array of doubles,
 * or NULL where the list is empty or a value is wrong. */
char *ard_param_format_list (const ArdParam *param, const double *values, size_t count);
GArray *ard_param_parse_list (const ArdParam *param, ArdTask task, const char *text);
