#include "plot/figures/compare/cut.h"

#include <math.h>

static double
ratio (size_t part, size_t whole)
{
  return whole > 0 ? (double)part / (double)whole : NAN;
}

ArdCut
ard_cut_at (const ArdCurve *curve, double threshold)
{
  size_t low = 0, high = curve->count;

  while (low < high)
    {
      size_t middle = low + (high - low) / 2;
      if (curve->thresholds[middle] >= threshold)
        low = middle + 1;
      else
        high = middle;
    }

  size_t hits = low > 0 ? curve->true_positives[low - 1] : 0;
  size_t alarms = low > 0 ? curve->false_positives[low - 1] : 0;
  return (ArdCut){
    .threshold = threshold,
    .counts = { { curve->negatives - alarms, alarms }, { curve->positives - hits, hits } },
    .precision = ratio (hits, hits + alarms),
    .recall = ratio (hits, curve->positives),
    .false_positive_rate = ratio (alarms, curve->negatives),
  };
}

ArdRows *
ard_cut_rows (const ArdPredictions *predictions, size_t k, ArdTruth truth, double from, double to)
{
  ArdRows *rows = ard_rows_new (predictions->count);

  for (size_t i = 0; i < predictions->count; i++)
    {
      double score = ard_curve_score (predictions, k, i);
      ArdTruth kind =
          ard_curve_is_positive (predictions, k, i) ? ARD_POSITIVE_ROWS : ARD_NEGATIVE_ROWS;
      if ((truth & kind) != 0 && score >= from && score < to)
        ard_rows_append (rows, predictions->rows->items[i]);
    }
  return rows;
}
