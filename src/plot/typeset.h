/* Numbers as a figure prints them: in the user's locale, and with a true minus sign. */
#pragma once

#include "base/param.h"
#include "base/text.h"
#include "metrics/metric.h"

/* As ard_number_fixed(), ard_number_short(), ard_metric_format() and ard_param_format(). */
ArdNumber ard_typeset_fixed (double value, int decimals);
ArdNumber ard_typeset_short (double value, int digits);
ArdNumber ard_typeset_score (const ArdMetric *metric, double score);
ArdNumber ard_typeset_param (const ArdParam *param, double value);

/* "52.3%" for a @share of 0.523, or a dash for NaN. */
ArdNumber ard_typeset_percent (double share, int decimals);
