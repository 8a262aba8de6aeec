#include "app/recovery.h"

#include "app/preferences.h"
#include "experiment/experiment-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>

#define FOLDER "unsaved"
#define GROUP "Unsaved"
constexpr int DELAY_MS = 700;

struct ArdRecovery
{
  ArdDocument *document;
  char *copy;
  char *restoring;     /* the leftover being opened, or NULL */
  GThreadPool *writer; /* one thread, so that orders are carried out in turn */
  unsigned timer;
  int lock; /* the writer's: held while the copy exists, else −1 */
};

typedef struct
{
  const ArdExperiment *experiment; /* NULL to remove the copy */
  const char *path;
  const char *replaced; /* a leftover to remove once the copy is written, or NULL */
} Order;
ARD_DEFINE_AUTOPTR (Order)

/* A copy has a locked file beside it for as long as its process lives. That tells it from a
 * leftover to a second process, which starts where the two share no session bus. */
static char *
lock_path (const char *copy)
{
  return g_strconcat (copy, ".lock", NULL);
}

static int
take_lock (const char *copy)
{
  g_autofree char *path = lock_path (copy);
  int lock = g_open (path, O_RDWR | O_CREAT, 0600);
#ifdef G_OS_UNIX
  if (lock >= 0 && lockf (lock, F_TLOCK, 0) != 0)
    g_debug ("Cannot lock %s", path);
#endif
  return lock;
}

static bool
is_in_use (const char *copy)
{
  bool locked = false;
#ifdef G_OS_UNIX
  g_autofree char *path = lock_path (copy);
  int lock = g_open (path, O_RDWR, 0);
  if (lock < 0)
    return false;
  locked = lockf (lock, F_TEST, 0) != 0 && (errno == EACCES || errno == EAGAIN);
  g_close (lock, NULL);
#endif
  return locked;
}

static void
remove_copy (const char *copy)
{
  g_autofree char *lock = lock_path (copy);
  g_remove (copy);
  g_remove (lock);
}

static bool
write_copy (ArdRecovery *recovery, const Order *order)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autofree char *json = ard_experiment_to_json (order->experiment, NULL);
  g_autofree char *uri = order->path ? g_filename_to_uri (order->path, NULL, NULL) : NULL;
  g_autofree char *folder = g_path_get_dirname (recovery->copy);
  g_key_file_set_string (file, GROUP, "experiment", json);
  if (uri)
    g_key_file_set_string (file, GROUP, "file", uri);
  g_mkdir_with_parents (folder, 0700);
  if (recovery->lock < 0)
    recovery->lock = take_lock (recovery->copy);
  return g_key_file_save_to_file (file, recovery->copy, NULL);
}

static void
carry_out (void *data, void *user_data)
{
  g_autoptr (Order) order = data;
  ArdRecovery *recovery = user_data;
  if (order->experiment)
    {
      if (write_copy (recovery, order) && order->replaced)
        remove_copy (order->replaced);
    }
  else if (recovery->lock >= 0)
    {
      g_close (recovery->lock, NULL);
      recovery->lock = -1;
      remove_copy (recovery->copy);
    }
}

static void
give_order (ArdRecovery *recovery, const ArdExperiment *experiment, const char *replaced)
{
  Order *order = ard_new (Order);
  order->experiment = ard_hold (order, experiment);
  order->path = ard_strdup (order, ard_document_get_path (recovery->document));
  order->replaced = ard_strdup (order, replaced);
  g_thread_pool_push (recovery->writer, order, NULL);
}

static void
update_copy (void *data)
{
  ArdRecovery *recovery = data;
  ArdDocument *document = recovery->document;
  recovery->timer = 0;
  give_order (recovery,
              ard_document_is_modified (document) ? ard_document_get_experiment (document) : NULL,
              NULL);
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
  if (restored)
    give_order (recovery, ard_document_get_experiment (recovery->document), restored);
}

ArdRecovery *
ard_recovery_new (ArdDocument *document)
{
  g_autofree char *folder = ard_state_path (FOLDER);
  g_autofree char *name = g_uuid_string_random ();
  ArdRecovery *recovery = g_new0 (ArdRecovery, 1);
  recovery->document = document;
  recovery->copy = g_build_filename (folder, name, NULL);
  recovery->lock = -1;
  recovery->writer = g_thread_pool_new (carry_out, recovery, 1, FALSE, NULL);
  g_signal_connect_swapped (document, "changed", G_CALLBACK (on_changed), recovery);
  g_signal_connect_swapped (document, "opened", G_CALLBACK (on_opened), recovery);
  return recovery;
}

void
ard_recovery_free (ArdRecovery *recovery)
{
  g_signal_handlers_disconnect_by_data (recovery->document, recovery);
  g_clear_handle_id (&recovery->timer, g_source_remove);
  give_order (recovery, NULL, NULL);
  g_thread_pool_free (recovery->writer, FALSE, TRUE);
  g_free (recovery->copy);
  g_free (recovery->restoring);
  g_free (recovery);
}

static ArdLeftover *
read_leftover (const char *folder, const char *copy)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  GStatBuf status;
  if (g_stat (copy, &status) != 0 || !g_key_file_load_from_file (file, copy, G_KEY_FILE_NONE, NULL))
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
  leftover->time = status.st_mtime;
  return leftover;
}

static int
compare_ages (const void *a, const void *b)
{
  int64_t first = ((const ArdLeftover *)a)->time, second = ((const ArdLeftover *)b)->time;
  return (first > second) - (first < second);
}

ArdLeftover *
ard_leftover_find (void)
{
  g_autofree char *folder = ard_state_path (FOLDER);
  g_autoptr (GDir) names = g_dir_open (folder, 0, NULL);
  g_autoptr (GSList) oldest_first = NULL;
  for (const char *name; names && (name = g_dir_read_name (names));)
    {
      g_autofree char *copy = g_build_filename (folder, name, NULL);
      ArdLeftover *leftover =
          g_uuid_string_is_valid (name) && !is_in_use (copy) ? read_leftover (folder, copy) : NULL;
      if (leftover)
        oldest_first = g_slist_insert_sorted (oldest_first, leftover, compare_ages);
    }

  ArdLeftover *newest = NULL;
  for (GSList *link = oldest_first; link; link = link->next)
    {
      ArdLeftover *leftover = link->data;
      leftover->older = ard_adopt (leftover, newest);
      newest = leftover;
    }
  return newest;
}

void
ard_leftover_discard (const ArdLeftover *leftover)
{
  remove_copy (leftover->copy);
}

void
ard_recovery_abandon (ArdRecovery *recovery)
{
  g_clear_pointer (&recovery->restoring, g_free);
}

void
ard_recovery_restore (ArdRecovery *recovery, const ArdLeftover *leftover)
{
  g_free (recovery->restoring);
  recovery->restoring = g_strdup (leftover->copy);
  ard_document_open_modified (recovery->document, leftover->experiment, leftover->path);
}
