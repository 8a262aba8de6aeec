/* Least squares with a ridge, on centred features. Where several answers fit equally well, as with
 * one-hot columns or more features than rows, it gives the one with the smallest coefficients. */
#pragma once

#include "learners/linear/linear-model.h"

ArdLinearModel *ard_least_squares (const ArdSamples *samples, double ridge, ArdJob *job,
                                   GError **error);
