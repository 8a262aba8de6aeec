#include "app/panels/selected-sliders.h"

#include "app/panels/model-chooser.h"
#include "app/panels/note-list.h"
#include "app/panels/slider-list.h"
#include "app/panels/widgets.h"

#include <glib/gi18n.h>

struct _ArdSelectedSliders
{
  ArdPanel parent_instance;

  ArdModelChooser *chooser;
  GtkBox *sliders;
  GtkLabel *help;
  ArdNoteList *error;
};

G_DEFINE_FINAL_TYPE (ArdSelectedSliders, ard_selected_sliders, ARD_TYPE_PANEL)

static void
update (ArdPanel *panel, const ArdExperiment *experiment, const ArdResults *results)
{
  ArdSelectedSliders *self = ARD_SELECTED_SLIDERS (panel);
  const ArdModelResult *result = ard_panel_model_result (self);
  const ArdLearner *learner = result != NULL ? result->model->learner : NULL;
  bool failed = result != NULL && result->status.state == ARD_STATE_FAILED;

  ard_label_show (self->help, learner != NULL && ard_params_count (learner->params) == 0
                                  ? _ (learner->help)
                                  : NULL);
  ard_note_list_set (self->error, failed ? result->status.error : NULL, NULL, 0);
}

static void
ard_selected_sliders_class_init (ArdSelectedSlidersClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ARD_PANEL_CLASS (klass)->update = update;
  g_type_ensure (ARD_TYPE_MODEL_CHOOSER);
  g_type_ensure (ARD_TYPE_NOTE_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, ARD_TEMPLATE ("selected-sliders"));
  gtk_widget_class_bind_template_child (widget_class, ArdSelectedSliders, chooser);
  gtk_widget_class_bind_template_child (widget_class, ArdSelectedSliders, sliders);
  gtk_widget_class_bind_template_child (widget_class, ArdSelectedSliders, help);
  gtk_widget_class_bind_template_child (widget_class, ArdSelectedSliders, error);
}

static void
ard_selected_sliders_init (ArdSelectedSliders *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
ard_selected_sliders_new (ArdDocument *document)
{
  ArdSelectedSliders *self =
      ARD_SELECTED_SLIDERS (ard_panel_new (ARD_TYPE_SELECTED_SLIDERS, document, 0));

  gtk_box_append (self->sliders, ard_slider_list_new (self, ARD_SLIDERS_PRESENTED, 0));
  return GTK_WIDGET (self);
}
