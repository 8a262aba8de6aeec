#include "app/toolkit.h"

#include "experiment/experiment-file.h"

#include <adwaita.h>
#include <glib/gi18n.h>

void
ard_prefer_software_drawing (void)
{
  if (g_getenv ("GSK_RENDERER"))
    return;
  g_setenv ("GSK_RENDERER", "cairo", FALSE);
  if (gtk_get_minor_version () >= 16)
    g_setenv ("GDK_DISABLE", "gl,vulkan", FALSE);
  else
    g_setenv ("GDK_DEBUG", "gl-disable", FALSE);
}

G_GNUC_BEGIN_IGNORE_DEPRECATIONS

typedef struct
{
  GtkWindow *parent;
  ArdChosenFunc chosen;
  ArdAnswerFunc answered;
  const void *object;
  const char *extension; /* of a destination */
} Pending;

static Pending *
pending_new (GtkWindow *parent, const void *object)
{
  Pending *pending = ard_new (Pending);
  pending->parent = ard_attach (pending, g_object_ref (parent), g_object_unref, 0);
  pending->object = ard_hold (pending, object);
  return pending;
}

static void
pending_release (void *pending, GClosure *closure)
{
  ard_unref (pending);
}

static GStrv
chosen_paths (GtkFileChooser *chooser)
{
  g_autoptr (GListModel) files = gtk_file_chooser_get_files (chooser);
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  for (unsigned i = 0; i < g_list_model_get_n_items (files); i++)
    {
      g_autoptr (GFile) file = g_list_model_get_item (files, i);
      if (g_file_peek_path (file))
        g_strv_builder_add (paths, g_file_peek_path (file));
    }
  return g_strv_builder_end (paths);
}

/* Adds the extension. The dialog has not seen that name, so it is shown again if the file exists.
 */
static void
complete_destination (const Pending *pending, const char *title, const char *typed)
{
  g_autofree char *path = g_strconcat (typed, pending->extension, NULL);
  g_autofree char *folder = g_path_get_dirname (typed);
  g_autofree char *name = g_filename_display_basename (typed);
  if (g_file_test (path, G_FILE_TEST_EXISTS))
    ard_choose_destination (pending->parent, title, folder, name, pending->extension,
                            pending->chosen, pending->object);
  else
    pending->chosen (pending->parent, (const char *[]){ path, NULL }, pending->object);
}

static void
on_chooser_response (GtkNativeDialog *dialog, int response, const Pending *pending)
{
  if (response == GTK_RESPONSE_ACCEPT)
    {
      g_auto (GStrv) paths = chosen_paths (GTK_FILE_CHOOSER (dialog));
      if (!paths[0])
        ard_tell (pending->parent, _ ("Not on This Computer"),
                  _ ("Ardoise uses only files that are on this computer."));
      else if (pending->extension && !g_str_has_suffix (paths[0], pending->extension))
        complete_destination (pending, gtk_native_dialog_get_title (dialog), paths[0]);
      else
        pending->chosen (pending->parent, (const char *const *)paths, pending->object);
    }
  g_object_unref (dialog);
}

static GtkFileChooser *
new_chooser (Pending *pending, const char *title, GtkFileChooserAction action, const char *folder)
{
  GtkFileChooserNative *dialog =
      gtk_file_chooser_native_new (title, pending->parent, action, NULL, NULL);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  g_signal_connect_data (dialog, "response", G_CALLBACK (on_chooser_response), pending,
                         pending_release, 0);
  if (folder && g_file_test (folder, G_FILE_TEST_IS_DIR))
    {
      g_autoptr (GFile) file = g_file_new_for_path (folder);
      gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (dialog), file, NULL);
    }
  return GTK_FILE_CHOOSER (dialog);
}

/* With no @suffixes, every file. */
static void
add_filter (GtkFileChooser *chooser, const char *name, const char *const *suffixes)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();
  gtk_file_filter_set_name (filter, name);
  if (!suffixes)
    gtk_file_filter_add_pattern (filter, "*");
  for (; suffixes && *suffixes; suffixes++)
    gtk_file_filter_add_suffix (filter, *suffixes);
  gtk_file_chooser_add_filter (chooser, filter);
}

void
ard_choose_files (GtkWindow *parent, const char *title, const char *folder, bool with_experiments,
                  ArdChosenFunc chosen, const void *object)
{
  static const char *const suffixes[] = {
    "ardoise", "csv", "tsv", "txt", "tab", "dat", "data", NULL
  };
  Pending *pending = pending_new (parent, object);
  pending->chosen = chosen;

  GtkFileChooser *chooser = new_chooser (pending, title, GTK_FILE_CHOOSER_ACTION_OPEN, folder);
  gtk_file_chooser_set_select_multiple (chooser, TRUE);
  if (with_experiments)
    add_filter (chooser, _ ("Data and experiments"), suffixes);
  else
    add_filter (chooser, _ ("Data files"), suffixes + 1);
  add_filter (chooser, _ ("All files"), NULL);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

void
ard_choose_destination (GtkWindow *parent, const char *title, const char *folder, const char *name,
                        const char *extension, ArdChosenFunc chosen, const void *object)
{
  Pending *pending = pending_new (parent, object);
  pending->chosen = chosen;
  pending->extension = ard_strdup (pending, extension);

  GtkFileChooser *chooser = new_chooser (pending, title, GTK_FILE_CHOOSER_ACTION_SAVE, folder);
  g_autofree char *suggestion = g_strconcat (name, extension, NULL);
  gtk_file_chooser_set_current_name (chooser, g_strdelimit (suggestion, "/\\:\n", '-'));
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

static const char *const answer_ids[] = { "cancel", "discard", "accept" };

static void
on_answer (AdwMessageDialog *dialog, const char *id, const Pending *pending)
{
  for (ArdAnswer answer = 0; answer < G_N_ELEMENTS (answer_ids); answer++)
    if (pending->answered && g_str_equal (id, answer_ids[answer]))
      pending->answered (pending->parent, answer, pending->object);
}

void
ard_ask (GtkWindow *parent, const ArdQuestion *question, ArdAnswerFunc answered, const void *object)
{
  static const AdwResponseAppearance looks[] = { ADW_RESPONSE_DEFAULT, ADW_RESPONSE_DESTRUCTIVE,
                                                 ADW_RESPONSE_SUGGESTED };
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (parent, question->heading, question->body));
  for (size_t i = 0; i < G_N_ELEMENTS (answer_ids); i++)
    if (question->buttons[i])
      {
        adw_message_dialog_add_response (dialog, answer_ids[i], question->buttons[i]);
        adw_message_dialog_set_response_appearance (dialog, answer_ids[i], looks[i]);
      }
  adw_message_dialog_set_close_response (dialog, answer_ids[ARD_ANSWER_CANCEL]);
  adw_message_dialog_set_default_response (
      dialog,
      answer_ids[question->buttons[ARD_ANSWER_ACCEPT] ? ARD_ANSWER_ACCEPT : ARD_ANSWER_CANCEL]);

  Pending *pending = pending_new (parent, object);
  pending->answered = answered;
  g_signal_connect_data (dialog, "response", G_CALLBACK (on_answer), pending, pending_release, 0);
  gtk_window_present (GTK_WINDOW (dialog));
}

void
ard_tell (GtkWindow *parent, const char *heading, const char *body)
{
  ard_ask (parent, &(ArdQuestion){ heading, body, { _ ("_Close") } }, NULL, NULL);
}

G_GNUC_END_IGNORE_DEPRECATIONS
