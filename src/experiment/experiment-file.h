/* The experiment as JSON: NAME.ardoise. */
#pragma once

#include "experiment/experiment.h"

constexpr int ARD_FORMAT = 1;
#define ARD_EXTENSION ".ardoise"

/* Relative paths start from @folder. An unknown key or a bad value is an error that names it. */
ArdExperiment *ard_experiment_parse (const char *json, size_t length, const char *folder,
                                     GError **error);
ArdExperiment *ard_experiment_load (const char *path, GError **error);
/* One experiment file, or CSV files with the defaults. */
ArdExperiment *ard_experiment_open (const char *const *paths, GError **error);

/* Paths are written relative to @folder, or absolute if that is NULL. */
char *ard_experiment_to_json (const ArdExperiment *experiment, const char *folder);
/* Atomic: whatever happens, @path holds the old file or the new one, whole. With @table, the file
 * records its fingerprint, so that a change in the data is noticed. */
bool ard_experiment_save (const ArdExperiment *experiment, const ArdTable *table, const char *path,
                          GError **error);
