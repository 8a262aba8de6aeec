#include "metrics/confusion.h"
#include "plot/figures/compare/compare.h"

constexpr int MAX_CLASSES_WITH_ZEROS = 3; /* among more, the empty cells would drown the others */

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
  ArdGrid grid;
  ArdSize margin; /* for the totals, on the right of the grid and under it; either may be 0 */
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
  return (Cell){ index / panel->confusion->n_classes, index % panel->confusion->n_classes };
}

static Cell
cell_at (const Panel *panel, ArdPoint point)
{
  Cell cell = cell_of (panel, ard_grid_locate (&panel->grid, point.x, point.y));
  size_t all = panel->confusion->n_classes;

  return (Cell){ point.y > ard_rect_bottom (panel->grid.area) ? all : cell.truth,
                 point.x > ard_rect_right (panel->grid.area) ? all : cell.predicted };
}

static ArdRect
rect_of (const Panel *panel, Cell cell)
{
  size_t all = panel->confusion->n_classes;
  ArdRect rect =
      ard_grid_cell (&panel->grid, MIN (cell.truth, all - 1) * all + MIN (cell.predicted, all - 1));

  if (cell.truth == all)
    rect = (ArdRect){ rect.x, ard_rect_bottom (rect), rect.width, panel->margin.height };
  if (cell.predicted == all)
    rect = (ArdRect){ ard_rect_right (rect), rect.y, panel->margin.width, rect.height };
  return rect;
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
  size_t count = count_in (panel->confusion, cell);

  if (count == 0 && cell.truth != cell.predicted
      && panel->confusion->n_classes > MAX_CLASSES_WITH_ZEROS)
    return (ArdNumber){ "·" };
  if (panel->measure == COUNTS)
    return ard_number_count (count);

  double share = share_in (panel->confusion, cell, panel->measure);
  /* Only an empty cell reads 0%. */
  return ard_typeset_percent (share, share > 0 && share < 0.005 ? 1 : 0);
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
  Cell cell = cell_at (panel, point);
  g_autofree char *name = name_cell (panel, cell);

  hover->highlight = rect_of (panel, cell);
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
      ard_typeset_percent (share_in (panel->confusion, cell, ROW_SHARES), 1).text);
  ard_hover_add (hover,
                 right ? _ ("Share of the predicted class (precision): %s")
                       : _ ("Share of the predicted class: %s"),
                 ard_typeset_percent (share_in (panel->confusion, cell, COLUMN_SHARES), 1).text);
  return true;
}

static ArdRows *
rows_in_cell (const ArdRegion *region, ArdPoint point, char **title)
{
  const Panel *panel = region->data;
  const ArdPredictions *predictions = panel->predictions;
  Cell cell = cell_at (panel, point);
  ArdRows *rows = ard_rows_new (predictions->count);
  size_t all = predictions->n_classes;

  for (size_t i = 0; i < predictions->count; i++)
    if ((cell.truth == all || cell.truth == (size_t)predictions->labels[i])
        && (cell.predicted == all || cell.predicted == (size_t)predictions->predicted[i]))
      ard_rows_append (rows, predictions->rows->items[i]);
  *title = name_cell (panel, cell);
  return rows;
}

/* What the colours stand for: counts, or percentages. */
static double *
cell_values (ArdCanvas *canvas, const Panel *panel)
{
  size_t count = panel->confusion->n_classes * panel->confusion->n_classes;
  double *values = ard_array_raw (canvas->scratch, double, count);

  for (size_t i = 0; i < count; i++)
    values[i] = panel->measure == COUNTS
                    ? (double)panel->confusion->cells[i]
                    : 100 * share_in (panel->confusion, cell_of (panel, i), panel->measure);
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

/* With the totals, where they leave room to read the cells and can be read themselves. */
static ArdPanels
lay_out (ArdCanvas *canvas, const ArdCaption *captions, size_t count, const ArdConfusion *confusion)
{
  const char *const *classes = canvas->scene->results->study->dataset->classes;
  size_t side = confusion->n_classes;
  ArdPanelsSpec plain = {
    count,
    captions,
    { { _ ("Predicted class"), .n_categories = side, .categories = classes, .bold = true },
      { _ ("True class"), .n_categories = side, .categories = classes, .bold = true },
      .max_aspect = 2.6,
      .names_above = true },
    .aspect = 1.5
  };
  ArdPanelsSpec totalled = plain;
  ArdTextStyle style = { count == 1 || count * side <= 8 ? ARD_TEXT_BODY : ARD_TEXT_SMALL,
                         .tight = true };
  ArdNumber widest = ard_number_count (confusion->total);

  totalled.indent = ard_label_measure (canvas, _ ("Total"), style).width + ARD_GAP / 2;
  totalled.margin = ard_label_measure (canvas, widest.text, style);
  totalled.margin = (ArdSize){ fmax (totalled.margin.width + ARD_GAP, totalled.indent),
                               totalled.margin.height + 3 };

  ArdPanels layout = ard_panels_lay_out (canvas, &totalled);
  ArdRect rect = ard_panels_rect (&layout, 0);
  ArdSize cell = { 0.94 * rect.width / side - 1, rect.height / side };
  return ard_label_fit (canvas, widest.text, style, cell) >= ARD_TEXT_TINY + 1
             ? layout
             : ard_panels_lay_out (canvas, &plain);
}

static void
draw_totals (ArdCanvas *canvas, const ArdPanels *layout, size_t index, const Panel *panel)
{
  size_t all = panel->confusion->n_classes;
  ArdRect first = rect_of (panel, (Cell){ 0, 0 }), corner = rect_of (panel, (Cell){ all, all });
  ArdTextStyle style = { (panel->margin.height - 3) / ARD_TIGHT_LINE,
                         false,
                         canvas->muted,
                         ARD_END,
                         ARD_END,
                         .tight = true };

  if (corner.width > 0)
    ard_label_try (canvas, canvas->area, ard_rect_right (corner), first.y - 5, _ ("Total"), style);
  style.down = ARD_MIDDLE;
  if (index % layout->grid.n_columns == 0)
    ard_label_try (canvas, canvas->area, first.x - ARD_GAP / 2, ard_rect_centre (corner).y,
                   _ ("Total"), style);

  style.size = ard_label_fit (canvas, ard_number_count (panel->confusion->total).text, style,
                              (ArdSize){ first.width - 2, first.height });
  for (size_t k = 0; k <= all && corner.width > 0; k++)
    {
      Cell cell = { k, all };
      ard_label_draw_in (canvas, rect_of (panel, cell),
                         ard_number_count (count_in (panel->confusion, cell)).text, style);
    }
  style.across = ARD_MIDDLE;
  for (size_t k = 0; k < all; k++)
    ard_label_draw_in (canvas, rect_of (panel, (Cell){ all, k }),
                       ard_number_count (panel->confusion->predicted[k]).text, style);
}

static void
outline_diagonal (ArdCanvas *canvas, const Panel *panel)
{
  for (size_t k = 0; k < panel->confusion->n_classes; k++)
    {
      ArdRect cell = rect_of (panel, (Cell){ k, k });
      if (fmin (cell.width, cell.height) >= 10)
        ard_draw_box (canvas, ard_rect_inset (ard_canvas_snap (canvas, cell), 0.5), 0,
                      (ArdColour){}, (ArdStroke){ canvas->muted, 1 });
    }
}

static void
draw_panel (ArdCanvas *canvas, const ArdPanels *layout, size_t index, Panel *panel,
            const ArdSeries *series, ArdRange range)
{
  size_t side = panel->confusion->n_classes;
  ArdRect rect = ard_panels_draw (canvas, layout, index).rect;
  ArdHeatmap heatmap = { side,        side, cell_values (canvas, panel), range, ARD_RAMP_SEQUENTIAL,
                         format_cell, panel };

  panel->grid = ard_draw_heatmap (canvas, rect, &heatmap);
  panel->margin = layout->spec.margin;
  /* The totals of the rows are the same for every model, and would pass for the next one's labels.
   */
  if ((index + 1) % layout->grid.n_columns != 0 && index + 1 < layout->spec.count)
    panel->margin.width = 0;
  outline_diagonal (canvas, panel);
  if (panel->margin.height > 0)
    draw_totals (canvas, layout, index, panel);

  rect.width += panel->margin.width;
  rect.height += panel->margin.height;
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
  ArdCaption captions[ARD_MAX_MODELS];
  count = ard_compare_fit_panels (canvas, series, count);
  for (size_t m = 0; m < count; m++)
    {
      panels[m] = make_panel (scene, controls, &series[m]);
      captions[m] = ard_compare_caption (canvas, &series[m], _ ("accuracy"),
                                         ard_typeset_fixed (ard_accuracy (panels[m].confusion), 3));
    }

  ArdRange range = colour_range (panels, count);
  if (count == 1 || (canvas->area.width >= 520 && count <= 6))
    ard_draw_colour_bar (canvas, &canvas->area, ARD_RAMP_SEQUENTIAL, range, _ (units[measure]));

  ArdPanels layout = lay_out (canvas, captions, count, panels[0].confusion);
  ard_panels_draw_titles (canvas, &layout);
  for (size_t m = 0; m < count && !ard_job_cancelled (canvas->job); m++)
    draw_panel (canvas, &layout, m, &panels[m], &series[m], range);
}

const ArdFigure ard_figure_confusion = {
  .name = "confusion",
  .title = N_ ("Confusion"),
  .group = ARD_GROUP_COMPARE,
  .tasks = ARD_CLASSIFICATION,
  .controls = add_controls,
  .draw = draw,
};
