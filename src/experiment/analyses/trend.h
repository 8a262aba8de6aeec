/* The least-squares line of one column against another, and their correlation. */
#pragma once

#include "base/rows.h"
#include "table/column.h"

typedef struct
{
  size_t count; /* the rows that have both values */
  double x_min, x_max, y_min, y_max;
  double x_mean, y_mean;
  double slope; /* NaN where x does not vary */
  double r;     /* Pearson's; NaN where either does not vary */
} ArdTrend;

/* Fills @trends with one for each group. @groups is that of each row of the table, negative to
 * leave it out, or NULL for one group of all @rows. */
void ard_trends_fit (const ArdColumn *x, const ArdColumn *y, const ArdRows *rows,
                     const int32_t *groups, size_t n_groups, ArdTrend *trends);

static inline double
ard_trend_at (const ArdTrend *trend, double x)
{
  return trend->y_mean + trend->slope * (x - trend->x_mean);
}
