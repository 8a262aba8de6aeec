#include "app/panels/model-settings.h"

#include "app/panels/drop-down.h"
#include "app/panels/note-list.h"
#include "app/panels/slider-list.h"
#include "app/panels/step-list.h"
#include "app/panels/widgets.h"

#include <glib/gi18n.h>

constexpr int MAX_GROUPS = 50;

struct _ArdModelSettings
{
  ArdPanel parent_instance;

  GtkLabel *help;
  GtkBox *main_sliders;
  GtkWidget *search;
  GtkLabel *search_text;
  GtkWidget *keep;
  ArdNoteList *notes;
  ArdStepList *steps;
  GtkLabel *grouping;
  GtkBox *other_sliders;
  GtkDropDown *groups;
  GtkLabel *python;
  GtkLabel *promise;
};

G_DEFINE_FINAL_TYPE (ArdModelSettings, ard_model_settings, ARD_TYPE_PANEL)

static void
on_group_chosen (ArdModelSettings *self)
{
  ArdExperiment *next;
  ArdModelSpec *model = ard_panel_edit_model (self, &next);

  if (model == NULL)
    return;
  model->per_group = gtk_drop_down_get_selected (self->groups) > 0
                         ? ard_strdup (next, ard_drop_down_text (self->groups))
                         : NULL;
  ard_panel_commit (self, next);
}

/* The search that has chosen the model's values, or NULL while none has. */
static const ArdSearch *
finished_search (const ArdModelResult *result)
{
  const ArdSearch *search = result != NULL ? result->search : NULL;

  return search != NULL && search->done == search->count ? search : NULL;
}

static void
on_keep (ArdModelSettings *self)
{
  const ArdSearch *search = finished_search (ard_panel_model_result (self));
  ArdExperiment *next;
  ArdModelSpec *model = search != NULL ? ard_panel_edit_model (self, &next) : NULL;

  if (model == NULL)
    return;
  ard_search_apply (search, search->best, model);
  ard_panel_commit (self, next);
}

/* Judged without reading the rows. */
static bool
could_group (const ArdColumn *column)
{
  if (column->type == ARD_CATEGORICAL)
    return column->n_levels > 1 && column->n_levels <= MAX_GROUPS;
  return column->whole && column->max > column->min && column->max - column->min < MAX_GROUPS;
}

static void
show_groups (ArdModelSettings *self, const ArdModelSpec *model, const ArdDataset *dataset)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  size_t selected = 0;

  g_ptr_array_add (names, (void *)C_ ("groups", "No: one for all rows"));
  for (size_t c = 0; c < dataset->table->n_columns; c++)
    {
      const ArdColumn *column = dataset->table->columns[c];

      if (g_strcmp0 (column->name, model->per_group) == 0)
        selected = names->len;
      else if (c == dataset->target || !could_group (column))
        continue;
      g_ptr_array_add (names, (void *)column->name);
    }
  if (model->per_group != NULL && selected == 0)
    {
      selected = names->len;
      g_ptr_array_add (names, (void *)model->per_group);
    }
  ard_drop_down_fill (self->groups, (const char *const *)names->pdata, names->len, selected);

  if (model->per_group != NULL)
    ard_label_printf (self->grouping, _ ("One model for each value of “%s”."), model->per_group);
  else
    ard_label_show (self->grouping, NULL);
}

static void
show_search (ArdModelSettings *self, const ArdModelSpec *model, const ArdModelResult *result)
{
  g_autoptr (GString) names = g_string_new (NULL);
  bool finished = finished_search (result) != NULL;

  gtk_widget_set_visible (self->search, model->search.n_axes > 0);
  gtk_widget_set_visible (self->keep, finished);
  for (size_t a = 0; a < model->search.n_axes; a++)
    g_string_append_printf (names, "%s%s", a > 0 ? ", " : "",
                            _ (model->learner->params[model->search.axes[a].param].label));
  ard_label_printf (self->search_text,
                    /* Translators: the names of parameters. */
                    finished ? _ ("Chosen by a grid search: %s.")
                             : _ ("To be chosen by a grid search: %s."),
                    names->str);
}

static void
update (ArdPanel *panel, const ArdExperiment *experiment, const ArdResults *results)
{
  ArdModelSettings *self = ARD_MODEL_SETTINGS (panel);
  const ArdModelSpec *model = ard_panel_model (self);
  const ArdModelResult *result = ard_panel_model_result (self);
  const ArdDataset *dataset = results->study->dataset;

  if (model == NULL)
    return;

  ArdPython python = ard_model_python (model);
  const char *class_name = dataset->task == ARD_REGRESSION ? python.regressor : python.classifier;
  if (class_name != NULL)
    ard_label_printf (self->python, _ ("In Python: %s"), class_name);
  else
    ard_label_show (self->python, NULL);
  ard_label_show (self->help, _ (model->learner->help));
  ard_label_show (self->promise, ard_promise_describe (ard_model_promise (model, dataset->task)));
  ard_note_list_set (self->notes, NULL,
                     result != NULL && result->outcome != NULL ? result->outcome->notes : NULL,
                     ARD_ALL_TOPICS);
  show_search (self, model, result);
  show_groups (self, model, dataset);
}

static void
ard_model_settings_class_init (ArdModelSettingsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ARD_PANEL_CLASS (klass)->update = update;
  g_type_ensure (ARD_TYPE_NOTE_LIST);
  g_type_ensure (ARD_TYPE_STEP_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, ARD_TEMPLATE ("model-settings"));
  gtk_widget_class_bind_template_child (widget_class, ArdModelSettings, help);
  gtk_widget_class_bind_template_child (widget_class, ArdModelSettings, main_sliders);
  gtk_widget_class_bind_template_child (widget_class, ArdModelSettings, search);
  gtk_widget_class_bind_template_child (widget_class, ArdModelSettings, search_text);
  gtk_widget_class_bind_template_child (widget_class, ArdModelSettings, keep);
  gtk_widget_class_bind_template_child (widget_class, ArdModelSettings, notes);
  gtk_widget_class_bind_template_child (widget_class, ArdModelSettings, steps);
  gtk_widget_class_bind_template_child (widget_class, ArdModelSettings, grouping);
  gtk_widget_class_bind_template_child (widget_class, ArdModelSettings, other_sliders);
  gtk_widget_class_bind_template_child (widget_class, ArdModelSettings, groups);
  gtk_widget_class_bind_template_child (widget_class, ArdModelSettings, python);
  gtk_widget_class_bind_template_child (widget_class, ArdModelSettings, promise);
  gtk_widget_class_bind_template_callback (widget_class, on_group_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_keep);
}

static void
ard_model_settings_init (ArdModelSettings *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  ard_drop_down_prepare (self->groups, _ ("One model per group"));
}

GtkWidget *
ard_model_settings_new (void *parent)
{
  ArdModelSettings *self =
      ARD_MODEL_SETTINGS (ard_panel_new_inside (ARD_TYPE_MODEL_SETTINGS, parent));

  gtk_box_append (self->main_sliders, ard_slider_list_new (self, ARD_SLIDERS_MAIN, 0));
  gtk_box_append (self->other_sliders, ard_slider_list_new (self, ARD_SLIDERS_OTHERS, 0));
  return GTK_WIDGET (self);
}
