#include "plot/figures/compare/curve-figure.h"

constexpr double REACH = 24.0; /* of the pointer */
constexpr double MAX_ASPECT = 1.7;

typedef struct
{
  const char *label;
  const ArdPredictions *predictions;
  size_t k;
  const ArdTrace *trace;
  const ArdTrace *ghost; /* or NULL */
  ArdStroke stroke, ghost_stroke;
} Line;

typedef struct
{
  const ArdCurveFigure *figure;
  ArdCurvesMode mode;
  const char *x_title, *y_title;
  ArdPlot plot;
  size_t count;
  Line *lines;
} View;

void
ard_curve_figure_controls (const ArdScene *scene, ArdControls *controls)
{
  static const ArdChoice modes[] = {
    { "class", N_ ("One class") },
    { "macro", N_ ("Average of the classes") },
    { "classes", N_ ("Each class") },
    { "confidence", N_ ("Right against wrong") },
    { NULL },
  };
  bool two = scene->results->study->dataset->n_classes == 2;
  size_t mode = ard_controls_add_choice (controls, "mode", _ ("Show"), modes,
                                         two ? ARD_CURVES_CLASS : ARD_CURVES_MACRO);

  if (mode == ARD_CURVES_CLASS)
    ard_compare_add_class (controls, scene);
  else if (mode == ARD_CURVES_CLASSES)
    ard_controls_add_model (controls, scene, NULL);
  ard_compare_add_rows (controls);
}

static Line
make_line (const View *view, const ArdControls *controls, const ArdSeries *series, size_t k)
{
  const ArdPredictions *now = ard_compare_predictions (controls, series->result);
  const ArdPredictions *before = ard_compare_predictions (controls, series->ghost);
  ArdTraceKind kind = view->figure->kind;

  return (Line){ series->label,
                 now,
                 k,
                 ard_trace (now, kind, k),
                 before != NULL ? ard_trace (before, kind, k) : NULL,
                 series->stroke,
                 series->ghost_stroke };
}

static void
add_model_lines (ArdCanvas *canvas, View *view, const ArdControls *controls,
                 const ArdSeries *series, size_t count)
{
  size_t k = view->mode == ARD_CURVES_CLASS   ? ard_controls_choice (controls, "class")
             : view->mode == ARD_CURVES_MACRO ? ARD_MACRO
                                              : ARD_CONFIDENCE;

  view->lines = ard_array (canvas->picture, Line, count);
  while (view->count < count && !ard_job_cancelled (canvas->job))
    {
      view->lines[view->count] = make_line (view, controls, &series[view->count], k);
      view->count++;
    }
}

static void
add_class_lines (ArdCanvas *canvas, View *view, const ArdControls *controls,
                 const ArdSeries *series)
{
  const ArdDataset *dataset = canvas->scene->results->study->dataset;

  view->lines = ard_array (canvas->picture, Line, dataset->n_classes);
  for (size_t k = 0; k < dataset->n_classes && !ard_job_cancelled (canvas->job); k++)
    {
      Line line = make_line (view, controls, series, k);
      line.label = dataset->classes[k];
      line.stroke = ard_stroke_class (canvas, k);
      line.ghost_stroke.colour =
          ard_colour_fade (line.stroke.colour, 0.6 * series->ghost_stroke.colour.alpha);
      line.stroke.colour.alpha = series->stroke.colour.alpha;
      line.stroke.width = series->stroke.width * (dataset->n_classes > 12 ? 0.7 : 1);
      view->lines[view->count++] = line;
    }
}

/* The first line that has something to draw, or NULL. */
static const Line *
first_defined (const View *view)
{
  for (size_t i = 0; i < view->count; i++)
    if (view->lines[i].trace->n_curves > 0)
      return &view->lines[i];
  return NULL;
}

/* Whether one line stands for chance in all the curves. */
static bool
shares_chance (const View *view)
{
  return view->figure->kind == ARD_TRACE_ROC || view->mode == ARD_CURVES_CLASS
         || view->mode == ARD_CURVES_MACRO;
}

static ArdLegend *
make_legend (ArdCanvas *canvas, const View *view, const ArdControls *controls)
{
  const ArdCurveFigure *figure = view->figure;
  ArdLegend *legend = ard_legend_new (
      canvas, ard_compare_on_training (controls) ? _ ("Training rows") : _ ("Test rows"),
      _ (figure->area_title));

  const ArdDataset *dataset = canvas->scene->results->study->dataset;
  const char *const *classes = ard_legend_shorten (canvas, dataset->classes, dataset->n_classes);

  for (size_t i = 0; i < view->count; i++)
    {
      const Line *line = &view->lines[i];
      const char *label = view->mode == ARD_CURVES_CLASSES ? classes[line->k] : line->label;
      ArdNumber area = ard_typeset_fixed (line->trace->area, 3);
      ard_legend_add (legend, (ArdLegendEntry){ label, area.text, ARD_KEY_LINE, line->stroke });
      ard_canvas_describe (
          canvas, "%s.",
          ard_printf (canvas->scratch, _ (figure->area_text), line->label, area.text));
    }
  if (shares_chance (view))
    {
      ArdNumber area = ard_typeset_fixed (
          figure->kind == ARD_TRACE_ROC ? 0.5 : first_defined (view)->trace->chance, 3);
      /* Translators: what random answers would score. */
      ard_legend_add (legend, (ArdLegendEntry){ _ ("Chance"), area.text, ARD_KEY_LINE,
                                                ard_stroke_reference (canvas) });
    }
  return legend;
}

static void
draw_chance (ArdCanvas *canvas, const View *view)
{
  const ArdPlot *plot = &view->plot;
  bool roc = view->figure->kind == ARD_TRACE_ROC;
  double level = first_defined (view)->trace->chance;

  if (shares_chance (view))
    ard_draw_segment (canvas, ard_plot_point (plot, 0, roc ? 0 : level),
                      ard_plot_point (plot, 1, roc ? 1 : level), ard_stroke_reference (canvas));
  for (size_t i = 0; i < view->count && !shares_chance (view); i++)
    {
      ArdPoint end = ard_plot_point (plot, 1, view->lines[i].trace->chance);
      ard_draw_segment (canvas, end, (ArdPoint){ ard_rect_right (plot->rect), end.y },
                        (ArdStroke){ view->lines[i].stroke.colour });
    }
}

static void
draw_lines (ArdCanvas *canvas, const View *view)
{
  for (size_t i = 0; i < view->count; i++)
    if (view->lines[i].ghost != NULL)
      ard_trace_draw (canvas, &view->plot, view->lines[i].ghost, view->lines[i].ghost_stroke);
  /* The lines that are moving go on top. */
  for (int moving = 0; moving < 2; moving++)
    for (size_t i = 0; i < view->count && !ard_job_cancelled (canvas->job); i++)
      if ((view->lines[i].ghost != NULL) == moving)
        ard_trace_draw (canvas, &view->plot, view->lines[i].trace, view->lines[i].stroke);
}

static const Line *
nearest_line (const View *view, ArdPoint point, ArdPoint *values)
{
  const Line *nearest = NULL;
  double shortest = REACH;

  for (size_t i = 0; i < view->count; i++)
    {
      ArdPoint found;
      double distance = ard_trace_nearest (view->lines[i].trace, &view->plot, point, &found);
      if (distance > shortest)
        continue;
      shortest = distance;
      nearest = &view->lines[i];
      *values = found;
    }
  return nearest;
}

static ArdCut
cut_on (const Line *line, ArdPoint values)
{
  return ard_trace_cut (line->trace->kind, ard_curve (line->predictions, line->k), values);
}

static bool
hover_line (const ArdRegion *region, ArdPoint point, ArdHover *hover)
{
  const View *view = region->data;
  ArdPoint values = { 0, 0 };
  const Line *line = nearest_line (view, point, &values);

  if (line == NULL)
    return false;
  ard_hover_add (hover, _ (view->figure->area_text), line->label,
                 ard_typeset_fixed (line->trace->area, 3).text);
  if (line->ghost != NULL)
    ard_hover_add (hover, _ ("Before the change: %s"),
                   ard_typeset_fixed (line->ghost->area, 3).text);
  if (line->k != ARD_MACRO)
    {
      ArdCut cut = cut_on (line, values);
      values = ard_trace_point (line->trace->kind, &cut);
      ard_hover_add (hover, _ ("Threshold: %s"), ard_typeset_short (cut.threshold, 3).text);
    }
  /* Translators: the title of an axis, and a value on it. */
  ard_hover_add (hover, C_ ("name and value", "%s: %s"), view->y_title,
                 ard_typeset_fixed (values.y, 3).text);
  ard_hover_add (hover, C_ ("name and value", "%s: %s"), view->x_title,
                 ard_typeset_fixed (values.x, 3).text);
  hover->marked = true;
  hover->mark = ard_plot_point (&view->plot, values.x, values.y);
  hover->colour = line->stroke.colour;
  return true;
}

static ArdRows *
rows_on_line (const ArdRegion *region, ArdPoint point, char **title)
{
  ArdPoint values = { 0, 0 };
  const Line *line = nearest_line (region->data, point, &values);

  if (line == NULL)
    return NULL;

  double threshold = cut_on (line, values).threshold;
  /* Translators: the name of a model or a class, and a threshold. */
  *title = g_strdup_printf (_ ("%s: rows with a score of at least %s"), line->label,
                            ard_typeset_short (threshold, 3).text);
  return ard_cut_rows (line->predictions, line->k, ARD_EITHER_ROWS, threshold, INFINITY);
}

static void
draw_heading (ArdCanvas *canvas, const View *view, const ArdControls *controls)
{
  const ArdModelResult *model = ard_controls_model (controls, canvas->scene);
  const char *subject = model != NULL ? ard_model_title (model->model) : "–";

  if (view->mode == ARD_CURVES_CLASS)
    subject =
        canvas->scene->results->study->dataset->classes[ard_controls_choice (controls, "class")];
  ard_canvas_heading (canvas,
                      ard_printf (canvas->scratch, _ (view->figure->titles[view->mode]), subject),
                      _ (view->figure->sentences[view->mode]));
}

/* Says which curves do not exist, and returns false where none does. */
static bool
explain_gaps (ArdCanvas *canvas, const View *view)
{
  const Line *line = first_defined (view);
  size_t n_classes = canvas->scene->results->study->dataset->n_classes;

  if (line == NULL)
    {
      ard_canvas_message (
          canvas, canvas->area,
          view->mode == ARD_CURVES_CONFIDENCE
              ? _ ("There is no curve, because the answers are all right or all wrong.")
              : _ ("There is no curve, because that needs rows both in and out of the class. Try "
                   "another class, or a stratified split."));
      return false;
    }

  size_t absent = view->mode == ARD_CURVES_MACRO ? n_classes - line->trace->n_curves : 0;
  if (absent > 0)
    ard_canvas_footnote (
        canvas,
        ard_printf (canvas->scratch,
                    ngettext ("The average leaves out %zu class that is absent from these rows.",
                              "The average leaves out %zu classes that are absent from these rows.",
                              absent),
                    absent));
  return true;
}

static void
draw_plot (ArdCanvas *canvas, View *view, ArdLegend *legend)
{
  ArdRect area = canvas->area;
  ArdRange range = { -0.02, 1.02 };
  ArdPlotSpec spec = { { view->x_title, range, .tight = true },
                       { view->y_title, range, .tight = true },
                       .max_aspect = MAX_ASPECT };
  /* Under the diagonal is free, and on a narrow canvas a legend beside would squeeze the plot. */
  bool inside = view->figure->kind == ARD_TRACE_ROC && area.width < 1.75 * area.height
                && ard_legend_fits_inside (legend, area);

  if (!inside)
    ard_legend_draw_beside (legend, &area, 1.1);
  view->plot = ard_plot_draw (canvas, area, &spec);
  draw_chance (canvas, view);
  draw_lines (canvas, view);
  ard_canvas_add_region (
      canvas, (ArdRegion){ view->plot.rect, view, .hover = hover_line,
                           .rows = view->mode != ARD_CURVES_MACRO ? rows_on_line : NULL });
  if (inside)
    ard_legend_draw_inside (legend, view->plot.rect, ARD_RIGHT, ARD_BOTTOM);
}

void
ard_curve_figure_draw (const ArdCurveFigure *figure, ArdCanvas *canvas, const ArdControls *controls)
{
  View *view = ard_array (canvas->picture, View, 1);
  ArdCurvesMode mode = (ArdCurvesMode)ard_controls_choice (controls, "mode");
  bool confidence = mode == ARD_CURVES_CONFIDENCE;
  ArdSeries series[ARD_MAX_MODELS];

  *view = (View){ figure, mode, _ (confidence ? figure->confidence_x_title : figure->x_title),
                  _ (confidence ? figure->confidence_y_title : figure->y_title) };
  draw_heading (canvas, view, controls);

  size_t count = ard_compare_collect (canvas, controls, series);
  if (count == 0)
    return;
  if (mode == ARD_CURVES_CLASSES)
    add_class_lines (canvas, view, controls, &series[0]);
  else
    add_model_lines (canvas, view, controls, series, count);
  if (!explain_gaps (canvas, view))
    return;

  ard_series_explain_ghosts (canvas, series, count);
  draw_plot (canvas, view, make_legend (canvas, view, controls));
}
