/* Finds the weights of logistic regression. */
#pragma once

#include "learners/linear/cross-entropy.h"

/* Moves @weights to the minimum of @loss. False where it gave up short of it, or was cancelled. */
bool ard_minimise (ArdCrossEntropy *loss, double *weights);
