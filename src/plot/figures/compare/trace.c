#include "plot/figures/compare/trace.h"

constexpr int N_POINTS = ARD_TRACE_STRIPS + 4;

static ArdPoint
curve_point (ArdTraceKind kind, const ArdCurve *curve, size_t i)
{
  double hits = curve->true_positives[i], alarms = curve->false_positives[i];
  double recall = hits / (double)curve->positives;

  return kind == ARD_TRACE_ROC ? (ArdPoint){ alarms / (double)curve->negatives, recall }
                               : (ArdPoint){ recall, hits / (hits + alarms) };
}

/* Gives each strip its part of the area under a straight line. */
static void
add_line (double *heights, ArdPoint from, ArdPoint to)
{
  double start = from.x * ARD_TRACE_STRIPS, end = to.x * ARD_TRACE_STRIPS;
  double slope = (to.y - from.y) / (end - start);

  for (size_t strip = (size_t)start; strip < ARD_TRACE_STRIPS && (double)strip < end; strip++)
    {
      double left = MAX (start, (double)strip), right = MIN (end, strip + 1.0);
      heights[strip] += (right - left) * (from.y + slope * ((left + right) / 2 - start));
    }
}

/* ROC points are joined by straight lines; precision holds over each gain in recall. */
static void
add_curve (ArdTrace *trace, const ArdCurve *curve)
{
  bool roc = trace->kind == ARD_TRACE_ROC;
  ArdPoint last = { 0, 0 };

  if (isnan (curve->auc))
    return;
  for (size_t i = 0; i < curve->count; i++)
    {
      ArdPoint point = curve_point (trace->kind, curve, i);
      if (point.x > last.x)
        add_line (trace->heights, (ArdPoint){ last.x, roc ? last.y : point.y }, point);
      last = point;
    }
  trace->n_curves++;
  trace->area += roc ? curve->auc : curve->average_precision;
  trace->chance += (double)curve->positives / (double)(curve->positives + curve->negatives);
}

const ArdTrace *
ard_trace (const ArdPredictions *predictions, ArdTraceKind kind, size_t k)
{
  static const char memos[2];
  const ArdTrace *known = ard_memo_find (predictions, &memos[kind], k);

  if (known != NULL)
    return known;

  ArdTrace *trace = ard_new (ArdTrace);
  trace->kind = kind;
  if (k != ARD_MACRO)
    add_curve (trace, ard_curve (predictions, k));
  for (size_t each = 0; k == ARD_MACRO && each < predictions->n_classes; each++)
    add_curve (trace, ard_curve (predictions, each));

  double count = trace->n_curves > 0 ? (double)trace->n_curves : NAN;
  trace->area /= count;
  trace->chance /= count;
  for (size_t strip = 0; strip < ARD_TRACE_STRIPS; strip++)
    trace->heights[strip] /= count;
  return ard_memo_keep (predictions, &memos[kind], k, trace);
}

/* The middles of the strips, and at each end two points that reach the side of the plot and, for
 * ROC, its corner. */
static ArdPoint
drawn_point (const ArdTrace *trace, size_t i)
{
  size_t strip = CLAMP (i, 2, N_POINTS - 3) - 2;
  double x = i < 2 ? 0 : i >= N_POINTS - 2 ? 1 : (strip + 0.5) / ARD_TRACE_STRIPS;
  bool corner = trace->kind == ARD_TRACE_ROC && (i == 0 || i == N_POINTS - 1);

  return (ArdPoint){ x, corner ? x : trace->heights[strip] };
}

static ArdPoint
position (const ArdTrace *trace, const ArdPlot *plot, size_t i)
{
  ArdPoint values = drawn_point (trace, i);

  return ard_plot_point (plot, values.x, values.y);
}

void
ard_trace_draw (ArdCanvas *canvas, const ArdPlot *plot, const ArdTrace *trace, ArdStroke stroke)
{
  ArdPen pen = ard_pen_begin (canvas);

  for (size_t i = 0; i < N_POINTS && trace->n_curves > 0; i++)
    ard_pen_to (&pen, position (trace, plot, i));
  ard_pen_stroke (&pen, stroke);
}

double
ard_trace_nearest (const ArdTrace *trace, const ArdPlot *plot, ArdPoint point, ArdPoint *values)
{
  ArdPoint last = position (trace, plot, 0), found = last;
  double nearest = INFINITY;

  /* No piece of the line is wider than a strip, so each counts as upright. */
  for (size_t i = 1; i < N_POINTS && trace->n_curves > 0; i++)
    {
      ArdPoint next = position (trace, plot, i);
      ArdPoint at = { next.x, CLAMP (point.y, MIN (last.y, next.y), MAX (last.y, next.y)) };
      double square = (at.x - point.x) * (at.x - point.x) + (at.y - point.y) * (at.y - point.y);
      if (square < nearest)
        {
          nearest = square;
          found = at;
        }
      last = next;
    }
  *values = (ArdPoint){ ard_scale_value (&plot->x, found.x), ard_scale_value (&plot->y, found.y) };
  return sqrt (nearest);
}

ArdPoint
ard_trace_point (ArdTraceKind kind, const ArdCut *cut)
{
  return kind == ARD_TRACE_ROC ? (ArdPoint){ cut->false_positive_rate, cut->recall }
                               : (ArdPoint){ cut->recall, cut->precision };
}

/* A measure that never falls along a curve. */
static double
progress (ArdTraceKind kind, ArdPoint values)
{
  return kind == ARD_TRACE_ROC ? values.x + values.y : values.x;
}

ArdCut
ard_trace_cut (ArdTraceKind kind, const ArdCurve *curve, ArdPoint values)
{
  double wanted = progress (kind, values);
  size_t low = 0, high = curve->count - 1;

  while (low < high)
    {
      size_t middle = low + (high - low) / 2;
      if (progress (kind, curve_point (kind, curve, middle)) < wanted)
        low = middle + 1;
      else
        high = middle;
    }
  /* A step of precision belongs to the point at its end, and a ROC line to its nearer end. */
  if (kind == ARD_TRACE_ROC && low > 0
      && wanted - progress (kind, curve_point (kind, curve, low - 1))
             < progress (kind, curve_point (kind, curve, low)) - wanted)
    low--;
  return ard_cut_at (curve, curve->thresholds[low]);
}
