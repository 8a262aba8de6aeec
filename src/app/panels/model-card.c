#include "app/panels/model-card.h"

#include "app/panels/model-settings.h"
#include "app/panels/note-list.h"
#include "app/panels/swatch.h"
#include "app/panels/widgets.h"

#include <glib/gi18n.h>

struct _ArdModelCard
{
  ArdPanel parent_instance;

  GtkWidget *heading;
  ArdSwatch *swatch;
  GtkLabel *title;
  GtkWidget *warning;
  GtkEditable *name;
  GtkButton *eye;
  GtkWidget *menu;
  ArdNoteList *error;

  GtkWidget *settings; /* NULL while closed */
  bool to_rename;
};

G_DEFINE_FINAL_TYPE (ArdModelCard, ard_model_card, ARD_TYPE_PANEL)

static void
on_select (ArdModelCard *self)
{
  const ArdModelSpec *model = ard_panel_model (self);

  if (model != NULL)
    ard_panel_select_model (self, model->id);
}

static void
on_eye (ArdModelCard *self)
{
  ArdExperiment *next;
  ArdModelSpec *model = ard_panel_edit_model (self, &next);

  if (model == NULL)
    return;
  model->hidden = !model->hidden;
  ard_panel_commit (self, next);
}

static void
duplicate (GtkWidget *card, const char *action, GVariant *parameter)
{
  g_autoptr (ArdExperiment) next = NULL;
  const ArdModelSpec *model = ard_panel_edit_model (card, &next);
  ArdModelSpec *copy = model != NULL ? ard_experiment_add_model (next, *model) : NULL;

  if (copy == NULL)
    return;
  copy->hidden = false;
  next->view.model = copy->id;
  ard_panel_commit (card, g_steal_pointer (&next));
}

static void
remove_model (GtkWidget *card, const char *action, GVariant *parameter)
{
  ArdExperiment *next;
  const ArdModelSpec *model = ard_panel_edit_model (card, &next);

  if (model == NULL)
    return;
  ard_experiment_remove_model (next, model->id);
  ard_panel_commit (card, next);
}

static bool
is_renaming (ArdModelCard *self)
{
  return gtk_widget_get_visible (GTK_WIDGET (self->name));
}

static void
set_renaming (ArdModelCard *self, bool renaming)
{
  gtk_widget_set_visible (GTK_WIDGET (self->name), renaming);
  gtk_widget_set_visible (self->heading, !renaming);
}

/* The entry takes the focus at the next update, once the menu has given it back. */
static void
start_renaming (GtkWidget *card, const char *action, GVariant *parameter)
{
  ARD_MODEL_CARD (card)->to_rename = true;
  ard_panel_queue_update (card);
}

static void
show_name_entry (ArdModelCard *self)
{
  self->to_rename = false;
  gtk_editable_set_text (self->name, gtk_label_get_text (self->title));
  gtk_widget_set_visible (GTK_WIDGET (self->name), TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->name));
  set_renaming (self, true);
}

static void
stop_renaming (GtkWidget *card, const char *action, GVariant *parameter)
{
  ArdModelCard *self = ARD_MODEL_CARD (card);

  set_renaming (self, false);
  gtk_widget_grab_focus (self->heading);
}

/* Legends and reports tell models apart by their names. */
static bool
is_taken (const ArdExperiment *experiment, const ArdModelSpec *model, const char *name)
{
  for (size_t m = 0; m < experiment->n_models; m++)
    if (&experiment->models[m] != model
        && (g_str_equal (ard_model_title (&experiment->models[m]), name)
            || g_str_equal (ard_model_name (&experiment->models[m]), name)))
      return true;
  return false;
}

static void
keep_name (ArdModelCard *self)
{
  g_autoptr (ArdExperiment) next = NULL;
  ArdModelSpec *model = ard_panel_edit_model (self, &next);

  if (model == NULL || !is_renaming (self))
    return;

  g_autofree char *typed = g_strstrip (g_strdup (gtk_editable_get_text (self->name)));
  set_renaming (self, false);
  if (*typed == '\0' || g_str_equal (typed, ard_model_title (model)))
    return;
  model->name = ard_strdup (next, typed);
  for (unsigned number = 2; is_taken (next, model, model->name); number++)
    model->name = ard_printf (next, "%s %u", typed, number);
  ard_panel_commit (self, g_steal_pointer (&next));
}

/* The focus also leaves with the window's, which a closing menu takes away for a moment. */
static void
on_name_left (ArdModelCard *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));

  if (GTK_IS_WINDOW (root) && gtk_window_is_active (GTK_WINDOW (root)))
    keep_name (self);
}

static void
on_name_typed (ArdModelCard *self)
{
  keep_name (self);
  gtk_widget_grab_focus (self->heading);
}

static void
show_heading (ArdModelCard *self, const ArdModelSpec *model)
{
  const char *title = ard_model_title (model);

  if (g_str_equal (title, gtk_label_get_text (self->title))
      && model->hidden == (bool)gtk_widget_has_css_class (self->heading, "hidden-model"))
    return;

  g_autofree char *eye = g_strdup_printf (
      model->hidden ? _ ("Show %s in the figures") : _ ("Hide %s from the figures"), title);
  gtk_label_set_text (self->title, title);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->title), title);
  gtk_button_set_icon_name (self->eye,
                            model->hidden ? "view-conceal-symbolic" : "view-reveal-symbolic");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->eye), eye);
  ard_widget_set_class (self->heading, "hidden-model", model->hidden);
  ard_widget_set_name (self->heading, "%s", title);
  ard_widget_set_name (self->eye, "%s", eye);
  ard_widget_set_name (self->menu, _ ("Actions for %s"), title);
}

static void
set_open (ArdModelCard *self, bool open)
{
  if (open == (self->settings != NULL))
    return;
  if (open)
    {
      self->settings = ard_model_settings_new (self);
      gtk_box_append (GTK_BOX (self), self->settings);
    }
  else
    gtk_box_remove (GTK_BOX (self), g_steal_pointer (&self->settings));
  ard_widget_set_class (self, "open", open);
  gtk_accessible_update_state (GTK_ACCESSIBLE (self->heading), GTK_ACCESSIBLE_STATE_EXPANDED, open,
                               -1);
}

static void
show_problems (ArdModelCard *self, const ArdModelResult *result)
{
  const ArdNotes *notes = result != NULL && result->outcome != NULL ? result->outcome->notes : NULL;
  bool noted = self->settings == NULL && notes != NULL && notes->count > 0;
  bool failed = result != NULL && result->status.state == ARD_STATE_FAILED;

  ard_note_list_set (self->error, failed ? result->status.error : NULL, NULL, 0);
  gtk_widget_set_visible (self->warning, noted);
  if (noted && g_strcmp0 (gtk_widget_get_tooltip_text (self->warning), notes->items[0].text) != 0)
    gtk_widget_set_tooltip_text (self->warning, notes->items[0].text);
}

static void
update (ArdPanel *panel, const ArdExperiment *experiment, const ArdResults *results)
{
  ArdModelCard *self = ARD_MODEL_CARD (panel);
  const ArdModelSpec *model = ard_panel_model (self);
  const ArdTheme *theme = ard_document_get_theme (ard_panel_document (self));

  if (model == NULL)
    return;
  ard_swatch_set_colour (self->swatch, ard_theme_model_colour (theme, model->colour));
  show_heading (self, model);
  if (self->to_rename)
    show_name_entry (self);
  set_open (self, model == ard_experiment_selected (experiment));
  show_problems (self, ard_panel_model_result (self));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "card.duplicate",
                                 experiment->n_models < ARD_MAX_MODELS);
}

static gboolean
ard_model_card_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (ARD_MODEL_CARD (widget)->heading);
}

static void
ard_model_card_class_init (ArdModelCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ARD_PANEL_CLASS (klass)->update = update;
  widget_class->grab_focus = ard_model_card_grab_focus;
  gtk_widget_class_install_action (widget_class, "card.duplicate", NULL, duplicate);
  gtk_widget_class_install_action (widget_class, "card.remove", NULL, remove_model);
  gtk_widget_class_install_action (widget_class, "card.rename", NULL, start_renaming);
  gtk_widget_class_install_action (widget_class, "card.cancel-renaming", NULL, stop_renaming);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_F2, 0, "card.rename", NULL);

  g_type_ensure (ARD_TYPE_NOTE_LIST);
  g_type_ensure (ARD_TYPE_SWATCH);
  gtk_widget_class_set_template_from_resource (widget_class, ARD_TEMPLATE ("model-card"));
  gtk_widget_class_bind_template_child (widget_class, ArdModelCard, heading);
  gtk_widget_class_bind_template_child (widget_class, ArdModelCard, swatch);
  gtk_widget_class_bind_template_child (widget_class, ArdModelCard, title);
  gtk_widget_class_bind_template_child (widget_class, ArdModelCard, warning);
  gtk_widget_class_bind_template_child (widget_class, ArdModelCard, name);
  gtk_widget_class_bind_template_child (widget_class, ArdModelCard, eye);
  gtk_widget_class_bind_template_child (widget_class, ArdModelCard, menu);
  gtk_widget_class_bind_template_child (widget_class, ArdModelCard, error);
  gtk_widget_class_bind_template_callback (widget_class, on_select);
  gtk_widget_class_bind_template_callback (widget_class, on_eye);
  gtk_widget_class_bind_template_callback (widget_class, on_name_left);
  gtk_widget_class_bind_template_callback (widget_class, on_name_typed);
}

static void
ard_model_card_init (ArdModelCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
ard_model_card_new (ArdDocument *document, unsigned id)
{
  return ard_panel_new (ARD_TYPE_MODEL_CARD, document, id);
}
