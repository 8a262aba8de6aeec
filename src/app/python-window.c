#include "app/python-window.h"

#include "app/resources.h"
#include "app/toast.h"
#include "app/toolkit.h"
#include "experiment/lane.h"
#include "experiment/python.h"

#include <glib/gi18n.h>

struct _ArdPythonWindow
{
  AdwWindow parent_instance;
  GtkTextView *view;
  ArdToast *toast;

  ArdDocument *document;
  ArdLane *lane;
  char *script;
  bool copy_wanted;
};

G_DEFINE_FINAL_TYPE (ArdPythonWindow, ard_python_window, ADW_TYPE_WINDOW)

/* Each names a tag of the template, and a group of the pattern. */
static const char *const token_kinds[] = { "comment", "string", "keyword" };
static const char token_pattern[] =
    "(?<comment>#[^\\n]*)"
    "|(?<string>\"\"\"(?s:.*?)\"\"\"|\"(?:[^\"\\\\\\n]|\\\\.)*+\"|'(?:[^'\\\\\\n]|\\\\.)*+')"
    "|(?<keyword>\\b(?:and|as|class|def|elif|else|False|for|from|if|import|in|is|lambda|None|not|"
    "or|return|True|with)\\b)";

static void
append (GtkTextBuffer *buffer, const char *text, int length, const char *tag)
{
  GtkTextIter end;
  gtk_text_buffer_get_end_iter (buffer, &end);
  gtk_text_buffer_insert_with_tags_by_name (buffer, &end, text, length, tag, NULL);
}

static void
append_coloured (GtkTextBuffer *buffer, const char *script)
{
  g_autoptr (GRegex) tokens = g_regex_new (token_pattern, 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  int done = 0, start, end;
  for (g_regex_match (tokens, script, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    for (size_t i = 0; i < G_N_ELEMENTS (token_kinds); i++)
      if (g_match_info_fetch_named_pos (match, token_kinds[i], &start, &end) && start >= 0)
        {
          append (buffer, script + done, start - done, NULL);
          append (buffer, script + start, end - start, token_kinds[i]);
          done = end;
        }
  append (buffer, script + done, -1, NULL);
}

/* Scrolls to the first line that differs, so that a class sees what a slider means in Python. */
static void
show_script (ArdPythonWindow *self, const char *script)
{
  if (g_strcmp0 (self->script, script) == 0)
    return;
  g_autofree char *old = self->script;
  self->script = g_strdup (script);

  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->view);
  GtkTextIter first_change;
  int line = 0;
  for (size_t i = 0; old && old[i] == script[i]; i++)
    line += old[i] == '\n';
  gtk_text_buffer_set_text (buffer, "", 0);
  append_coloured (buffer, script);
  gtk_text_buffer_get_iter_at_line (buffer, &first_change, line);
  gtk_text_buffer_place_cursor (buffer, &first_change);
  if (old)
    gtk_text_view_scroll_to_mark (self->view, gtk_text_buffer_get_insert (buffer), 0, TRUE, 0, 0.5);
}

typedef struct
{
  const ArdResults *results;
  bool for_clipboard; /* then any data file that the script reads must exist */
} Order;
ARD_DEFINE_AUTOPTR (Order)

typedef struct
{
  const char *text;
} Script;

static void *
write_script (const void *input, ArdJob *job, GError **error)
{
  const Order *order = input;
  if (order->for_clipboard && !ard_python_save_data (order->results, NULL, error))
    return NULL;
  Script *script = ard_new (Script);
  script->text = ard_attach (script, ard_python_script (order->results, NULL), g_free, 0);
  return script;
}

static void
on_written (const void *input, const void *output, bool final, const GError *error, void *data)
{
  ArdPythonWindow *self = data;
  const Order *order = input;
  const Script *script = output;
  if (script)
    show_script (self, script->text);
  if (!order->for_clipboard || !self->copy_wanted)
    return;

  self->copy_wanted = false;
  if (!script)
    {
      ard_tell (GTK_WINDOW (self), _ ("Could Not Export"), error->message);
      return;
    }
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), script->text);
  ard_toast_say (self->toast, _ ("Script copied"));
}

static void
on_changed (ArdPythonWindow *self)
{
  g_autoptr (Order) order = ard_new (Order);
  *order =
      (Order){ ard_hold (order, ard_document_get_results (self->document)), self->copy_wanted };
  ard_lane_submit (self->lane, order);
}

static void
on_copy (ArdPythonWindow *self)
{
  self->copy_wanted = true;
  on_changed (self);
}

static void
on_save (ArdPythonWindow *self)
{
  GtkWindow *parent = gtk_window_get_transient_for (GTK_WINDOW (self));
  gtk_window_close (GTK_WINDOW (self));
  g_action_group_activate_action (G_ACTION_GROUP (parent), "export-python", NULL);
}

static void
ard_python_window_dispose (GObject *object)
{
  ArdPythonWindow *self = ARD_PYTHON_WINDOW (object);
  g_clear_pointer (&self->lane, ard_lane_free);
  g_clear_object (&self->document);
  g_clear_pointer (&self->script, g_free);
  G_OBJECT_CLASS (ard_python_window_parent_class)->dispose (object);
}

static void
ard_python_window_class_init (ArdPythonWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = ard_python_window_dispose;
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  g_type_ensure (ARD_TYPE_TOAST);
  gtk_widget_class_set_template_from_resource (widget_class, ARD_TEMPLATE ("python-window"));
  gtk_widget_class_bind_template_child (widget_class, ArdPythonWindow, view);
  gtk_widget_class_bind_template_child (widget_class, ArdPythonWindow, toast);
  gtk_widget_class_bind_template_callback (widget_class, on_copy);
  gtk_widget_class_bind_template_callback (widget_class, on_save);
}

static void
ard_python_window_init (ArdPythonWindow *self)
{
  self->lane = ard_lane_new (write_script, on_written, self, ARD_LANE_BACKGROUND);
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
ard_python_window_present (ArdWindow *parent)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();
  for (GList *link = windows; link; link = link->next)
    if (ARD_IS_PYTHON_WINDOW (link->data)
        && gtk_window_get_transient_for (link->data) == GTK_WINDOW (parent))
      {
        gtk_window_present (link->data);
        return;
      }

  ArdPythonWindow *self = g_object_new (ARD_TYPE_PYTHON_WINDOW, "transient-for", parent, NULL);
  self->document = g_object_ref (ard_window_get_document (parent));
  g_signal_connect_object (self->document, "changed", G_CALLBACK (on_changed), self,
                           G_CONNECT_SWAPPED);
  on_changed (self);
  gtk_window_present (GTK_WINDOW (self));
}
