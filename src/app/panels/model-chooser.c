#include "app/panels/model-chooser.h"

#include "app/panels/drop-down.h"
#include "app/panels/swatch.h"

#include <glib/gi18n.h>

struct _ArdModelChooser
{
  ArdPanel parent_instance;

  ArdSwatch *swatch;
  GtkDropDown *models;
};

G_DEFINE_FINAL_TYPE (ArdModelChooser, ard_model_chooser, ARD_TYPE_PANEL)

static void
on_chosen (ArdModelChooser *self)
{
  if (!ard_panel_is_listening (self))
    return;

  const ArdExperiment *experiment = ard_document_get_experiment (ard_panel_document (self));
  unsigned position = gtk_drop_down_get_selected (self->models);
  if (position < experiment->n_models)
    ard_panel_select_model (self, experiment->models[position].id);
}

static void
update (ArdPanel *panel, const ArdExperiment *experiment, const ArdResults *results)
{
  ArdModelChooser *self = ARD_MODEL_CHOOSER (panel);
  const ArdModelSpec *selected = ard_experiment_selected (experiment);
  const ArdTheme *theme = ard_document_get_theme (ard_panel_document (self));
  const char *titles[ARD_MAX_MODELS];

  for (size_t m = 0; m < experiment->n_models; m++)
    titles[m] = ard_model_title (&experiment->models[m]);
  ard_drop_down_fill (self->models, titles, experiment->n_models,
                      selected != NULL ? (size_t)(selected - experiment->models) : 0);
  gtk_widget_set_sensitive (GTK_WIDGET (self->models), selected != NULL);
  ard_swatch_set_colour (self->swatch, selected != NULL
                                           ? ard_theme_model_colour (theme, selected->colour)
                                           : (ArdColour){});
}

static void
ard_model_chooser_class_init (ArdModelChooserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ARD_PANEL_CLASS (klass)->update = update;
  g_type_ensure (ARD_TYPE_SWATCH);
  gtk_widget_class_set_template_from_resource (widget_class, ARD_TEMPLATE ("model-chooser"));
  gtk_widget_class_bind_template_child (widget_class, ArdModelChooser, swatch);
  gtk_widget_class_bind_template_child (widget_class, ArdModelChooser, models);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
}

static void
ard_model_chooser_init (ArdModelChooser *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  ard_drop_down_prepare (self->models, _ ("Model"));
}
