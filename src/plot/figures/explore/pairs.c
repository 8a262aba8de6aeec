/* A scatter matrix, with histograms on its diagonal. */
#include "experiment/analyses/ranking.h"
#include "experiment/analyses/trend.h"
#include "plot/figures/explore/bars.h"
#include "plot/figures/explore/cloud.h"
#include "plot/figures/parts.h"

#include <stdlib.h>

constexpr int MAX_SIDE = 8;
constexpr int USUAL_SIDE = 4;
constexpr int MAX_POINTS = 3000;
constexpr double PANEL_GAP = 5.0;
constexpr int BINS = 20;

typedef struct
{
  size_t side;
  const ArdColumn *columns[MAX_SIDE];
  const ArdRows *rows;
  ArdGrouping grouping;
} Pairs;

/* A number to predict is on every page. */
static size_t
fixed_columns (const ArdDataset *dataset)
{
  return dataset->task == ARD_REGRESSION;
}

static void
pairs_controls (const ArdScene *scene, ArdControls *controls)
{
  const ArdDataset *dataset = scene->results->study->dataset;
  size_t total = ard_ranking_get (dataset, dataset->rows)->count, fixed = fixed_columns (dataset);
  size_t side = 2;

  if (total + fixed > 2)
    side = (size_t)ard_controls_add_number (controls, "columns", _ ("Columns"), 2,
                                            (double)MIN (total + fixed, MAX_SIDE), 1,
                                            (double)MIN (total + fixed, USUAL_SIDE));
  ard_controls_add_page (controls, total, side - fixed, 0);
  ard_controls_add_grouping (controls, scene, SIZE_MAX);
}

static int
compare_sizes (const void *a, const void *b)
{
  return (*(const size_t *)a > *(const size_t *)b) - (*(const size_t *)a < *(const size_t *)b);
}

/* A page of the ranking, in the table's order. The last page reaches back so as to be full. */
static void
choose_columns (ArdCanvas *canvas, const ArdControls *controls, Pairs *pairs)
{
  const ArdDataset *dataset = canvas->scene->results->study->dataset;
  const ArdRanking *ranking = ard_ranking_get (dataset, dataset->rows);
  size_t side = (size_t)fmax (ard_controls_number (controls, "columns"), 2);
  size_t length = MIN (side - fixed_columns (dataset), ranking->count);
  ArdPage page = ard_controls_page (controls, ranking->count, MAX (length, 1));

  page = (ArdPage){ MIN (page.first, ranking->count - length), length };
  size_t *chosen =
      ard_memdup (canvas->scratch, ranking->columns + page.first, length, sizeof (size_t));
  qsort (chosen, length, sizeof *chosen, compare_sizes);
  for (size_t i = 0; i < length; i++)
    pairs->columns[pairs->side++] = dataset->table->columns[chosen[i]];
  if (fixed_columns (dataset) > 0)
    pairs->columns[pairs->side++] =
        ard_column_as (dataset->table->columns[dataset->target], ARD_NUMERIC);
  if (length < ranking->count)
    ard_canvas_footnote (
        canvas, ard_page_describe (canvas, page, ranking->count,
                                   _ ("Columns %s to %s of %s, by their link with the target.")));
}

static bool
open_panel (const ArdRegion *region, const ArdGesture *gesture, ArdExperiment *copy)
{
  const Pairs *pairs = region->data;

  ard_experiment_show_columns (copy, pairs->columns[region->index % pairs->side],
                               pairs->columns[region->index / pairs->side]);
  return true;
}

/* Returns the hover text, like the next. */
static const char *
draw_diagonal (ArdCanvas *canvas, const Pairs *pairs, const ArdColumn *column, ArdPlot plot)
{
  g_autoptr (ArdHistogram) histogram =
      ard_histogram_new (column, pairs->rows, pairs->grouping.codes, pairs->grouping.count, BINS);
  bool few = pairs->grouping.count == 2 || pairs->grouping.count == 3;
  ArdBarStyle style = few ? ARD_BARS_OVERLAID : ARD_BARS_STACKED;
  ArdTextStyle name = { ARD_TEXT_BODY, true, .across = ARD_MIDDLE };
  ArdRect room = ard_rect_inset (plot.rect, 2);

  name.size = MAX (
      ard_label_fit (canvas, column->name, name, (ArdSize){ room.width, room.height / 3 }), 10);
  ArdRect label = ard_label_draw_in (canvas, room, column->name, name);
  plot.y = ard_scale_new (ard_bars_plot (histogram, style).y.range, false, 0,
                          ard_rect_bottom (plot.rect), room.y + label.height + 1);
  ard_canvas_clip (canvas, plot.rect);
  ard_bars_draw (canvas, &plot, histogram, style, pairs->grouping.looks);
  ard_canvas_unclip (canvas);

  ard_canvas_describe (canvas, _ ("%s goes from %s to %s."), column->name,
                       ard_typeset_short (column->min, 4).text,
                       ard_typeset_short (column->max, 4).text);
  return ard_canvas_printf (canvas, _ ("%s\nFrom %s to %s, with a mean of %s"), column->name,
                            ard_typeset_short (column->min, 4).text,
                            ard_typeset_short (column->max, 4).text,
                            ard_typeset_short (column->mean, 4).text);
}

static const char *
draw_pair (ArdCanvas *canvas, const Pairs *pairs, const ArdColumn *x, const ArdColumn *y,
           const ArdPlot *plot)
{
  ArdCloud cloud = { x, y, pairs->rows, pairs->grouping, .silent = true };
  ArdTrend trend;

  ard_cloud_draw (canvas, plot, &cloud);
  ard_trends_fit (x, y, pairs->rows, NULL, 1, &trend);
  return ard_canvas_printf (canvas, _ ("%s against %s\nr = %s"), y->name, x->name,
                            ard_typeset_fixed (trend.r, 2).text);
}

/* The bar of a whole number reaches half a unit past it. */
static ArdAxis
panel_axis (const ArdColumn *column)
{
  double margin = column->whole ? 0.5 : 0;

  return (ArdAxis){ .range = { column->min - margin, column->max + margin },
                    .whole = column->whole,
                    .no_grid = true };
}

static ArdPlotSpec
panel_plot (const Pairs *pairs, size_t row, size_t column)
{
  ArdPlotSpec spec = { panel_axis (pairs->columns[column]), panel_axis (pairs->columns[row]),
                       .small = true };

  spec.x.bare = row + 1 < pairs->side;
  spec.y.bare = column > 0 || row == 0;
  return spec;
}

/* The panels, inside the margins that the tick labels on the left and at the bottom need. */
static ArdGrid
lay_out (ArdCanvas *canvas, const Pairs *pairs)
{
  ArdRect area = canvas->area, row_area = area;
  double left = 0, bottom = 0;

  row_area.height /= (double)pairs->side;
  for (size_t row = 0; row < pairs->side; row++)
    {
      ArdPlotSpec spec = panel_plot (pairs, row, 0);
      ArdRect rect = ard_plot_measure (canvas, row_area, &spec);
      left = MAX (left, rect.x - area.x);
      bottom = ard_rect_bottom (row_area) - ard_rect_bottom (rect);
    }
  ard_rect_cut (&area, ARD_LEFT, left);
  ard_rect_cut (&area, ARD_BOTTOM, bottom);
  return (ArdGrid){ area, pairs->side, pairs->side, PANEL_GAP };
}

static void
draw_panel (ArdCanvas *canvas, const Pairs *pairs, const ArdGrid *grid, size_t index)
{
  size_t row = index / pairs->side, column = index % pairs->side;
  ArdPlotSpec spec = panel_plot (pairs, row, column);
  ArdRect rect = ard_grid_cell (grid, index);
  ArdRect area =
      ard_rect_between (column == 0 ? canvas->area.x : rect.x, rect.y, ard_rect_right (rect),
                        ard_rect_bottom (row + 1 == pairs->side ? canvas->area : rect));

  ard_draw_rect (canvas, rect, ard_colour_fade (canvas->foreground, row == column ? 0 : 0.04));
  ArdPlot plot = ard_plot_draw_at (canvas, area, rect, &spec);
  const char *text =
      row == column ? draw_diagonal (canvas, pairs, pairs->columns[row], plot)
                    : draw_pair (canvas, pairs, pairs->columns[column], pairs->columns[row], &plot);
  ard_canvas_add_region (
      canvas, (ArdRegion){ rect, pairs, index, text, .respond = open_panel, .clicks = true });
}

static void
pairs_draw (ArdCanvas *canvas, const ArdScene *scene, const ArdControls *controls)
{
  const ArdDataset *dataset = scene->results->study->dataset;
  Pairs *pairs = ard_array (canvas->picture, Pairs, 1);

  ard_canvas_heading (
      canvas, _ ("Columns two by two"),
      ard_canvas_with_hint (canvas, _ ("Each panel crosses two columns named on the diagonal."),
                            _ ("Click to enlarge it.")));
  choose_columns (canvas, controls, pairs);
  if (pairs->side < 2)
    {
      ard_canvas_message (canvas, canvas->area, _ ("This figure needs two columns of numbers."));
      return;
    }

  pairs->rows = ard_cloud_rows (canvas, dataset->rows, MAX_POINTS);
  pairs->grouping = ard_grouping_get (canvas, ard_controls_choice (controls, "by"));
  ard_cloud_note_sample (canvas, pairs->rows->count, dataset->rows->count);
  ard_grouping_draw_legend (canvas, &pairs->grouping, ARD_KEY_MARKER, 1.3);

  ArdGrid grid = lay_out (canvas, pairs);
  for (size_t i = 0; i < pairs->side * pairs->side && !ard_job_cancelled (canvas->job); i++)
    draw_panel (canvas, pairs, &grid, i);
}

const ArdFigure ard_figure_pairs = {
  .name = "pairs",
  .title = N_ ("Pairs"),
  .group = ARD_GROUP_EXPLORE,
  .tasks = ARD_BOTH_TASKS,
  .controls = pairs_controls,
  .draw = pairs_draw,
};
