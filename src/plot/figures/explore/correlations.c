/* The correlation of every pair of columns, in the order of their dendrogram. */
#include "experiment/analyses/correlation.h"
#include "experiment/analyses/ranking.h"
#include "experiment/analyses/subset.h"
#include "plot/figures/explore/cloud.h"

constexpr int MAX_COLUMNS = 100;
constexpr int USUAL_COLUMNS = 20;
constexpr int MAX_CELLS = 3000000;

static const ArdChoice method_choices[] = { { "pearson", N_ ("Pearson") },
                                            { "spearman", N_ ("Spearman (ranks)") },
                                            { NULL } };

/* The matrix as it is shown. */
typedef struct
{
  size_t count;
  const ArdColumn **columns;
  double *values;
  int decimals; /* in the cells */
  ArdGrid grid;
} Shown;

/* A column of two values counts as 0 and 1. */
static bool
can_correlate (const ArdColumn *column)
{
  return column->type == ARD_NUMERIC || column->n_levels == 2;
}

static size_t
count_candidates (const ArdDataset *dataset)
{
  size_t count = 0;

  for (size_t j = 0; j < dataset->table->n_columns; j++)
    count += dataset->roles[j] != ARD_ROLE_IGNORED && can_correlate (dataset->table->columns[j]);
  return count;
}

static void
correlations_controls (const ArdScene *scene, ArdControls *controls)
{
  size_t total = count_candidates (scene->results->study->dataset);

  ard_controls_add_choice (controls, "method", _ ("Method"), method_choices, ARD_PEARSON);
  if (total > 2)
    ard_controls_add_number (controls, "columns", _ ("Columns"), 2,
                             (double)MIN (total, MAX_COLUMNS), 1,
                             (double)MIN (total, USUAL_COLUMNS));
}

/* The target, the numbers most linked with it, then the columns of two values; in table order. */
static void
choose_columns (const ArdDataset *dataset, size_t count, size_t *columns)
{
  const ArdRanking *ranking = ard_ranking_get (dataset, dataset->rows);
  const ArdTable *table = dataset->table;
  g_autofree bool *chosen = g_new0 (bool, table->n_columns);
  size_t taken = chosen[dataset->target] = can_correlate (table->columns[dataset->target]);

  for (size_t i = 0; i < ranking->count && taken < count; i++, taken++)
    chosen[ranking->columns[i]] = true;
  for (size_t i = 0; i < dataset->n_features && taken < count; i++)
    if (!chosen[dataset->features[i]] && can_correlate (table->columns[dataset->features[i]]))
      taken += chosen[dataset->features[i]] = true;
  for (size_t j = 0; j < table->n_columns; j++)
    if (chosen[j])
      *columns++ = j;
}

/* Kept with the data set, since a slider that moves redraws the figure. NULL where cancelled. */
static const ArdCorrelations *
correlations_get (const ArdDataset *dataset, size_t count, ArdCorrelationMethod method, ArdJob *job)
{
  static const char kinds[2];
  const ArdCorrelations *known = ard_memo_find (dataset, &kinds[method], count);
  size_t columns[MAX_COLUMNS];

  if (known != NULL)
    return known;
  choose_columns (dataset, count, columns);

  g_autoptr (ArdRows) rows = ard_rows_sample (dataset->rows, MAX_CELLS / count);
  ArdCorrelations *made = ard_correlate (dataset->table, columns, count, rows, method, job);
  return made != NULL ? ard_memo_keep (dataset, &kinds[method], count, made) : NULL;
}

static Shown *
put_in_order (ArdCanvas *canvas, const ArdTable *table, const ArdCorrelations *correlations)
{
  const size_t *order = correlations->clustering->order;
  size_t n = correlations->count;
  Shown *shown = ard_array (canvas->picture, Shown, 1);

  *shown = (Shown){ n, ard_array (canvas->picture, const ArdColumn *, n),
                    ard_array (canvas->picture, double, n * n) };
  for (size_t i = 0; i < n; i++)
    {
      shown->columns[i] = table->columns[correlations->columns[order[i]]];
      for (size_t j = 0; j < n; j++)
        shown->values[i * n + j] = ard_matrix_column (correlations->r, order[i])[order[j]];
    }
  return shown;
}

/* A column of two values is named with the one that counts as 1. */
static char *
column_name (const ArdColumn *column)
{
  if (column->type == ARD_NUMERIC)
    return g_strdup (column->name);
  return g_strdup_printf ("%s = %s", column->name, column->levels[1]);
}

static ArdNumber
format_cell (const void *data, size_t cell)
{
  const Shown *shown = data;

  return ard_typeset_fixed (shown->values[cell], shown->decimals);
}

static bool
hover_cell (const ArdRegion *region, ArdPoint point, ArdHover *hover)
{
  const Shown *shown = region->data;
  size_t cell = ard_grid_locate (&shown->grid, point.x, point.y);
  g_autofree char *row = column_name (shown->columns[cell / shown->count]);
  g_autofree char *column = column_name (shown->columns[cell % shown->count]);

  ard_hover_add (hover, "r = %s\n%s\n%s", ard_typeset_fixed (shown->values[cell], 3).text, row,
                 column);
  hover->highlight = ard_grid_cell (&shown->grid, cell);
  return true;
}

static bool
open_cell (const ArdRegion *region, const ArdGesture *gesture, ArdExperiment *copy)
{
  const Shown *shown = region->data;
  size_t cell = ard_grid_locate (&shown->grid, gesture->x, gesture->y);

  ard_experiment_show_columns (copy, shown->columns[cell % shown->count],
                               shown->columns[cell / shown->count]);
  return true;
}

/* The leaves are on the left of @rect, and a distance of 1 on its right. */
static void
draw_dendrogram (ArdCanvas *canvas, ArdRect rect, const ArdClustering *clustering)
{
  size_t n = clustering->n_items;
  ArdPoint *tips = ard_array (canvas->scratch, ArdPoint, 2 * n);
  double step = rect.height / (double)n;

  for (size_t i = 0; i < n; i++)
    tips[clustering->order[i]] = (ArdPoint){ rect.x, rect.y + ((double)i + 0.5) * step };
  cairo_save (canvas->cr);
  for (size_t m = 0; m + 1 < n; m++)
    {
      ArdPoint a = tips[clustering->merges[m].first], b = tips[clustering->merges[m].second];
      double x = rect.x + 2 + clustering->merges[m].distance * (rect.width - 2);

      cairo_move_to (canvas->cr, a.x, a.y);
      cairo_line_to (canvas->cr, x, a.y);
      cairo_line_to (canvas->cr, x, b.y);
      cairo_line_to (canvas->cr, b.x, b.y);
      tips[n + m] = (ArdPoint){ x, (a.y + b.y) / 2 };
    }
  ard_canvas_set_colour (canvas, canvas->muted);
  cairo_set_line_width (canvas->cr, CLAMP (step / 8, 0.7, 1.6));
  cairo_stroke (canvas->cr);
  cairo_restore (canvas->cr);
}

/* Draws the axes, and returns the room for the cells. Where the names do not fit under the cells,
 * rows and columns share a number instead, and the names stand before the rows' numbers. */
static ArdRect
draw_axes (ArdCanvas *canvas, const Shown *shown)
{
  size_t n = shown->count;
  const char **names = ard_array (canvas->scratch, const char *, n);
  const char **numbers = ard_array (canvas->scratch, const char *, n);
  ArdRect area = canvas->area;
  ArdTextStyle style = { CLAMP ((area.height - 22) / (double)n / ard_label_height (1),
                                ARD_TEXT_TINY, 13),
                         .across = ARD_END, .down = ARD_MIDDLE, .max_width = area.width * 0.38 };
  double widest = 0;

  for (size_t i = 0; i < n; i++)
    {
      names[i] = ard_attach (canvas->scratch, column_name (shown->columns[i]), g_free, 0);
      numbers[i] = ard_printf (canvas->scratch, "%zu", i + 1);
      widest = MAX (widest, ard_label_measure (canvas, names[i], style).width);
    }

  bool numbered = (widest + 2) * (double)(n + 1) > area.width;
  ArdRect strip = ard_rect_cut (&area, ARD_LEFT, numbered ? widest + 10 : 0);
  ArdAxis axis = { .n_categories = n, .categories = numbered ? numbers : names, .no_grid = true };
  ArdPlot plot = ard_plot_draw (canvas, area, &(ArdPlotSpec){ axis, axis, .small = n > 14 });
  size_t stride =
      (size_t)ceil (ard_label_height (ARD_TEXT_TINY) * (double)n / MAX (plot.rect.height, 1));

  for (size_t i = 0; i < n && numbered; i += stride)
    ard_label_try (canvas, strip, ard_rect_right (strip) - 9, ard_scale_at (&plot.y, (double)i),
                   names[i], style);
  return plot.rect;
}

static void
describe_strongest (ArdCanvas *canvas, const Shown *shown)
{
  size_t n = shown->count, strongest = 0;
  double largest = -1;

  for (size_t cell = 0; cell < n * n; cell++)
    if (cell / n < cell % n && fabs (shown->values[cell]) > largest)
      {
        largest = fabs (shown->values[cell]);
        strongest = cell;
      }
  if (largest >= 0)
    ard_canvas_describe (canvas, _ ("The strongest link is between %s and %s: r = %s."),
                         shown->columns[strongest / n]->name, shown->columns[strongest % n]->name,
                         ard_typeset_fixed (shown->values[strongest], 2).text);
}

static void
correlations_draw (ArdCanvas *canvas, const ArdScene *scene, const ArdControls *controls)
{
  const ArdDataset *dataset = scene->results->study->dataset;
  size_t total = count_candidates (dataset);
  size_t count = (size_t)fmax (ard_controls_number (controls, "columns"), 2);
  ArdRange range = { -1, 1 };

  ard_canvas_heading (
      canvas, _ ("Correlations between columns"),
      ard_canvas_with_hint (canvas, _ ("Warm cells rise together, blue ones go opposite ways."),
                            _ ("Click a cell to see its points.")));
  if (total < 2)
    {
      ard_canvas_message (canvas, canvas->area, _ ("This figure needs two columns of numbers."));
      return;
    }

  const ArdCorrelations *correlations =
      correlations_get (dataset, count, ard_controls_choice (controls, "method"), canvas->job);
  if (correlations == NULL)
    return;
  ard_cloud_note_sample (canvas, MAX_CELLS / count, dataset->rows->count);
  if (count < total)
    ard_canvas_footnote (
        canvas, ard_canvas_printf (canvas, _ ("The %s columns most linked with the target, of %s."),
                                   ard_number_count (count).text, ard_number_count (total).text));

  Shown *shown = put_in_order (canvas, dataset->table, correlations);
  ard_draw_colour_bar (canvas, &canvas->area, ARD_RAMP_DIVERGING, range, NULL);
  ArdRect branches = ard_rect_cut (&canvas->area, ARD_RIGHT, canvas->area.width * 0.11);
  ArdRect rect = draw_axes (canvas, shown);
  ArdHeatmap heatmap = {
    count, count, shown->values, range, ARD_RAMP_DIVERGING, format_cell, shown
  };

  double width = ard_label_measure (canvas, ard_typeset_fixed (-1, 2).text,
                                    (ArdTextStyle){ ARD_TEXT_TINY + 2 })
                     .width;
  shown->decimals = width * (double)count <= rect.width ? 2 : 1;
  shown->grid = ard_draw_heatmap (canvas, rect, &heatmap);
  draw_dendrogram (canvas,
                   ard_rect_between (ard_rect_right (rect) + 2, rect.y,
                                     ard_rect_right (branches) - 2, ard_rect_bottom (rect)),
                   correlations->clustering);
  ard_canvas_add_region (canvas, (ArdRegion){ rect, shown, .hover = hover_cell,
                                              .respond = open_cell, .clicks = true });
  describe_strongest (canvas, shown);
}

const ArdFigure ard_figure_correlations = {
  .name = "correlations",
  .title = N_ ("Correlations"),
  .group = ARD_GROUP_EXPLORE,
  .tasks = ARD_BOTH_TASKS,
  .controls = correlations_controls,
  .draw = correlations_draw,
};
