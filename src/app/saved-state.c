#include "app/saved-state.h"

#include "app/catalogue.h"
#include "base/files.h"
#include "experiment/experiment-file.h"

ArdSavedState *
ard_saved_state_new (const char *path, const ArdExperiment *experiment)
{
  ArdSavedState *state = ard_new (ArdSavedState);
  g_autofree char *version = path ? ard_file_version (path) : NULL;
  *state = (ArdSavedState){ ard_strdup (state, path), ard_strdup (state, version),
                            ard_hold (state, experiment) };
  return state;
}

bool
ard_saved_state_is_overtaken (const ArdSavedState *state)
{
  g_autofree char *version = state->path ? ard_file_version (state->path) : NULL;
  return version && g_strcmp0 (version, state->version) != 0;
}

typedef struct
{
  const ArdExperiment *experiment;
  const ArdTable *table;
  const char *path;
} Writing;

static void
write_file (void *data, void *unused)
{
  g_autoptr (GTask) task = data;
  const Writing *writing = g_task_get_task_data (task);
  GError *error = NULL;
  g_autoptr (ArdExperiment) packed = ard_catalogue_pack (writing->experiment, writing->path);
  if (ard_experiment_save (packed, writing->table, writing->path, &error))
    g_task_return_pointer (task, ard_saved_state_new (writing->path, writing->experiment),
                           (GDestroyNotify)ard_unref);
  else
    g_task_return_error (task, error);
}

void
ard_saved_state_write_async (const ArdExperiment *experiment, const ArdTable *table,
                             const char *path, GAsyncReadyCallback callback, void *data)
{
  /* One thread, so that an older save never lands on top of a newer one. */
  static GThreadPool *writer;
  if (!writer)
    writer = g_thread_pool_new (write_file, NULL, 1, FALSE, NULL);

  Writing *writing = ard_new (Writing);
  *writing = (Writing){ ard_hold (writing, experiment), ard_hold (writing, table),
                        ard_strdup (writing, path) };
  GTask *task = g_task_new (NULL, NULL, callback, data);
  g_task_set_task_data (task, writing, (GDestroyNotify)ard_unref);
  g_thread_pool_push (writer, task, NULL);
}

ArdSavedState *
ard_saved_state_write_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

static char *
settings_of (const ArdExperiment *experiment)
{
  g_autoptr (ArdExperiment) bare = ard_experiment_copy (experiment);
  bare->view = (ArdView){};
  bare->data.fingerprint = NULL;
  return ard_experiment_to_json (bare, NULL);
}

bool
ard_same_settings (const ArdExperiment *a, const ArdExperiment *b)
{
  g_autofree char *first = settings_of (a);
  g_autofree char *second = settings_of (b);
  return g_str_equal (first, second);
}
