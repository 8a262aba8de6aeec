#include "app/panels/slider-list.h"

#include "app/panels/slider.h"
#include "app/panels/widgets.h"

struct _ArdSliderList
{
  ArdPanel parent_instance;

  ArdSliderSet set;
  size_t step;

  /* What the sliders were made for. */
  const ArdParam *params;
  ArdTask task;
  ArdSlider *sliders[ARD_MAX_PARAMS]; /* NULL for a parameter that is not here */
};

G_DEFINE_FINAL_TYPE (ArdSliderList, ard_slider_list, ARD_TYPE_PANEL)

typedef struct
{
  const ArdParam *params;
  const ArdValues *values;
} Source;

static Source
find_source (ArdSliderList *self, const ArdExperiment *experiment, const ArdModelSpec *model)
{
  if (self->set == ARD_SLIDERS_GENERATOR)
    return (Source){ experiment->data.generator != NULL ? ard_generator_params : NULL,
                     &experiment->data.generator_params };
  if (model == NULL || (self->set == ARD_SLIDERS_STEP && self->step >= model->n_steps))
    return (Source){};
  if (self->set == ARD_SLIDERS_STEP)
    return (Source){ model->steps[self->step].step->params, &model->steps[self->step].params };
  return (Source){ model->learner->params, &model->params };
}

static bool
is_for_learner (ArdSliderList *self)
{
  return self->set != ARD_SLIDERS_STEP && self->set != ARD_SLIDERS_GENERATOR;
}

static void
on_edited (ArdSliderList *self, double value, ArdSlider *slider)
{
  size_t index = ard_widget_index (slider);
  g_autoptr (ArdExperiment) next = ard_panel_edit (self);
  const ArdModelSpec *current = ard_panel_model (self);

  if (next == NULL)
    return;

  ArdModelSpec *model = current != NULL ? ard_experiment_model (next, current->id) : NULL;
  Source source = find_source (self, next, model);
  if (source.params == NULL || source.params != self->params)
    return;
  ((ArdValues *)source.values)->at[index] = value;
  /* A search would overrule the slider. */
  if (model != NULL && is_for_learner (self) && model->search.n_axes > 0)
    ard_experiment_set_axis (next, model->id, index, NULL, 0);
  ard_panel_commit (self, g_steal_pointer (&next));
}

static bool
belongs (ArdSliderList *self, const ArdParam *param)
{
  bool is_main =
      (param->flags & ARD_PARAM_MAIN) || ard_params_find_flag (self->params, ARD_PARAM_MAIN) < 0;

  if (!ard_param_serves (param, 0, self->task))
    return false;
  return !is_for_learner (self) || is_main == (self->set != ARD_SLIDERS_OTHERS);
}

static void
rebuild (ArdSliderList *self)
{
  size_t count = ard_params_count (self->params);
  bool explained = self->set != ARD_SLIDERS_PRESENTED && self->set != ARD_SLIDERS_GENERATOR;

  ard_box_clear (GTK_BOX (self));
  for (size_t i = 0; i < ARD_MAX_PARAMS; i++)
    {
      self->sliders[i] = NULL;
      if (i >= count || !belongs (self, &self->params[i]))
        continue;

      GtkWidget *slider =
          ard_slider_new (ard_panel_document (self), &self->params[i], self->task, explained);
      ard_widget_set_index (slider, i);
      g_signal_connect_swapped (slider, "edited", G_CALLBACK (on_edited), self);
      gtk_box_append (GTK_BOX (self), slider);
      self->sliders[i] = ARD_SLIDER (slider);
    }
}

/* How many features reach the step or the learner, or 0 while that is not known. */
static size_t
count_features (ArdSliderList *self, const ArdModelResult *result)
{
  if (result == NULL || result->outcome == NULL)
    return 0;

  const ArdStage *stage = result->outcome->pipeline->parts[0].stage;
  for (size_t i = result->outcome->model.n_steps;
       self->set == ARD_SLIDERS_STEP && i > self->step && stage->before != NULL; i--)
    stage = stage->before;
  return stage->n_features;
}

/* A searched parameter has the value that the scores on show were made with. */
static ArdValues
values_in_force (const ArdModelResult *result, ArdValues values)
{
  const ArdOutcome *outcome = result != NULL ? result->outcome : NULL;

  for (size_t a = 0; outcome != NULL && a < result->model->search.n_axes; a++)
    {
      size_t param = result->model->search.axes[a].param;
      values.at[param] = outcome->model.params.at[param];
    }
  return values;
}

static void
update (ArdPanel *panel, const ArdExperiment *experiment, const ArdResults *results)
{
  ArdSliderList *self = ARD_SLIDER_LIST (panel);
  Source source = find_source (self, experiment, ard_panel_model (self));
  const ArdModelResult *result = ard_panel_model_result (self);
  ArdTask task = results->study->dataset->task;
  size_t n_features = count_features (self, result);

  if (source.params != self->params || task != self->task)
    {
      self->params = source.params;
      self->task = task;
      rebuild (self);
    }
  if (source.params == NULL)
    return;

  ArdValues values =
      is_for_learner (self) ? values_in_force (result, *source.values) : *source.values;
  for (size_t i = 0; i < ARD_MAX_PARAMS; i++)
    if (self->sliders[i] != NULL)
      {
        if (n_features > 0)
          ard_slider_set_features (self->sliders[i], n_features);
        ard_slider_set_value (self->sliders[i], values.at[i]);
      }
}

static void
ard_slider_list_class_init (ArdSliderListClass *klass)
{
  ARD_PANEL_CLASS (klass)->update = update;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "sliders");
}

static void
ard_slider_list_init (ArdSliderList *self)
{
}

GtkWidget *
ard_slider_list_new (void *parent, ArdSliderSet set, size_t step)
{
  ArdSliderList *self = ARD_SLIDER_LIST (ard_panel_new_inside (ARD_TYPE_SLIDER_LIST, parent));

  self->set = set;
  self->step = step;
  return GTK_WIDGET (self);
}
