#include "plot/figures/explore/bars.h"

constexpr double CATEGORY_WIDTH = 0.8;

/* The height of each bin's bar for @group, which the caller frees. */
static double *
group_heights (const ArdHistogram *histogram, ArdBarStyle style, size_t group)
{
  double *heights = g_new (double, histogram->bins.count);
  double total = 0;

  for (size_t bin = 0; bin < histogram->bins.count; bin++)
    total += heights[bin] = (double)histogram->counts[bin * histogram->n_groups + group];
  if (style == ARD_BARS_SHARES && total > 0)
    for (size_t bin = 0; bin < histogram->bins.count; bin++)
      heights[bin] *= 100 / total;
  return heights;
}

ArdPlotSpec
ard_bars_plot (const ArdHistogram *histogram, ArdBarStyle style)
{
  const ArdBins *bins = &histogram->bins;
  ArdPlotSpec spec = {
    .x = { .range = { bins->start, bins->end }, .whole = bins->whole, .no_grid = true },
    .y = { .range = ARD_RANGE_UNIT, .whole = true, .from_zero = true },
  };

  if (histogram->column->type == ARD_CATEGORICAL)
    {
      spec.x.n_categories = histogram->column->n_levels;
      spec.x.categories = histogram->column->levels;
    }
  for (size_t bin = 0; bin < bins->count && style == ARD_BARS_STACKED; bin++)
    ard_range_add (&spec.y.range, (double)histogram->totals[bin]);
  for (size_t group = 0; group < histogram->n_groups && style != ARD_BARS_STACKED; group++)
    {
      g_autofree double *heights = group_heights (histogram, style, group);
      ard_range_add_all (&spec.y.range, heights, bins->count);
    }
  return spec;
}

static void
trace_bins (ArdCanvas *canvas, const ArdPlot *plot, const ArdBins *bins, const double *heights)
{
  for (size_t bin = 0; bin < bins->count; bin++)
    {
      if (heights[bin] == 0)
        continue;

      ArdRect bar = ard_plot_box (plot, ard_bins_edge (bins, bin), 0, ard_bins_edge (bins, bin + 1),
                                  heights[bin]);
      if (bin == 0 || heights[bin - 1] == 0)
        cairo_move_to (canvas->cr, bar.x, ard_rect_bottom (bar));
      cairo_line_to (canvas->cr, bar.x, bar.y);
      cairo_line_to (canvas->cr, ard_rect_right (bar), bar.y);
      if (bin + 1 == bins->count || heights[bin + 1] == 0)
        cairo_line_to (canvas->cr, ard_rect_right (bar), ard_rect_bottom (bar));
    }
}

void
ard_draw_overlaid_bins (ArdCanvas *canvas, const ArdPlot *plot, const ArdBins *bins,
                        double *const *heights, const size_t *looks, size_t count)
{
  for (size_t pass = 0; pass < 2; pass++)
    for (size_t k = 0; k < count; k++)
      {
        ArdColour colour = ard_theme_class_colour (canvas->theme, ard_look (looks, k));

        trace_bins (canvas, plot, bins, heights[k]);
        if (pass == 0)
          {
            ard_canvas_set_colour (canvas, ard_colour_fade (colour, 0.3));
            cairo_fill (canvas->cr);
          }
        else
          ard_canvas_stroke (canvas, (ArdStroke){ colour, plot->rect.width > 250 ? 2.2 : 1.4 });
      }
}

static void
draw_stacked (ArdCanvas *canvas, const ArdPlot *plot, const ArdHistogram *histogram,
              const size_t *looks)
{
  double margin = histogram->column->type == ARD_CATEGORICAL ? (1 - CATEGORY_WIDTH) / 2 : 0;

  for (size_t bin = 0; bin < histogram->bins.count; bin++)
    {
      const size_t *counts = histogram->counts + bin * histogram->n_groups;
      double left = ard_bins_edge (&histogram->bins, bin) + margin;
      double right = ard_bins_edge (&histogram->bins, bin + 1) - margin;
      size_t top = histogram->totals[bin];

      /* Each from the axis, the tallest first, so that no seam shows between two groups. */
      for (size_t group = histogram->n_groups; group-- > 0; top -= counts[group])
        if (counts[group] > 0)
          ard_draw_bar (canvas, ard_plot_box (plot, left, 0, right, (double)top),
                        ard_theme_class_colour (canvas->theme, ard_look (looks, group)));
    }
}

static void
draw_side_by_side (ArdCanvas *canvas, const ArdPlot *plot, const ArdHistogram *histogram,
                   const double *heights, size_t group, size_t look)
{
  double width = CATEGORY_WIDTH / (double)histogram->n_groups;

  for (size_t bin = 0; bin < histogram->bins.count; bin++)
    {
      double left = (double)bin - CATEGORY_WIDTH / 2 + (double)group * width;
      ard_draw_bar (canvas, ard_plot_box (plot, left, 0, left + width, heights[bin]),
                    ard_theme_class_colour (canvas->theme, look));
    }
}

void
ard_bars_draw (ArdCanvas *canvas, const ArdPlot *plot, const ArdHistogram *histogram,
               ArdBarStyle style, const size_t *looks)
{
  if (style == ARD_BARS_STACKED)
    {
      draw_stacked (canvas, plot, histogram, looks);
      return;
    }

  g_autoptr (GPtrArray) heights = g_ptr_array_new_with_free_func (g_free);
  bool categories = histogram->column->type == ARD_CATEGORICAL;
  for (size_t group = 0; group < histogram->n_groups; group++)
    {
      g_ptr_array_add (heights, group_heights (histogram, style, group));
      if (categories)
        draw_side_by_side (canvas, plot, histogram, heights->pdata[group], group,
                           ard_look (looks, group));
    }
  if (!categories)
    ard_draw_overlaid_bins (canvas, plot, &histogram->bins, (double **)heights->pdata, looks,
                            heights->len);
}

void
ard_bars_label (ArdCanvas *canvas, const ArdPlot *plot, const ArdHistogram *histogram)
{
  const ArdBins *bins = &histogram->bins;
  ArdTextStyle style = { ARD_TEXT_BODY, .across = ARD_MIDDLE, .down = ARD_END };
  ArdSize room = { plot->rect.width / (double)bins->count - 2, INFINITY };

  for (size_t bin = 0; bin < bins->count && style.size > 0; bin++)
    style.size =
        ard_label_fit (canvas, ard_number_count (histogram->totals[bin]).text, style, room);
  for (size_t bin = 0; bin < bins->count && style.size > 0; bin++)
    {
      ArdPoint top =
          ard_plot_point (plot, ard_bins_edge (bins, bin) / 2 + ard_bins_edge (bins, bin + 1) / 2,
                          (double)histogram->totals[bin]);
      ard_label_try (canvas, plot->rect, top.x, top.y - 1,
                     ard_number_count (histogram->totals[bin]).text, style);
    }
}

bool
ard_bins_locate (const ArdBins *bins, const ArdPlot *plot, ArdPoint point, size_t *bin,
                 ArdRect *column)
{
  double value = ard_scale_value (&plot->x, point.x);

  if (!(value >= bins->start && value <= bins->end))
    return false;
  *bin = ard_bins_find (bins, value);
  *column = ard_plot_box (plot, ard_bins_edge (bins, *bin), plot->y.range.min,
                          ard_bins_edge (bins, *bin + 1), plot->y.range.max);
  return true;
}

char *
ard_histogram_bin_name (const ArdHistogram *histogram, size_t bin)
{
  const ArdBins *bins = &histogram->bins;
  double margin = bins->whole ? 0.5 : 0;
  double low = ard_bins_edge (bins, bin) + margin, high = ard_bins_edge (bins, bin + 1) - margin;

  if (histogram->column->type == ARD_CATEGORICAL)
    return g_strdup (histogram->column->n_levels > 0 ? histogram->column->levels[bin] : "");
  if (low >= high)
    return g_strdup (ard_typeset_short (low, 15).text);

  /* Enough digits to tell the two ends apart. */
  int digits = 2 + (int)CLAMP (ceil (log10 (MAX (fabs (low), fabs (high)) / (high - low))), 1, 13);
  /* Translators: a range of numbers. */
  return g_strdup_printf (_ ("%s to %s"), ard_typeset_short (low, digits).text,
                          ard_typeset_short (high, digits).text);
}
