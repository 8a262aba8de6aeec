/* The training and cross-validated scores along one parameter, with the slider's place marked. */
#include "experiment/analyses/tuning.h"
#include "experiment/edit.h"
#include "plot/figures/validate/views.h"

/* A search of one axis, as points. Scores are NaN where a candidate is not done. */
typedef struct
{
  const ArdSearch *search;
  double *x, *train, *test, *low, *high;
} Points;

typedef struct
{
  unsigned model;
  size_t index; /* of the parameter */
  const ArdParam *param;
  const ArdMetric *metric;
  bool spaced; /* some value is a word, so they are evenly spaced, as categories */
  Points points;
  ArdPlot plot;
} Curve;

/* NULL where @result has no curve along that parameter. */
static const ArdSearch *
search_along (const ArdModelResult *result, size_t param)
{
  const ArdTuning *tuning = result != NULL ? result->analysis : NULL;

  return tuning != NULL && tuning->search->spec.axes[0].param == param ? tuning->search : NULL;
}

/* The curve from before the drag; NULL where that drag was of the curve's own slider. */
static const ArdSearch *
search_before (const ArdSeries *series, size_t param)
{
  if (search_along (series->ghost, param) == NULL)
    return NULL;

  const ArdTuning *now = series->result->analysis, *before = series->ghost->analysis;
  return g_str_equal (now->settings, before->settings) ? NULL : before->search;
}

static double
value_at (const Curve *curve, size_t i)
{
  return curve->points.search->candidates[i].params.at[curve->index];
}

static Points
list_points (void *owner, const Curve *curve, const ArdSearch *search)
{
  size_t n = search->count;
  double *all = ard_array (owner, double, 5 * n);
  Points points = { search, all, all + n, all + 2 * n, all + 3 * n, all + 4 * n };

  for (size_t i = 0; i < n; i++)
    {
      const ArdCandidate *candidate = &search->candidates[i];

      points.x[i] = curve->spaced ? (double)i : candidate->params.at[curve->index];
      points.train[i] = candidate->done ? candidate->train_score : NAN;
      points.test[i] = candidate->done ? candidate->score : NAN;
      points.low[i] = points.test[i] - candidate->spread;
      points.high[i] = points.test[i] + candidate->spread;
    }
  return points;
}

static void
add_scores (ArdRange *range, const Points *points)
{
  ard_range_add_all (range, points->train, points->search->count);
  ard_range_add_all (range, points->low, points->search->count);
  ard_range_add_all (range, points->high, points->search->count);
}

/* Where @value lies on the axis. "No limit" is its far end; another word not tried is NaN. */
static double
position_of (const Curve *curve, double value)
{
  size_t count = curve->points.search->count;

  for (size_t i = 0; i < count; i++)
    if (value_at (curve, i) == value)
      return curve->points.x[i];
  if (ard_param_word (curve->param, value) != NULL)
    return value == ARD_WORD (0) && curve->param->flags & ARD_PARAM_UNLIMITED ? INFINITY : NAN;
  if (!curve->spaced)
    return value;
  for (size_t i = 0; i + 1 < count; i++)
    if (value_at (curve, i) >= 0 && value_at (curve, i) < value)
      {
        double low = value_at (curve, i), high = value_at (curve, i + 1);
        if (high < 0 || value < high)
          return (double)i + (high < 0 ? 0.5 : (value - low) / (high - low));
      }
  return NAN;
}

static size_t
nearest_point (const Curve *curve, double x)
{
  const Points *points = &curve->points;
  size_t nearest = 0;

  for (size_t i = 1; i < points->search->count; i++)
    if (fabs (ard_scale_at (&curve->plot.x, points->x[i]) - x)
        < fabs (ard_scale_at (&curve->plot.x, points->x[nearest]) - x))
      nearest = i;
  return nearest;
}

static bool
hover_point (const ArdRegion *region, ArdPoint point, ArdHover *hover)
{
  const Curve *curve = region->data;
  size_t i = nearest_point (curve, point.x);
  const ArdCandidate *candidate = &curve->points.search->candidates[i];

  ard_hover_add (hover, _ ("%s: %s"), _ (curve->param->label),
                 ard_typeset_param (curve->param, value_at (curve, i)).text);
  if (candidate->done)
    {
      ard_hover_add (hover, _ ("Training rows: %s\nCross-validation: %s ± %s"),
                     ard_typeset_score (curve->metric, candidate->train_score).text,
                     ard_typeset_score (curve->metric, candidate->score).text,
                     ard_typeset_score (curve->metric, candidate->spread).text);
    }
  hover->highlight = (ArdRect){ ard_scale_at (&curve->plot.x, curve->points.x[i]), region->rect.y,
                                0, region->rect.height };
  return true;
}

/* A search along the same parameter would overrule the value, so that axis goes. */
static bool
set_slider (const ArdRegion *region, const ArdGesture *gesture, ArdExperiment *copy)
{
  const Curve *curve = region->data;
  ArdModelSpec *model = ard_experiment_model (copy, curve->model);

  if (model == NULL || curve->param != model->learner->params + curve->index)
    return false;
  model->params.at[curve->index] =
      value_at (curve, nearest_point (curve, gesture->x + gesture->dx));
  ard_experiment_set_axis (copy, curve->model, curve->index, NULL, 0);
  return true;
}

static ArdAxis
parameter_axis (ArdCanvas *canvas, const Curve *curve)
{
  size_t count = curve->points.search->count;
  ArdAxis axis = { ard_canvas_printf (canvas, "%s (%s)", _ (curve->param->label),
                                      curve->param->name),
                   ARD_RANGE_EMPTY, .whole = curve->param->type == ARD_PARAM_INTEGER };

  /* Not "Gamma (gamma)", nor "Error cost C (C)". */
  const char *last_word = strrchr (_ (curve->param->label), ' ');
  if (g_ascii_strcasecmp (last_word != NULL ? last_word + 1 : _ (curve->param->label),
                          curve->param->name)
      == 0)
    axis.title = _ (curve->param->label);
  if (!curve->spaced)
    {
      ard_range_add_all (&axis.range, curve->points.x, count);
      axis.log = curve->param->flags & ARD_PARAM_LOG && axis.range.min > 0;
      return axis;
    }

  const char **names = ard_array (canvas->scratch, const char *, count);
  for (size_t i = 0; i < count; i++)
    names[i] =
        ard_strdup (canvas->scratch, ard_typeset_param (curve->param, value_at (curve, i)).text);
  return (ArdAxis){ axis.title, .n_categories = count, .categories = names, .no_grid = true };
}

/* The line, and its value on a tab in the @room above the plot. */
static void
draw_slider (ArdCanvas *canvas, const Curve *curve, ArdRect room, double value)
{
  const ArdRect *rect = &curve->plot.rect;
  double position = position_of (curve, value);
  double x = CLAMP (ard_scale_at (&curve->plot.x, position), rect->x, ard_rect_right (*rect));
  const char *text =
      ard_canvas_printf (canvas, _ ("Now: %s"), ard_typeset_param (curve->param, value).text);

  if (!isnan (position))
    ard_draw_segment (canvas, (ArdPoint){ x, ard_rect_bottom (room) },
                      (ArdPoint){ x, ard_rect_bottom (*rect) },
                      (ArdStroke){ canvas->foreground, 1.6 });
  ard_label_try (
      canvas, room, isnan (position) ? rect->x : x, room.y, text,
      (ArdTextStyle){ .bold = true, .across = isnan (position) ? ARD_START : ARD_MIDDLE });
}

static void
draw_scores (ArdCanvas *canvas, const Curve *curve, const double *scores, ArdStroke stroke,
             size_t shape)
{
  const Points *points = &curve->points;

  ard_draw_line (canvas, &curve->plot, points->x, scores, points->search->count, stroke);
  for (size_t i = 0; i < points->search->count; i++)
    if (isfinite (scores[i]))
      ard_draw_marker (canvas, ard_plot_point (&curve->plot, points->x[i], scores[i]), shape, 4,
                       stroke.colour);
}

static void
draw_best (ArdCanvas *canvas, const Curve *curve)
{
  const ArdSearch *search = curve->points.search;
  double score = curve->points.test[search->best];
  ArdPoint at = ard_plot_point (&curve->plot, curve->points.x[search->best], score);
  ArdNumber value = ard_typeset_param (curve->param, value_at (curve, search->best));
  ArdNumber best = ard_typeset_score (curve->metric, score);

  if (search->done == 0 || !isfinite (score))
    return;
  ard_draw_box (canvas, ard_rect_inset ((ArdRect){ at.x, at.y }, -8), 8, (ArdColour){},
                (ArdStroke){ canvas->foreground, 2 });

  /* At the worse end of the axis, where the curves are not. */
  bool rising = curve->metric->direction == ARD_HIGHER_IS_BETTER;
  ArdRect room = ard_rect_inset (curve->plot.rect, 3);
  double y = rising ? ard_rect_bottom (room) : room.y;
  /* Translators: the best score, and the value of the parameter that gives it. */
  const char *text = ard_canvas_printf (canvas, _ ("Best: %s at %s"), best.text, value.text);
  ard_draw_segment (canvas, (ArdPoint){ at.x, at.y + (rising ? 8 : -8) }, (ArdPoint){ at.x, y },
                    ard_stroke_reference (canvas));
  ard_label_try (
      canvas, room, at.x, y, text,
      (ArdTextStyle){ .across = ARD_MIDDLE, .down = rising ? ARD_END : ARD_START, .backed = true });
  ard_canvas_describe (canvas, _ ("The best cross-validated score is %s, where %s is %s."),
                       best.text, _ (curve->param->label), value.text);
}

static void
draw_curves (ArdCanvas *canvas, Curve *curve, const ArdSeries *series, const ArdSearch *before,
             double value)
{
  const Points *points = &curve->points;
  ArdColour colour = ard_theme_model_colour (canvas->theme, series->model->colour);
  ArdStroke train = { canvas->muted, .dashes = 1 }, test = { colour };
  ArdPlotSpec spec = { parameter_axis (canvas, curve),
                       { _ (curve->metric->title), ARD_RANGE_EMPTY } };
  ArdLegend *legend = ard_legend_new (canvas, NULL, NULL);
  Points ghost = { NULL };

  add_scores (&spec.y.range, points);
  if (before != NULL)
    {
      ghost = list_points (canvas->scratch, curve, before);
      add_scores (&spec.y.range, &ghost);
      ard_canvas_ghost_status (canvas);
    }
  ard_legend_add (legend, (ArdLegendEntry){ _ ("Training rows"), NULL, ARD_KEY_LINE, train });
  ard_legend_add (legend, (ArdLegendEntry){ ard_canvas_printf (
                                                canvas, _ ("Cross-validation, %s folds"),
                                                ard_number_count (points->search->spec.folds).text),
                                            NULL, ARD_KEY_LINE, test });
  ard_legend_add (legend, (ArdLegendEntry){ _ ("± standard deviation"),
                                            NULL,
                                            ARD_KEY_BOX,
                                            { ard_colour_fade (colour, 0.25) } });
  ard_legend_draw_beside (legend, &canvas->area, 3);

  ArdRect tab = ard_rect_cut (&canvas->area, ARD_TOP, ard_label_height (ARD_TEXT_BODY) + 1);
  curve->plot = ard_plot_draw (canvas, canvas->area, &spec);
  ard_draw_band (canvas, &curve->plot, points->x, points->low, points->high, points->search->count,
                 ard_colour_fade (colour, 0.2));
  if (before != NULL)
    ard_draw_line (canvas, &curve->plot, ghost.x, ghost.test, before->count, series->ghost_stroke);
  draw_slider (canvas, curve, tab, value);
  draw_scores (canvas, curve, points->train, train, 2);
  draw_scores (canvas, curve, points->test, test, 0);
  draw_best (canvas, curve);
}

void
ard_draw_tuning_curve (ArdCanvas *canvas, const ArdModelResult *result, size_t param)
{
  const ArdStudy *study = canvas->scene->results->study;
  ArdTask task = study->dataset->task;
  Curve *curve = ard_array (canvas->picture, Curve, 1);
  const ArdModelSpec *model = result->model->search.n_axes > 0 && result->outcome != NULL
                                  ? &result->outcome->model
                                  : result->model;
  ArdModelResult shown = *result;
  ArdSeries series;

  /* The curve is not out of date while the model catches up with the curve's own slider. */
  if (canvas->scene->results->request.analyse == ard_analyse_tuning && result->analysis != NULL
      && ard_tuning_is_current (result->analysis, study, model))
    shown.status.stale = shown.analysis_status.stale = false;
  if (!ard_series_single (canvas, ARD_SHOW_ANALYSIS, &shown, &series))
    return;

  const ArdSearch *search = search_along (result, param);
  if (search == NULL)
    {
      ard_canvas_message (canvas, canvas->area, _ ("Working…"));
      return;
    }

  *curve = (Curve){ result->model->id, param, &model->learner->params[param], study->metric };
  for (size_t i = 0; i < search->count; i++)
    curve->spaced |= ard_param_word (curve->param, search->candidates[i].params.at[param]) != NULL;
  curve->points = list_points (canvas->picture, curve, search);

  ard_canvas_heading (canvas,
                      /* Translators: a model's name and one of its parameters. */
                      ard_canvas_printf (canvas, _ ("%s: the effect of “%s”"), series.label,
                                         _ (curve->param->label)),
                      ard_canvas_with_hint (canvas,
                                            _ ("Where the curves part, the model overfits."),
                                            _ ("Click to move the slider there.")));
  draw_curves (canvas, curve, &series, search_before (&series, param),
               ard_param_effective (curve->param, model->params.at[param], task));
  ard_series_veil (canvas, &series, curve->plot.rect);
  ard_canvas_add_region (canvas,
                         (ArdRegion){ curve->plot.rect, curve, .hover = hover_point,
                                      .respond = set_slider, .clicks = true, .drags = true });
}
