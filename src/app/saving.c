#include "app/saving.h"

#include "app/preferences.h"
#include "app/toast.h"
#include "app/toolkit.h"
#include "experiment/experiment-file.h"

#include <glib/gi18n.h>

/* What follows a save. */
typedef struct
{
  ArdWindow *window;
  ArdProceedFunc proceed; /* or NULL */
  const void *object;
} Sequel;
ARD_DEFINE_AUTOPTR (Sequel)

static Sequel *
sequel_new (ArdWindow *window, ArdProceedFunc proceed, const void *object)
{
  Sequel *sequel = ard_new (Sequel);
  *sequel = (Sequel){ ard_attach (sequel, g_object_ref (window), g_object_unref, 0), proceed,
                      ard_hold (sequel, object) };
  return sequel;
}

char *
ard_suggest_folder (ArdDocument *document)
{
  const char *path = ard_document_get_path (document);
  return path ? g_path_get_dirname (path) : ard_recent_folder ();
}

char *
ard_suggest_name (ArdDocument *document)
{
  g_autofree char *title = ard_document_dup_title (document);
  g_autoptr (GRegex) extension = g_regex_new ("\\.(csv|tsv|txt)\\b", G_REGEX_CASELESS, 0, NULL);
  return g_regex_replace_literal (extension, title, -1, 0, "", 0, NULL);
}

static void save_as (const Sequel *sequel);

static void
on_failure_answered (GtkWindow *window, ArdAnswer answer, const void *sequel)
{
  if (answer == ARD_ANSWER_ACCEPT)
    save_as (sequel);
}

static void
on_saved (GObject *source, GAsyncResult *result, void *data)
{
  g_autoptr (Sequel) sequel = data;
  g_autoptr (GError) error = NULL;
  ArdDocument *document = ARD_DOCUMENT (source);
  g_application_release (g_application_get_default ());
  if (!ard_document_save_finish (document, result, &error))
    {
      /* It may be about an earlier save. */
      ard_toast_dismiss (ard_window_get_toast (sequel->window));
      ard_ask (GTK_WINDOW (sequel->window),
               &(ArdQuestion){
                   _ ("Could Not Save"), error->message, { _ ("_Close"), NULL, _ ("Save _As…") } },
               on_failure_answered, sequel);
      return;
    }

  if (ard_document_get_path (document))
    ard_recent_add ((const char *[]){ ard_document_get_path (document), NULL });
  /* On a slow disk, there may be new changes by now. */
  if (sequel->proceed)
    ard_settle_changes (sequel->window, sequel->proceed, sequel->object);
  else
    ard_toast_say (ard_window_get_toast (sequel->window), _ ("Experiment saved"));
}

static void
save_to (GtkWindow *window, const char *const *paths, const void *sequel)
{
  g_application_hold (g_application_get_default ());
  ard_document_save_async (ard_window_get_document (ARD_WINDOW (window)), paths[0], on_saved,
                           ard_ref (sequel));
}

static void
save_as (const Sequel *sequel)
{
  ArdDocument *document = ard_window_get_document (sequel->window);
  g_autofree char *folder = ard_suggest_folder (document);
  g_autofree char *name = ard_suggest_name (document);
  ard_choose_destination (GTK_WINDOW (sequel->window), _ ("Save the Experiment"), folder, name,
                          ARD_EXTENSION, save_to, sequel);
}

static void
on_overtaken_answered (GtkWindow *window, ArdAnswer answer, const void *sequel)
{
  const char *path = ard_document_get_path (ard_window_get_document (ARD_WINDOW (window)));
  if (answer == ARD_ANSWER_CANCEL)
    return;
  if (answer == ARD_ANSWER_DISCARD && path)
    save_to (window, &path, sequel);
  else
    save_as (sequel);
}

static void
ask_about_overtaken (const Sequel *sequel, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *body = g_strdup_printf (
      /* Translators: %s is the name of a file. */
      _ ("Another window or program has changed “%s”. Replacing it loses those changes."), name);
  ard_ask (GTK_WINDOW (sequel->window),
           &(ArdQuestion){
               _ ("Replace the File?"), body, { _ ("_Cancel"), _ ("_Replace"), _ ("Save _As…") } },
           on_overtaken_answered, sequel);
}

static void
save (const Sequel *sequel)
{
  ArdDocument *document = ard_window_get_document (sequel->window);
  const char *path = ard_document_get_path (document);
  if (!path)
    save_as (sequel);
  else if (ard_document_file_is_overtaken (document))
    ask_about_overtaken (sequel, path);
  else
    save_to (GTK_WINDOW (sequel->window), &path, sequel);
}

static void
on_save (GSimpleAction *action, GVariant *parameter, void *window)
{
  g_autoptr (Sequel) nothing = sequel_new (window, NULL, NULL);
  save (nothing);
}

static void
on_save_as (GSimpleAction *action, GVariant *parameter, void *window)
{
  g_autoptr (Sequel) nothing = sequel_new (window, NULL, NULL);
  save_as (nothing);
}

static void
on_answered (GtkWindow *window, ArdAnswer answer, const void *object)
{
  const Sequel *sequel = object;
  g_object_set_data (G_OBJECT (window), "asking-to-save", NULL);
  if (answer == ARD_ANSWER_ACCEPT)
    save (sequel);
  else if (answer == ARD_ANSWER_DISCARD)
    sequel->proceed (sequel->window, sequel->object);
}

void
ard_settle_changes (ArdWindow *window, ArdProceedFunc proceed, const void *object)
{
  ArdDocument *document = ard_window_get_document (window);
  if (!ard_document_is_modified (document))
    {
      proceed (window, object);
      return;
    }
  if (g_object_get_data (G_OBJECT (window), "asking-to-save"))
    return;
  g_object_set_data (G_OBJECT (window), "asking-to-save", window);

  g_autoptr (Sequel) sequel = sequel_new (window, proceed, object);
  g_autofree char *title = ard_document_dup_title (document);
  g_autofree char *body =
      g_strdup_printf (_ ("The experiment “%s” has changes that are not saved."), title);
  ard_ask (GTK_WINDOW (window),
           &(ArdQuestion){
               _ ("Save the Changes?"), body, { _ ("_Cancel"), _ ("_Discard"), _ ("_Save") } },
           on_answered, sequel);
}

void
ard_saving_attach (ArdWindow *window)
{
  static const GActionEntry actions[] = { { "save", on_save }, { "save-as", on_save_as } };
  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
}
