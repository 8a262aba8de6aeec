/* How sure a score is: its spread over many splits, or fold by fold. */
#include "experiment/analyses/variability.h"
#include "plot/figures/explore/bars.h"
#include "plot/figures/validate/views.h"

#include <string.h>

constexpr int USUAL_BINS = 30;
constexpr double STRIP_HEIGHT = 31.0;

enum
{
  VIEW_SPREAD,
  VIEW_FOLDS,
};

static const ArdChoice view_choices[] = { { "spread", N_ ("Over many splits") },
                                          { "folds", N_ ("Fold by fold") },
                                          { NULL } };

static const char *const run_names[] = {
  [ARD_RUNS_TRAIN] = N_ ("Training rows"),
  [ARD_RUNS_TEST] = N_ ("One test set"),
  [ARD_RUNS_CROSS] = N_ ("Cross-validation"),
};

typedef struct
{
  const ArdVariability *variability, *ghost;
  const ArdMetric *metric;
  ArdBins bins;
  double *counts[ARD_N_RUN_KINDS];
  ArdPlot plot;
} Chart;

static void
variability_controls (const ArdScene *scene, ArdControls *controls)
{
  const ArdExperiment *experiment = scene->results->experiment;
  bool folds_only = experiment->cross_validation.folds > 0 && experiment->repeated_splits == 0;

  if (ard_controls_add_choice (controls, "view", _ ("View"), view_choices,
                               folds_only ? VIEW_FOLDS : VIEW_SPREAD)
      == VIEW_FOLDS)
    return;
  ard_controls_add_model (controls, scene, NULL);
  ard_controls_add_number (controls, "bins", _ ("Bins"), 5, 100, 1, USUAL_BINS);
}

static ArdRequest
variability_request (const ArdScene *scene, const ArdControls *controls)
{
  const ArdResults *results = scene->results;

  if (ard_controls_choice (controls, "view") == VIEW_FOLDS)
    return ard_folds_request (results->experiment);

  const ArdModelResult *result = ard_controls_model (controls, scene);
  if (result == NULL)
    return (ArdRequest){ NULL };
  return ard_variability_request (results->experiment, results->study->dataset, result->model->id);
}

static void
add_scores (ArdRange *range, const ArdVariability *variability)
{
  for (size_t kind = 0; kind < ARD_N_RUN_KINDS && variability != NULL; kind++)
    ard_range_add_all (range, variability->runs[kind].scores, variability->runs[kind].count);
}

/* An accuracy is a whole number of test rows: bins that ignored this would show a false comb. */
static ArdBins
choose_bins (const Chart *chart, size_t n_test, size_t wanted)
{
  ArdRange range = ARD_RANGE_EMPTY;

  add_scores (&range, chart->variability);
  add_scores (&range, chart->ghost);
  if (range.min > range.max)
    range = ARD_RANGE_UNIT;
  if (strcmp (chart->metric->name, "accuracy") != 0)
    return range.min < range.max ? ard_bins_new (range.min, range.max, false, wanted)
                                 : (ArdBins){ 1, range.min - 0.005, range.min + 0.005 };

  double n = (double)n_test;
  ArdBins rows = ard_bins_new (round (range.min * n), round (range.max * n), true, wanted);
  /* From the top, so that no bar goes far past a perfect score. */
  double excess = rows.end - round (range.max * n) - 0.5;
  return (ArdBins){ rows.count, (rows.start - excess) / n, (rows.end - excess) / n };
}

static bool
hover_bin (const ArdRegion *region, ArdPoint point, ArdHover *hover)
{
  const Chart *chart = region->data;
  size_t bin;

  if (!ard_bins_locate (&chart->bins, &chart->plot, point, &bin, &hover->highlight))
    return false;
  ard_hover_add (hover, _ ("%s to %s"),
                 ard_typeset_score (chart->metric, ard_bins_edge (&chart->bins, bin)).text,
                 ard_typeset_score (chart->metric, ard_bins_edge (&chart->bins, bin + 1)).text);
  for (size_t kind = 0; kind < ARD_N_RUN_KINDS; kind++)
    {
      ard_hover_add (hover, _ ("%s: %s"), _ (run_names[kind]),
                     ard_number_count ((size_t)chart->counts[kind][bin]).text);
    }
  return true;
}

/* Above the histograms, on their axis: the whole range of a kind of run, its mean and its median,
 * under its name. These are the legend. */
static void
draw_strip (ArdCanvas *canvas, const Chart *chart, size_t kind, ArdRect strip)
{
  const ArdRuns *runs = &chart->variability->runs[kind];
  const ArdScale *x = &chart->plot.x;
  ArdColour colour = ard_theme_class_colour (canvas->theme, kind);
  ArdRange range = ARD_RANGE_EMPTY;
  double y = ard_rect_bottom (strip) - 7;

  if (runs->count == 0)
    return;
  ard_range_add_all (&range, runs->scores, runs->count);
  ard_draw_box (canvas,
                ard_rect_between (ard_scale_at (x, range.min) - 1, y - 3,
                                  ard_scale_at (x, range.max) + 1, y + 3),
                3, ard_colour_fade (colour, 0.55), (ArdStroke){});
  if (chart->ghost != NULL && chart->ghost->runs[kind].count > 0)
    ard_draw_marker (canvas, (ArdPoint){ ard_scale_at (x, chart->ghost->runs[kind].mean), y }, 0,
                     5.5, ard_colour_mix (colour, canvas->background, 0.65));

  double mean = ard_scale_at (x, runs->mean), median = ard_scale_at (x, runs->median);
  ard_draw_marker (canvas, (ArdPoint){ mean, y }, 0, 5.5, colour);
  ard_draw_segment (canvas, (ArdPoint){ median, y - 7 }, (ArdPoint){ median, y + 7 },
                    (ArdStroke){ canvas->foreground, 1.6 });

  const char *summary = ard_format_spread (canvas, runs->mean, runs->spread);
  ArdTextStyle style = { ARD_TEXT_BODY,
                         true,
                         ard_colour_mix (colour, canvas->foreground, 0.25),
                         ARD_MIDDLE,
                         .max_width = strip.width,
                         .backed = true };
  ard_label_try (canvas, strip, mean, strip.y,
                 ard_canvas_printf (canvas, _ ("%s: %s"), _ (run_names[kind]), summary), style);
  ard_canvas_describe (canvas, _ ("%s: mean %s, median %s."), _ (run_names[kind]), summary,
                       ard_typeset_score (chart->metric, runs->median).text);

  const char *text =
      ard_canvas_printf (canvas, _ ("%s\nMean: %s\nMedian: %s\nFrom %s to %s"), _ (run_names[kind]),
                         summary, ard_typeset_score (chart->metric, runs->median).text,
                         ard_typeset_score (chart->metric, range.min).text,
                         ard_typeset_score (chart->metric, range.max).text);
  ard_canvas_add_region (canvas, (ArdRegion){ strip, .text = text });
}

static void
draw_footnote (ArdCanvas *canvas, const ArdVariability *variability)
{
  const ArdRuns *splits = &variability->runs[ARD_RUNS_TEST];
  const ArdRuns *cross = &variability->runs[ARD_RUNS_CROSS];
  bool whole = splits->done == splits->wanted && cross->done == cross->wanted;

  ard_canvas_footnote (
      canvas,
      ard_canvas_printf (
          canvas,
          whole
              ? _ ("%s splits and %s cross-validations of %s folds. Dots are means, ticks medians.")
              : _ ("Splits so far: %s. Cross-validations so far: %s, of %s folds each."),
          ard_number_count (splits->done).text, ard_number_count (cross->done).text,
          ard_number_count (variability->folds.folds).text));
}

static void
draw_histograms (ArdCanvas *canvas, Chart *chart)
{
  ArdPlotSpec spec = {
    { _ (chart->metric->title), { chart->bins.start, chart->bins.end }, .no_grid = true },
    { _ ("Runs"), ARD_RANGE_UNIT, .whole = true, .from_zero = true },
  };

  for (size_t kind = 0; kind < ARD_N_RUN_KINDS; kind++)
    {
      const ArdRuns *runs = &chart->variability->runs[kind];

      chart->counts[kind] = ard_array (canvas->picture, double, chart->bins.count);
      for (size_t i = 0; i < runs->count; i++)
        chart->counts[kind][ard_bins_find (&chart->bins, runs->scores[i])]++;
      ard_range_add_all (&spec.y.range, chart->counts[kind], chart->bins.count);
    }

  ArdRect strips = ard_rect_cut (&canvas->area, ARD_TOP, ARD_N_RUN_KINDS * STRIP_HEIGHT);
  chart->plot = ard_plot_draw (canvas, canvas->area, &spec);
  ard_rect_cut (&strips, ARD_LEFT, chart->plot.rect.x - strips.x);
  ard_draw_overlaid_bins (canvas, &chart->plot, &chart->bins, chart->counts, NULL, ARD_N_RUN_KINDS);
  for (size_t kind = 0; kind < ARD_N_RUN_KINDS; kind++)
    ard_draw_vertical (canvas, &chart->plot, chart->variability->runs[kind].mean,
                       (ArdStroke){ ard_theme_class_colour (canvas->theme, kind), 1.4, 1 });
  for (size_t kind = 0; kind < ARD_N_RUN_KINDS; kind++)
    draw_strip (canvas, chart, kind, ard_rect_cut (&strips, ARD_TOP, STRIP_HEIGHT));
  ard_canvas_add_region (canvas, (ArdRegion){ chart->plot.rect, chart, .hover = hover_bin });
}

static bool
awaits_analysis (const ArdModelResult *result)
{
  return result->outcome != NULL && !result->status.stale
         && (result->analysis == NULL || result->analysis_status.stale)
         && result->analysis_status.state != ARD_STATE_FAILED;
}

static void
draw_spread (ArdCanvas *canvas, const ArdScene *scene, const ArdControls *controls)
{
  const ArdModelResult *result = ard_controls_model (controls, scene);
  Chart *chart = ard_array (canvas->picture, Chart, 1);
  ArdRequest request = variability_request (scene, controls);
  const ArdVariability *so_far = NULL;
  ArdSeries series;

  if (result != NULL && awaits_analysis (result))
    so_far = ard_adopt (canvas->picture, ard_variability_so_far (result->outcome, &request));
  if (!ard_series_single (canvas, so_far != NULL ? ARD_SHOW_OUTCOME : ARD_SHOW_ANALYSIS, result,
                          &series))
    return;
  chart->variability = so_far != NULL ? so_far : series.result->analysis;
  if (series.ghost != NULL && scene->ghost->request.analyse == request.analyse)
    chart->ghost = series.ghost->analysis;
  if (chart->ghost != NULL)
    ard_canvas_ghost_status (canvas);
  chart->metric = series.outcome->study->metric;
  chart->bins = choose_bins (chart, series.outcome->study->split.test->count,
                             (size_t)ard_controls_number (controls, "bins"));

  ard_canvas_heading (
      canvas, ard_canvas_printf (canvas, _ ("%s: how much its score varies"), series.label),
      _ ("Scores on training rows flatter. The narrower a pile, the less its score owes to luck."));
  draw_footnote (canvas, chart->variability);

  draw_histograms (canvas, chart);
  ard_series_veil (canvas, &series, chart->plot.rect);
}

static void
variability_draw (ArdCanvas *canvas, const ArdScene *scene, const ArdControls *controls)
{
  ArdRequest request = ard_folds_request (scene->results->experiment);
  ArdFoldSpec folds = ard_request_folds (&request);

  if (ard_controls_choice (controls, "view") == VIEW_FOLDS)
    ard_draw_folds (canvas, &folds);
  else
    draw_spread (canvas, scene, controls);
}

const ArdFigure ard_figure_variability = {
  .name = "variability",
  .title = N_ ("Variability"),
  .group = ARD_GROUP_VALIDATE,
  .tasks = ARD_BOTH_TASKS,
  .controls = variability_controls,
  .request = variability_request,
  .draw = variability_draw,
};
