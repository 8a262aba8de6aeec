#include "app/panels/step-list.h"

#include "app/panels/item-menu.h"
#include "app/panels/slider-list.h"
#include "app/panels/widgets.h"

#include <glib/gi18n.h>

constexpr int MAX_LISTED_FEATURES = 50;

typedef struct
{
  const ArdStep *step;
  GtkWidget *earlier, *later;
  GtkLabel *kept;
  uint64_t stage; /* the id of the stage whose features are listed */
} Row;

struct _ArdStepList
{
  ArdPanel parent_instance;

  GtkBox *list;
  GtkMenuButton *add;

  size_t n_rows;
  Row rows[ARD_MAX_STEPS];
  ptrdiff_t moved; /* the position that should have the focus after the next update, or −1 */
};

G_DEFINE_FINAL_TYPE (ArdStepList, ard_step_list, ARD_TYPE_PANEL)

static void
on_add (void *panel, size_t index, GtkMenuButton *button)
{
  g_autoptr (ArdExperiment) next = NULL;
  ArdModelSpec *model = ard_panel_edit_model (panel, &next);

  if (model == NULL || model->n_steps == ARD_MAX_STEPS)
    return;

  /* A step that learns nothing is meant for the values as they were measured. */
  size_t at = ard_steps[index]->learns_nothing ? 0 : model->n_steps;
  for (size_t i = model->n_steps++; i > at; i--)
    model->steps[i] = model->steps[i - 1];
  model->steps[at] = (ArdStepSpec){ ard_steps[index], ard_values_unset () };
  ard_panel_commit (panel, g_steal_pointer (&next));
}

static void
make_menu (GtkMenuButton *button, void *panel)
{
  GtkListBox *menu = ard_item_menu_new (button, on_add, panel);
  ArdTask task = ard_document_get_results (ard_panel_document (panel))->study->dataset->task;

  for (size_t i = 0; ard_steps[i] != NULL; i++)
    if (ard_steps[i]->tasks & task)
      ard_item_menu_add (menu, i, _ (ard_steps[i]->title), _ (ard_steps[i]->help));
}

static void
swap (ArdStepList *self, size_t from, size_t to)
{
  g_autoptr (ArdExperiment) next = NULL;
  ArdModelSpec *model = ard_panel_edit_model (self, &next);

  if (model == NULL || MAX (from, to) >= model->n_steps)
    return;

  ArdStepSpec moved = model->steps[from];
  model->steps[from] = model->steps[to];
  model->steps[to] = moved;
  self->moved = (ptrdiff_t)to;
  ard_panel_commit (self, g_steal_pointer (&next));
}

static void
on_earlier (ArdStepList *self, GtkButton *button)
{
  swap (self, ard_widget_index (button), ard_widget_index (button) - 1);
}

static void
on_later (ArdStepList *self, GtkButton *button)
{
  swap (self, ard_widget_index (button), ard_widget_index (button) + 1);
}

static void
on_remove (ArdStepList *self, GtkButton *button)
{
  size_t index = ard_widget_index (button);
  g_autoptr (ArdExperiment) next = NULL;
  ArdModelSpec *model = ard_panel_edit_model (self, &next);

  if (model == NULL || index >= model->n_steps)
    return;
  model->n_steps--;
  for (size_t i = index; i < model->n_steps; i++)
    model->steps[i] = model->steps[i + 1];
  gtk_widget_set_sensitive (GTK_WIDGET (self->add), TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->add));
  ard_panel_commit (self, g_steal_pointer (&next));
}

static GtkWidget *
add_button (ArdStepList *self, GtkBox *header, size_t index, const char *icon, const char *format,
            GCallback clicked)
{
  g_autofree char *name = g_strdup_printf (format, _ (self->rows[index].step->title));
  GtkWidget *button = ard_icon_button_new (icon, name);

  ard_widget_set_index (button, index);
  g_signal_connect_swapped (button, "clicked", clicked, self);
  gtk_box_append (header, button);
  return button;
}

static void
add_row (ArdStepList *self, size_t index, const ArdStep *step)
{
  Row *row = &self->rows[index];
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  GtkBox *header = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0));
  GtkWidget *title = ard_paragraph_new (_ (step->title), NULL);

  *row = (Row){ .step = step, .kept = GTK_LABEL (ard_paragraph_new (NULL, "fine-print")) };
  gtk_widget_set_hexpand (title, TRUE);
  gtk_widget_set_tooltip_text (title, _ (step->help));
  gtk_box_append (header, title);
  row->earlier = add_button (self, header, index, "go-up-symbolic", _ ("Run “%s” earlier"),
                             G_CALLBACK (on_earlier));
  row->later = add_button (self, header, index, "go-down-symbolic", _ ("Run “%s” later"),
                           G_CALLBACK (on_later));
  add_button (self, header, index, "window-close-symbolic", _ ("Remove the step “%s”"),
              G_CALLBACK (on_remove));
  gtk_widget_set_visible (row->earlier, index > 0);
  gtk_widget_set_visible (row->later, index + 1 < self->n_rows);
  ard_label_show (row->kept, NULL);

  gtk_widget_add_css_class (GTK_WIDGET (box), "step");
  gtk_box_append (box, GTK_WIDGET (header));
  gtk_box_append (box, ard_slider_list_new (self, ARD_SLIDERS_STEP, index));
  gtk_box_append (box, GTK_WIDGET (row->kept));
  gtk_box_append (self->list, GTK_WIDGET (box));
}

static bool
shows_steps_of (const ArdStepList *self, const ArdModelSpec *model)
{
  for (size_t i = 0; i < MIN (self->n_rows, model->n_steps); i++)
    if (self->rows[i].step != model->steps[i].step)
      return false;
  return self->n_rows == model->n_steps;
}

static char *
describe_kept (const ArdStage *stage, const ArdPipeline *pipeline)
{
  size_t count = stage->n_features;
  g_autoptr (GString) names = g_string_new (NULL);

  for (size_t j = 0; j < MIN (count, MAX_LISTED_FEATURES); j++)
    {
      g_autofree char *name = ard_feature_name (&stage->features[j], pipeline->dataset->table);
      g_string_append_printf (names, "%s%s", j > 0 ? ", " : "", name);
    }
  if (count > MAX_LISTED_FEATURES)
    g_string_append (names, "…");
  return g_strdup_printf (
      /* Translators: two counts of features, then their names. */
      pipeline->groups != NULL ? _ ("Keeps %s of %s in the first group: %s")
                               : _ ("Keeps %s of %s: %s"),
      ard_number_count (count).text, ard_number_count (stage->before->n_features).text, names->str);
}

static void
list_kept_features (ArdStepList *self, const ArdModelResult *result)
{
  const ArdOutcome *outcome = result != NULL ? result->outcome : NULL;
  const ArdStage *stage = outcome != NULL && shows_steps_of (self, &outcome->model)
                              ? outcome->pipeline->parts[0].stage
                              : NULL;

  for (size_t i = self->n_rows; i-- > 0; stage = stage != NULL ? stage->before : NULL)
    {
      Row *row = &self->rows[i];
      uint64_t id = stage != NULL && stage->step != NULL && stage->transform->kept != NULL
                        ? ard_object_id (stage)
                        : 0;

      if (id == row->stage)
        continue;

      g_autofree char *text = id != 0 ? describe_kept (stage, outcome->pipeline) : NULL;
      ard_label_show (row->kept, text);
      row->stage = id;
    }
}

static void
update (ArdPanel *panel, const ArdExperiment *experiment, const ArdResults *results)
{
  ArdStepList *self = ARD_STEP_LIST (panel);
  const ArdModelSpec *model = ard_panel_model (self);

  if (model == NULL)
    return;
  if (!shows_steps_of (self, model))
    {
      ard_box_clear (self->list);
      self->n_rows = model->n_steps;
      for (size_t i = 0; i < model->n_steps; i++)
        add_row (self, i, model->steps[i].step);
    }
  if (self->moved >= 0 && (size_t)self->moved < self->n_rows)
    gtk_widget_grab_focus (self->moved > 0 ? self->rows[self->moved].earlier : self->rows[0].later);
  self->moved = -1;
  gtk_widget_set_sensitive (GTK_WIDGET (self->add), model->n_steps < ARD_MAX_STEPS);
  list_kept_features (self, ard_panel_model_result (self));
}

static void
ard_step_list_class_init (ArdStepListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ARD_PANEL_CLASS (klass)->update = update;
  gtk_widget_class_set_template_from_resource (widget_class, ARD_TEMPLATE ("step-list"));
  gtk_widget_class_bind_template_child (widget_class, ArdStepList, list);
  gtk_widget_class_bind_template_child (widget_class, ArdStepList, add);
}

static void
ard_step_list_init (ArdStepList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->moved = -1;
  ard_widget_set_name (self->add, "%s", _ ("Add a step"));
  gtk_menu_button_set_create_popup_func (self->add, make_menu, self, NULL);
}
