#include "plot/figures/compare/compare.h"

enum
{
  TEST_ROWS,
  TRAINING_ROWS,
};

void
ard_compare_add_rows (ArdControls *controls)
{
  static const ArdChoice choices[] = { { "test", N_ ("Test rows") },
                                       { "train", N_ ("Training rows") },
                                       { NULL } };

  ard_controls_add_choice (controls, "rows", _ ("Rows"), choices, TEST_ROWS);
}

bool
ard_compare_on_training (const ArdControls *controls)
{
  return ard_controls_choice (controls, "rows") == TRAINING_ROWS;
}

const ArdPredictions *
ard_compare_predictions (const ArdControls *controls, const ArdModelResult *result)
{
  if (result == NULL || result->outcome == NULL)
    return NULL;
  return ard_compare_on_training (controls) ? result->outcome->train : result->outcome->test;
}

size_t
ard_compare_add_class (ArdControls *controls, const ArdScene *scene)
{
  const ArdDataset *dataset = scene->results->study->dataset;
  size_t commonest = 0;

  for (size_t k = 1; k < dataset->n_classes; k++)
    if (dataset->class_counts[k] > dataset->class_counts[commonest])
      commonest = k;
  return ard_controls_add_class (controls, scene,
                                 dataset->n_classes == 2 ? dataset->positive : commonest);
}

size_t
ard_compare_collect (ArdCanvas *canvas, const ArdControls *controls,
                     ArdSeries series[ARD_MAX_MODELS])
{
  const ArdModelResult *only = ard_controls_model (controls, canvas->scene);

  if (only != NULL)
    return ard_series_single (canvas, ARD_SHOW_OUTCOME, only, series);
  return ard_series_collect (canvas, ARD_SHOW_OUTCOME, series);
}

size_t
ard_compare_fit_panels (ArdCanvas *canvas, ArdSeries *series, size_t count)
{
  const ArdModelSpec *selected = ard_experiment_selected (canvas->scene->results->experiment);
  size_t capacity = ard_panels_capacity (canvas);

  if (count <= capacity)
    return count;
  for (size_t i = capacity; i < count; i++)
    if (series[i].model->id == selected->id)
      series[capacity - 1] = series[i];

  const char *shown =
      ard_printf (canvas->scratch, _ ("Models shown: %zu of %zu."), capacity, count);
  ard_canvas_footnote (canvas,
                       ard_canvas_with_hint (canvas, shown, _ ("Select another to see it.")));
  return capacity;
}

ArdCaption
ard_compare_caption (ArdCanvas *canvas, const ArdSeries *series, const char *score, ArdNumber value)
{
  /* Translators: a score, such as "accuracy 0.523". */
  const char *scores =
      ard_printf (canvas->scratch, C_ ("score and value", "%s %s"), score, value.text);

  return (ArdCaption){ series->label, scores, ard_strdup (canvas->scratch, value.text),
                       series->stroke.colour };
}
