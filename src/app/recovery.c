#include "app/recovery.h"

#include "app/preferences.h"
#include "experiment/experiment-file.h"

#include <glib/gstdio.h>

#define FOLDER "unsaved"
#define GROUP "Unsaved"
#define DELAY_MS 700

struct ArdRecovery
{
  ArdDocument *document;
  char *copy;
  char *restoring;     /* the leftover being opened, or NULL */
  GThreadPool *writer; /* one thread, so that orders are carried out in turn */
  unsigned timer;
};

/* An order is a leftover to write, or to remove if it has no experiment. */
static void
carry_out (void *data, void *unused)
{
  g_autoptr (ArdLeftover) order = data;
  if (!order->experiment)
    {
      ard_leftover_discard (order);
      return;
    }

  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autofree char *json = ard_experiment_to_json (order->experiment, NULL);
  g_autofree char *uri = order->path ? g_filename_to_uri (order->path, NULL, NULL) : NULL;
  g_autofree char *folder = g_path_get_dirname (order->copy);
  g_key_file_set_string (file, GROUP, "experiment", json);
  if (uri)
    g_key_file_set_string (file, GROUP, "file", uri);
  g_mkdir_with_parents (folder, 0700);
  g_key_file_save_to_file (file, order->copy, NULL);
}

static void
give_order (ArdRecovery *recovery, const char *copy, const ArdExperiment *experiment)
{
  ArdLeftover *order = ard_new (ArdLeftover);
  order->experiment = ard_hold (order, experiment);
  order->path = ard_strdup (order, ard_document_get_path (recovery->document));
  order->copy = ard_strdup (order, copy);
  g_thread_pool_push (recovery->writer, order, NULL);
}

static void
update_copy (void *data)
{
  ArdRecovery *recovery = data;
  ArdDocument *document = recovery->document;
  recovery->timer = 0;
  give_order (recovery, recovery->copy,
              ard_document_is_modified (document) ? ard_document_get_experiment (document) : NULL);
}

static void
on_changed (ArdRecovery *recovery)
{
  if (!recovery->timer)
    recovery->timer = g_timeout_add_once (DELAY_MS, update_copy, recovery);
}

static void
on_opened (ArdRecovery *recovery)
{
  g_autofree char *restored = g_steal_pointer (&recovery->restoring);
  if (restored && ard_document_is_modified (recovery->document))
    {
      give_order (recovery, recovery->copy, ard_document_get_experiment (recovery->document));
      give_order (recovery, restored, NULL);
    }
}

ArdRecovery *
ard_recovery_new (ArdDocument *document)
{
  g_autofree char *folder = ard_state_path (FOLDER);
  g_autofree char *name = g_uuid_string_random ();
  ArdRecovery *recovery = g_new0 (ArdRecovery, 1);
  recovery->document = document;
  recovery->copy = g_build_filename (folder, name, NULL);
  recovery->writer = g_thread_pool_new (carry_out, NULL, 1, FALSE, NULL);
  g_signal_connect_swapped (document, "changed", G_CALLBACK (on_changed), recovery);
  g_signal_connect_swapped (document, "opened", G_CALLBACK (on_opened), recovery);
  return recovery;
}

void
ard_recovery_free (ArdRecovery *recovery)
{
  g_signal_handlers_disconnect_by_data (recovery->document, recovery);
  g_clear_handle_id (&recovery->timer, g_source_remove);
  give_order (recovery, recovery->copy, NULL);
  g_thread_pool_free (recovery->writer, FALSE, TRUE);
  g_free (recovery->copy);
  g_free (recovery->restoring);
  g_free (recovery);
}

static ArdLeftover *
read_leftover (const char *folder, const char *copy)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  if (!g_key_file_load_from_file (file, copy, G_KEY_FILE_NONE, NULL))
    return NULL;
  g_autofree char *json = g_key_file_get_string (file, GROUP, "experiment", NULL);
  g_autofree char *uri = g_key_file_get_string (file, GROUP, "file", NULL);
  g_autofree char *path = uri ? g_filename_from_uri (uri, NULL, NULL) : NULL;
  ArdExperiment *experiment =
      json ? ard_experiment_parse (json, strlen (json), folder, NULL) : NULL;
  if (!experiment)
    return NULL;

  ArdLeftover *leftover = ard_new (ArdLeftover);
  leftover->experiment = ard_adopt (leftover, experiment);
  leftover->path = ard_strdup (leftover, path);
  leftover->copy = ard_strdup (leftover, copy);
  return leftover;
}

ArdLeftover *
ard_leftover_find (void)
{
  g_autofree char *folder = ard_state_path (FOLDER);
  g_autoptr (GDir) names = g_dir_open (folder, 0, NULL);
  ArdLeftover *newest = NULL;
  int64_t newest_time = INT64_MIN;
  for (const char *name; names && (name = g_dir_read_name (names));)
    {
      g_autofree char *copy = g_build_filename (folder, name, NULL);
      GStatBuf status;
      if (g_stat (copy, &status) != 0 || status.st_mtime <= newest_time)
        continue;
      ArdLeftover *leftover = read_leftover (folder, copy);
      if (leftover)
        {
          ard_unref (newest);
          newest = leftover;
          newest_time = status.st_mtime;
        }
    }
  return newest;
}

void
ard_leftover_discard (const ArdLeftover *leftover)
{
  g_remove (leftover->copy);
}

void
ard_recovery_restore (ArdRecovery *recovery, const ArdLeftover *leftover)
{
  g_free (recovery->restoring);
  recovery->restoring = g_strdup (leftover->copy);
  ard_document_open_modified (recovery->document, leftover->experiment, leftover->path);
}
