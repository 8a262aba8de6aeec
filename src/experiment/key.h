/* Cache keys: text that spells out all that a stage depends on. */
#pragma once

#include "experiment/experiment.h"

/* Each stage's key includes that of the one before. */
GString *ard_table_key (const ArdExperiment *experiment);
GString *ard_dataset_key (const ArdExperiment *experiment);
GString *ard_study_key (const ArdExperiment *experiment);

/* "@stage", then the identity of each object up to a NULL. */
GString *ard_key_new (const char *stage, ...) G_GNUC_NULL_TERMINATED;
void ard_key_add_number (GString *key, double number);
void ard_key_add_step (GString *key, const ArdStepSpec *step, ArdTask task);
/* What decides the model's fit, its search apart. */
void ard_key_add_model (GString *key, const ArdModelSpec *model, ArdTask task);
/* The model with its search, which overrides the parameters that it tries. */
void ard_key_add_search (GString *key, const ArdModelSpec *model, ArdTask task);
void ard_key_add_folds (GString *key, const ArdFoldSpec *folds);
