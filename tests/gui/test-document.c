#include "app/finishing.h"
#include "app/preferences.h"
#include "app/recovery.h"
#include "base/error.h"
#include "experiment/experiment-file.h"
#include "experiment/lane.h"
#include "gui/waiting.h"
#include "support/support.h"

#include <glib/gstdio.h>

static ArdExperiment *
experiment_on (const char *path)
{
  return ard_experiment_new_for_files ((const char *[]){ path, NULL });
}

static void
open_file (ArdDocument *document, const char *path)
{
  g_autoptr (ArdExperiment) experiment = experiment_on (path);
  ard_document_open (document, experiment, NULL);
}

static ArdDocument *
open_iris (void)
{
  ArdDocument *document = ard_document_new ();
  open_file (document, test_source_path ("data/examples/iris.csv"));
  test_wait_until (test_is_settled (document));
  return document;
}

static const ArdExperiment *
now (ArdDocument *document)
{
  return ard_document_get_experiment (document);
}

static double *
depth_in (const ArdExperiment *experiment)
{
  ArdModelSpec *tree = ard_experiment_model (experiment, ard_experiment_selected (experiment)->id);
  return &tree->params.at[ard_params_find (tree->learner->params, "max_depth")];
}

static void
set_depth (ArdDocument *document, double depth)
{
  ArdExperiment *next = ard_document_edit (document);
  *depth_in (next) = depth;
  ard_document_commit (document, next);
}

static void
on_refused (ArdDocument *document, const ArdExperiment *experiment, const GError *error,
            GError **kept)
{
  g_propagate_error (kept, g_error_copy (error));
}

static GError *
wait_for_refusal (ArdDocument *document)
{
  GError *error = NULL;
  gulong handler = g_signal_connect (document, "refused", G_CALLBACK (on_refused), &error);
  test_wait_until (error);
  g_signal_handler_disconnect (document, handler);
  return error;
}

static void
keep_result (GObject *source, GAsyncResult *result, void *kept)
{
  *(GAsyncResult **)kept = g_object_ref (result);
}

static bool
save (ArdDocument *document, const char *path, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;
  ard_document_save_async (document, path, keep_result, (void *)&result);
  test_wait_until (result);
  return ard_document_save_finish (document, result, error);
}

static void
test_undo (void)
{
  g_autoptr (ArdDocument) document = open_iris ();
  g_assert_cmpstr (now (document)->target, ==, "species");
  g_assert_false (ard_document_can_undo (document));
  g_assert_false (ard_document_is_modified (document));

  set_depth (document, 1);
  set_depth (document, 2);
  set_depth (document, 2);
  ard_document_undo (document);
  g_assert_cmpfloat (*depth_in (now (document)), ==, 1);
  g_assert_true (ard_document_is_modified (document));

  /* A stump has two leaves, so it gets at most two of the three equal classes right. */
  test_wait_until (test_is_settled (document));
  const ArdModelResult *tree = ard_results_model (ard_document_get_results (document),
                                                  ard_experiment_selected (now (document))->id);
  g_assert_cmpfloat_with_epsilon (tree->outcome->train_score, 2.0 / 3, 0.01);

  ard_document_undo (document);
  g_assert_false (ard_document_can_undo (document));
  g_assert_false (ard_document_is_modified (document));
  ard_document_redo (document);
  g_assert_cmpfloat (*depth_in (now (document)), ==, 1);
  set_depth (document, 7);
  g_assert_false (ard_document_can_redo (document));
}

static void
test_drag (void)
{
  g_autoptr (ArdDocument) document = open_iris ();
  set_depth (document, 1);
  test_wait_until (test_is_settled (document));
  g_autoptr (ArdResults) before = ard_ref (ard_document_get_results (document));

  ard_document_begin_drag (document);
  for (int depth = 2; depth < 9; depth++)
    set_depth (document, depth);
  ard_document_end_drag (document);
  g_assert_true (ard_document_get_ghost (document) == before);

  ard_document_undo (document);
  g_assert_cmpfloat (*depth_in (now (document)), ==, 1);
  ard_document_redo (document);
  g_assert_cmpfloat (*depth_in (now (document)), ==, 8);
}

static void
test_view (void)
{
  g_autoptr (ArdDocument) document = open_iris ();
  set_depth (document, 3);
  ArdExperiment *next = ard_document_edit (document);
  next->view.figure = "pairs";
  ard_document_commit (document, next);

  ard_document_undo (document);
  g_assert_false (ard_document_can_undo (document));
  g_assert_false (ard_document_is_modified (document));
  g_assert_cmpstr (now (document)->view.figure, ==, "pairs");
}

static void
test_refused_edit (void)
{
  g_autoptr (ArdDocument) document = open_iris ();
  set_depth (document, 3);
  set_depth (document, 4);
  ard_document_undo (document);

  ArdExperiment *next = ard_document_edit (document);
  next->target = "no such column";
  ard_document_commit (document, next);
  set_depth (document, 5);
  g_autoptr (GError) error = wait_for_refusal (document);

  g_assert_nonnull (strstr (error->message, "no such column"));
  g_assert_false (ard_document_refused_opening (document));
  g_assert_cmpstr (now (document)->target, ==, "species");
  g_assert_cmpfloat (*depth_in (now (document)), ==, 3);
  ard_document_redo (document);
  g_assert_cmpfloat (*depth_in (now (document)), ==, 4);
}

static void
test_refused_file (void)
{
  g_autoptr (ArdDocument) document = open_iris ();
  set_depth (document, 3);
  g_autoptr (ArdExperiment) lost = experiment_on (test_write_file ("absent.csv", NULL));
  const char *path = test_write_file ("lesson.ardoise", NULL);
  ard_document_open (document, lost, path);
  g_autoptr (GError) error = wait_for_refusal (document);

  g_assert_error (error, ARD_ERROR, ARD_ERROR_NOT_FOUND);
  g_assert_true (ard_document_refused_opening (document));
  g_assert_cmpfloat (*depth_in (now (document)), ==, 3);
  g_assert_true (ard_document_can_undo (document));
  g_assert_null (ard_document_get_path (document));

  g_autoptr (ArdExperiment) found = experiment_on (test_source_path ("data/examples/concrete.csv"));
  ard_document_retry (document, found);
  test_wait_until (test_is_settled (document));
  g_assert_cmpint (now (document)->task, ==, ARD_REGRESSION);
  g_assert_cmpstr (ard_document_get_path (document), ==, path);
  g_assert_true (ard_document_is_modified (document));
  g_assert_false (ard_document_can_undo (document));
}

static void
test_cancel (void)
{
  g_autoptr (ArdDocument) document = open_iris ();
  open_file (document, test_source_path ("data/examples/wine-white.csv"));
  g_assert_nonnull (ard_document_get_loading (document));
  ard_document_cancel_loading (document);

  ArdExperiment *next = ard_document_edit (document);
  next->seed = 7;
  ard_document_commit (document, next);
  ard_document_cancel_loading (document);
  test_wait_until (test_is_settled (document));
  g_assert_cmpstr (now (document)->target, ==, "species");
  g_assert_cmpuint (ard_document_get_results (document)->study->seed, ==, 42);
  g_assert_false (ard_document_can_undo (document));
}

static void
test_save (void)
{
  g_autoptr (ArdDocument) document = open_iris ();
  g_autoptr (GError) error = NULL;
  const char *path = test_write_file ("flowers.ardoise", NULL);
  set_depth (document, 3);
  g_assert_true (save (document, path, NULL));
  g_assert_false (ard_document_is_modified (document));
  g_autofree char *title = ard_document_dup_title (document);
  g_assert_cmpstr (title, ==, "flowers");

  set_depth (document, 4);
  g_autofree char *impossible = g_build_filename (path, "inside-a-file.ardoise", NULL);
  g_assert_false (save (document, impossible, &error));
  g_assert_nonnull (error);
  g_assert_true (ard_document_is_modified (document));
  g_assert_cmpstr (ard_document_get_path (document), ==, path);

  g_autoptr (ArdExperiment) saved = ard_experiment_load (path, NULL);
  g_assert_cmpfloat (*depth_in (saved), ==, 3);
  g_assert_nonnull (saved->data.fingerprint);
}

static void
test_saved_elsewhere (void)
{
  g_autoptr (ArdDocument) first = open_iris ();
  g_autoptr (ArdDocument) second = open_iris ();
  const char *path = test_write_file ("flowers.ardoise", NULL);
  g_assert_true (save (first, path, NULL));
  g_assert_false (ard_document_file_is_overtaken (first));

  /* Until the file system's clock has moved on. */
  while (!ard_document_file_is_overtaken (first))
    g_assert_true (save (second, path, NULL));
  g_assert_false (ard_document_file_is_overtaken (second));
  g_remove (path);
  g_assert_false (ard_document_file_is_overtaken (first));
}

static void
test_saves_in_turn (void)
{
  g_autoptr (ArdDocument) document = open_iris ();
  const char *path = test_write_file ("flowers.ardoise", NULL);
  for (int depth = 1; depth < 9; depth++)
    {
      set_depth (document, depth);
      ard_document_save_async (document, path, NULL, NULL);
      g_assert_false (ard_document_file_is_overtaken (document));
    }
  set_depth (document, 9);
  g_assert_true (save (document, path, NULL));
  g_autoptr (ArdExperiment) saved = ard_experiment_load (path, NULL);
  g_assert_cmpfloat (*depth_in (saved), ==, 9);
  g_assert_false (ard_document_is_modified (document));
}

static void
assert_finished_stump (const ArdResults *results)
{
  const ArdModelResult *tree =
      ard_results_model (results, ard_experiment_selected (results->experiment)->id);
  g_assert_false (ard_results_busy (results));
  g_assert_false (tree->status.stale);
  g_assert_cmpfloat_with_epsilon (tree->outcome->train_score, 2.0 / 3, 0.01);
}

static void
test_finishing (void)
{
  g_autofree char *iris = NULL;
  g_assert_true (
      g_file_get_contents (test_source_path ("data/examples/iris.csv"), &iris, NULL, NULL));
  const char *path = test_write_file ("iris.csv", iris);
  g_autoptr (ArdDocument) document = ard_document_new ();
  open_file (document, path);
  test_wait_until (test_is_settled (document));
  g_remove (path);

  set_depth (document, 1);
  const ArdResults *stale = ard_document_get_results (document);
  const ArdContext context = {};
  g_assert_true (ard_results_busy (stale));
  g_autoptr (ArdResults) for_table = ard_finish_models (&context, stale, NULL);
  assert_finished_stump (for_table);
  g_autoptr (ArdResults) for_figure =
      ard_finish_figure (&context, stale, ard_figure_find ("boundary"), NULL);
  assert_finished_stump (for_figure);
  g_assert_nonnull (
      ard_results_model (for_figure, ard_experiment_selected (now (document))->id)->analysis);
  g_autoptr (ArdResults) for_data =
      ard_finish_figure (&context, stale, ard_figure_find ("pairs"), NULL);
  g_assert_true (ard_results_busy (for_data));
}

/* The copy is written by a thread, which wakes no main loop. */
static ArdLeftover *
wait_for_leftover (bool wanted)
{
  for (;; g_usleep (5000))
    {
      g_main_context_iteration (NULL, FALSE);
      g_autoptr (ArdLeftover) leftover = ard_leftover_find ();
      if ((leftover != NULL) == wanted)
        return g_steal_pointer (&leftover);
    }
}

static void
test_recovery (void)
{
  g_autoptr (ArdDocument) crashed = open_iris ();
  const char *path = test_write_file ("flowers.ardoise", NULL);
  ArdRecovery *first = ard_recovery_new (crashed);
  g_assert_true (save (crashed, path, NULL));
  set_depth (crashed, 3);
  g_autoptr (ArdLeftover) leftover = wait_for_leftover (true);

  g_autoptr (ArdDocument) restored = ard_document_new ();
  ArdRecovery *second = ard_recovery_new (restored);
  ard_recovery_restore (second, leftover);
  test_wait_until (test_is_settled (restored));
  g_assert_cmpfloat (*depth_in (now (restored)), ==, 3);
  g_assert_cmpstr (ard_document_get_path (restored), ==, path);
  g_assert_true (ard_document_is_modified (restored));

  g_assert_true (save (restored, path, NULL));
  g_assert_null (wait_for_leftover (false));
  set_depth (restored, 4);
  ard_unref (wait_for_leftover (true));
  ard_recovery_free (second);
  g_assert_null (ard_leftover_find ());
  ard_recovery_free (first);
}

static void
test_second_process (void)
{
  if (g_test_subprocess ())
    {
      g_assert_null (ard_leftover_find ());
      return;
    }
  g_autoptr (ArdDocument) document = open_iris ();
  ArdRecovery *recovery = ard_recovery_new (document);
  set_depth (document, 3);

  /* Looking for leftovers from here would give up this process's lock. */
  g_autofree char *folder = ard_state_path ("unsaved");
  for (bool written = false; !written; g_usleep (5000))
    {
      g_main_context_iteration (NULL, FALSE);
      g_autoptr (GDir) names = g_dir_open (folder, 0, NULL);
      for (const char *name; names && (name = g_dir_read_name (names));)
        written |= g_uuid_string_is_valid (name);
    }
  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
  g_test_trap_assert_passed ();
  ard_recovery_free (recovery);
}

static void
test_recent (void)
{
  const char *red = test_write_file ("red; é.csv", "a\n"),
             *white = test_write_file ("white wine.csv", "a\n");
  const char *gone = test_write_file ("gone.csv", "a\n");
  ard_recent_add ((const char *[]){ red, white, NULL });
  ard_recent_add ((const char *[]){ gone, NULL });
  ard_recent_add ((const char *[]){ white, NULL });
  ard_recent_add ((const char *[]){ red, white, NULL });
  g_remove (gone);

  g_auto (GStrv) entries = ard_recent_list ();
  g_assert_cmpuint (g_strv_length (entries), ==, 2);
  g_auto (GStrv) paths = ard_recent_paths (entries[0]);
  g_assert_cmpstrv (paths, ((const char *[]){ red, white, NULL }));
  g_autofree char *title = ard_recent_title (entries[0]);
  g_assert_cmpstr (title, ==, "red; é.csv + white wine.csv");
}

static void
test_preferences (void)
{
  g_autofree char *path = ard_state_path ("preferences.ini");
  g_autofree char *text = NULL;
  ard_preference_set ("width", 1234567);
  ard_preference_set ("width", 8);
  g_assert_cmpint (ard_preference_get ("width", 0), ==, 8);
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_true (g_str_has_suffix (text, "width=8\n"));
}

static void
remove_state (void)
{
  static const char *const names[] = { "preferences.ini", "unsaved", "" };
  for (size_t i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = ard_state_path (names[i]);
      g_remove (path);
    }
  g_remove (g_get_user_state_dir ());
}

int
main (int argc, char **argv)
{
  /* G_TEST_OPTION_ISOLATE_DIRS would do, but it leaks. */
  g_test_init (&argc, &argv, NULL);
  g_autofree char *state =
      g_test_subprocess () ? NULL : g_dir_make_tmp ("ardoise-state-XXXXXX", NULL);
  if (state)
    g_setenv ("XDG_STATE_HOME", state, TRUE);
  g_test_add_func ("/document/undo", test_undo);
  g_test_add_func ("/document/a-drag-is-one-step", test_drag);
  g_test_add_func ("/document/the-view-makes-no-step", test_view);
  g_test_add_func ("/document/refused-edit", test_refused_edit);
  g_test_add_func ("/document/refused-file", test_refused_file);
  g_test_add_func ("/document/cancel", test_cancel);
  g_test_add_func ("/document/save", test_save);
  g_test_add_func ("/document/saved-elsewhere", test_saved_elsewhere);
  g_test_add_func ("/document/saves-in-turn", test_saves_in_turn);
  g_test_add_func ("/document/exports-are-finished", test_finishing);
  g_test_add_func ("/document/recovery", test_recovery);
  g_test_add_func ("/document/a-second-process-recovers-nothing", test_second_process);
  g_test_add_func ("/document/recent", test_recent);
  g_test_add_func ("/document/preferences", test_preferences);
  int status = g_test_run ();
  ard_lanes_drain ();
  if (state)
    remove_state ();
  return status;
}
