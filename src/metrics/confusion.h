/* The confusion matrix, and the rates read from it. */
#pragma once

#include "metrics/predictions.h"

typedef struct
{
  size_t n_classes;
  size_t total;
  size_t *cells;     /* [truth * n_classes + predicted] */
  size_t *support;   /* rows that truly are of each class */
  size_t *predicted; /* rows predicted as each class */
} ArdConfusion;

/* Borrowed from @predictions. */
const ArdConfusion *ard_confusion (const ArdPredictions *predictions);

/* A rate of class @k, NaN where it is undefined. */
typedef double (*ArdRateFunc) (const ArdConfusion *confusion, size_t k);
double ard_precision (const ArdConfusion *confusion, size_t k);
double ard_recall (const ArdConfusion *confusion, size_t k);
double ard_f1 (const ArdConfusion *confusion, size_t k);

/* The same with an undefined rate as 0, as in scikit-learn. */
double ard_rate_or_zero (const ArdConfusion *confusion, ArdRateFunc rate, size_t k);

/* The mean of @rate over the classes present in the truth or the predictions, plain or weighted by
 * support. An undefined rate counts as 0. */
double ard_confusion_average (const ArdConfusion *confusion, ArdRateFunc rate, bool weighted);
double ard_accuracy (const ArdConfusion *confusion);
double ard_balanced_accuracy (const ArdConfusion *confusion);
