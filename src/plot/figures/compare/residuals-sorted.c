/* The view of `residuals` that overlays the models' errors, each in rising order. */
#include "plot/figures/compare/residuals.h"

#include "base/sort.h"

constexpr int MAX_POINTS = 2048; /* of a sorted line, which between them can only rise */

typedef struct
{
  double *values;  /* rising */
  uint32_t *order; /* the prediction that each comes from */
  double mean;
} Errors;

typedef struct
{
  ArdPlot plot;
  size_t count;
  const ArdResiduals *models;
} View;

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
      errors->values[i] = ard_residual (predictions, i);
      errors->order[i] = (uint32_t)i;
    }
  errors->mean = ard_mean (errors->values, predictions->count);
  ard_sort (errors->values, errors->order, predictions->count);
  return ard_memo_keep (predictions, &memo, 0, errors);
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

static const ArdResiduals *
nearest_model (const View *view, ArdPoint point)
{
  const ArdResiduals *nearest = &view->models[0];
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
  const ArdResiduals *model = nearest_model (view, point);
  size_t rank = rank_at (&view->plot, model->now, point.x);

  ard_residuals_describe (model, sorted_errors (model->now)->order[rank], hover->text);
  hover->marked = true;
  hover->mark = rank_point (&view->plot, model->now, rank);
  hover->colour = model->series.stroke.colour;
  return true;
}

static ArdRows *
rows_sorted (const ArdRegion *region, ArdPoint point, char **title)
{
  const View *view = region->data;
  const ArdResiduals *model = nearest_model (view, point);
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
    ard_pen_to (&pen, ard_plot_point (plot, 100, ard_residual (predictions, 0)));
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
      const ArdResiduals *model = &view->models[m];
      ArdNumber value = numbers ? ard_residuals_measure ("rmse", model)
                                : ard_typeset_fixed (sorted_errors (model->now)->mean, 3);
      ard_legend_add (legend, ard_series_entry (&model->series, value.text));
      ard_series_explain_ghosts (canvas, &model->series, 1);
      ard_canvas_describe (canvas, numbers ? _ ("%s: RMSE %s.") : _ ("%s: mean error %s."),
                           model->series.label, value.text);
    }
  return legend;
}

void
ard_draw_sorted_errors (ArdCanvas *canvas, const ArdResiduals *models, size_t count)
{
  View *view = ard_canvas_keep (canvas, (&(View){ .count = count, .models = models }));
  bool numbers = models->dataset->task == ARD_REGRESSION;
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
