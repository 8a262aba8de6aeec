/* The two panels of `threshold` that show where it stands: its point on ROC, and its matrix. */
#include "plot/figures/compare/threshold.h"

typedef struct
{
  const ArdThresholdView *view;
  const ArdTrace *trace;
  ArdPlot plot;
} Roc;

static ArdCut
cut_near (const Roc *roc, ArdPoint point)
{
  ArdPoint values;

  ard_trace_nearest (roc->trace, &roc->plot, point, &values);
  return ard_trace_cut (ARD_TRACE_ROC, roc->view->curve, values);
}

static ArdPoint
cut_position (const Roc *roc, const ArdCut *cut)
{
  return ard_plot_point (&roc->plot, cut->false_positive_rate, cut->recall);
}

static bool
hover_roc (const ArdRegion *region, ArdPoint point, ArdHover *hover)
{
  ArdCut cut = cut_near (region->data, point);

  ard_threshold_describe (&cut, hover);
  hover->marked = true;
  hover->mark = cut_position (region->data, &cut);
  return true;
}

static bool
slide_along_roc (const ArdRegion *region, const ArdGesture *gesture, ArdExperiment *copy)
{
  const Roc *roc = region->data;

  ard_threshold_set (
      roc->view,
      cut_near (roc, (ArdPoint){ gesture->x + gesture->dx, gesture->y + gesture->dy }).threshold,
      copy);
  return true;
}

void
ard_threshold_draw_roc (ArdCanvas *canvas, ArdRect area, const ArdThresholdView *view)
{
  Roc *roc = ard_array (canvas->picture, Roc, 1);
  const ArdTrace *trace = ard_trace (view->predictions, ARD_TRACE_ROC, view->k);
  ArdPlotSpec spec = {
    { _ ("False positive rate"), ARD_RANGE_UNIT },
    { _ ("Recall"), ARD_RANGE_UNIT },
    ard_printf (canvas->scratch, _ ("%s: AUC %s"), _ ("ROC"),
                ard_typeset_fixed (trace->area, 3).text),
    .small = area.height < 220,
  };

  if (trace->n_curves == 0)
    {
      ard_canvas_message (canvas, area, _ ("A ROC curve needs rows of both kinds."));
      return;
    }

  *roc = (Roc){ view, trace, ard_plot_draw (canvas, area, &spec) };
  ard_draw_segment (canvas, ard_plot_point (&roc->plot, 0, 0), ard_plot_point (&roc->plot, 1, 1),
                    ard_stroke_reference (canvas));
  if (view->ghost != NULL)
    ard_trace_draw (canvas, &roc->plot, ard_trace (view->ghost, ARD_TRACE_ROC, view->k),
                    view->series.ghost_stroke);
  ard_trace_draw (canvas, &roc->plot, trace,
                  (ArdStroke){ view->series.stroke.colour, view->series.stroke.width });
  ard_draw_marker (canvas, cut_position (roc, &view->cut), 0, 5.5, canvas->foreground);
  ard_canvas_add_region (canvas,
                         (ArdRegion){ roc->plot.rect, roc, .hover = hover_roc,
                                      .respond = slide_along_roc, .clicks = true, .drags = true });
}

/* The index of a cell's region is twice whether it is truly positive, plus whether accepted. */
static ArdRows *
rows_in_cell (const ArdRegion *region, ArdPoint point, char **title)
{
  const ArdThresholdView *view = region->data;
  size_t positive = region->index / 2, accepted = region->index % 2;
  double threshold = view->cut.threshold;

  /* Translators: such as "False positives", and a number. */
  *title = g_strdup_printf (_ ("%s at a threshold of %s"), view->cells[positive][accepted],
                            ard_typeset_short (threshold, 3).text);
  return ard_cut_rows (view->predictions, view->k, positive ? ARD_POSITIVE_ROWS : ARD_NEGATIVE_ROWS,
                       accepted ? threshold : -INFINITY, accepted ? INFINITY : threshold);
}

/* The size at which the names of all four cells fit, or 0. */
static double
caption_size (ArdCanvas *canvas, const ArdThresholdView *view, ArdRect cell)
{
  ArdTextStyle style = { .size = ARD_TEXT_SMALL };

  for (size_t i = 0; i < 4 && style.size > 0; i++)
    style.size = ard_label_fit (canvas, view->cells[i / 2][i % 2], style,
                                (ArdSize){ cell.width - 4, 0.36 * cell.height });
  return style.size;
}

static void
draw_cell (ArdCanvas *canvas, ArdRect cell, const ArdThresholdView *view, size_t index)
{
  size_t positive = index / 2, accepted = index % 2;
  size_t count = view->cut.counts[positive][accepted],
         total = count + view->cut.counts[positive][!accepted];
  double share = total > 0 ? (double)count / (double)total : 0;
  ArdColour fill = ard_colour_mix (canvas->background, view->colours[positive], 0.08 + 0.5 * share);
  ArdTextStyle style = { .size = caption_size (canvas, view, cell),
                         .colour = ard_colour_ink (fill),
                         .across = ARD_MIDDLE };
  const char *name = view->cells[positive][accepted];
  ArdNumber number = ard_number_count (count);
  ArdRect room = cell;

  ard_draw_rect (canvas, cell, fill);
  if (style.size > 0)
    ard_label_draw_in (canvas, ard_rect_cut (&room, ARD_BOTTOM, ard_label_height (style.size) + 2),
                       name, style);

  /* The size suits the largest count that a drag can bring, so that it never changes. */
  style.bold = true;
  style.down = ARD_MIDDLE;
  style.size = 22;
  style.size = ard_label_fit (canvas, ard_number_count (view->predictions->count).text, style,
                              (ArdSize){ room.width - 4, room.height });
  if (style.size > 0)
    ard_label_draw_in (canvas, room, number.text, style);

  const char *text = ard_printf (canvas->scratch, ngettext ("%s: %s row", "%s: %s rows", count),
                                 name, number.text);
  ard_canvas_add_region (canvas, (ArdRegion){ cell, view, index, text, .rows = rows_in_cell });
  ard_canvas_describe (canvas, "%s.", text);
}

void
ard_threshold_draw_matrix (ArdCanvas *canvas, ArdRect area, const ArdThresholdView *view)
{
  bool confidence = view->k == ARD_CONFIDENCE;
  ArdPlotSpec spec = {
    { confidence ? NULL : _ ("Predicted class"), .n_categories = 2, .categories = view->answers },
    { confidence ? NULL : _ ("True class"), .n_categories = 2, .categories = view->truths },
    .small = area.height < 180,
    .names_above = true,
  };
  ArdGrid grid = { ard_plot_draw (canvas, area, &spec).rect, 2, 2, 2 };

  for (size_t index = 0; index < 4; index++)
    draw_cell (canvas, ard_grid_cell (&grid, index), view, index);
}
