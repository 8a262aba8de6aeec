/* Least squares for more rows than features. The products of the columns are summed in one pass
 * over the rows, wherever those lie, and serve for every ridge. */
#pragma once

#include "learners/linear/linear-model.h"

/* Fills in @model from a lens of the features and then the target. False where that was not solved
 * to the last digits, or was cancelled; it has then set the centres and intercept at most. */
bool ard_normal_equations_fit (const ArdLens *lens, double ridge, ArdLinearModel *model,
                               ArdJob *job);
