#include "metrics/curve.h"

#include "base/pool.h"
#include "base/sort.h"

#include <math.h>

static void
measure_areas (ArdCurve *curve)
{
  uint64_t twice_area = 0;
  double precision_sum = 0;
  uint32_t tp = 0;
  uint32_t fp = 0;

  curve->auc = curve->average_precision = NAN;
  if (curve->positives == 0 || curve->negatives == 0)
    return;

  for (size_t i = 0; i < curve->count; i++)
    {
      uint32_t next_tp = curve->true_positives[i];
      uint32_t next_fp = curve->false_positives[i];

      twice_area += (uint64_t)(next_fp - fp) * (next_tp + tp);
      precision_sum += (double)(next_tp - tp) * next_tp / (next_tp + next_fp);
      tp = next_tp;
      fp = next_fp;
    }
  curve->auc = (double)twice_area / (2.0 * (double)curve->positives * (double)curve->negatives);
  curve->average_precision = precision_sum / (double)curve->positives;
}

static ArdCurve *
rank_rows (const ArdPredictions *predictions, size_t k)
{
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  size_t n = predictions->count;
  double *scores = ard_array_raw (scratch, double, n);
  uint32_t *is_positive = ard_array_raw (scratch, uint32_t, n);
  ArdCurve *curve = ard_new (ArdCurve);
  size_t n_points = 0;

  for (size_t i = 0; i < n; i++)
    {
      scores[i] = ard_curve_score (predictions, k, i);
      is_positive[i] = ard_curve_is_positive (predictions, k, i);
    }
  ard_sort (scores, is_positive, n);

  for (size_t i = 0; i < n; i++)
    n_points += i == 0 || scores[i - 1] != scores[i];
  curve->thresholds = ard_array_raw (curve, double, n_points);
  curve->true_positives = ard_array_raw (curve, uint32_t, n_points);
  curve->false_positives = ard_array_raw (curve, uint32_t, n_points);

  for (size_t i = n; i-- > 0;)
    {
      curve->positives += is_positive[i];
      curve->negatives += !is_positive[i];
      curve->thresholds[curve->count] = scores[i];
      curve->true_positives[curve->count] = curve->positives;
      curve->false_positives[curve->count] = curve->negatives;
      curve->count += i == 0 || scores[i - 1] != scores[i];
    }
  measure_areas (curve);
  return curve;
}

const ArdCurve *
ard_curve (const ArdPredictions *predictions, size_t k)
{
  static const char kind;
  const ArdCurve *known = ard_memo_find (predictions, &kind, k);

  return known != NULL ? known : ard_memo_keep (predictions, &kind, k, rank_rows (predictions, k));
}

static void
prepare_curve (void *predictions, size_t k, unsigned slot)
{
  ard_curve (predictions, k);
}

void
ard_curves_prepare (const ArdPredictions *predictions)
{
  ard_parallel_for_sized (predictions->n_classes, 10 * predictions->count * predictions->n_classes,
                          prepare_curve, (void *)predictions);
}
