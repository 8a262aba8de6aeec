#include "plot/figures/compare/residuals.h"

#include "plot/target-unit.h"

#include <float.h>

enum
{
  SORTED,
  AGAINST_ACTUAL,
};

static void
add_controls (const ArdScene *scene, ArdControls *controls)
{
  static const ArdChoice modes[] = { { "sorted", N_ ("Sorted errors") },
                                     { "predicted", N_ ("Predicted against actual") },
                                     { NULL } };

  if (scene->results->study->dataset->task == ARD_REGRESSION
      && ard_controls_add_choice (controls, "mode", _ ("Show"), modes, SORTED) == AGAINST_ACTUAL)
    ard_controls_add_model_or_all (controls, scene);
  ard_compare_add_rows (controls);
}

double
ard_residual (const ArdPredictions *predictions, size_t i)
{
  if (predictions->task == ARD_CLASSIFICATION)
    return 1 - ard_matrix_column (predictions->scores, predictions->labels[i])[i];
  return fmin (fmax (predictions->values[i] - predictions->scores->data[i], -DBL_MAX), DBL_MAX);
}

ArdNumber
ard_residuals_measure (const char *name, const ArdResiduals *model)
{
  const ArdMetric *metric = ard_metric_find (name);

  return ard_number_score (model->series.outcome->study->dataset, metric,
                           metric->measure (model->now));
}

void
ard_residuals_describe (const void *data, size_t i, GString *text)
{
  const ArdResiduals *model = data;
  const ArdPredictions *predictions = model->now;
  ArdHover hover = { text };

  ard_hover_add (&hover, _ ("%s: row %s"), model->series.label,
                 ard_number_count (predictions->rows->items[i] + 1).text);
  if (predictions->task == ARD_CLASSIFICATION)
    {
      ard_hover_add (&hover, _ ("Actual: %s"), model->dataset->classes[predictions->labels[i]]);
      ard_hover_add (&hover, _ ("Predicted: %s"),
                     model->dataset->classes[predictions->predicted[i]]);
    }
  else
    {
      ard_hover_add (&hover, _ ("Actual: %s"), ard_typeset_short (predictions->values[i], 4).text);
      ard_hover_add (&hover, _ ("Predicted: %s"),
                     ard_typeset_short (predictions->scores->data[i], 4).text);
    }
  ard_hover_add (&hover, _ ("Error: %s"),
                 ard_typeset_short (ard_residual (predictions, i), 3).text);
}

static void
draw_heading (ArdCanvas *canvas, const ArdControls *controls, bool numbers, bool against)
{
  bool training = ard_compare_on_training (controls);

  if (against)
    ard_canvas_heading (
        canvas,
        training ? _ ("Predictions for the training rows") : _ ("Predictions for the test rows"),
        _ ("Each point is a row; a perfect model would put them all on the diagonal."));
  else
    ard_canvas_heading (canvas,
                        training ? _ ("Sorted errors on the training rows")
                                 : _ ("Sorted errors on the test rows"),
                        numbers ? _ ("The closer a curve keeps to zero, the better; its ends are "
                                     "the model’s worst mistakes.")
                                : _ ("The lower a curve, the better; near 1, the model gave the "
                                     "true class almost no chance."));
}

static void
draw (ArdCanvas *canvas, const ArdScene *scene, const ArdControls *controls)
{
  const ArdDataset *dataset = scene->results->study->dataset;
  bool numbers = dataset->task == ARD_REGRESSION,
       against = ard_controls_choice (controls, "mode") == AGAINST_ACTUAL;
  ArdResiduals *models = ard_array (canvas->picture, ArdResiduals, ARD_MAX_MODELS);
  size_t n_shown = 0;
  ArdSeries series[ARD_MAX_MODELS];

  draw_heading (canvas, controls, numbers, against);

  size_t count = ard_compare_collect (canvas, controls, series);
  if (count == 0)
    return;
  if (against)
    count = ard_compare_fit_panels (canvas, series, count);
  for (size_t m = 0; m < count; m++)
    {
      ArdResiduals model = { dataset, series[m],
                             ard_compare_predictions (controls, series[m].result),
                             ard_compare_predictions (controls, series[m].ghost) };
      if (!model.now->margins)
        models[n_shown++] = model;
    }

  const char *left_out = _ (
      "A model that gives margins instead of probabilities, such as the SVM, is not shown here.");
  if (n_shown == 0)
    ard_canvas_message (canvas, canvas->area, left_out);
  else if (against)
    ard_draw_against_actual (canvas, models, n_shown);
  else
    {
      if (n_shown < count)
        ard_canvas_footnote (canvas, left_out);
      ard_draw_sorted_errors (canvas, models, n_shown);
    }
}

const ArdFigure ard_figure_residuals = {
  .name = "residuals",
  .title = N_ ("Residuals"),
  .group = ARD_GROUP_COMPARE,
  .tasks = ARD_BOTH_TASKS,
  .controls = add_controls,
  .draw = draw,
};
