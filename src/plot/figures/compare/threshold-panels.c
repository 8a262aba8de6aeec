/* The two panels of `threshold` that run along the score. */
#include "plot/figures/compare/threshold.h"

constexpr int N_BINS = 25;
constexpr double HANDLE_HEIGHT = 20.0;
constexpr double RATES_WIDTH = 290.0; /* of the legend of precision and recall, less the counts */

typedef struct
{
  const ArdThresholdView *view;
  ArdPlot histograms, rates;
  ArdCut edges[N_BINS + 1]; /* the first and the last are infinite, so that every row has a bin */
} Panels;

static ArdRange
score_range (const ArdThresholdView *view)
{
  return (ArdRange){ view->control->min, view->control->max };
}

static double
edge_at (const ArdThresholdView *view, size_t edge)
{
  ArdRange range = score_range (view);

  return range.min + (range.max - range.min) * edge / N_BINS;
}

static void
cut_into_bins (const ArdThresholdView *view, const ArdCurve *curve, ArdCut *edges)
{
  for (size_t edge = 0; edge <= N_BINS; edge++)
    edges[edge] = ard_cut_at (curve, edge == 0        ? -INFINITY
                                     : edge == N_BINS ? INFINITY
                                                      : edge_at (view, edge));
}

static size_t
bin_count (const ArdCut *edges, size_t bin, size_t positive)
{
  return edges[bin].counts[positive][1] - edges[bin + 1].counts[positive][1];
}

/* Of its own group, so that rare positives are as easy to see as the rest. */
static double
bin_percent (const ArdCut *edges, size_t bin, size_t positive)
{
  return 100.0 * bin_count (edges, bin, positive) / MAX (edges[0].counts[positive][1], 1);
}

static ArdRange
percent_range (const ArdThresholdView *view)
{
  const ArdPredictions *both[] = { view->predictions, view->ghost };
  ArdRange range = { 0, 1 };
  ArdCut edges[N_BINS + 1];

  for (size_t i = 0; i < 2 && both[i] != NULL; i++)
    {
      cut_into_bins (view, ard_curve (both[i], view->k), edges);
      for (size_t bin = 0; bin < N_BINS; bin++)
        ard_range_add (&range, fmax (bin_percent (edges, bin, 0), bin_percent (edges, bin, 1)));
    }
  return ard_range_round (range);
}

static void
draw_histogram (ArdCanvas *canvas, const Panels *panels, size_t positive)
{
  const ArdThresholdView *view = panels->view;
  const ArdPlot *plot = &panels->histograms;
  ArdPen pen;

  for (size_t bin = 0; bin < N_BINS; bin++)
    ard_draw_rect (canvas,
                   ard_plot_box (plot, edge_at (view, bin), 0, edge_at (view, bin + 1),
                                 bin_percent (panels->edges, bin, positive)),
                   ard_colour_fade (view->colours[positive], positive ? 0.45 : 0.3));

  pen = ard_pen_begin (canvas);
  ard_pen_to (&pen, ard_plot_point (plot, edge_at (view, 0), 0));
  for (size_t step = 0; step < 2 * (size_t)N_BINS; step++)
    ard_pen_to (&pen, ard_plot_point (plot, edge_at (view, (step + 1) / 2),
                                      bin_percent (panels->edges, step / 2, positive)));
  ard_pen_to (&pen, ard_plot_point (plot, edge_at (view, N_BINS), 0));
  ard_pen_stroke (&pen, (ArdStroke){ view->colours[positive], positive ? 2.2 : 1.3 });
}

static ArdStroke
rate_stroke (const ArdCanvas *canvas, bool recall)
{
  return (ArdStroke){ ard_theme_class_colour (canvas->theme, recall ? 5 : 8), ARD_LINE_WIDTH,
                      recall };
}

static void
draw_rate (ArdCanvas *canvas, const ArdPlot *plot, const ArdCurve *curve, bool recall,
           ArdStroke stroke)
{
  size_t steps = (size_t)fmin (plot->rect.width / canvas->pixel, 2000) + 1;
  ArdPen pen = ard_pen_begin (canvas);

  for (size_t i = 0; i <= steps; i++)
    {
      ArdCut cut = ard_cut_at (
          curve, ard_scale_value (&plot->x, plot->rect.x + plot->rect.width * i / steps));
      ard_pen_to (&pen, ard_plot_point (plot, cut.threshold, recall ? cut.recall : cut.precision));
    }
  ard_pen_stroke (&pen, stroke);
}

static void
draw_rates (ArdCanvas *canvas, const Panels *panels)
{
  const ArdThresholdView *view = panels->view;

  for (int recall = 0; recall < 2; recall++)
    {
      ArdStroke stroke = rate_stroke (canvas, recall);
      if (view->ghost != NULL)
        draw_rate (canvas, &panels->rates, ard_curve (view->ghost, view->k), recall,
                   (ArdStroke){ ard_colour_fade (stroke.colour, 0.22) });
      draw_rate (canvas, &panels->rates, view->curve, recall, stroke);
    }
}

/* The line through both panels, with a handle on top that shows its value. */
static void
draw_threshold (ArdCanvas *canvas, ArdRect strip, const Panels *panels)
{
  const ArdCut *cut = &panels->view->cut;
  const ArdPlot *plots[] = { &panels->histograms, &panels->rates };
  double x = ard_scale_at (&plots[0]->x, cut->threshold);
  ArdNumber value = ard_typeset_fixed (cut->threshold, 3);
  ArdTextStyle style = {
    .size = 13, .bold = true, .colour = canvas->background, .across = ARD_MIDDLE, .down = ARD_MIDDLE
  };
  ArdRect handle = strip;

  for (size_t i = 0; i < 2; i++)
    {
      ArdRect rect = plots[i]->rect;
      ard_draw_rect (canvas,
                     ard_rect_between (x, rect.y, ard_rect_right (rect), ard_rect_bottom (rect)),
                     ard_colour_fade (canvas->foreground, 0.05));
      ard_draw_segment (canvas, (ArdPoint){ x, i == 0 ? ard_rect_centre (strip).y : rect.y },
                        (ArdPoint){ x, ard_rect_bottom (rect) },
                        (ArdStroke){ canvas->foreground, 2 });
    }
  for (int recall = 0; recall < 2; recall++)
    ard_draw_marker (
        canvas,
        ard_plot_point (&panels->rates, cut->threshold, recall ? cut->recall : cut->precision), 0,
        recall ? 4 : 6.5, rate_stroke (canvas, recall).colour);

  handle.width =
      fmin (ard_label_measure (canvas, value.text, style).width + 2 * ARD_GAP, strip.width);
  handle.x = fmax (strip.x, fmin (x - handle.width / 2, ard_rect_right (strip) - handle.width));
  ard_draw_box (canvas, handle, 6, canvas->foreground, (ArdStroke){});
  ard_label_draw_in (canvas, handle, value.text, style);
}

/* The bin whose taller bar is under @point, and that bar. */
static bool
find_bar (const Panels *panels, ArdPoint point, size_t *bin, ArdRect *bar)
{
  const ArdThresholdView *view = panels->view;

  *bin = ard_grid_locate (&(ArdGrid){ panels->histograms.rect, 1, N_BINS, 0 }, point.x, point.y);

  double height = fmax (bin_percent (panels->edges, *bin, 0), bin_percent (panels->edges, *bin, 1));
  *bar =
      ard_plot_box (&panels->histograms, edge_at (view, *bin), 0, edge_at (view, *bin + 1), height);
  return height > 0 && ard_rect_contains (ard_rect_inset (*bar, -3), point.x, point.y);
}

static char *
name_bin (const ArdThresholdView *view, size_t bin)
{
  return g_strdup_printf (_ ("Scores from %s to %s"),
                          ard_typeset_short (edge_at (view, bin), 3).text,
                          ard_typeset_short (edge_at (view, bin + 1), 3).text);
}

/* What the pointer stands for, on one of the control's steps. */
static double
threshold_at (const Panels *panels, double x)
{
  double steps = round (1 / panels->view->control->step);

  return round (ard_scale_value (&panels->rates.x, x) * steps) / steps;
}

static bool
hover_scores (const ArdRegion *region, ArdPoint point, ArdHover *hover)
{
  const Panels *panels = region->data;
  const ArdThresholdView *view = panels->view;
  size_t bin;

  if (find_bar (panels, point, &bin, &hover->highlight))
    {
      g_autofree char *name = name_bin (view, bin);
      ard_hover_add (hover, "%s", name);
      for (size_t positive = 0; positive < 2; positive++)
        {
          size_t count = bin_count (panels->edges, bin, positive);
          ard_hover_add (hover, ngettext ("%s: %s row", "%s: %s rows", count),
                         view->truths[positive], ard_number_count (count).text);
        }
      return true;
    }

  ArdCut cut = ard_cut_at (view->curve, threshold_at (panels, point.x));
  hover->highlight = ard_rect_between (point.x, panels->histograms.rect.y, point.x,
                                       ard_rect_bottom (panels->rates.rect));
  ard_threshold_describe (&cut, hover);
  return true;
}

static ArdRows *
rows_in_bar (const ArdRegion *region, ArdPoint point, char **title)
{
  const Panels *panels = region->data;
  const ArdThresholdView *view = panels->view;
  size_t bin;
  ArdRect bar;

  if (!find_bar (panels, point, &bin, &bar))
    return NULL;
  *title = name_bin (view, bin);
  return ard_cut_rows (view->predictions, view->k, ARD_EITHER_ROWS, panels->edges[bin].threshold,
                       panels->edges[bin + 1].threshold);
}

static bool
move_threshold (const ArdRegion *region, const ArdGesture *gesture, ArdExperiment *copy)
{
  const Panels *panels = region->data;
  size_t bin;
  ArdRect bar;

  /* A click on a bar asks for its rows. */
  if (gesture->kind == ARD_GESTURE_CLICK
      && find_bar (panels, (ArdPoint){ gesture->x, gesture->y }, &bin, &bar))
    return false;
  ard_threshold_set (panels->view, threshold_at (panels, gesture->x + gesture->dx), copy);
  return true;
}

/* With its fraction where there is room, which tells 0 of 3 from 0 of 0. */
static void
add_rate (ArdCanvas *canvas, ArdLegend *legend, const ArdCut *cut, bool recall, bool roomy)
{
  size_t hits = cut->counts[1][1], misses = recall ? cut->counts[1][0] : cut->counts[0][1];
  ArdNumber rate = ard_threshold_format_rate (recall ? cut->recall : cut->precision);
  const char *value = rate.text;

  if (roomy && hits + misses > 0)
    value = ard_printf (canvas->scratch, "%s/%s = %s", ard_number_count (hits).text,
                        ard_number_count (hits + misses).text, rate.text);
  ard_legend_add (legend, (ArdLegendEntry){ recall ? _ ("Recall") : _ ("Precision"), value,
                                            ARD_KEY_LINE, rate_stroke (canvas, recall) });
}

static void
draw_legends (ArdCanvas *canvas, const ArdThresholdView *view, ArdRect *top, ArdRect *bottom)
{
  ArdLegend *groups = ard_legend_new (canvas, NULL, NULL),
            *rates = ard_legend_new (canvas, NULL, NULL);

  for (size_t positive = 0; positive < 2; positive++)
    {
      size_t count = positive ? view->curve->positives : view->curve->negatives;
      const char *label =
          ard_printf (canvas->scratch, ngettext ("%s (%s row)", "%s (%s rows)", count),
                      view->truths[positive], ard_number_count (count).text);
      ard_legend_add (groups,
                      (ArdLegendEntry){ label, NULL, ARD_KEY_BOX, { view->colours[positive] } });
    }
  /* By the longest fractions that a drag can bring, so that they never come and go. */
  ArdNumber longest = ard_number_count (view->predictions->count);
  double digits = ard_label_measure (canvas, longest.text, (ArdTextStyle){ ARD_TEXT_SMALL }).width;
  for (int recall = 0; recall < 2; recall++)
    add_rate (canvas, rates, &view->cut, recall, bottom->width >= RATES_WIDTH + 4 * digits);
  ard_legend_draw_above (groups, top);
  ard_legend_draw_above (rates, bottom);
}

void
ard_threshold_draw_scores (ArdCanvas *canvas, ArdRect area, const ArdThresholdView *view)
{
  Panels *panels = ard_array (canvas->picture, Panels, 1);
  bool small = area.height < 360;
  /* Translators: the histogram of each group of rows adds up to 100. */
  ArdPlotSpec upper = { { .range = score_range (view), .tight = true, .bare = true },
                        { _ ("Percent of group"), percent_range (view), .from_zero = true },
                        .small = small };
  ArdPlotSpec lower = { { view->score_title, score_range (view), .tight = true },
                        { _ ("Rate"), ARD_RANGE_UNIT },
                        .small = small };
  ArdRect bottom = area, top = ard_rect_cut (&bottom, ARD_TOP, 0.5 * area.height - ARD_GAP / 2);

  ard_rect_cut (&bottom, ARD_TOP, ARD_GAP);
  draw_legends (canvas, view, &top, &bottom);

  ArdRect strip = ard_rect_cut (&top, ARD_TOP, HANDLE_HEIGHT);
  ArdRect lower_rect = ard_plot_measure (canvas, bottom, &lower),
          upper_rect = ard_plot_measure (canvas, top, &upper);
  ard_rect_cut (&lower_rect, ARD_LEFT, upper_rect.x - lower_rect.x);
  upper_rect.x = lower_rect.x;
  upper_rect.width = lower_rect.width;
  top.height += ARD_GAP - 1; /* for the label of zero */

  *panels = (Panels){ view, ard_plot_draw_at (canvas, top, upper_rect, &upper) };
  panels->rates = ard_plot_draw_at (canvas, bottom, lower_rect, &lower);
  cut_into_bins (view, view->curve, panels->edges);
  draw_histogram (canvas, panels, 0);
  draw_histogram (canvas, panels, 1);
  draw_rates (canvas, panels);
  ard_rect_cut (&strip, ARD_LEFT, lower_rect.x - strip.x - ARD_GAP / 2);
  draw_threshold (canvas, strip, panels);

  ArdRect reach = ard_rect_between (lower_rect.x, strip.y, ard_rect_right (lower_rect),
                                    ard_rect_bottom (lower_rect));
  ard_canvas_add_region (canvas,
                         (ArdRegion){ ard_rect_inset (reach, -2), panels, .hover = hover_scores,
                                      .rows = rows_in_bar, .respond = move_threshold,
                                      .clicks = true, .drags = true });
}
