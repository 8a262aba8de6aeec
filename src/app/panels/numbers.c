#include "app/panels/numbers.h"

#include "plot/typeset.h"

#include <math.h>

#define DIGITS 4
#define MAX_DECIMALS 6
#define MAX_WRITTEN_OUT 1e9

/* The decimals follow the target's shorter tail, which an outlier hardly stretches. */
ArdNumber
ard_number_in_target_unit (const ArdDataset *dataset, double value)
{
  const ArdColumn *target = dataset->table->columns[dataset->target];
  double tail = fmin (target->mean - target->min, target->max - target->mean);
  double decimals = DIGITS - 1 - floor (log10 (tail));

  return decimals <= MAX_DECIMALS && fabs (value) < MAX_WRITTEN_OUT
             ? ard_typeset_fixed (value, (int)MAX (decimals, 0))
             : ard_typeset_short (value, DIGITS);
}

ArdNumber
ard_number_score (const ArdDataset *dataset, const ArdMetric *metric, double score)
{
  return metric->has_unit ? ard_number_in_target_unit (dataset, score)
                          : ard_typeset_score (metric, score);
}
