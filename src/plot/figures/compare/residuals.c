#include "base/sort.h"
#include "plot/figures/compare/compare.h"

#include <float.h>

#define MAX_POINTS 2048 /* of a sorted line, which between them can only rise */

enum
{
  SORTED,
  AGAINST_ACTUAL,
};

typedef struct
{
  double *values;  /* rising */
  uint32_t *order; /* the prediction that each comes from */
  double mean;
} Errors;

typedef struct
{
  const ArdDataset *dataset;
  ArdSeries series;
  const ArdPredictions *now;
  const ArdPredictions *before; /* or NULL */
} Model;

typedef struct
{
  ArdPlot plot;
  size_t count;
  Model models[ARD_MAX_MODELS];
} View;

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

static double
error_of (const ArdPredictions *predictions, size_t i)
{
  if (predictions->task == ARD_CLASSIFICATION)
    return 1 - ard_matrix_column (predictions->scores, predictions->labels[i])[i];
  return fmin (fmax (predictions->values[i] - predictions->scores->data[i], -DBL_MAX), DBL_MAX);
}

static const Errors *
sorted_errors (const ArdPredictions *predictions)
{
  static const char memo;
  const Errors *known = ard_memo_find (predictions, &memo, 0);

  if (known != NULL)
    return known;

  Errors *errors = ard_new (Errors);
  errors->values = ard_array_raw (errors, double, predictions->count);
  errors->order = ard_array_raw (errors, uint32_t, predictions->count);
  for (size_t i = 0; i < predictions->count; i++)
    {
      errors->values[i] = error_of (predictions, i);
      errors->order[i] = (uint32_t)i;
    }
  errors->mean = ard_mean (errors->values, predictions->count);
  ard_sort (errors->values, errors->order, predictions->count);
  return ard_memo_keep (predictions, &memo, 0, errors);
}

static ArdNumber
measure (const char *name, const ArdPredictions *predictions)
{
  const ArdMetric *metric = ard_metric_find (name);

  return ard_typeset_score (metric, metric->measure (predictions));
}

static void
describe_prediction (const void *data, size_t i, GString *text)
{
  const Model *model = data;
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
  ard_hover_add (&hover, _ ("Error: %s"), ard_typeset_short (error_of (predictions, i), 3).text);
}

/* The sorted errors lie evenly from 0 to 100 percent. */
static ArdPoint
rank_point (const ArdPlot *plot, const ArdPredictions *predictions, size_t rank)
{
  return ard_plot_point (plot, 100.0 * rank / MAX (predictions->count - 1, 1),
                         sorted_errors (predictions)->values[rank]);
}

static size_t
rank_at (const ArdPlot *plot, const ArdPredictions *predictions, double x)
{
  double share = fmin (fmax (ard_scale_value (&plot->x, x) / 100, 0), 1);

  return (size_t)round (share * (predictions->count - 1));
}

static const Model *
nearest_model (const View *view, ArdPoint point)
{
  const Model *nearest = &view->models[0];
  double shortest = INFINITY;

  for (size_t m = 0; m < view->count; m++)
    {
      const ArdPredictions *now = view->models[m].now;
      double distance =
          fabs (rank_point (&view->plot, now, rank_at (&view->plot, now, point.x)).y - point.y);
      if (distance <= shortest)
        {
          shortest = distance;
          nearest = &view->models[m];
        }
    }
  return nearest;
}

static bool
hover_sorted (const ArdRegion *region, ArdPoint point, ArdHover *hover)
{
  const View *view = region->data;
  const Model *model = nearest_model (view, point);
  size_t rank = rank_at (&view->plot, model->now, point.x);

  describe_prediction (model, sorted_errors (model->now)->order[rank], hover->text);
  hover->marked = true;
  hover->mark = rank_point (&view->plot, model->now, rank);
  hover->colour = model->series.stroke.colour;
  return true;
}

static ArdRows *
rows_sorted (const ArdRegion *region, ArdPoint point, char **title)
{
  const View *view = region->data;
  const Model *model = nearest_model (view, point);
  const Errors *errors = sorted_errors (model->now);
  size_t first = rank_at (&view->plot, model->now, point.x - ARD_GAP / 2);
  size_t last = rank_at (&view->plot, model->now, point.x + ARD_GAP / 2);
  ArdRows *rows = ard_rows_new (last - first + 1);

  for (size_t rank = first; rank <= last; rank++)
    ard_rows_append (rows, model->now->rows->items[errors->order[rank]]);
  *title = g_strdup_printf (_ ("%s: errors from %s to %s"), model->series.label,
                            ard_typeset_short (errors->values[first], 3).text,
                            ard_typeset_short (errors->values[last], 3).text);
  return rows;
}

static void
draw_errors (ArdCanvas *canvas, const ArdPlot *plot, const ArdPredictions *predictions,
             ArdStroke stroke)
{
  size_t count = predictions->count, n_points = MIN (count, MAX_POINTS);
  ArdPen pen = ard_pen_begin (canvas);

  for (size_t i = 0; i < n_points; i++)
    ard_pen_to (&pen, rank_point (plot, predictions, i * (count - 1) / MAX (n_points - 1, 1)));
  if (count == 1)
    ard_pen_to (&pen, ard_plot_point (plot, 100, error_of (predictions, 0)));
  ard_pen_stroke (&pen, stroke);
}

static void
add_error_range (ArdRange *range, const ArdPredictions *predictions)
{
  ard_range_add (range, sorted_errors (predictions)->values[0]);
  ard_range_add (range, sorted_errors (predictions)->values[predictions->count - 1]);
}

/* Out to round values, so that the axis seldom moves even when a drag makes the errors grow. */
static ArdRange
error_range (const View *view)
{
  ArdRange range = { 0, 0 };

  for (size_t m = 0; m < view->count; m++)
    {
      add_error_range (&range, view->models[m].now);
      if (view->models[m].before != NULL)
        add_error_range (&range, view->models[m].before);
    }
  return ard_range_round (range);
}

static ArdLegend *
sorted_legend (ArdCanvas *canvas, const View *view, bool numbers)
{
  const char *title = numbers ? _ ("RMSE") : _ ("Mean");
  ArdLegend *legend = ard_legend_new (canvas, _ ("Model"), title);

  for (size_t m = 0; m < view->count; m++)
    {
      const Model *model = &view->models[m];
      ArdNumber value = numbers ? measure ("rmse", model->now)
                                : ard_typeset_fixed (sorted_errors (model->now)->mean, 3);
      ard_legend_add (legend, ard_series_entry (&model->series, value.text));
      ard_series_explain_ghosts (canvas, &model->series, 1);
      ard_canvas_describe (canvas, numbers ? _ ("%s: RMSE %s.") : _ ("%s: mean error %s."),
                           model->series.label, value.text);
    }
  return legend;
}

static void
draw_sorted (ArdCanvas *canvas, View *view, bool numbers)
{
  ArdLegend *legend = sorted_legend (canvas, view, numbers);
  ArdRect area = canvas->area;
  ArdPlotSpec spec = {
    { _ ("Percent of the rows, in order of error"), { -1, 101 }, .tight = true },
    { numbers ? _ ("Actual − predicted") : _ ("1 − probability of the true class"),
      numbers ? error_range (view) : ARD_RANGE_UNIT },
  };
  /* Errors of both signs run through the middle at zero, which leaves a corner free on the side
   * where they reach further. */
  bool inside = numbers && ard_legend_fits_inside (legend, area);
  bool above = spec.y.range.max > -0.7 * spec.y.range.min;

  if (!inside)
    ard_legend_draw_beside (legend, &area, 1.4);
  view->plot = ard_plot_draw (canvas, area, &spec);
  ard_draw_horizontal (canvas, &view->plot, 0, (ArdStroke){ canvas->muted, 1.3 });
  for (size_t m = 0; m < view->count; m++)
    if (view->models[m].before != NULL)
      draw_errors (canvas, &view->plot, view->models[m].before,
                   view->models[m].series.ghost_stroke);
  for (size_t m = 0; m < view->count; m++)
    draw_errors (canvas, &view->plot, view->models[m].now, view->models[m].series.stroke);
  ard_canvas_add_region (
      canvas, (ArdRegion){ view->plot.rect, view, .hover = hover_sorted, .rows = rows_sorted });
  if (inside)
    ard_legend_draw_inside (legend, view->plot.rect, above ? ARD_LEFT : ARD_RIGHT,
                            above ? ARD_TOP : ARD_BOTTOM);
}

static void
add_value_range (ArdRange *range, const ArdPredictions *predictions)
{
  ard_range_add_all (range, predictions->values, predictions->count);
  ard_range_add_all (range, predictions->scores->data, predictions->count);
}

static ArdPoints
prediction_points (const ArdPredictions *predictions, const ArdPointStyle *style)
{
  return (ArdPoints){ .count = predictions->count,
                      .x = predictions->values,
                      .y = predictions->scores->data,
                      .rows = predictions->rows->items,
                      .n_styles = 1,
                      .styles = style };
}

static void
draw_scatter (ArdCanvas *canvas, const ArdPanels *panels, size_t index, const Model *model)
{
  ArdPlot plot = ard_panels_draw (canvas, panels, index);
  ArdPointStyle style = { model->series.stroke.colour },
                ghost = { ard_colour_fade (canvas->muted, 0.25) };
  ArdPoints points = prediction_points (model->now, &style);

  if (model->before != NULL)
    {
      ArdPoints before = prediction_points (model->before, &ghost);
      ard_draw_points (canvas, &plot, &before);
      ard_canvas_ghost_status (canvas);
    }
  points.describe = describe_prediction;
  points.data = model;
  ard_draw_points (canvas, &plot, &points);
  ard_draw_segment (canvas, (ArdPoint){ plot.x.start, plot.y.start },
                    (ArdPoint){ plot.x.end, plot.y.end }, ard_stroke_reference (canvas));
}

static void
draw_against_actual (ArdCanvas *canvas, const View *view)
{
  const ArdDataset *dataset = view->models[0].dataset;
  ArdCaption captions[ARD_MAX_MODELS];
  ArdRange range = ARD_RANGE_EMPTY;

  for (size_t m = 0; m < view->count; m++)
    {
      const Model *model = &view->models[m];

      captions[m] = ard_compare_caption (canvas, &model->series, "R²", measure ("r2", model->now));
      add_value_range (&range, model->now);
      if (model->before != NULL)
        add_value_range (&range, model->before);
    }

  /* Translators: the name of the column that is predicted. */
  const char *actual =
      ard_printf (canvas->scratch, _ ("Actual %s"), dataset->table->columns[dataset->target]->name);
  ArdPlotSpec plot = { { actual, ard_range_round (range) },
                       { _ ("Predicted"), ard_range_round (range) },
                       .max_aspect = 2.6 };
  ArdPanels panels =
      ard_panels_lay_out (canvas, &(ArdPanelsSpec){ view->count, captions, plot, 1.25 });

  ard_panels_draw_titles (canvas, &panels);
  for (size_t m = 0; m < view->count && !ard_job_cancelled (canvas->job); m++)
    draw_scatter (canvas, &panels, m, &view->models[m]);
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
  View *view = ard_array (canvas->picture, View, 1);
  ArdSeries series[ARD_MAX_MODELS];

  draw_heading (canvas, controls, numbers, against);

  size_t count = ard_compare_collect (canvas, controls, series);
  if (count == 0)
    return;
  if (against)
    count = ard_compare_fit_panels (canvas, series, count);
  for (size_t m = 0; m < count; m++)
    {
      Model model = { dataset, series[m], ard_compare_predictions (controls, series[m].result),
                      ard_compare_predictions (controls, series[m].ghost) };
      if (!model.now->margins)
        view->models[view->count++] = model;
    }

  const char *left_out = _ (
      "A model that gives margins instead of probabilities, such as the SVM, is not shown here.");
  if (view->count == 0)
    ard_canvas_message (canvas, canvas->area, left_out);
  else if (against)
    draw_against_actual (canvas, view);
  else
    {
      if (view->count < count)
        ard_canvas_footnote (canvas, left_out);
      draw_sorted (canvas, view, numbers);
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
