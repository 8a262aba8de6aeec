#include "app/opening.h"

#include "app/panels/import-dialog.h"
#include "app/preferences.h"
#include "app/saving.h"
#include "app/toolkit.h"
#include "base/error.h"
#include "experiment/edit.h"
#include "experiment/experiment-file.h"

#include <glib/gi18n.h>

typedef struct
{
  const ArdExperiment *experiment;
  const char *path; /* of the experiment's file, where saving should write to it */
} Choice;
ARD_DEFINE_AUTOPTR (Choice)

static void
open_choice (ArdWindow *window, const void *object)
{
  const Choice *choice = object;
  /* The window may have been closed while its changes were saved. */
  if (!ard_window_get_recovery (window))
    return;
  ard_recovery_abandon (ard_window_get_recovery (window));
  ard_document_open (ard_window_get_document (window), choice->experiment, choice->path);
}

/* Takes over @experiment. Without one, shows the @error. */
static void
open_experiment (ArdWindow *window, ArdExperiment *experiment, const char *path,
                 const GError *error)
{
  if (!experiment)
    {
      gtk_window_present (GTK_WINDOW (window));
      ard_tell (GTK_WINDOW (window), _ ("Could Not Open"), error->message);
      return;
    }
  g_autoptr (Choice) choice = ard_new (Choice);
  choice->experiment = ard_adopt (choice, experiment);
  choice->path = ard_strdup (choice, path);
  ard_settle_changes (window, open_choice, choice);
}

static void
open_paths (GtkWindow *window, const char *const *paths, const void *unused)
{
  g_autoptr (GError) error = NULL;
  ArdExperiment *experiment = ard_experiment_open (paths, &error);
  bool is_data = experiment && ard_names_contain (experiment->data.import.paths, paths[0]);
  open_experiment (ARD_WINDOW (window), experiment, is_data ? NULL : paths[0], error);
}

void
ard_open_files (ArdWindow *window, GSList *files)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  for (GSList *link = files; link; link = link->next)
    {
      /* An address with no path is then reported as a file that is not there. */
      g_autofree char *name = g_file_get_parse_name (link->data);
      const char *path = g_file_peek_path (link->data);
      g_strv_builder_add (builder, path ? path : name);
    }
  g_auto (GStrv) paths = g_strv_builder_end (builder);
  if (paths[0])
    open_paths (GTK_WINDOW (window), (const char *const *)paths, NULL);
}

static void
on_open (GSimpleAction *action, GVariant *parameter, void *window)
{
  g_autofree char *folder = ard_recent_folder ();
  ard_choose_files (window, _ ("Open Data or an Experiment"), folder, true, open_paths, NULL);
}

static void
on_open_recent (GSimpleAction *action, GVariant *entry, void *window)
{
  g_auto (GStrv) paths = ard_recent_paths (g_variant_get_string (entry, NULL));
  if (paths[0])
    open_paths (window, (const char *const *)paths, NULL);
}

static void
on_open_shipped (GSimpleAction *action, GVariant *path, void *window)
{
  g_autoptr (GError) error = NULL;
  ArdExperiment *experiment = ard_experiment_load (g_variant_get_bytestring (path), &error);
  if (experiment && experiment->lesson.n_prompts)
    ard_experiment_follow_prompt (experiment, &experiment->lesson.prompts[0]);
  open_experiment (window, experiment, NULL, error);
}

/* The one that shows the idea of the data: for the needle, that is its many columns. */
static const char *
first_figure (const ArdGenerator *generator)
{
  if (g_str_equal (generator->name, "needle"))
    return "importance";
  return generator->task == ARD_REGRESSION ? "scatter" : "boundary";
}

static void
on_open_generator (GSimpleAction *action, GVariant *name, void *window)
{
  const ArdGenerator *generator = ard_generator_find (g_variant_get_string (name, NULL));
  g_return_if_fail (generator);
  ArdExperiment *experiment = ard_experiment_new_for_generator (generator);
  experiment->view.figure = first_figure (generator);
  open_experiment (window, experiment, NULL, NULL);
}

static void
on_reload (GSimpleAction *action, GVariant *parameter, void *window)
{
  ArdDocument *document = ard_window_get_document (window);
  ArdExperiment *next = ard_document_edit (document);
  ard_experiment_reload (next);
  ard_document_commit (document, next);
}

static void
on_import_options (GSimpleAction *action, GVariant *parameter, void *window)
{
  ArdDocument *document = ard_window_get_document (window);
  ard_import_dialog_present (window, document, ard_document_get_experiment (document), NULL);
}

/* The position of the first of the experiment's files that is not there, or −1. */
static int
first_missing (const ArdExperiment *experiment)
{
  const char *const *paths = experiment->data.import.paths;
  for (int i = 0; paths && paths[i]; i++)
    if (!g_file_test (paths[i], G_FILE_TEST_EXISTS))
      return i;
  return -1;
}

/* Other missing files are looked for beside the one that was found. */
static void
on_located (GtkWindow *window, const char *const *found, const void *refused)
{
  g_autoptr (ArdExperiment) next = ard_experiment_copy (refused);
  g_autofree char *folder = g_path_get_dirname (found[0]);
  g_auto (GStrv) paths = g_strdupv ((char **)next->data.import.paths);
  for (int i = 0, missing = first_missing (next); paths[i]; i++)
    {
      g_autofree char *name = g_path_get_basename (paths[i]);
      g_autofree char *beside = g_build_filename (folder, name, NULL);
      if (i == missing
          || (!g_file_test (paths[i], G_FILE_TEST_EXISTS)
              && g_file_test (beside, G_FILE_TEST_EXISTS)))
        {
          g_free (paths[i]);
          paths[i] = g_strdup (i == missing ? found[0] : beside);
        }
    }
  next->data.import.paths = ard_names_copy (next, (const char *const *)paths);
  ard_document_retry (ard_window_get_document (ARD_WINDOW (window)), next);
}

static void
on_missing_answered (GtkWindow *window, ArdAnswer answer, const void *object)
{
  const ArdExperiment *refused = object;
  if (answer != ARD_ANSWER_ACCEPT)
    return;
  const char *path = refused->data.import.paths[MAX (first_missing (refused), 0)];
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *folder = g_path_get_dirname (path);
  /* Translators: %s is the name of a file. */
  g_autofree char *title = g_strdup_printf (_ ("Find “%s”"), name);
  ard_choose_files (window, title, folder, false, on_located, refused);
}

static void
on_unusable_answered (GtkWindow *window, ArdAnswer answer, const void *refused)
{
  g_autoptr (GError) error = g_error_new_literal (ARD_ERROR, ARD_ERROR_INVALID,
                                                  _ ("The data cannot be used as it is read now."));
  if (answer == ARD_ANSWER_ACCEPT)
    ard_import_dialog_present (window, ard_window_get_document (ARD_WINDOW (window)), refused,
                               error);
}

static void
on_no_target_answered (GtkWindow *window, ArdAnswer answer, const void *refused)
{
  if (answer != ARD_ANSWER_ACCEPT)
    return;
  g_autoptr (ArdExperiment) next = ard_experiment_copy (refused);
  next->forgiving = true;
  ard_experiment_forget_target (next);
  ard_document_retry (ard_window_get_document (ARD_WINDOW (window)), next);
}

static void
on_refused (GtkWindow *window, const ArdExperiment *refused, const GError *error,
            ArdDocument *document)
{
  const char *heading = ard_document_refused_opening (document) ? _ ("Could Not Open")
                                                                : _ ("Could Not Make This Change");
  bool has_files = !refused->data.generator;

  if (has_files
      && (g_error_matches (error, ARD_ERROR, ARD_ERROR_ENCODING)
          || g_error_matches (error, ARD_ERROR, ARD_ERROR_SYNTAX)))
    ard_import_dialog_present (window, document, refused, error);
  else if (g_error_matches (error, ARD_ERROR, ARD_ERROR_NOT_FOUND) && first_missing (refused) >= 0)
    ard_ask (window,
             &(ArdQuestion){ _ ("Data Not Found"),
                             error->message,
                             { _ ("_Cancel"), NULL, _ ("_Find the File…") } },
             on_missing_answered, refused);
  else if (g_error_matches (error, ARD_ERROR, ARD_ERROR_NO_TARGET))
    ard_ask (window,
             &(ArdQuestion){ _ ("Target Not Found"),
                             error->message,
                             { _ ("_Cancel"), NULL, _ ("_Guess Another Target") } },
             on_no_target_answered, refused);
  else if (has_files && ard_document_refused_opening (document)
           && g_error_matches (error, ARD_ERROR, ARD_ERROR_INVALID))
    ard_ask (
        window,
        &(ArdQuestion){ heading, error->message, { _ ("_Close"), NULL, _ ("_Import Options…") } },
        on_unusable_answered, refused);
  else
    ard_tell (window, heading, error->message);
}

/* What comes with the program is on the start page already. */
static void
remember_opened (ArdDocument *document)
{
  const ArdExperiment *experiment = ard_document_get_experiment (document);
  const char *path = ard_document_get_path (document);
  if (path)
    ard_recent_add ((const char *[]){ path, NULL });
  else if (!experiment->data.generator && !experiment->lesson.title && !experiment->data.credit)
    ard_recent_add (experiment->data.import.paths);
}

static gboolean
on_drop (ArdWindow *window, const GValue *files)
{
  ard_open_files (window, g_value_get_boxed (files));
  return TRUE;
}

void
ard_opening_attach (ArdWindow *window)
{
  static const GActionEntry actions[] = {
    { "open", on_open },
    { "open-recent", on_open_recent, "s" },
    { "open-shipped", on_open_shipped, "ay" },
    { "open-generator", on_open_generator, "s" },
    { "reload", on_reload },
    { "import-options", on_import_options },
  };
  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);

  ArdDocument *document = ard_window_get_document (window);
  g_signal_connect_object (document, "refused", G_CALLBACK (on_refused), window, G_CONNECT_SWAPPED);
  g_signal_connect (document, "opened", G_CALLBACK (remember_opened), NULL);

  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), window);
  gtk_widget_add_controller (GTK_WIDGET (window), GTK_EVENT_CONTROLLER (target));
}

ArdWindow *
ard_window_vacant (GtkApplication *application)
{
  for (GList *link = gtk_application_get_windows (application); link; link = link->next)
    {
      ArdDocument *document =
          ARD_IS_WINDOW (link->data) ? ard_window_get_document (link->data) : NULL;
      if (document && !ard_document_get_experiment (document)
          && !ard_document_get_loading (document))
        return link->data;
    }
  return ard_window_new (application);
}

static void offer (GtkWindow *window, const ArdLeftover *leftover);

static void
on_leftover_answered (GtkWindow *parent, ArdAnswer answer, const void *object)
{
  const ArdLeftover *leftover = object;
  if (answer == ARD_ANSWER_CANCEL)
    return;
  if (answer == ARD_ANSWER_DISCARD)
    ard_leftover_discard (leftover);
  else
    {
      ArdWindow *window = ard_window_vacant (gtk_window_get_application (parent));
      ard_recovery_restore (ard_window_get_recovery (window), leftover);
      parent = GTK_WINDOW (window);
      gtk_window_present (parent);
    }
  offer (parent, leftover->older);
}

static void
offer (GtkWindow *window, const ArdLeftover *leftover)
{
  if (!leftover)
    return;
  g_autofree char *title = ard_document_title_for (leftover->experiment, leftover->path);
  g_autofree char *body =
      g_strdup_printf (_ ("Ardoise stopped before the changes to “%s” were saved."), title);
  ard_ask (window,
           &(ArdQuestion){ _ ("Recover the Experiment?"),
                           body,
                           { _ ("_Later"), _ ("_Discard"), _ ("_Recover") } },
           on_leftover_answered, leftover);
}

void
ard_offer_leftovers (ArdWindow *window)
{
  g_autoptr (ArdLeftover) newest = ard_leftover_find ();
  offer (GTK_WINDOW (window), newest);
}
