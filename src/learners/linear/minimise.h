/* Finds the weights of logistic regression. */
#pragma once

#include "learners/linear/cross-entropy.h"

/* One row in how many is enough to start from; 1 where the rows are too few for a sample. */
size_t ard_minimise_sample_step (const ArdSamples *samples, size_t n_features);

/* Moves @weights to the minimum of @loss. False where it gave up short of it, or was cancelled. */
bool ard_minimise (ArdCrossEntropy *loss, size_t sample_step, double *weights);
