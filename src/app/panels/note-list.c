#include "app/panels/note-list.h"

#include "app/panels/drag-watch.h"
#include "app/panels/widgets.h"

#include <glib/gi18n.h>

constexpr int RETRY_MS = 100;
constexpr int FOLDED_LINES = 3;
constexpr int LINE_CHARS = 32;
constexpr int MAX_NOTES = 30;

struct _ArdNoteList
{
  ArdPanel parent_instance;

  ArdNotes *shown, *wanted;
  bool failed; /* the first of the wanted notes is an error */
  bool unfolded;
  unsigned timer;
  GtkWidget *toggle;
};

G_DEFINE_FINAL_TYPE (ArdNoteList, ard_note_list, ARD_TYPE_PANEL)

static void rebuild (ArdNoteList *self);

static void
on_remedy (ArdNoteList *self, GtkButton *button)
{
  const ArdNote *note = &self->shown->items[ard_widget_index (button)];
  const ArdModelSpec *model = ard_panel_model (self);

  if (note->remedy == ARD_REMEDY_IMPORT_OPTIONS)
    {
      gtk_widget_activate_action (GTK_WIDGET (self), "win.import-options", NULL);
      return;
    }

  ArdExperiment *next = ard_panel_edit (self);
  if (next == NULL)
    return;
  ard_experiment_apply_remedy (next, note, model != NULL ? model->id : 0);
  ard_panel_commit (self, next);
}

static void
on_toggle (ArdNoteList *self)
{
  self->unfolded = !self->unfolded;
  rebuild (self);
  if (self->toggle != NULL)
    gtk_widget_grab_focus (self->toggle);
}

static GtkWidget *
add_link (ArdNoteList *self, GtkBox *row, const char *text, GCallback clicked)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", ard_label_new (text, NULL), NULL);

  gtk_widget_add_css_class (button, "flat");
  ard_widget_set_name (button, "%s", text);
  g_signal_connect_swapped (button, "clicked", clicked, self);
  gtk_box_append (row, button);
  return button;
}

static void
add_toggle (ArdNoteList *self, GtkBox *row)
{
  size_t others = self->shown->count - 1;
  g_autofree char *count = g_strdup_printf (ngettext ("%zu more", "%zu more", others), others);

  self->toggle = add_link (self, row,
                           self->unfolded ? C_ ("notes", "Less")
                           : others > 0   ? count
                                          : C_ ("notes", "More"),
                           G_CALLBACK (on_toggle));
  gtk_label_set_ellipsize (GTK_LABEL (gtk_widget_get_first_child (self->toggle)),
                           PANGO_ELLIPSIZE_NONE);
  gtk_widget_set_hexpand (self->toggle, TRUE);
  gtk_widget_set_halign (self->toggle, GTK_ALIGN_END);
  if (self->unfolded)
    return;
  gtk_widget_set_tooltip_text (self->toggle, _ ("Show all the notes in full"));
  ard_widget_set_name (self->toggle, "%s", _ ("Show all the notes in full"));
}

static void
add_note (ArdNoteList *self, size_t index)
{
  const ArdNote *note = &self->shown->items[index];
  bool is_error = self->failed && index == 0;
  /* Where the button to unfold would need a line of its own, that line goes to the text. */
  long n_lines = FOLDED_LINES + (note->remedy == ARD_REMEDY_NONE && self->shown->count == 1);
  bool foldable = !is_error && g_utf8_strlen (note->text, -1) > n_lines * LINE_CHARS;
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  GtkBox *buttons = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0));
  GtkWidget *text = ard_paragraph_new (note->text, NULL);
  g_autofree char *remedy = ard_remedy_label (note);

  gtk_widget_add_css_class (GTK_WIDGET (box), is_error ? "failure" : "note");
  gtk_box_append (box, text);
  gtk_box_append (box, GTK_WIDGET (buttons));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (box));

  if (!self->unfolded && foldable)
    {
      g_object_set (text, "lines", FOLDED_LINES, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
      gtk_widget_set_tooltip_text (text, note->text);
    }
  if (remedy != NULL)
    {
      GtkWidget *button = add_link (self, buttons, remedy, G_CALLBACK (on_remedy));

      gtk_widget_set_tooltip_text (button, remedy);
      ard_widget_set_index (button, index);
    }
  if (index == 0 && (foldable || self->shown->count > 1))
    add_toggle (self, buttons);
}

static void
rebuild (ArdNoteList *self)
{
  size_t count = self->wanted->count;

  g_clear_handle_id (&self->timer, g_source_remove);
  ard_unref (self->shown);
  self->shown = ard_ref (self->wanted);
  self->toggle = NULL;
  ard_box_clear (GTK_BOX (self));
  for (size_t i = 0; i < (self->unfolded ? count : MIN (count, 1)); i++)
    add_note (self, i);
  gtk_widget_set_visible (GTK_WIDGET (self), count > 0);
}

static gboolean
on_timer (void *data)
{
  ArdNoteList *self = data;

  if (ard_drag_in_progress (ard_panel_document (self)))
    return G_SOURCE_CONTINUE;
  self->timer = 0;
  rebuild (self);
  return G_SOURCE_REMOVE;
}

static bool
same_texts (const ArdNotes *a, const ArdNotes *b)
{
  if (a->count != b->count)
    return false;
  for (size_t i = 0; i < a->count; i++)
    if (!g_str_equal (a->items[i].text, b->items[i].text))
      return false;
  return true;
}

void
ard_note_list_set (ArdNoteList *self, const char *error, const ArdNotes *notes, unsigned topics)
{
  ard_unref (self->wanted);
  self->wanted = ard_notes_new ();
  self->failed = error != NULL;
  if (error != NULL)
    ard_notes_add (self->wanted, (ArdNote){}, "%s", error);
  for (size_t i = 0; notes != NULL && i < notes->count && self->wanted->count < MAX_NOTES; i++)
    if (topics & ARD_TOPIC (notes->items[i].topic))
      ard_notes_add (self->wanted, notes->items[i], "%s", notes->items[i].text);

  if (same_texts (self->shown, self->wanted))
    g_clear_handle_id (&self->timer, g_source_remove);
  else if (!ard_drag_in_progress (ard_panel_document (self)))
    rebuild (self);
  else if (self->timer == 0)
    self->timer = g_timeout_add (RETRY_MS, on_timer, self);
}

static void
ard_note_list_dispose (GObject *object)
{
  ArdNoteList *self = ARD_NOTE_LIST (object);

  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_pointer (&self->shown, ard_unref);
  g_clear_pointer (&self->wanted, ard_unref);
  G_OBJECT_CLASS (ard_note_list_parent_class)->dispose (object);
}

static void
ard_note_list_class_init (ArdNoteListClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = ard_note_list_dispose;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "notes");
}

static void
ard_note_list_init (ArdNoteList *self)
{
  self->shown = ard_notes_new ();
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  gtk_widget_set_hexpand (GTK_WIDGET (self), FALSE);
}
