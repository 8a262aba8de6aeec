#include "plot/heatmap.h"

#include "plot/label.h"
#include "plot/marks.h"

constexpr double LARGEST_TEXT = 24.0;
constexpr double BAR_WIDTH = 12.0;
/* More cells than this are drawn as one image. Viewers of SVG smooth images, which blurs them. */
constexpr int MAX_RASTER_SHAPES = 2500;
constexpr int MAX_VECTOR_SHAPES = 10000;

/* Both grow steadily darker on white, and steadily lighter on a dark ground. */
static const ArdColour blues[2][3] = {
  { { 0.96, 0.97, 0.99, 1 }, { 0.38, 0.66, 0.84, 1 }, { 0.03, 0.22, 0.48, 1 } },
  { { 0.15, 0.16, 0.19, 1 }, { 0.16, 0.45, 0.72, 1 }, { 0.66, 0.87, 1.00, 1 } },
};
static const ArdColour reds[2][3] = {
  { { 0.96, 0.97, 0.99, 1 }, { 0.94, 0.56, 0.40, 1 }, { 0.60, 0.07, 0.13, 1 } },
  { { 0.15, 0.16, 0.19, 1 }, { 0.72, 0.32, 0.18, 1 }, { 1.00, 0.76, 0.58, 1 } },
};

ArdColour
ard_ramp_colour (const ArdTheme *theme, ArdRamp ramp, double share)
{
  share = fmin (fmax (share, 0), 1);

  bool red = ramp == ARD_RAMP_DIVERGING && share > 0.5;
  const ArdColour *stops = (red ? reds : blues)[theme->dark];
  double strength = ramp == ARD_RAMP_DIVERGING ? fabs (2 * share - 1) : share;

  return strength < 0.5 ? ard_colour_mix (stops[0], stops[1], 2 * strength)
                        : ard_colour_mix (stops[1], stops[2], 2 * strength - 1);
}

static ArdColour
cell_colour (const ArdCanvas *canvas, const ArdHeatmap *heatmap, const ArdScale *shares,
             size_t cell)
{
  double value = heatmap->values[cell];

  return isnan (value)
             ? canvas->background
             : ard_ramp_colour (canvas->theme, heatmap->ramp, ard_scale_at (shares, value));
}

static void
draw_cells (ArdCanvas *canvas, const ArdGrid *grid, const ArdHeatmap *heatmap,
            const ArdScale *shares)
{
  for (size_t i = 0; i < heatmap->n_rows * heatmap->n_columns; i++)
    {
      ArdRect cell = ard_grid_cell (grid, i);
      double seam = fmin (cell.width, cell.height) >= 12 ? fmax (canvas->pixel, 0.8) / 2 : 0;
      if (!isnan (heatmap->values[i]))
        ard_draw_rect (canvas, ard_rect_inset (cell, seam),
                       cell_colour (canvas, heatmap, shares, i));
    }
}

static void
draw_image (ArdCanvas *canvas, ArdRect rect, const ArdHeatmap *heatmap, const ArdScale *shares)
{
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int)heatmap->n_columns,
                                                       (int)heatmap->n_rows);
  cairo_surface_flush (image);

  /* Rows of four-byte pixels have no padding. */
  uint32_t *pixels = (uint32_t *)cairo_image_surface_get_data (image);
  double cell_width = rect.width / heatmap->n_columns, cell_height = rect.height / heatmap->n_rows;

  for (size_t i = 0; pixels != NULL && i < heatmap->n_rows * heatmap->n_columns; i++)
    {
      ArdColour colour = cell_colour (canvas, heatmap, shares, i);
      pixels[i] = (uint32_t)(colour.red * 255 + 0.5) << 16
                  | (uint32_t)(colour.green * 255 + 0.5) << 8 | (uint32_t)(colour.blue * 255 + 0.5);
    }
  cairo_surface_mark_dirty (image);

  ard_canvas_clip (canvas, rect);
  cairo_translate (canvas->cr, rect.x, rect.y);
  cairo_scale (canvas->cr, cell_width, cell_height);
  cairo_set_source_surface (canvas->cr, image, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (canvas->cr),
                            fmin (cell_width, cell_height) < canvas->pixel ? CAIRO_FILTER_GOOD
                                                                           : CAIRO_FILTER_NEAREST);
  cairo_paint (canvas->cr);
  ard_canvas_unclip (canvas);
  cairo_surface_destroy (image);
}

static void
draw_texts (ArdCanvas *canvas, const ArdGrid *grid, const ArdHeatmap *heatmap,
            const ArdScale *shares)
{
  size_t count = heatmap->n_rows * heatmap->n_columns;
  ArdRect first = ard_grid_cell (grid, 0);
  ArdSize room = { first.width * 0.94 - 1, first.height };
  double comfortable =
      fmax (ARD_TEXT_SMALL, floor (fmin (first.height * 0.42, first.width * 0.34)));
  ArdTextStyle style = { .size = fmin (comfortable, LARGEST_TEXT),
                         .tight = true,
                         .across = ARD_MIDDLE,
                         .down = ARD_MIDDLE };

  for (size_t i = 0; i < count && style.size > 0; i++)
    {
      /* Only small type may come close to its neighbours. */
      ArdNumber number = heatmap->format (heatmap->data, i);
      double airy =
          ard_label_fit (canvas, number.text, style, (ArdSize){ 0.8 * first.width, room.height });
      style.size =
          fmax (airy, fmin (ARD_TEXT_SMALL, ard_label_fit (canvas, number.text, style, room)));
    }
  for (size_t i = 0; i < count && style.size > 0; i++)
    {
      ArdPoint centre = ard_rect_centre (ard_grid_cell (grid, i));
      style.colour = ard_colour_ink (cell_colour (canvas, heatmap, shares, i));
      if (isnan (heatmap->values[i]))
        style.colour = canvas->muted;
      else if (heatmap->values[i] == 0)
        style.colour = ard_colour_fade (style.colour, 0.45);
      ard_label_draw (canvas, centre.x, centre.y, heatmap->format (heatmap->data, i).text, style);
    }
}

ArdGrid
ard_draw_heatmap (ArdCanvas *canvas, ArdRect rect, const ArdHeatmap *heatmap)
{
  ArdGrid grid = { rect, heatmap->n_rows, heatmap->n_columns, 0 };
  ArdScale shares = ard_scale_new (heatmap->range, false, 0, 0, 1);

  if (rect.width < 1 || rect.height < 1)
    return grid;
  if (heatmap->n_rows * heatmap->n_columns
      > (canvas->vector ? MAX_VECTOR_SHAPES : MAX_RASTER_SHAPES))
    draw_image (canvas, rect, heatmap, &shares);
  else
    draw_cells (canvas, &grid, heatmap, &shares);
  if (heatmap->format != NULL)
    draw_texts (canvas, &grid, heatmap, &shares);
  return grid;
}

static void
draw_ramp (ArdCanvas *canvas, ArdRect bar, ArdRamp ramp)
{
  cairo_pattern_t *gradient = cairo_pattern_create_linear (0, ard_rect_bottom (bar), 0, bar.y);

  for (int stop = 0; stop <= 4; stop++)
    {
      ArdColour colour = ard_ramp_colour (canvas->theme, ramp, stop / 4.0);
      cairo_pattern_add_color_stop_rgb (gradient, stop / 4.0, colour.red, colour.green,
                                        colour.blue);
    }
  cairo_set_source (canvas->cr, gradient);
  cairo_rectangle (canvas->cr, bar.x, bar.y, bar.width, bar.height);
  cairo_fill_preserve (canvas->cr);
  ard_canvas_stroke (canvas, (ArdStroke){ canvas->faint, 1 });
  cairo_pattern_destroy (gradient);
}

void
ard_draw_colour_bar (ArdCanvas *canvas, ArdRect *area, ArdRamp ramp, ArdRange range,
                     const char *title)
{
  ArdTextStyle style = { .size = ARD_TEXT_SMALL, .colour = canvas->muted, .down = ARD_MIDDLE };
  double height = fmin (0.7 * area->height, 260), top = area->y + (area->height - height) / 2;
  ArdScale scale = ard_scale_new (range, false, 0, top + height, top);
  ArdTicks ticks;
  double widest = 0;

  ard_scale_ticks (&scale, (size_t)fmin (6, height / 30 + 1), false, &ticks);
  for (size_t i = 0; i < ticks.count; i++)
    widest = fmax (widest, ard_label_measure (canvas, ticks.labels[i].text, style).width);

  if (title != NULL)
    ard_label_draw_in (
        canvas, ard_rect_cut (area, ARD_RIGHT, ard_label_height (ARD_TEXT_SMALL) + 3), title,
        (ArdTextStyle){
            .size = ARD_TEXT_SMALL, .across = ARD_END, .down = ARD_MIDDLE, .upward = true });

  ArdRect strip = ard_rect_cut (area, ARD_RIGHT, BAR_WIDTH + ARD_GAP / 2 + widest);
  draw_ramp (canvas, ard_canvas_snap (canvas, (ArdRect){ strip.x, top, BAR_WIDTH, height }), ramp);
  for (size_t i = 0; i < ticks.count; i++)
    ard_label_try (canvas, strip, strip.x + BAR_WIDTH + ARD_GAP / 2,
                   ard_scale_at (&scale, ticks.values[i]), ticks.labels[i].text, style);
  ard_rect_cut (area, ARD_RIGHT, 1.5 * ARD_GAP);
}
