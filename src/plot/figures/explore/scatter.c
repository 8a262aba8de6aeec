/* Two columns against each other, with their least-squares lines. */

#include "experiment/analyses/trend.h"
#include "plot/figures/explore/cloud.h"

constexpr int MAX_POINTS = 50000;

enum
{
  TREND_NONE,
  TREND_OVERALL,
  TREND_GROUPS,
};

static const ArdChoice trend_choices[] = { { "none", N_ ("No line") },
                                           { "overall", N_ ("All rows") },
                                           { "groups", N_ ("Each group too") },
                                           { NULL } };

static void
scatter_controls (const ArdScene *scene, ArdControls *controls)
{
  const ArdDataset *dataset = scene->results->study->dataset;
  size_t x, y;

  ard_usual_axes (dataset, dataset->rows, &x, &y);
  if (dataset->task == ARD_REGRESSION || y == SIZE_MAX)
    y = dataset->target;
  ard_controls_add_column (controls, scene, "x", _ ("Across"), ard_column_is_axis, NULL, x);
  ard_controls_add_column (controls, scene, "y", _ ("Up"), ard_column_is_axis, NULL, y);

  size_t by = ard_controls_add_grouping (controls, scene, SIZE_MAX);
  bool crowded = by == ARD_BY_CLASS && dataset->n_classes > 4;
  ard_controls_add_choice (controls, "trend", _ ("Trend"), trend_choices,
                           crowded || by == ARD_BY_NOTHING ? TREND_OVERALL : TREND_GROUPS);
}

static ArdStroke
overall_stroke (const ArdCanvas *canvas, bool with_groups)
{
  return (ArdStroke){ canvas->foreground, .dashes = with_groups };
}

static void
draw_trend (ArdCanvas *canvas, const ArdPlot *plot, const ArdTrend *trend, ArdStroke stroke)
{
  double x[] = { trend->x_min, trend->x_max };
  double y[] = { ard_trend_at (trend, x[0]), ard_trend_at (trend, x[1]) };
  ArdStroke halo = { ard_colour_fade (canvas->background, 0.85), ARD_LINE_WIDTH + 2.6 };

  ard_draw_line (canvas, plot, x, y, 2, halo);
  ard_draw_line (canvas, plot, x, y, 2, stroke);
}

/* @overall and @trends, which has one for each group, may be NULL. */
static void
draw_legend (ArdCanvas *canvas, const ArdGrouping *grouping, const ArdTrend *overall,
             const ArdTrend *trends)
{
  if (grouping->count < 2)
    return;

  ArdLegend *legend = ard_legend_new (canvas, grouping->title, trends != NULL ? _ ("Slope") : NULL);
  for (size_t g = 0; g < grouping->count; g++)
    {
      ArdNumber slope = ard_typeset_short (trends != NULL ? trends[g].slope : 0, 3);
      size_t look = ard_look (grouping->looks, g);
      ard_legend_add (legend,
                      (ArdLegendEntry){ grouping->names[g], trends ? slope.text : NULL,
                                        ARD_KEY_MARKER, ard_stroke_look (canvas, look), look });
      if (trends != NULL)
        ard_canvas_describe (canvas, _ ("For %s, the slope is %s."), grouping->names[g],
                             slope.text);
    }
  if (overall != NULL)
    {
      ArdNumber slope = ard_typeset_short (overall->slope, 3);
      ard_legend_add (legend, (ArdLegendEntry){ _ ("All rows"), trends ? slope.text : NULL,
                                                ARD_KEY_LINE, overall_stroke (canvas, trends) });
    }
  ard_legend_draw_beside (legend, &canvas->area, 1.4);
}

static void
draw_notes (ArdCanvas *canvas, const ArdTrend *overall, bool line, size_t n_rows)
{
  size_t missing = n_rows - overall->count;

  if (missing > 0)
    ard_canvas_footnote (
        canvas, ard_canvas_printf (canvas,
                                   ngettext ("%s row lacks a value and is left out.",
                                             "%s rows lack a value and are left out.", missing),
                                   ard_number_count (missing).text));
  if (line)
    ard_canvas_footnote (
        canvas,
        ard_canvas_printf (canvas, _ ("Line through all rows: slope %s, intercept %s, r = %s."),
                           ard_typeset_short (overall->slope, 3).text,
                           ard_typeset_short (ard_trend_at (overall, 0), 3).text,
                           ard_typeset_fixed (overall->r, 2).text));
}

static void
scatter_draw (ArdCanvas *canvas, const ArdScene *scene, const ArdControls *controls)
{
  const ArdDataset *dataset = scene->results->study->dataset;
  size_t x = ard_controls_choice (controls, "x"), y = ard_controls_choice (controls, "y");
  size_t mode = ard_controls_choice (controls, "trend");

  if (x == ARD_NO_CHOICE)
    {
      ard_canvas_message (canvas, canvas->area, _ ("This figure needs columns of numbers."));
      return;
    }

  ArdCloud cloud = { dataset->table->columns[x], dataset->table->columns[y],
                     ard_cloud_rows (canvas, dataset->rows, MAX_POINTS),
                     ard_grouping_get (canvas, ard_controls_choice (controls, "by")) };
  const ArdGrouping *grouping = &cloud.grouping;
  ArdTrend overall, *trends = NULL;
  ard_trends_fit (cloud.x, cloud.y, dataset->rows, NULL, 1, &overall);
  bool line = mode != TREND_NONE && cloud.x->type == ARD_NUMERIC && cloud.y->type == ARD_NUMERIC
              && isfinite (overall.slope);
  if (line && mode == TREND_GROUPS && grouping->count > 1)
    {
      trends = ard_array (canvas->scratch, ArdTrend, grouping->count);
      ard_trends_fit (cloud.x, cloud.y, dataset->rows, grouping->codes, grouping->count, trends);
    }

  ard_canvas_heading (
      /* Translators: the title of a scatter plot, with the names of two columns. */
      canvas, ard_canvas_printf (canvas, _ ("%s against %s"), cloud.y->name, cloud.x->name),
      line ? _ ("Each point is a row. A line is the least-squares trend of its points.")
      : grouping->count > 1 ? _ ("Each point is a row. Colours that stay apart are easy to learn.")
                            : _ ("Each point is a row."));
  ard_cloud_note_sample (canvas, cloud.rows->count, dataset->rows->count);
  draw_notes (canvas, &overall, line, dataset->rows->count);
  draw_legend (canvas, grouping, line ? &overall : NULL, trends);

  ArdPlotSpec spec = { ard_axis_for_column (cloud.x), ard_axis_for_column (cloud.y) };
  ArdPlot plot = ard_plot_draw (canvas, canvas->area, &spec);
  ard_cloud_draw (canvas, &plot, &cloud);
  for (size_t g = 0; g < grouping->count && trends != NULL; g++)
    {
      ArdColour colour = ard_theme_class_colour (canvas->theme, ard_look (grouping->looks, g));
      draw_trend (canvas, &plot, &trends[g],
                  (ArdStroke){ ard_colour_mix (colour, canvas->foreground, 0.15) });
    }
  if (line)
    draw_trend (canvas, &plot, &overall, overall_stroke (canvas, trends));
}

const ArdFigure ard_figure_scatter = {
  .name = "scatter",
  .title = N_ ("Scatter"),
  .group = ARD_GROUP_EXPLORE,
  .tasks = ARD_BOTH_TASKS,
  .controls = scatter_controls,
  .draw = scatter_draw,
};
