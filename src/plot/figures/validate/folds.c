/* One row a model, with a point for each fold of its cross-validation. */
#include "plot/figures/parts.h"
#include "plot/figures/validate/views.h"
#include "plot/target-unit.h"

constexpr double CLOUD_HEIGHT = 0.4;
constexpr int DIAMOND = 3;

typedef struct
{
  const char *label;
  const ArdScores *scores;
  const ArdMetric *metric;
  size_t folds;
} Row;

const char *
ard_format_spread (ArdCanvas *canvas, double mean, double spread)
{
  const ArdStudy *study = canvas->scene->results->study;

  /* On a long table, scores differ only after their usual three decimals. */
  if (!study->metric->has_unit && spread >= 1e-6 && spread < 1e-3)
    {
      int decimals = (int)ceil (-log10 (spread));
      return ard_canvas_printf (canvas, "%s ± %s", ard_typeset_fixed (mean, decimals).text,
                                ard_typeset_fixed (spread, decimals).text);
    }
  return ard_canvas_printf (canvas, "%s ± %s",
                            ard_number_score (study->dataset, study->metric, mean).text,
                            ard_number_score (study->dataset, study->metric, spread).text);
}

static bool
hover_fold (const ArdRegion *region, ArdPoint point, ArdHover *hover)
{
  const Row *row = region->data;
  ArdNumber fold = ard_number_count (region->index % row->folds + 1);

  ard_hover_add (hover, "%s", row->label);
  if (row->scores->count > row->folds)
    ard_hover_add (hover, _ ("Fold %s of repeat %s"), fold.text,
                   ard_number_count (region->index / row->folds + 1).text);
  else
    ard_hover_add (hover, _ ("Fold %s"), fold.text);
  ard_hover_add (hover, _ ("%s: %s"), _ (row->metric->title),
                 ard_typeset_score (row->metric, row->scores->test[region->index]).text);
  hover->marked = true;
  hover->mark = ard_rect_centre (region->rect);
  return true;
}

/* A fold is at the same height in every row, so that one can be followed from model to model. */
static void
draw_points (ArdCanvas *canvas, const ArdPlot *plot, const Row *row, double y, ArdColour colour)
{
  const ArdScores *scores = row->scores;
  double *heights = ard_array (canvas->scratch, double, scores->done);
  bool few = scores->count <= 50;

  for (size_t i = 0; i < scores->done; i++)
    heights[i] = y + CLOUD_HEIGHT * (((double)i + 0.5) / (double)scores->count - 0.5);
  ard_draw_points (canvas, plot,
                   &(ArdPoints){ scores->done, .x = scores->test, .y = heights, .n_styles = 1,
                                 .styles = &(ArdPointStyle){ colour }, .radius = few ? 5 : 2,
                                 .ringed = few });
  for (size_t i = 0; i < MIN (scores->done, 2000); i++)
    if (isfinite (scores->test[i]))
      {
        ArdPoint at = ard_plot_point (plot, scores->test[i], heights[i]);
        ard_canvas_add_region (canvas,
                               (ArdRegion){ ard_rect_inset ((ArdRect){ at.x, at.y }, few ? -6 : -3),
                                            row, i, .hover = hover_fold });
      }
}

static void
draw_mean (ArdCanvas *canvas, const ArdPlot *plot, const ArdScores *scores, double y,
           ArdStroke stroke)
{
  if (isfinite (scores->mean))
    ard_draw_segment (canvas, ard_plot_point (plot, scores->mean, y - 0.36),
                      ard_plot_point (plot, scores->mean, y + 0.36), stroke);
}

static void
draw_row (ArdCanvas *canvas, const ArdPlot *plot, const ArdSeries *series, size_t index,
          size_t folds)
{
  const ArdScores *scores = series->result->analysis;
  Row row = { series->label, scores, series->outcome->study->metric, folds };
  double y = (double)index, test = series->outcome->test_score;
  const char *summary = ard_format_spread (canvas, scores->mean, scores->spread);
  const char *text = ard_canvas_printf (canvas, _ ("%s\nFolds: %s\nTest rows: %s"), series->label,
                                        summary, ard_typeset_score (row.metric, test).text);

  ard_canvas_describe (canvas, _ ("%s scores %s over the folds."), series->label, summary);
  ard_canvas_add_region (canvas, (ArdRegion){ ard_plot_box (plot, plot->x.range.min, y - 0.5,
                                                            plot->x.range.max, y + 0.5),
                                              .text = text });
  if (isfinite (scores->mean + scores->spread))
    ard_draw_rect (canvas,
                   ard_plot_box (plot, scores->mean - scores->spread, y - 0.3,
                                 scores->mean + scores->spread, y + 0.3),
                   ard_colour_fade (series->stroke.colour, 0.22));
  if (series->ghost != NULL)
    draw_mean (canvas, plot, series->ghost->analysis, y, series->ghost_stroke);
  draw_mean (canvas, plot, scores, y, (ArdStroke){ canvas->foreground, 2.2 });
  draw_points (canvas, plot, ard_canvas_keep (canvas, &row), y, series->stroke.colour);
  if (isfinite (test))
    ard_draw_marker (canvas, ard_plot_point (plot, test, y + 0.38), DIAMOND, 4.5,
                     canvas->foreground);
}

static ArdRange
score_range (const ArdSeries *series, size_t count)
{
  ArdRange range = ARD_RANGE_EMPTY;

  for (size_t s = 0; s < count; s++)
    {
      const ArdScores *scores = series[s].result->analysis;
      const ArdScores *ghost = series[s].ghost != NULL ? series[s].ghost->analysis : NULL;

      ard_range_add_all (&range, scores->test, scores->done);
      ard_range_add (&range, scores->mean - scores->spread);
      ard_range_add (&range, scores->mean + scores->spread);
      ard_range_add (&range, series[s].outcome->test_score);
      if (ghost != NULL)
        ard_range_add_all (&range, ghost->test, ghost->done);
    }
  return range;
}

static void
draw_heading (ArdCanvas *canvas, const ArdFoldSpec *folds)
{
  ArdNumber count = ard_number_count (folds->folds);
  const char *title = ard_canvas_printf (canvas,
                                         folds->all_rows ? _ ("%s folds of all the rows")
                                                         : _ ("%s folds of the training rows"),
                                         count.text);

  if (folds->repeats > 1)
    title =
        ard_canvas_printf (canvas,
                           folds->all_rows ? _ ("%s folds of all the rows, drawn %s times")
                                           : _ ("%s folds of the training rows, drawn %s times"),
                           count.text, ard_number_count (folds->repeats).text);
  ard_canvas_heading (
      canvas, title,
      _ ("Each point is the score on one fold. Where two bands overlap, the gap may be luck."));
}

static void
draw_legend (ArdCanvas *canvas)
{
  ArdLegend *legend = ard_legend_new (canvas, NULL, NULL);
  ArdStroke ink = { canvas->foreground, 2.2 };

  ard_legend_add (legend,
                  (ArdLegendEntry){ _ ("One fold"), NULL, ARD_KEY_MARKER, { canvas->muted } });
  ard_legend_add (legend, (ArdLegendEntry){ _ ("Mean"), NULL, ARD_KEY_LINE, ink });
  ard_legend_add (legend, (ArdLegendEntry){ _ ("± standard deviation"),
                                            NULL,
                                            ARD_KEY_BOX,
                                            { ard_colour_fade (canvas->muted, 0.3) } });
  ard_legend_add (legend, (ArdLegendEntry){ _ ("Test rows"), NULL, ARD_KEY_MARKER, ink, DIAMOND });
  ard_legend_draw_beside (legend, &canvas->area, 4);
}

void
ard_draw_folds (ArdCanvas *canvas, const ArdFoldSpec *folds)
{
  ArdSeries series[ARD_MAX_MODELS];
  const char *names[ARD_MAX_MODELS], *summaries[ARD_MAX_MODELS];
  double widest = 0;

  draw_heading (canvas, folds);
  size_t count = ard_series_collect (canvas, ARD_SHOW_ANALYSIS, series);
  if (count == 0)
    return;
  ard_note_failed_analysis (canvas);
  ard_series_explain_ghosts (canvas, series, count);
  draw_legend (canvas);

  ArdRect area = canvas->area;

  ArdTextStyle style = { area.height / (double)count > 30 ? ARD_TEXT_BODY : ARD_TEXT_TINY,
                         .across = ARD_END, .down = ARD_MIDDLE };
  for (size_t s = 0; s < count; s++)
    {
      const ArdScores *scores = series[s].result->analysis;
      names[s] = series[s].label;
      summaries[s] = ard_format_spread (canvas, scores->mean, scores->spread);
      widest = MAX (widest, ard_label_measure (canvas, summaries[s], style).width);
    }

  ArdRect values = ard_rect_cut (&area, ARD_RIGHT, widest + ARD_GAP);
  ArdPlotSpec spec = { { _ (canvas->scene->results->study->metric->title),
                         score_range (series, count) },
                       { .n_categories = count, .categories = names, .no_grid = true } };
  ArdPlot plot = ard_plot_draw (canvas, area, &spec);
  for (size_t s = 0; s < count; s++)
    {
      draw_row (canvas, &plot, &series[s], s, folds->folds);
      ard_label_try (canvas, values, ard_rect_right (values), ard_scale_at (&plot.y, (double)s),
                     summaries[s], style);
    }
}
