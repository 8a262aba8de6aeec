/* How well a score ranks positive rows above negative ones: the points of the ROC and
 * precision-recall curves. */
#pragma once

#include "metrics/predictions.h"

/* One point for each distinct score, from the highest down, so tied rows make one point. Point i
 * counts the rows that score at least thresholds[i]. */
typedef struct
{
  size_t count;
  double *thresholds;
  uint32_t *true_positives;
  uint32_t *false_positives;
  size_t positives;
  size_t negatives;
  /* Both are NaN without positives or without negatives. */
  double auc;               /* under straight lines from (0, 0) through the points */
  double average_precision; /* under steps: each gain in recall times the precision there */
} ArdCurve;
ARD_DEFINE_AUTOPTR (ArdCurve)

/* In place of a class: right against wrong answers, ranked by the predicted class's score. */
constexpr size_t ARD_CONFIDENCE = SIZE_MAX;

/* Class @k against the rest, by that class's own score. Borrowed from @predictions. */
const ArdCurve *ard_curve (const ArdPredictions *predictions, size_t k);

/* Works out the curve of every class, on all cores. */
void ard_curves_prepare (const ArdPredictions *predictions);

/* How that curve sees row @i. */
static inline double
ard_curve_score (const ArdPredictions *predictions, size_t k, size_t i)
{
  return ard_matrix_column (predictions->scores,
                            k == ARD_CONFIDENCE ? (size_t)predictions->predicted[i] : k)[i];
}

static inline bool
ard_curve_is_positive (const ArdPredictions *predictions, size_t k, size_t i)
{
  return predictions->labels[i] == (k == ARD_CONFIDENCE ? predictions->predicted[i] : (int32_t)k);
}
