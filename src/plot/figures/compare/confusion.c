#include "metrics/confusion.h"
#include "plot/figures/compare/model-panels.h"

typedef enum
{
  COUNTS,
  ROW_SHARES,
  COLUMN_SHARES,
} Measure;

/* One model's matrix. */
typedef struct
{
  const char *label;
  const char *const *classes;
  const ArdPredictions *predictions;
  const ArdConfusion *confusion;
  const ArdConfusion *ghost; /* or NULL */
  Measure measure;
  bool totals; /* in a first row and a last column, away from the labels */
  ArdGrid grid;
} Panel;

/* Either class may be the number of classes, which stands for all of them. */
typedef struct
{
  size_t truth, predicted;
} Cell;

static void
add_controls (const ArdScene *scene, ArdControls *controls)
{
  static const ArdChoice measures[] = {
    { "counts", N_ ("Counts") },
    { "rows", N_ ("Shares by row (recall)") },
    { "columns", N_ ("Shares by column (precision)") },
    { NULL },
  };

  ard_controls_add_choice (controls, "values", _ ("Show"), measures, COUNTS);
  ard_controls_add_model_or_all (controls, scene);
  ard_compare_add_rows (controls);
}

static Cell
cell_of (const Panel *panel, size_t index)
{
  size_t side = panel->confusion->n_classes + panel->totals;

  return (Cell){ (index / side + side - panel->totals) % side, index % side };
}

static bool
is_total (const Panel *panel, Cell cell)
{
  return MAX (cell.truth, cell.predicted) == panel->confusion->n_classes;
}

static size_t
count_in (const ArdConfusion *confusion, Cell cell)
{
  size_t all = confusion->n_classes;

  if (cell.truth == all)
    return cell.predicted == all ? confusion->total : confusion->predicted[cell.predicted];
  return cell.predicted == all ? confusion->support[cell.truth]
                               : confusion->cells[cell.truth * all + cell.predicted];
}

static double
share_in (const ArdConfusion *confusion, Cell cell, Measure measure)
{
  size_t whole =
      measure == ROW_SHARES ? confusion->support[cell.truth] : confusion->predicted[cell.predicted];

  return whole > 0 ? (double)count_in (confusion, cell) / (double)whole : NAN;
}

static ArdNumber
format_cell (const void *data, size_t index)
{
  const Panel *panel = data;
  Cell cell = cell_of (panel, index);

  if (panel->measure == COUNTS || is_total (panel, cell))
    return ard_number_count (count_in (panel->confusion, cell));

  double share = share_in (panel->confusion, cell, panel->measure);
  /* Only an empty cell reads 0%. */
  return ard_compare_percent (share, share > 0 && share < 0.005 ? 1 : 0);
}

static char *
name_cell (const Panel *panel, Cell cell)
{
  size_t all = panel->confusion->n_classes;

  if (!is_total (panel, cell))
    return g_strdup_printf (_ ("%s: true “%s”, predicted “%s”"), panel->label,
                            panel->classes[cell.truth], panel->classes[cell.predicted]);
  if (cell.truth < all)
    return g_strdup_printf (_ ("%s: true “%s”"), panel->label, panel->classes[cell.truth]);
  if (cell.predicted < all)
    return g_strdup_printf (_ ("%s: predicted “%s”"), panel->label, panel->classes[cell.predicted]);
  return g_strdup_printf (_ ("%s: all rows"), panel->label);
}

static bool
hover_cell (const ArdRegion *region, ArdPoint point, ArdHover *hover)
{
  const Panel *panel = region->data;
  size_t index = ard_grid_locate (&panel->grid, point.x, point.y);
  Cell cell = cell_of (panel, index);
  g_autofree char *name = name_cell (panel, cell);

  hover->highlight = ard_grid_cell (&panel->grid, index);
  ard_hover_add (hover, "%s", name);
  ard_hover_add_rows (hover, count_in (panel->confusion, cell));
  if (panel->ghost != NULL)
    ard_hover_add (hover, _ ("Before the change: %s"),
                   ard_number_count (count_in (panel->ghost, cell)).text);
  if (is_total (panel, cell))
    return true;

  bool right = cell.truth == cell.predicted;
  ard_hover_add (
      hover, right ? _ ("Share of the true class (recall): %s") : _ ("Share of the true class: %s"),
      ard_compare_percent (share_in (panel->confusion, cell, ROW_SHARES), 1).text);
  ard_hover_add (hover,
                 right ? _ ("Share of the predicted class (precision): %s")
                       : _ ("Share of the predicted class: %s"),
                 ard_compare_percent (share_in (panel->confusion, cell, COLUMN_SHARES), 1).text);
  return true;
}

static ArdRows *
rows_in_cell (const ArdRegion *region, ArdPoint point, char **title)
{
  const Panel *panel = region->data;
  const ArdPredictions *predictions = panel->predictions;
  Cell cell = cell_of (panel, ard_grid_locate (&panel->grid, point.x, point.y));
  ArdRows *rows = ard_rows_new (predictions->count);
  size_t all = predictions->n_classes;

  for (size_t i = 0; i < predictions->count; i++)
    if ((cell.truth == all || cell.truth == (size_t)predictions->labels[i])
        && (cell.predicted == all || cell.predicted == (size_t)predictions->predicted[i]))
      ard_rows_append (rows, predictions->rows->items[i]);
  *title = name_cell (panel, cell);
  return rows;
}

/* What the colours stand for: counts, or percentages. The totals stay blank. */
static double *
cell_values (ArdCanvas *canvas, const Panel *panel, size_t count)
{
  double *values = ard_array_raw (canvas->scratch, double, count);

  for (size_t i = 0; i < count; i++)
    {
      Cell cell = cell_of (panel, i);
      if (is_total (panel, cell))
        values[i] = NAN;
      else
        values[i] = panel->measure == COUNTS
                        ? (double)count_in (panel->confusion, cell)
                        : 100 * share_in (panel->confusion, cell, panel->measure);
    }
  return values;
}

/* The largest class is as much as a cell can hold, and no slider of a model changes it. */
static ArdRange
colour_range (const Panel *panels, size_t count)
{
  ArdRange range = { 0, panels[0].measure == COUNTS ? 1 : 100 };

  for (size_t m = 0; m < count && panels[m].measure == COUNTS; m++)
    for (size_t k = 0; k < panels[m].confusion->n_classes; k++)
      ard_range_add (&range, (double)panels[m].confusion->support[k]);
  return range;
}

/* @total is NULL for no totals. */
static ArdAxis
class_axis (ArdCanvas *canvas, const char *total, bool total_first)
{
  const ArdDataset *dataset = canvas->scene->results->study->dataset;
  size_t count = dataset->n_classes;
  const char **names = ard_array (canvas->scratch, const char *, count + 1);

  if (total == NULL)
    return (ArdAxis){ .n_categories = count, .categories = dataset->classes, .bold = true };
  memcpy (names + total_first, dataset->classes, count * sizeof *names);
  names[total_first ? 0 : count] = total;
  return (ArdAxis){ .n_categories = count + 1, .categories = names, .bold = true };
}

static ArdModelPanels
lay_out_with (ArdCanvas *canvas, size_t count, const char *total)
{
  ArdPlotSpec spec = { class_axis (canvas, total, false), class_axis (canvas, total, true),
                       .max_aspect = 2.8 };

  return ard_model_panels_lay_out (canvas, count, &spec, 1.5);
}

/* With the totals where there is room to read them, under a word or else a sign. */
static ArdModelPanels
lay_out (ArdCanvas *canvas, size_t count, const Panel *panel)
{
  ArdModelPanels layout = lay_out_with (canvas, count, "Σ");
  ArdRect rect = ard_model_panels_rect (&layout, 0);
  size_t side = layout.spec.x.n_categories;
  ArdSize cell = { rect.width / side, rect.height / side };
  ArdNumber widest = ard_number_count (panel->confusion->total);

  if (ard_label_fit (canvas, widest.text, (ArdTextStyle){ .tight = true },
                     (ArdSize){ 0.9 * cell.width - 1, cell.height })
      < ARD_TEXT_TINY + 1)
    return lay_out_with (canvas, count, NULL);
  return cell.width >= 48 && cell.height >= 20 ? lay_out_with (canvas, count, _ ("Total")) : layout;
}

static void
outline_diagonal (ArdCanvas *canvas, const Panel *panel)
{
  for (size_t k = 0; k < panel->confusion->n_classes; k++)
    {
      ArdRect cell = ard_grid_cell (&panel->grid, (k + panel->totals) * panel->grid.n_columns + k);
      if (fmin (cell.width, cell.height) >= 10)
        ard_draw_box (canvas, ard_rect_inset (ard_canvas_snap (canvas, cell), 0.5), 0,
                      (ArdColour){ 0 }, (ArdStroke){ canvas->muted, 1 });
    }
}

static void
draw_panel (ArdCanvas *canvas, const ArdModelPanels *layout, size_t index, Panel *panel,
            const ArdSeries *series, ArdRange range)
{
  size_t side = layout->spec.x.n_categories;
  ArdNumber accuracy = ard_number_fixed (ard_accuracy (panel->confusion), 3);
  ArdRect rect =
      ard_model_panels_draw (canvas, layout, index, series, _ ("accuracy"), accuracy.text).rect;

  panel->totals = side > panel->confusion->n_classes;

  ArdHeatmap heatmap = {
    side,        side, cell_values (canvas, panel, side * side), range, ARD_RAMP_SEQUENTIAL,
    format_cell, panel
  };
  panel->grid = ard_draw_heatmap (canvas, rect, &heatmap);
  outline_diagonal (canvas, panel);
  ard_series_veil (canvas, series, rect);
  ard_canvas_add_region (canvas,
                         (ArdRegion){ rect, panel, .hover = hover_cell, .rows = rows_in_cell });
}

static Panel
make_panel (const ArdScene *scene, const ArdControls *controls, const ArdSeries *series)
{
  const ArdPredictions *now = ard_compare_predictions (controls, series->result);
  const ArdPredictions *before = ard_compare_predictions (controls, series->ghost);

  return (Panel){ series->label,
                  scene->results->study->dataset->classes,
                  now,
                  ard_confusion (now),
                  before != NULL ? ard_confusion (before) : NULL,
                  (Measure)ard_controls_choice (controls, "values") };
}

static void
draw (ArdCanvas *canvas, const ArdScene *scene, const ArdControls *controls)
{
  static const char *const sentences[] = {
    [COUNTS] = N_ ("Right answers lie on the diagonal; every other cell is a kind of mistake."),
    [ROW_SHARES] =
        N_ ("Each row is divided by its total, so the diagonal is the recall of each class."),
    [COLUMN_SHARES] =
        N_ ("Each column is divided by its total, so the diagonal is the precision of each class."),
  };
  static const char *const units[] = { [COUNTS] = N_ ("Rows"),
                                       [ROW_SHARES] = N_ ("Percent of the true class"),
                                       [COLUMN_SHARES] = N_ ("Percent of the predicted class") };
  size_t measure = ard_controls_choice (controls, "values");
  ArdSeries series[ARD_MAX_MODELS];

  ard_canvas_heading (canvas,
                      ard_compare_on_training (controls) ? _ ("Confusion on the training rows")
                                                         : _ ("Confusion on the test rows"),
                      _ (sentences[measure]));

  size_t count = ard_compare_collect (canvas, controls, series);
  if (count == 0)
    return;

  Panel *panels = ard_array (canvas->picture, Panel, count);
  for (size_t m = 0; m < count; m++)
    panels[m] = make_panel (scene, controls, &series[m]);

  ArdRange range = colour_range (panels, count);
  if (canvas->area.width >= 520 || count == 1)
    ard_draw_colour_bar (canvas, &canvas->area, ARD_RAMP_SEQUENTIAL, range, _ (units[measure]));

  ard_model_panels_prepare (canvas, series, &count, _ ("Predicted class"), _ ("True class"));

  ArdModelPanels layout = lay_out (canvas, count, &panels[0]);
  for (size_t m = 0; m < count && !ard_job_cancelled (canvas->job); m++)
    {
      panels[m] = make_panel (scene, controls, &series[m]);
      draw_panel (canvas, &layout, m, &panels[m], &series[m], range);
    }
}

const ArdFigure ard_figure_confusion = {
  .name = "confusion",
  .title = N_ ("Confusion"),
  .group = ARD_GROUP_COMPARE,
  .tasks = ARD_CLASSIFICATION,
  .controls = add_controls,
  .draw = draw,
};
