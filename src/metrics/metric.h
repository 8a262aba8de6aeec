/* The single numbers that sum up predictions. Reports, folds, searches and the scoreboard all read
 * this list. */
#pragma once

#include "base/text.h"
#include "metrics/predictions.h"

typedef enum
{
  ARD_HIGHER_IS_BETTER,
  ARD_LOWER_IS_BETTER,
} ArdDirection;

typedef struct
{
  const char *name;  /* in files and reports */
  const char *title; /* short, marked with N_() */
  ArdTask task;
  ArdDirection direction;
  bool two_classes; /* only where there are exactly two */
  bool has_unit;    /* in the target's unit, so not confined to about 0 to 1 */
  double (*measure) (const ArdPredictions *predictions); /* NaN where undefined */
} ArdMetric;

/* Ending with one that has no name. */
extern const ArdMetric ard_metrics[];
const ArdMetric *ard_metric_find (const char *name);
/* Accuracy, or R². */
const ArdMetric *ard_metric_default (ArdTask task);
bool ard_metric_applies (const ArdMetric *metric, ArdTask task, size_t n_classes);
/* Whether @score is strictly better than @other. Any number is better than NaN. */
bool ard_metric_is_better (const ArdMetric *metric, double score, double other);
ArdNumber ard_metric_format (const ArdMetric *metric, double score);
