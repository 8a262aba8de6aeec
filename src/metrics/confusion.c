#include "metrics/confusion.h"

#include <math.h>

static ArdConfusion *
count_cells (const ArdPredictions *predictions)
{
  size_t n_classes = predictions->n_classes;
  ArdConfusion *confusion = ard_new (ArdConfusion);

  confusion->n_classes = n_classes;
  confusion->total = predictions->count;
  confusion->cells = ard_array (confusion, size_t, n_classes * (n_classes + 2));
  confusion->support = confusion->cells + n_classes * n_classes;
  confusion->predicted = confusion->support + n_classes;

  for (size_t i = 0; i < predictions->count; i++)
    confusion->cells[predictions->labels[i] * n_classes + predictions->predicted[i]]++;
  for (size_t truth = 0; truth < n_classes; truth++)
    for (size_t answer = 0; answer < n_classes; answer++)
      {
        confusion->support[truth] += confusion->cells[truth * n_classes + answer];
        confusion->predicted[answer] += confusion->cells[truth * n_classes + answer];
      }
  return confusion;
}

const ArdConfusion *
ard_confusion (const ArdPredictions *predictions)
{
  static const char kind;
  const ArdConfusion *known = ard_memo_find (predictions, &kind, 0);

  return known != NULL ? known : ard_memo_keep (predictions, &kind, 0, count_cells (predictions));
}

static size_t
hits (const ArdConfusion *confusion, size_t k)
{
  return confusion->cells[k * confusion->n_classes + k];
}

static double
ratio (double part, size_t whole)
{
  return whole > 0 ? part / (double)whole : NAN;
}

double
ard_precision (const ArdConfusion *confusion, size_t k)
{
  return ratio (hits (confusion, k), confusion->predicted[k]);
}

double
ard_recall (const ArdConfusion *confusion, size_t k)
{
  return ratio (hits (confusion, k), confusion->support[k]);
}

double
ard_f1 (const ArdConfusion *confusion, size_t k)
{
  return ratio (2 * hits (confusion, k), confusion->support[k] + confusion->predicted[k]);
}

double
ard_rate_or_zero (const ArdConfusion *confusion, ArdRateFunc rate, size_t k)
{
  double value = rate (confusion, k);
  return isnan (value) ? 0 : value;
}

double
ard_confusion_average (const ArdConfusion *confusion, ArdRateFunc rate, bool weighted)
{
  double sum = 0;
  size_t total = 0;

  for (size_t k = 0; k < confusion->n_classes; k++)
    {
      size_t weight =
          weighted ? confusion->support[k] : confusion->support[k] + confusion->predicted[k] > 0;
      sum += (double)weight * ard_rate_or_zero (confusion, rate, k);
      total += weight;
    }
  return ratio (sum, total);
}

double
ard_accuracy (const ArdConfusion *confusion)
{
  size_t right = 0;

  for (size_t k = 0; k < confusion->n_classes; k++)
    right += hits (confusion, k);
  return ratio (right, confusion->total);
}

double
ard_balanced_accuracy (const ArdConfusion *confusion)
{
  double sum = 0;
  size_t present = 0;

  for (size_t k = 0; k < confusion->n_classes; k++)
    {
      sum += ard_rate_or_zero (confusion, ard_recall, k);
      present += confusion->support[k] > 0;
    }
  return ratio (sum, present);
}
