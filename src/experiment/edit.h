/* Changes that touch several members of an experiment. Each works on a copy not yet shared. */
#pragma once

#include "experiment/experiment.h"

/* Appends a copy of @model with a new id, a free colour and a title of its own. NULL where there
 * are ARD_MAX_MODELS already. Earlier pointers to the experiment's models are no longer good. */
ArdModelSpec *ard_experiment_add_model (ArdExperiment *experiment, ArdModelSpec model);
void ard_experiment_remove_model (ArdExperiment *experiment, unsigned id);
/* The first colour that no model has. */
unsigned ard_experiment_free_colour (const ArdExperiment *experiment);

/* Leaves target and task to be guessed, and forgets the merged classes and the positive class. */
void ard_experiment_forget_target (ArdExperiment *experiment);
/* The same, then takes @column as the target and guesses its task. */
void ard_experiment_set_target (ArdExperiment *experiment, const ArdColumn *column);
/* Swaps linear and logistic regression, and drops the settings that @task cannot use. */
void ard_experiment_set_task (ArdExperiment *experiment, ArdTask task);
/* Rows of class @from, and of those merged into it, become @into. NULL undoes the merge. */
void ard_experiment_merge_class (ArdExperiment *experiment, const char *from, const char *into);
/* Makes the next run read the files again. */
void ard_experiment_reload (ArdExperiment *experiment);
/* A NULL @value gives the option its default. */
void ard_experiment_set_option (ArdExperiment *experiment, const char *figure, const char *option,
                                const char *value);
/* Opens what a lesson's prompt names, and keeps the other options. */
void ard_experiment_follow_prompt (ArdExperiment *experiment, const ArdPrompt *prompt);

/* Makes the model's search try @values for its parameter @param; with none, drops that axis. */
void ard_experiment_set_axis (ArdExperiment *experiment, unsigned id, size_t param,
                              const double *values, size_t count);

/* The same for a model on its own, whose new array belongs to @owner. */
void ard_model_set_axis (ArdModelSpec *model, void *owner, size_t param, const double *values,
                         size_t count);

/* A few translated words for the button that applies the note's remedy, or NULL with none. */
char *ard_remedy_label (const ArdNote *note);
/* Any remedy but ARD_REMEDY_IMPORT_OPTIONS. @id is the model that the note is about, if any. */
void ard_experiment_apply_remedy (ArdExperiment *experiment, const ArdNote *note, unsigned id);
