/* What a teacher most likely means when they open a file and say nothing more. */
#pragma once

#include "experiment/experiment.h"

/* One of the first @n_candidates columns. */
size_t ard_guess_target (const ArdTable *table, size_t n_candidates);
/* Classes for text, or for a few distinct whole numbers. */
ArdTask ard_guess_task (const ArdColumn *column);
/* Logistic or linear regression. */
const ArdLearner *ard_linear_learner (ArdTask task);
/* Adds a baseline, a linear model, a tree and a forest. */
void ard_experiment_add_start_set (ArdExperiment *experiment, ArdTask task);
