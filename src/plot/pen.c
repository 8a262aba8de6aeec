/* Stroking costs cairo far more than anything else, so lines are thinned twice. Of the points in a
 * column of pixels, only the first, lowest, highest and last go on. Then each run of points that
 * stays close to a straight line becomes one segment. */
#include "plot/marks.h"

constexpr double TOLERANCE = 0.4; /* in pixels */

static double
cross (ArdPoint a, ArdPoint b)
{
  return a.x * b.y - a.y * b.x;
}

static void
start_run (ArdPen *pen, ArdPoint anchor)
{
  pen->anchor = pen->tip = anchor;
  pen->reach = 0;
}

static void
end_run (ArdPen *pen)
{
  if (pen->tip.x != pen->anchor.x || pen->tip.y != pen->anchor.y)
    cairo_line_to (pen->canvas->cr, pen->tip.x, pen->tip.y);
  start_run (pen, pen->tip);
}

/* False where @point turns back, or leaves the cone of lines that pass near all the run's points.
 */
static bool
extend_run (ArdPen *pen, ArdPoint point)
{
  double tolerance = TOLERANCE * pen->canvas->pixel;
  ArdPoint way = { point.x - pen->anchor.x, point.y - pen->anchor.y };
  double length = sqrt (way.x * way.x + way.y * way.y);
  bool aimed = pen->reach > 0;

  if (aimed && (length < pen->reach || cross (pen->left, way) < 0 || cross (way, pen->right) < 0))
    return false;
  pen->tip = point;
  if (length <= tolerance)
    return true;

  double spread = tolerance / length;
  ArdPoint left = { way.x + way.y * spread, way.y - way.x * spread };
  ArdPoint right = { way.x - way.y * spread, way.y + way.x * spread };
  if (!aimed || cross (pen->left, left) > 0)
    pen->left = left;
  if (!aimed || cross (right, pen->right) > 0)
    pen->right = right;
  pen->reach = length;
  return true;
}

static void
pass_on (ArdPen *pen, ArdPoint point)
{
  if ((point.x == pen->tip.x && point.y == pen->tip.y) || extend_run (pen, point))
    return;
  end_run (pen);
  extend_run (pen, point);
}

static void
end_column (ArdPen *pen)
{
  bool rising = pen->first.y <= pen->last.y;

  pass_on (pen, pen->first);
  pass_on (pen, rising ? pen->low : pen->high);
  pass_on (pen, rising ? pen->high : pen->low);
  pass_on (pen, pen->last);
}

static void
lift (ArdPen *pen)
{
  if (!pen->down)
    return;
  end_column (pen);
  end_run (pen);
  pen->down = false;
}

ArdPen
ard_pen_begin (ArdCanvas *canvas)
{
  cairo_new_path (canvas->cr);
  return (ArdPen){ .canvas = canvas };
}

void
ard_pen_to (ArdPen *pen, ArdPoint point)
{
  if (isnan (point.x) || isnan (point.y))
    {
      lift (pen);
      return;
    }

  if (pen->down && fabs (point.x - pen->first.x) < pen->canvas->pixel)
    {
      if (point.y < pen->low.y)
        pen->low = point;
      if (point.y > pen->high.y)
        pen->high = point;
      pen->last = point;
      return;
    }

  if (pen->down)
    end_column (pen);
  else
    {
      cairo_move_to (pen->canvas->cr, point.x, point.y);
      start_run (pen, point);
    }
  pen->down = true;
  pen->first = pen->low = pen->high = pen->last = point;
}

void
ard_pen_stroke (ArdPen *pen, ArdStroke stroke)
{
  lift (pen);
  ard_canvas_stroke (pen->canvas, stroke);
}

void
ard_pen_fill (ArdPen *pen, ArdColour colour)
{
  lift (pen);
  ard_canvas_set_colour (pen->canvas, colour);
  cairo_fill (pen->canvas->cr);
}
