#include "metrics/metric.h"

#include "metrics/confusion.h"
#include "metrics/curve.h"

#include <glib/gi18n.h>
#include <math.h>

static double
accuracy (const ArdPredictions *predictions)
{
  return ard_accuracy (ard_confusion (predictions));
}

static double
balanced_accuracy (const ArdPredictions *predictions)
{
  return ard_balanced_accuracy (ard_confusion (predictions));
}

/* A rate for the positive class, and its two averages. */
#define DEFINE_RATE(name)                                                                          \
  static double name (const ArdPredictions *p)                                                     \
  {                                                                                                \
    return ard_rate_or_zero (ard_confusion (p), ard_##name, p->positive);                          \
  }                                                                                                \
  static double name##_macro (const ArdPredictions *p)                                             \
  {                                                                                                \
    return ard_confusion_average (ard_confusion (p), ard_##name, false);                           \
  }                                                                                                \
  static double name##_weighted (const ArdPredictions *p)                                          \
  {                                                                                                \
    return ard_confusion_average (ard_confusion (p), ard_##name, true);                            \
  }

DEFINE_RATE (precision)
DEFINE_RATE (recall)
DEFINE_RATE (f1)

/* The positive class's area, or the mean over the classes that have one. */
static double
mean_area (const ArdPredictions *predictions, bool under_roc)
{
  bool binary = predictions->n_classes == 2;
  double sum = 0;
  size_t defined = 0;

  if (!binary)
    ard_curves_prepare (predictions);
  for (size_t k = 0; k < predictions->n_classes; k++)
    {
      if (binary && k != predictions->positive)
        continue;

      const ArdCurve *curve = ard_curve (predictions, k);
      if (!isnan (curve->auc))
        {
          sum += under_roc ? curve->auc : curve->average_precision;
          defined++;
        }
    }
  return defined > 0 ? sum / (double)defined : NAN;
}

static double
roc_auc (const ArdPredictions *predictions)
{
  return mean_area (predictions, true);
}

static double
average_precision (const ArdPredictions *predictions)
{
  return mean_area (predictions, false);
}

static double
confidence_auc (const ArdPredictions *predictions)
{
  return ard_curve (predictions, ARD_CONFIDENCE)->auc;
}

typedef struct
{
  double r2, rmse, mae, lowest, highest;
} Errors;

/* Sums are taken in a unit near the largest number, a power of two, so no square overflows. */
static Errors *
sum_errors (const ArdPredictions *predictions)
{
  const double *actual = predictions->values;
  const double *predicted = predictions->scores->data;
  double n = (double)predictions->count;
  Errors *errors = ard_new (Errors);
  double largest = 0, mean = 0, squares = 0, absolute = 0, spread = 0;
  double lowest = n > 0 ? actual[0] - predicted[0] : NAN, highest = lowest;
  bool constant = true;

  for (size_t i = 0; i < predictions->count; i++)
    {
      largest = MAX (largest, fabs (actual[i]));
      constant &= actual[i] == actual[0];
      mean += actual[i] / n;
    }

  double unit = largest >= DBL_MIN ? ldexp (1, ilogb (largest)) : 1;
  double inverse = 1 / unit;
  for (size_t i = 0; i < predictions->count; i++)
    {
      double residual = actual[i] - predicted[i];
      double deviation = (actual[i] - mean) * inverse;

      lowest = MIN (residual, lowest);
      highest = MAX (residual, highest);
      squares += (residual * inverse) * (residual * inverse);
      absolute += fabs (residual * inverse);
      spread += deviation * deviation;
    }
  errors->lowest = lowest;
  errors->highest = highest;
  errors->rmse = sqrt (squares / n) * unit;
  errors->mae = absolute / n * unit;
  /* scikit-learn's conventions where the truth does not vary. */
  errors->r2 = n < 2 ? NAN : constant ? (double)(squares == 0) : 1 - squares / spread;
  return errors;
}

static const Errors *
errors_of (const ArdPredictions *predictions)
{
  static const char kind;
  const Errors *known = ard_memo_find (predictions, &kind, 0);

  return known != NULL ? known : ard_memo_keep (predictions, &kind, 0, sum_errors (predictions));
}

#define DEFINE_ERROR(name)                                                                         \
  static double name (const ArdPredictions *predictions) { return errors_of (predictions)->name; }

DEFINE_ERROR (r2)
DEFINE_ERROR (rmse)
DEFINE_ERROR (mae)
DEFINE_ERROR (lowest)
DEFINE_ERROR (highest)

const ArdMetric ard_metrics[] = {
  { "accuracy", N_ ("Accuracy"), ARD_CLASSIFICATION, .measure = accuracy },
  { "balanced_accuracy", N_ ("Balanced accuracy"), ARD_CLASSIFICATION,
    .measure = balanced_accuracy },
  { "precision", N_ ("Precision"), ARD_CLASSIFICATION, .two_classes = true, .measure = precision },
  { "recall", N_ ("Recall"), ARD_CLASSIFICATION, .two_classes = true, .measure = recall },
  { "f1", N_ ("F1"), ARD_CLASSIFICATION, .two_classes = true, .measure = f1 },
  { "precision_macro", N_ ("Macro precision"), ARD_CLASSIFICATION, .measure = precision_macro },
  { "recall_macro", N_ ("Macro recall"), ARD_CLASSIFICATION, .measure = recall_macro },
  { "f1_macro", N_ ("Macro F1"), ARD_CLASSIFICATION, .measure = f1_macro },
  { "precision_weighted", N_ ("Weighted precision"), ARD_CLASSIFICATION,
    .measure = precision_weighted },
  { "recall_weighted", N_ ("Weighted recall"), ARD_CLASSIFICATION, .measure = recall_weighted },
  { "f1_weighted", N_ ("Weighted F1"), ARD_CLASSIFICATION, .measure = f1_weighted },
  { "roc_auc", N_ ("AUC"), ARD_CLASSIFICATION, .measure = roc_auc },
  { "average_precision", N_ ("Average precision"), ARD_CLASSIFICATION,
    .measure = average_precision },
  { "confidence_auc", N_ ("Confidence AUC"), ARD_CLASSIFICATION, .measure = confidence_auc },
  { "r2", N_ ("R²"), ARD_REGRESSION, .measure = r2 },
  { "rmse", N_ ("RMSE"), ARD_REGRESSION, ARD_LOWER_IS_BETTER, .has_unit = true, .measure = rmse },
  { "mae", N_ ("MAE"), ARD_REGRESSION, ARD_LOWER_IS_BETTER, .has_unit = true, .measure = mae },
  { "residual_min", N_ ("Lowest residual"), ARD_REGRESSION, .has_unit = true, .measure = lowest },
  { "residual_max", N_ ("Highest residual"), ARD_REGRESSION, ARD_LOWER_IS_BETTER, .has_unit = true,
    .measure = highest },
  { NULL },
};

const ArdMetric *
ard_metric_find (const char *name)
{
  for (const ArdMetric *metric = ard_metrics; metric->name != NULL; metric++)
    if (g_strcmp0 (metric->name, name) == 0)
      return metric;
  return NULL;
}

const ArdMetric *
ard_metric_default (ArdTask task)
{
  return ard_metric_find (task == ARD_REGRESSION ? "r2" : "accuracy");
}

bool
ard_metric_applies (const ArdMetric *metric, ArdTask task, size_t n_classes)
{
  return metric->task == task && (!metric->two_classes || n_classes == 2);
}

bool
ard_metric_is_better (const ArdMetric *metric, double score, double other)
{
  if (isnan (other))
    return !isnan (score);
  return metric->direction == ARD_LOWER_IS_BETTER ? score < other : score > other;
}

ArdNumber
ard_metric_format (const ArdMetric *metric, double score)
{
  return metric->has_unit || fabs (score) >= 100 ? ard_number_short (score, 4)
                                                 : ard_number_fixed (score, 3);
}
