#include "plot/axes.h"

#include "plot/label.h"
#include "plot/marks.h"

constexpr double PADDING = 0.04;
constexpr double TICK_LENGTH = 3.0;
constexpr double LABEL_OFFSET = 5.0;
constexpr double TITLE_OFFSET = 3.0;
constexpr double SMALLEST_NAME = 10.5;
#define SHORTEST_TURNED                                                                            \
  42.0 /* a name that is turned and cut shorter tells no more than a level one */

/* The labels of one axis, for a plot of a given size. */
typedef struct
{
  const ArdAxis *axis;
  bool horizontal;
  bool above;
  ArdScale scale;
  ArdTicks ticks;
  const char *const *names; /* of the categories */
  size_t stride;            /* between the categories that are named */
  ArdTextStyle style;
  double depth; /* the room that they take beside the plot */
} Ruler;

static double
tick_size (const ArdPlotSpec *spec)
{
  return spec->small ? 11.5 : ARD_TEXT_BODY;
}

static ArdTextStyle
title_style (const ArdPlotSpec *spec)
{
  return (ArdTextStyle){ .size = spec->small ? ARD_TEXT_SMALL : ARD_TEXT_BODY + 1,
                         .across = ARD_MIDDLE,
                         .down = ARD_MIDDLE };
}

static double
title_depth (const ArdPlotSpec *spec, const char *title)
{
  return title != NULL ? ard_label_height (title_style (spec).size) + TITLE_OFFSET : 0;
}

static ArdScale
make_scale (const ArdAxis *axis, ArdRect rect, bool horizontal)
{
  double start = horizontal ? rect.x : ard_rect_bottom (rect);
  double end = horizontal ? ard_rect_right (rect) : rect.y;
  ArdRange range = axis->range;

  if (axis->n_categories > 0)
    return ard_scale_new ((ArdRange){ -0.5, axis->n_categories - 0.5 }, false, 0, fmin (start, end),
                          fmax (start, end));

  bool from_zero = axis->from_zero && !axis->log;
  if (from_zero)
    ard_range_add (&range, 0);

  ArdScale scale = ard_scale_new (range, axis->log, axis->tight ? 0 : PADDING, start, end);
  if (from_zero && range.min == 0)
    scale.range.min = 0;
  else if (from_zero && range.max == 0)
    scale.range.max = 0;
  return scale;
}

static double
ruler_length (const Ruler *ruler)
{
  return fabs (ruler->scale.end - ruler->scale.start);
}

static double
widest_tick (ArdCanvas *canvas, const Ruler *ruler)
{
  double widest = 0;

  for (size_t i = 0; i < ruler->ticks.count; i++)
    widest =
        fmax (widest, ard_label_measure (canvas, ruler->ticks.labels[i].text, ruler->style).width);
  return widest;
}

static double
closest_ticks (const Ruler *ruler)
{
  double closest = INFINITY;

  for (size_t i = 1; i < ruler->ticks.count; i++)
    closest = fmin (closest, fabs (ard_scale_at (&ruler->scale, ruler->ticks.values[i])
                                   - ard_scale_at (&ruler->scale, ruler->ticks.values[i - 1])));
  return closest;
}

static void
plan_numbers (ArdCanvas *canvas, Ruler *ruler)
{
  double height = ard_label_height (ruler->style.size);
  double spacing = ruler->style.size * (ruler->horizontal ? 3.8 : 2.2);
  double widest = 0;

  for (size_t most = (size_t)fmax (3, fmin (ruler_length (ruler) / spacing + 1, 10)); most > 0;
       most--)
    {
      ard_scale_ticks (&ruler->scale, most, ruler->axis->whole, &ruler->ticks);
      widest = widest_tick (canvas, ruler);
      if (closest_ticks (ruler) >= (ruler->horizontal ? widest + ARD_GAP : height))
        break;
    }
  ruler->depth = ruler->horizontal ? height : widest;
}

/* The largest width and height among the names that are shown. */
static ArdSize
largest_name (ArdCanvas *canvas, const Ruler *ruler)
{
  ArdSize largest = { 0, 0 };

  for (size_t i = 0; i < ruler->axis->n_categories; i += ruler->stride)
    {
      ArdSize size = ard_label_measure (canvas, ruler->names[i], ruler->style);
      largest = (ArdSize){ fmax (largest.width, size.width), fmax (largest.height, size.height) };
    }
  return largest;
}

/* Names along x stay level if they fit, a little smaller or on two lines; and, cut short, where
 * there is no room to turn them. */
static bool
plan_level_names (ArdCanvas *canvas, Ruler *ruler, double slot, double max_depth)
{
  double room = slot - 2;

  if (room < ARD_TEXT_TINY / 2)
    return false;

  double size = ruler->style.size * room / fmax (largest_name (canvas, ruler).width, room);
  if (size >= ARD_TEXT_TINY + 1 || (size >= ARD_TEXT_TINY && slot < 20))
    ruler->style.size = floor (2 * size) / 2;
  else if (slot >= 64
           || (slot >= fmin (ARD_SHORTEST_NAME, max_depth) && max_depth < SHORTEST_TURNED))
    {
      ruler->style.size = slot >= 64 ? 11 : SMALLEST_NAME;
      ruler->names = ard_label_drop_common_start (canvas, ruler->names, ruler->axis->n_categories);
      ruler->style.max_width = room - 2;
      ruler->style.lines = slot >= 64 ? 2 : 1;
    }
  else
    return false;
  ruler->depth = largest_name (canvas, ruler).height;
  return true;
}

/* Names that would be wrapped or cut are made a little smaller first. */
static void
shorten_names (ArdCanvas *canvas, Ruler *ruler, double room)
{
  double length = largest_name (canvas, ruler).width;

  if (length * SMALLEST_NAME / ruler->style.size > room)
    {
      ruler->names = ard_label_drop_common_start (canvas, ruler->names, ruler->axis->n_categories);
      length = largest_name (canvas, ruler).width;
    }
  if (length > room)
    ruler->style.size =
        fmin (ruler->style.size, fmax (SMALLEST_NAME, floor (ruler->style.size * room / length)));
}

static void
plan_names (ArdCanvas *canvas, Ruler *ruler, double max_depth)
{
  double slot = fmax (ruler_length (ruler), 1) / ruler->axis->n_categories;

  ruler->style.colour = canvas->foreground;
  ruler->style.bold = ruler->axis->bold;
  if (ruler->horizontal && plan_level_names (canvas, ruler, slot, max_depth))
    return;

  double fitting = floor (2 * slot / ARD_TIGHT_LINE) / 2;
  ruler->style.tight = true;
  ruler->style.size = fmax (ARD_TEXT_TINY, fmin (ruler->style.size, fitting));
  ruler->style.lines =
      slot >= 2 * ard_label_height (ruler->style.size) + 2 && max_depth >= SHORTEST_TURNED ? 2 : 1;
  ruler->stride = (size_t)ceil (ARD_TIGHT_LINE * ruler->style.size / slot);
  shorten_names (canvas, ruler, max_depth);
  ruler->style.max_width = fmax (max_depth, 1);
  ruler->style.upward = ruler->horizontal;

  ArdSize largest = largest_name (canvas, ruler);
  ruler->depth = ruler->horizontal ? largest.height : largest.width;
}

static void
plan_ruler (ArdCanvas *canvas, const ArdPlotSpec *spec, ArdRect rect, bool horizontal,
            double max_depth, Ruler *ruler)
{
  const ArdAxis *axis = horizontal ? &spec->x : &spec->y;

  *ruler = (Ruler){
    .axis = axis,
    .horizontal = horizontal,
    .above = horizontal && spec->names_above,
    .scale = make_scale (axis, rect, horizontal),
    .names = axis->categories,
    .stride = 1,
    .style = { .size = tick_size (spec),
               .colour = canvas->muted,
               .across = horizontal ? ARD_MIDDLE : ARD_END,
               .down = !horizontal         ? ARD_MIDDLE
                       : spec->names_above ? ARD_END
                                           : ARD_START },
  };
  if (axis->n_categories == 0)
    plan_numbers (canvas, ruler);
  else if (!axis->bare && axis->categories != NULL)
    plan_names (canvas, ruler, max_depth);
  ruler->depth = axis->bare || ruler->depth == 0 ? 0 : ruler->depth + LABEL_OFFSET;
}

/* How far the last tick's label would stick out past the end of the axis. */
static double
overhang (ArdCanvas *canvas, const Ruler *ruler)
{
  if (ruler->axis->bare || ruler->ticks.count == 0)
    return 0;

  size_t last = ruler->ticks.count - 1;
  ArdSize size = ard_label_measure (canvas, ruler->ticks.labels[last].text, ruler->style);
  double spare = fabs (ruler->scale.end - ard_scale_at (&ruler->scale, ruler->ticks.values[last]));
  return fmax (0, (ruler->horizontal ? size.width : size.height) / 2 - spare);
}

static ArdRect
limit_aspect (ArdRect rect, double max_aspect)
{
  double width = fmin (rect.width, rect.height * max_aspect);
  double height = fmin (rect.height, rect.width * max_aspect);

  if (max_aspect <= 0)
    return rect;
  return (ArdRect){ rect.x + (rect.width - width) / 2, rect.y + (rect.height - height) / 2, width,
                    height };
}

ArdRect
ard_plot_measure (ArdCanvas *canvas, ArdRect area, const ArdPlotSpec *spec)
{
  ArdRect inner = area;
  Ruler x, y;
  ArdSide x_side = spec->names_above ? ARD_TOP : ARD_BOTTOM;
  double y_depth = 0, x_depth = 0;

  ard_rect_cut (&inner, ARD_TOP, title_depth (spec, spec->title));
  ard_rect_cut (&inner, x_side, title_depth (spec, spec->x.title));
  ard_rect_cut (&inner, ARD_LEFT, title_depth (spec, spec->y.title));

  /* The labels of each axis depend on the room that the other's leave. */
  ArdRect rect = limit_aspect (inner, spec->max_aspect);
  for (int pass = 0; pass < 3; pass++)
    {
      plan_ruler (canvas, spec, rect, true, 0.26 * area.height, &x);
      plan_ruler (canvas, spec, rect, false, 0.28 * area.width, &y);
      y_depth = pass < 2 ? y.depth : fmax (y_depth, y.depth);
      x_depth = pass < 2 ? x.depth : fmax (x_depth, x.depth);
      rect = inner;
      ard_rect_cut (&rect, ARD_LEFT, y_depth + 0.5);
      ard_rect_cut (&rect, x_side, x_depth + 0.5);
      ard_rect_cut (&rect, ARD_RIGHT, overhang (canvas, &x));
      ard_rect_cut (&rect, ARD_TOP, overhang (canvas, &y));
      rect = limit_aspect (rect, spec->max_aspect);
    }
  return ard_canvas_snap (canvas, rect);
}

/* A sharp line of about one unit, across the x axis at @position or across the y axis. */
static void
draw_rule (ArdCanvas *canvas, bool vertical, double position, double from, double to,
           ArdColour colour)
{
  double width = canvas->vector ? 0.8 : fmax (1, round (1 / canvas->pixel)) * canvas->pixel;
  ArdRect rect = vertical ? (ArdRect){ position - width / 2, from, width, to - from }
                          : (ArdRect){ from, position - width / 2, to - from, width };

  ard_draw_rect (canvas, rect, colour);
}

static void
draw_grid (ArdCanvas *canvas, ArdRect rect, const Ruler *ruler)
{
  for (size_t i = 0; i < ruler->ticks.count && !ruler->axis->no_grid; i++)
    draw_rule (canvas, ruler->horizontal, ard_scale_at (&ruler->scale, ruler->ticks.values[i]),
               ruler->horizontal ? rect.y : rect.x,
               ruler->horizontal ? ard_rect_bottom (rect) : ard_rect_right (rect), canvas->faint);
}

static void
draw_spine (ArdCanvas *canvas, ArdRect rect, const Ruler *ruler)
{
  ArdColour colour = ard_colour_mix (canvas->background, canvas->foreground, 0.5);
  double edge = ruler->horizontal ? ard_rect_bottom (rect) : rect.x;
  double from = ruler->horizontal ? edge : edge - TICK_LENGTH;

  draw_rule (canvas, !ruler->horizontal, edge, fmin (ruler->scale.start, ruler->scale.end),
             fmax (ruler->scale.start, ruler->scale.end), colour);
  for (size_t i = 0; i < ruler->ticks.count && !ruler->axis->bare; i++)
    draw_rule (canvas, ruler->horizontal, ard_scale_at (&ruler->scale, ruler->ticks.values[i]),
               from, from + TICK_LENGTH, colour);
}

/* The height that lies @distance outside the plot, on the side of the labels of @x. */
static double
beyond (ArdRect rect, const Ruler *x, double distance)
{
  return x->above ? rect.y - distance : ard_rect_bottom (rect) + distance;
}

static void
draw_labels (ArdCanvas *canvas, ArdRect area, ArdRect rect, const Ruler *ruler)
{
  size_t n_names = ruler->axis->n_categories;
  size_t count = n_names > 0 ? n_names : ruler->ticks.count;

  for (size_t i = 0; i < count && ruler->depth > 0; i += ruler->stride)
    {
      double at = ard_scale_at (&ruler->scale, n_names > 0 ? (double)i : ruler->ticks.values[i]);
      ard_label_try (canvas, ard_rect_inset (area, -1),
                     ruler->horizontal ? at : rect.x - LABEL_OFFSET,
                     ruler->horizontal ? beyond (rect, ruler, LABEL_OFFSET) : at,
                     n_names > 0 ? ruler->names[i] : ruler->ticks.labels[i].text, ruler->style);
    }
}

/* Centred on a point, and made smaller before it is cut. */
static void
draw_title (ArdCanvas *canvas, ArdRect area, double x, double y, const char *text,
            ArdTextStyle style)
{
  if (text == NULL)
    return;
  style.size = fmax (style.size - 3,
                     ard_label_fit (canvas, text, style, (ArdSize){ area.width, area.height }));
  style.max_width = fmax (style.upward ? area.height : area.width, 1);
  ard_label_try (canvas, area, x, y, text, style);
}

static void
draw_titles (ArdCanvas *canvas, ArdRect area, ArdRect rect, const ArdPlotSpec *spec, const Ruler *x,
             const Ruler *y)
{
  ArdTextStyle style = title_style (spec), upward = style, bold = style;
  double offset = TITLE_OFFSET + ard_label_height (style.size) / 2;
  ArdPoint centre = ard_rect_centre (rect);
  ArdRect side = area;

  upward.upward = true;
  bold.bold = true;
  ard_rect_cut (&side, ARD_TOP, title_depth (spec, spec->title));
  ard_rect_cut (&side, x->above ? ARD_TOP : ARD_BOTTOM, title_depth (spec, spec->x.title));
  draw_title (canvas, area, centre.x, rect.y - overhang (canvas, y) - offset, spec->title, bold);
  draw_title (canvas, area, centre.x, beyond (rect, x, x->depth + offset), spec->x.title, style);
  draw_title (canvas, side, rect.x - y->depth - offset, centre.y, spec->y.title, upward);
}

ArdPlot
ard_plot_draw_at (ArdCanvas *canvas, ArdRect area, ArdRect rect, const ArdPlotSpec *spec)
{
  double x_room =
      spec->names_above ? rect.y - area.y : ard_rect_bottom (area) - ard_rect_bottom (rect);
  double beside = rect.x - area.x - title_depth (spec, spec->y.title);
  Ruler x, y;

  plan_ruler (canvas, spec, rect, true, x_room - title_depth (spec, spec->x.title) - LABEL_OFFSET,
              &x);
  plan_ruler (canvas, spec, rect, false, beside - LABEL_OFFSET, &y);
  draw_grid (canvas, rect, &x);
  draw_grid (canvas, rect, &y);
  if (spec->x.n_categories == 0 || spec->y.n_categories == 0)
    {
      draw_spine (canvas, rect, &x);
      draw_spine (canvas, rect, &y);
    }
  draw_titles (canvas, area, rect, spec, &x, &y);
  draw_labels (canvas, area, rect, &x);
  draw_labels (canvas, area, rect, &y);
  return (ArdPlot){ rect, x.scale, y.scale };
}

ArdPlot
ard_plot_draw (ArdCanvas *canvas, ArdRect area, const ArdPlotSpec *spec)
{
  return ard_plot_draw_at (canvas, area, ard_plot_measure (canvas, area, spec), spec);
}

ArdRect
ard_plot_box (const ArdPlot *plot, double x0, double y0, double x1, double y1)
{
  ArdPoint from = ard_plot_point (plot, x0, y0), to = ard_plot_point (plot, x1, y1);

  return ard_rect_between (from.x, from.y, to.x, to.y);
}
