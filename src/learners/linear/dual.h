/* Logistic regression on far more features than rows, with an unknown for each row.
 *
 * It takes a few dozen passes over the features where the rows are not much alike, as with words,
 * categories or genes. Elsewhere it gives up, and row-span.h does better. */
#pragma once

#include "learners/linear/linear-model.h"

/* Fills in @model, which is new, with the optimum for the given C. False, with @model as it was,
 * where the shape does not suit, where it gave up, or once cancelled. */
bool ard_dual_fit (const ArdFit *fit, double freedom, const double *class_weights,
                   ArdLinearModel *model);
