#include "plot/points.h"

#include "plot/marks.h"
#include "plot/region.h"

#include <glib/gi18n.h>

constexpr int MAX_RASTER_SHAPES = 200;
constexpr int MAX_VECTOR_SHAPES = 20000;
constexpr double SPOT = 3.0; /* the side of a cell of the map that finds points under the pointer */
constexpr int REACH = 3;     /* how many cells away a point is still found */
constexpr double MARGIN = 8.0; /* around the plot, for the points on its edge */

typedef struct
{
  ArdPoints points; /* with its radius, and one more style for grey points */
  ArdPlot plot;
  size_t n_columns, n_rows;
  uint32_t *spots; /* 1 + the item drawn last in each cell, or 0; NULL where nobody asks */
} Cloud;

/* Premultiplied pixels. */
typedef struct
{
  cairo_surface_t *surface;
  uint32_t *pixels;
  int width, height;
} Image;

static size_t
item_of (const ArdPoints *points, size_t i)
{
  return points->picks != NULL ? points->picks[i] : i;
}

static size_t
style_of (const ArdPoints *points, size_t item)
{
  int32_t series = points->series != NULL ? points->series[item] : 0;

  return series >= 0 && (size_t)series < points->n_styles ? (size_t)series : points->n_styles;
}

static inline bool
locate (const Cloud *cloud, size_t item, ArdPoint *at)
{
  ArdRect rect = cloud->plot.rect;

  *at = ard_plot_point (&cloud->plot, cloud->points.x[item], cloud->points.y[item]);
  return at->x > rect.x - 0.5 && at->x < ard_rect_right (rect) + 0.5 && at->y > rect.y - 0.5
         && at->y < ard_rect_bottom (rect) + 0.5;
}

static inline void
mark_spot (Cloud *cloud, size_t item, ArdPoint at)
{
  if (cloud->spots != NULL)
    cloud->spots[(size_t)((at.y - cloud->plot.rect.y) / SPOT + 1) * cloud->n_columns
                 + (size_t)((at.x - cloud->plot.rect.x) / SPOT + 1)] = (uint32_t)item + 1;
}

static void
draw_point (const ArdCanvas *canvas, cairo_t *cr, const ArdPoints *points, size_t style,
            ArdPoint at)
{
  ArdColour colour = points->styles[style].colour, rim = canvas->background;

  ard_marker_path (cr, at, points->styles[style].shape, points->radius);
  if (points->ringed)
    {
      cairo_set_source_rgba (cr, rim.red, rim.green, rim.blue, colour.alpha);
      cairo_set_line_width (cr, fmin (1.8, points->radius * 0.6));
      cairo_stroke_preserve (cr);
    }
  cairo_set_source_rgba (cr, colour.red, colour.green, colour.blue, colour.alpha);
  cairo_fill (cr);
}

static void
draw_shapes (ArdCanvas *canvas, Cloud *cloud)
{
  const ArdPoints *points = &cloud->points;
  ArdPoint at;

  for (size_t i = 0; i < points->count; i++)
    {
      size_t item = item_of (points, i);
      if (!locate (cloud, item, &at))
        continue;
      draw_point (canvas, canvas->cr, points, style_of (points, item), at);
      mark_spot (cloud, item, at);
    }
}

static Image
image_new (ArdCanvas *canvas, int width, int height)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);

  ard_attach (canvas->scratch, surface, (GDestroyNotify)cairo_surface_destroy, 0);
  cairo_surface_flush (surface);
  return (Image){ surface, (uint32_t *)cairo_image_surface_get_data (surface), width, height };
}

/* A square for each style, one under the other. */
static Image
make_sprites (ArdCanvas *canvas, const ArdPoints *points)
{
  int side =
      2 * (int)ceil ((1.5 * points->radius + points->ringed * 0.9) / canvas->pixel - 0.5) + 1;
  Image sprites = image_new (canvas, side, side * (int)(points->n_styles + 1));
  cairo_t *cr = cairo_create (sprites.surface);
  double length = side * canvas->pixel;

  cairo_scale (cr, 1 / canvas->pixel, 1 / canvas->pixel);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  for (size_t style = 0; style <= points->n_styles; style++)
    draw_point (canvas, cr, points, style, (ArdPoint){ length / 2, (style + 0.5) * length });
  cairo_destroy (cr);
  cairo_surface_flush (sprites.surface);
  return sprites;
}

/* Porter and Duff's "over", two channels at a time. */
static inline uint32_t
blend (uint32_t over, uint32_t under)
{
  uint32_t rest = 255 - (over >> 24);
  uint32_t even = (under & 0xff00ff) * rest + 0x800080,
           odd = (under >> 8 & 0xff00ff) * rest + 0x800080;

  return over + ((even + (even >> 8 & 0xff00ff)) >> 8 & 0xff00ff)
         + ((odd + (odd >> 8 & 0xff00ff)) & 0xff00ff00);
}

static inline void
stamp (const Image *layer, const uint32_t *sprite, int side, int left, int top)
{
  if (left < 0 || top < 0 || left + side > layer->width || top + side > layer->height)
    return;
  for (int y = 0; y < side; y++)
    {
      uint32_t *row = layer->pixels + (size_t)(top + y) * layer->width + left;
      for (int x = 0; x < side; x++)
        row[x] = blend (sprite[y * side + x], row[x]);
    }
}

static void
draw_stamps (ArdCanvas *canvas, Cloud *cloud)
{
  const ArdPoints *points = &cloud->points;
  double density = 1 / canvas->pixel;
  ArdRect rect =
      ard_canvas_snap (canvas, ard_rect_inset (cloud->plot.rect, -MARGIN - points->radius));
  Image layer =
      image_new (canvas, (int)ceil (rect.width * density), (int)ceil (rect.height * density));
  Image sprites = make_sprites (canvas, points);
  int side = sprites.width;
  ArdPoint at;

  if (layer.pixels == NULL || sprites.pixels == NULL)
    return;
  for (size_t i = 0; i < points->count && (i % 16384 != 0 || !ard_job_cancelled (canvas->job)); i++)
    {
      size_t item = item_of (points, i);
      if (!locate (cloud, item, &at))
        continue;
      stamp (&layer, sprites.pixels + style_of (points, item) * side * side, side,
             (int)((at.x - rect.x) * density) - side / 2,
             (int)((at.y - rect.y) * density) - side / 2);
      mark_spot (cloud, item, at);
    }
  cairo_surface_mark_dirty (layer.surface);

  cairo_save (canvas->cr);
  cairo_translate (canvas->cr, rect.x, rect.y);
  cairo_scale (canvas->cr, canvas->pixel, canvas->pixel);
  cairo_set_source_surface (canvas->cr, layer.surface, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (canvas->cr),
                            canvas->vector ? CAIRO_FILTER_GOOD : CAIRO_FILTER_NEAREST);
  cairo_paint (canvas->cr);
  cairo_restore (canvas->cr);
}

static bool
find_nearest (const Cloud *cloud, ArdPoint point, size_t *item, ArdPoint *found)
{
  int column = (int)((point.x - cloud->plot.rect.x) / SPOT + 1),
      row = (int)((point.y - cloud->plot.rect.y) / SPOT + 1);
  double nearest = INFINITY;
  ArdPoint at;

  for (int y = MAX (row - REACH, 0); y <= row + REACH && y < (int)cloud->n_rows; y++)
    for (int x = MAX (column - REACH, 0); x <= column + REACH && x < (int)cloud->n_columns; x++)
      {
        uint32_t spot = cloud->spots[y * cloud->n_columns + x];
        if (spot == 0 || !locate (cloud, spot - 1, &at)
            || hypot (at.x - point.x, at.y - point.y) >= nearest)
          continue;
        nearest = hypot (at.x - point.x, at.y - point.y);
        *item = spot - 1;
        *found = at;
      }
  return isfinite (nearest);
}

static bool
hover_point (const ArdRegion *region, ArdPoint point, ArdHover *hover)
{
  const Cloud *cloud = region->data;
  size_t item = 0;

  if (!find_nearest (cloud, point, &item, &hover->mark))
    return false;
  hover->marked = true;
  hover->colour = cloud->points.styles[style_of (&cloud->points, item)].colour;
  hover->colour.alpha = 1;
  cloud->points.describe (cloud->points.data, item, hover->text);
  return true;
}

static ArdRows *
rows_at_point (const ArdRegion *region, ArdPoint point, char **title)
{
  const Cloud *cloud = region->data;
  const ArdPoints *points = &cloud->points;
  ArdPoint centre = point, at;
  size_t item = 0;

  if (!find_nearest (cloud, point, &item, &centre))
    return NULL;

  ArdRows *rows = ard_rows_new (points->count);
  for (size_t i = 0; i < points->count; i++)
    {
      item = item_of (points, i);
      if (locate (cloud, item, &at) && fabs (at.x - centre.x) <= SPOT
          && fabs (at.y - centre.y) <= SPOT)
        ard_rows_append (rows, points->rows != NULL ? points->rows[item] : (uint32_t)item);
    }
  *title = g_strdup (_ ("Rows at this point"));
  return rows;
}

/* Fills in the radius, and fades the styles as the points cover more of the plot. */
static void
choose_look (ArdCanvas *canvas, ArdRect rect, ArdPoints *points)
{
  double room = fmax (rect.width * rect.height, 1) / fmax (points->count, 1);

  if (points->radius <= 0)
    points->radius = fmax (1.1, fmin (4.2, 1.0 + 0.16 * sqrt (room)));

  double cover = G_PI * points->radius * points->radius / room;
  double alpha = fmax (0.12, fmin (points->ringed ? 1 : 0.85, 0.3 / sqrt (cover)));

  ArdPointStyle *styles = ard_array (canvas->picture, ArdPointStyle, points->n_styles + 1);
  for (size_t k = 0; k < points->n_styles; k++)
    styles[k] = points->styles[k];
  styles[points->n_styles].colour = ard_colour_fade (canvas->muted, 0.6);
  for (size_t k = 0; k <= points->n_styles; k++)
    styles[k].colour = ard_colour_fade (styles[k].colour, alpha);
  points->styles = styles;
}

void
ard_draw_points (ArdCanvas *canvas, const ArdPlot *plot, const ArdPoints *points)
{
  Cloud *cloud = ard_array (canvas->picture, Cloud, 1);

  *cloud = (Cloud){ *points, *plot, (size_t)(plot->rect.width / SPOT) + 3,
                    (size_t)(plot->rect.height / SPOT) + 3 };
  choose_look (canvas, plot->rect, &cloud->points);
  if (points->describe != NULL)
    {
      cloud->spots = ard_array (canvas->picture, uint32_t, cloud->n_columns * cloud->n_rows);
      ard_canvas_add_region (canvas, (ArdRegion){ ard_rect_inset (plot->rect, -SPOT), cloud,
                                                  .hover = hover_point, .rows = rows_at_point });
    }
  if (points->count <= (canvas->vector ? MAX_VECTOR_SHAPES : MAX_RASTER_SHAPES))
    draw_shapes (canvas, cloud);
  else
    draw_stamps (canvas, cloud);
}
