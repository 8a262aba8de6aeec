/* An experiment as it was last opened or saved: what tells whether it has changes, and whether
 * someone else has written its file since. An immutable object. */
#pragma once

#include "experiment/experiment.h"

#include <gio/gio.h>

typedef struct
{
  const char *path;                /* NULL while the experiment has no file */
  const char *version;             /* of that file; NULL if it was not there */
  const ArdExperiment *experiment; /* NULL where nothing holds its settings */
} ArdSavedState;
ARD_DEFINE_AUTOPTR (ArdSavedState)

ArdSavedState *ard_saved_state_new (const char *path, const ArdExperiment *experiment);
/* Whether the file is there, and is no longer the one that was opened or saved. */
bool ard_saved_state_is_overtaken (const ArdSavedState *state);

/* ard_experiment_save() on a worker. Writings are carried out and reported in the order asked. */
void ard_saved_state_write_async (const ArdExperiment *experiment, const ArdTable *table,
                                  const char *path, GAsyncReadyCallback callback, void *data);
ArdSavedState *ard_saved_state_write_finish (GAsyncResult *result, GError **error);

/* Whether two experiments differ by no more than their view. */
bool ard_same_settings (const ArdExperiment *a, const ArdExperiment *b);
