/* What boosting minimises: half the squared error for numbers, and the log loss for classes.
 *
 * A model's raw output is its margins, a column for each tree of a round: the number to predict
 * over @unit, the log odds of the second of two classes, or the logit of each of more. */
#pragma once

#include "base/job.h"
#include "base/samples.h"
#include "learners/boosting/histogram.h"

typedef struct
{
  ArdTask task;
  size_t n_margins;
  double unit;   /* a power of two near the largest target, so that any scale fits a float */
  double *start; /* the best constant margins */
  double range;  /* of the targets, over the unit */
} ArdLoss;

/* Its array belongs to @owner. Of no use if @job is cancelled. */
ArdLoss ard_loss_for (const ArdSamples *samples, void *owner, ArdJob *job);

/* Turns margins into predicted numbers or probabilities. */
void ard_loss_scores (const ArdLoss *loss, const ArdMatrix *margins, ArdMatrix *scores,
                      ArdJob *job);

/* The first two derivatives of the loss with respect to one margin, at each training row. */
typedef struct
{
  float *gradients;
  float *hessians;           /* NULL for numbers, where they are all 1 */
  double magnitude, hessian; /* the sums of the absolute gradients, and of the hessians */
  double *block_sums;
} ArdSlopes;

/* One for each margin, in an array that belongs to @owner. */
ArdSlopes *ard_slopes_new (const ArdLoss *loss, size_t n_rows, void *owner);
void ard_slopes_update (ArdSlopes *slopes, const ArdLoss *loss, const ArdSamples *samples,
                        const ArdMatrix *margins, ArdJob *job);

/* Fills @pairs with the derivatives times their scales, rounded, and returns their sum. With a
 * @hessian_scale of 0, each row's hessian is 1. */
ArdSlopePair ard_slopes_round (const ArdSlopes *slopes, size_t n_rows, float gradient_scale,
                               float hessian_scale, ArdSlopePair *pairs, ArdJob *job);
