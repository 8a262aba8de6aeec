#include "experiment/analyses/trend.h"

/* Sums about the means, each column in units of its range, so that no square overflows. */
typedef struct
{
  double x_unit, y_unit;
  double xx, xy, yy;
} Moments;

typedef struct
{
  int32_t group; /* negative where the row is left out */
  double x, y;
} Point;

static inline Point
point_at (const ArdColumn *x, const ArdColumn *y, const int32_t *groups, uint32_t row)
{
  Point point = { groups != NULL ? groups[row] : 0, ard_column_number (x, row),
                  ard_column_number (y, row) };

  if (isnan (point.x) || isnan (point.y))
    point.group = -1;
  return point;
}

static void
add_point (ArdTrend *trend, Point point, double weight)
{
  trend->count++;
  trend->x_min = MIN (trend->x_min, point.x);
  trend->x_max = MAX (trend->x_max, point.x);
  trend->y_min = MIN (trend->y_min, point.y);
  trend->y_max = MAX (trend->y_max, point.y);
  trend->x_mean += point.x * weight;
  trend->y_mean += point.y * weight;
}

void
ard_trends_fit (const ArdColumn *x, const ArdColumn *y, const ArdRows *rows, const int32_t *groups,
                size_t n_groups, ArdTrend *trends)
{
  g_autofree Moments *moments = g_new0 (Moments, n_groups);
  double weight = 1 / (double)MAX (rows->count, 1);

  for (size_t g = 0; g < n_groups; g++)
    trends[g] = (ArdTrend){ 0, INFINITY, -INFINITY, INFINITY, -INFINITY };
  for (size_t i = 0; i < rows->count; i++)
    {
      Point point = point_at (x, y, groups, rows->items[i]);
      if (point.group >= 0)
        add_point (&trends[point.group], point, weight);
    }

  for (size_t g = 0; g < n_groups; g++)
    {
      trends[g].x_mean /= (double)trends[g].count * weight;
      trends[g].y_mean /= (double)trends[g].count * weight;
      moments[g].x_unit = trends[g].x_max - trends[g].x_min;
      moments[g].y_unit = trends[g].y_max - trends[g].y_min;
    }
  for (size_t i = 0; i < rows->count; i++)
    {
      Point point = point_at (x, y, groups, rows->items[i]);
      if (point.group < 0)
        continue;

      Moments *sums = &moments[point.group];
      double dx = (point.x - trends[point.group].x_mean) / sums->x_unit;
      double dy = (point.y - trends[point.group].y_mean) / sums->y_unit;
      sums->xx += dx * dx;
      sums->xy += dx * dy;
      sums->yy += dy * dy;
    }

  for (size_t g = 0; g < n_groups; g++)
    {
      const Moments *sums = &moments[g];

      trends[g].slope = sums->x_unit > 0 ? 0 : NAN;
      trends[g].r = NAN;
      if (sums->x_unit > 0 && sums->y_unit > 0)
        {
          trends[g].slope = sums->xy / sums->xx * (sums->y_unit / sums->x_unit);
          trends[g].r = CLAMP (sums->xy / sqrt (sums->xx * sums->yy), -1, 1);
        }
    }
}
