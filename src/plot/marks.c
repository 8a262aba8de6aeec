#include "plot/marks.h"

constexpr int DOTTED = 5;

/* In line widths. After the solid line, the patterns nearest to it come first. */
static const struct
{
  int count;
  double lengths[6];
} patterns[] = {
  { 0 },
  { 2, { 6, 1.3 } },
  { 2, { 2.6, 1.3 } },
  { 6, { 5, 1, 1, 1, 1, 1 } },
  { 4, { 7, 1.2, 2.4, 1.2 } },
  { 2, { 1, 1.1 } },
  { 4, { 4.5, 1, 1, 1 } },
};

ArdStroke
ard_stroke_reference (const ArdCanvas *canvas)
{
  return (ArdStroke){ ard_colour_fade (canvas->muted, 0.85), 1.3, 2 };
}

ArdStroke
ard_stroke_look (const ArdCanvas *canvas, size_t look)
{
  return (ArdStroke){ ard_theme_class_colour (canvas->theme, look), ARD_LINE_WIDTH, look };
}

ArdStroke
ard_stroke_class (const ArdCanvas *canvas, size_t k)
{
  return ard_stroke_look (canvas, ard_class_looks (canvas->scene->results->study->dataset)[k]);
}

/* Whether the first colour is the baseline's, as in the start set, or nobody's. */
static bool
starts_with_baseline (const ArdCanvas *canvas)
{
  const ArdResults *results = canvas->scene != NULL ? canvas->scene->results : NULL;

  for (size_t m = 0; results != NULL && m < results->n_models; m++)
    if (results->models[m].model->colour == 0)
      return g_str_equal (results->models[m].model->learner->name, "baseline");
  return true;
}

ArdStroke
ard_stroke_model (const ArdCanvas *canvas, size_t colour)
{
  /* A baseline is dotted, which makes the start set's tree solid. Otherwise the first model is. */
  size_t dashes = colour + (starts_with_baseline (canvas) ? DOTTED : 0);

  return (ArdStroke){ ard_theme_model_colour (canvas->theme, colour), ARD_LINE_WIDTH,
                      dashes % G_N_ELEMENTS (patterns) };
}

void
ard_canvas_stroke (ArdCanvas *canvas, ArdStroke stroke)
{
  size_t pattern = stroke.dashes % G_N_ELEMENTS (patterns);
  double width = stroke.width > 0 ? stroke.width : ARD_LINE_WIDTH;
  double dashes[G_N_ELEMENTS (patterns[0].lengths)];

  for (size_t i = 0; i < G_N_ELEMENTS (dashes); i++)
    dashes[i] = patterns[pattern].lengths[i] * fmax (width, 2);
  ard_canvas_set_colour (canvas, stroke.colour);
  cairo_set_line_width (canvas->cr, width);
  cairo_set_dash (canvas->cr, dashes, patterns[pattern].count, 0);
  cairo_stroke (canvas->cr);
  cairo_set_dash (canvas->cr, NULL, 0, 0);
}

void
ard_draw_line (ArdCanvas *canvas, const ArdPlot *plot, const double *x, const double *y,
               size_t count, ArdStroke stroke)
{
  ard_canvas_clip (canvas, ard_rect_inset (plot->rect, -ARD_LINE_WIDTH));
  ArdPen pen = ard_pen_begin (canvas);
  for (size_t i = 0; i < count; i++)
    ard_pen_to (&pen, ard_plot_point (plot, x[i], y[i]));
  ard_pen_stroke (&pen, stroke);
  ard_canvas_unclip (canvas);
}

void
ard_draw_band (ArdCanvas *canvas, const ArdPlot *plot, const double *x, const double *low,
               const double *high, size_t count, ArdColour colour)
{
  ard_canvas_clip (canvas, plot->rect);
  ArdPen pen = ard_pen_begin (canvas);
  for (size_t step = 0; step < 2 * count; step++)
    {
      size_t i = step < count ? step : 2 * count - 1 - step;
      if (!isnan (x[i] + low[i] + high[i]))
        ard_pen_to (&pen, ard_plot_point (plot, x[i], step < count ? low[i] : high[i]));
    }
  ard_pen_fill (&pen, colour);
  ard_canvas_unclip (canvas);
}

void
ard_draw_vertical (ArdCanvas *canvas, const ArdPlot *plot, double x, ArdStroke stroke)
{
  double at = ard_scale_at (&plot->x, x);

  if (x >= plot->x.range.min && x <= plot->x.range.max)
    ard_draw_segment (canvas, (ArdPoint){ at, plot->rect.y },
                      (ArdPoint){ at, ard_rect_bottom (plot->rect) }, stroke);
}

void
ard_draw_horizontal (ArdCanvas *canvas, const ArdPlot *plot, double y, ArdStroke stroke)
{
  double at = ard_scale_at (&plot->y, y);

  if (y >= plot->y.range.min && y <= plot->y.range.max)
    ard_draw_segment (canvas, (ArdPoint){ plot->rect.x, at },
                      (ArdPoint){ ard_rect_right (plot->rect), at }, stroke);
}

void
ard_draw_segment (ArdCanvas *canvas, ArdPoint from, ArdPoint to, ArdStroke stroke)
{
  if (isnan (from.x + from.y + to.x + to.y))
    return;
  cairo_move_to (canvas->cr, from.x, from.y);
  cairo_line_to (canvas->cr, to.x, to.y);
  ard_canvas_stroke (canvas, stroke);
}

void
ard_draw_rect (ArdCanvas *canvas, ArdRect rect, ArdColour colour)
{
  rect = ard_canvas_snap (canvas, rect);
  if (!(rect.width > 0 && rect.height > 0))
    return;
  ard_canvas_set_colour (canvas, colour);
  cairo_rectangle (canvas->cr, rect.x, rect.y, rect.width, rect.height);
  cairo_fill (canvas->cr);
}

void
ard_draw_bar (ArdCanvas *canvas, ArdRect rect, ArdColour colour)
{
  double hair = fmax (canvas->pixel, 0.5);

  if (!(rect.width > 0 && rect.height > 0))
    return;
  if (rect.width >= 5)
    rect.width -= hair;
  rect.width = fmax (rect.width, hair);
  rect.y -= fmax (0, hair - rect.height);
  rect.height = fmax (rect.height, hair);
  ard_draw_rect (canvas, rect, colour);
}

void
ard_draw_box (ArdCanvas *canvas, ArdRect rect, double radius, ArdColour fill, ArdStroke outline)
{
  cairo_t *cr = canvas->cr;
  double r = fmin (radius, fmin (rect.width, rect.height) / 2);
  ArdRect core = ard_rect_inset (rect, r);

  cairo_new_path (cr);
  cairo_arc (cr, ard_rect_right (core), core.y, r, -G_PI_2, 0);
  cairo_arc (cr, ard_rect_right (core), ard_rect_bottom (core), r, 0, G_PI_2);
  cairo_arc (cr, core.x, ard_rect_bottom (core), r, G_PI_2, G_PI);
  cairo_arc (cr, core.x, core.y, r, G_PI, 3 * G_PI_2);
  cairo_close_path (cr);
  if (fill.alpha > 0)
    {
      ard_canvas_set_colour (canvas, fill);
      cairo_fill_preserve (cr);
    }
  if (outline.colour.alpha > 0)
    ard_canvas_stroke (canvas, outline);
  cairo_new_path (cr);
}

void
ard_marker_path (cairo_t *cr, ArdPoint centre, size_t shape, double radius)
{
  /* Polygons whose corners alternate between two radii, sized to look as heavy as the disc. */
  static const struct
  {
    int corners;
    double outer, inner, turn;
  } shapes[] = {
    { 0 },
    { 3, 1.38, 1.38, 0 },
    { 4, 1.25, 1.25, 0.5 },
    { 4, 1.3, 1.3, 0 },
    { 3, 1.38, 1.38, 0.5 },
    { 10, 1.45, 0.68, 0 },
    { 8, 1.55, 0.62, 1 },
  };

  shape %= G_N_ELEMENTS (shapes);
  cairo_new_sub_path (cr);
  if (shapes[shape].corners == 0)
    cairo_arc (cr, centre.x, centre.y, radius, 0, 2 * G_PI);
  for (int i = 0; i < shapes[shape].corners; i++)
    {
      double angle = 2 * G_PI * (i + shapes[shape].turn) / shapes[shape].corners;
      double reach = radius * (i % 2 == 0 ? shapes[shape].outer : shapes[shape].inner);
      cairo_line_to (cr, centre.x + reach * sin (angle), centre.y - reach * cos (angle));
    }
  cairo_close_path (cr);
}

void
ard_draw_marker (ArdCanvas *canvas, ArdPoint centre, size_t shape, double radius, ArdColour colour)
{
  if (isnan (centre.x + centre.y))
    return;
  ard_marker_path (canvas->cr, centre, shape, radius);
  ard_canvas_stroke (canvas, (ArdStroke){ canvas->background, 2.4 });
  ard_marker_path (canvas->cr, centre, shape, radius);
  ard_canvas_set_colour (canvas, colour);
  cairo_fill (canvas->cr);
}
