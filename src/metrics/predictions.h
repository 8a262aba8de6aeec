/* What a model answered for some rows, beside the truth. Every measure is a function of this, and
 * is worked out when first asked for and then kept with it. */
#pragma once

#include "base/rows.h"
#include "base/samples.h"

typedef struct
{
  ArdTask task;
  size_t count;
  const ArdRows *rows; /* of the table, one for each prediction */
  /* A column for each class of the data set, zero for a class that the model never saw; or the one
   * column of predicted values. */
  const ArdMatrix *scores;

  /* Classification. */
  size_t n_classes;
  size_t positive; /* the positive class, where there are two */
  bool margins;    /* the scores are signed margins, not probabilities */
  const int32_t *labels;
  const int32_t *predicted;

  /* Regression. */
  const double *values;
} ArdPredictions;
ARD_DEFINE_AUTOPTR (ArdPredictions)

/* The predictions at these @positions, which count from 0 in @predictions. */
ArdPredictions *ard_predictions_subset (const ArdPredictions *predictions,
                                        const ArdRows *positions);
