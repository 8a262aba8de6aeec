#include "plot/target-unit.h"

#include "plot/typeset.h"

#include <math.h>

constexpr int DIGITS = 4;
constexpr int MAX_DECIMALS = 6;
constexpr double MAX_WRITTEN_OUT = 1e9;

/* They follow the target's shorter tail, which an outlier hardly stretches. */
static double
decimals_for (const ArdDataset *dataset)
{
  const ArdColumn *target = dataset->table->columns[dataset->target];
  double tail = fmin (target->mean - target->min, target->max - target->mean);

  return fmax (DIGITS - 1 - floor (log10 (tail)), 0);
}

ArdNumber
ard_number_in_target_unit (const ArdDataset *dataset, double value)
{
  double decimals = decimals_for (dataset);

  return decimals <= MAX_DECIMALS && fabs (value) < MAX_WRITTEN_OUT
             ? ard_typeset_fixed (value, (int)decimals)
             : ard_typeset_short (value, DIGITS);
}

ArdNumber
ard_number_score (const ArdDataset *dataset, const ArdMetric *metric, double score)
{
  /* An error that the column's decimals would leave with one digit, or none, keeps its own. */
  bool lines_up =
      metric->has_unit && (score == 0 || fabs (score) >= pow (10, 1 - decimals_for (dataset)));

  return lines_up ? ard_number_in_target_unit (dataset, score) : ard_typeset_score (metric, score);
}
