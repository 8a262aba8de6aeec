/* Keeps the k features with the highest F statistic, each judged alone against the target.
 *
 * Both statistics rise with the share of variance explained, which is what is ranked here. */
#include "base/pool.h"
#include "learners/numeric/spread.h"
#include "learners/numeric/vectors.h"
#include "steps/columns.h"

#include <glib/gi18n.h>
#include <math.h>

enum
{
  K,
  SCORE
};

#define F_CLASSIF ARD_WORD (0)
#define F_REGRESSION ARD_WORD (1)

static const ArdParam params[] = {
  [K] = ARD_PARAM_KEPT_FEATURES,
  [SCORE] = { .name = "score", .label = N_ ("Ranked by"),
    .help = N_ ("How much a feature’s mean differs between the classes, or how well it correlates with the target."),
    .type = ARD_PARAM_CHOICE, .initial = F_CLASSIF, .regression_initial = F_REGRESSION,
    .words = { { "f_classif", N_ ("Class means"), ARD_CLASSIFICATION, "f_classif" }, { "f_regression", N_ ("Correlation"), 0, "f_regression" } }, },
  { NULL },
};

/* The share of each feature's variance that lies between the classes. A constant has none to
 * share, and comes last. */
static bool
analyse_variance (const ArdFit *fit, double *merits, GError **error)
{
  const ArdSamples *samples = fit->samples;
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  const size_t *counts = ard_samples_count_classes (samples, scratch);
  const ArdSpread *classes = ard_class_spreads (samples, scratch, fit->job, error);
  if (classes == NULL)
    return false;

  for (size_t j = 0; j < samples->x->n_columns; j++, classes += samples->n_classes)
    {
      ArdSpread all = ard_spread_pool (classes, counts, samples->n_classes);

      merits[j] = all.deviation > 0 ? 0 : -1;
      for (size_t k = 0; k < samples->n_classes && all.deviation > 0; k++)
        {
          double offset = classes[k].mean / all.deviation - all.mean / all.deviation;
          merits[j] += (double)counts[k] / (double)samples->x->n_rows * offset * offset;
        }
    }
  return true;
}

typedef struct
{
  const ArdLens *lens;
  ArdJob *job;
  double *buffers;      /* a column for each slot */
  const double *target; /* standardised */
  double *merits;
} Correlations;

ARD_KERNEL (double, correlation,
            (const double *values, ArdSpread spread, const double *target, size_t count),
            (values, spread, target, count))
{
  double unit = ard_unit_for (spread.deviation), mean = spread.mean * unit;
  size_t whole = count / ARD_DOUBLES * ARD_DOUBLES;
  ArdDoubles sums = {};

  for (size_t i = 0; i < whole; i += ARD_DOUBLES)
    sums += (ard_doubles_at (values + i) * unit - mean) * ard_doubles_at (target + i);

  double sum = ard_doubles_sum (sums);
  for (size_t i = whole; i < count; i++)
    sum += (values[i] * unit - mean) * target[i];
  return sum / (double)count / (spread.deviation * unit);
}

static void
correlate_column (void *data, size_t j, unsigned slot)
{
  const Correlations *work = data;
  size_t n_rows = work->lens->n_rows;

  if (ard_job_cancelled (work->job))
    return;

  const double *values = ard_lens_read (work->lens, j, 0, n_rows, work->buffers + slot * n_rows);
  ArdSpread spread = ard_spread (values, n_rows);
  if (spread.deviation > 0)
    work->merits[j] = pow (correlation (values, spread, work->target, n_rows), 2);
}

/* Each feature's squared correlation with the target, for which classes stand for their numbers. */
static bool
correlate (const ArdFit *fit, double *merits, GError **error)
{
  const ArdSamples *samples = fit->samples;
  const ArdLens *lens = ard_samples_lens (samples);
  size_t n_rows = lens->n_rows, n_features = ard_samples_count_features (samples);
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  double *target = ard_array_raw (scratch, double, n_rows);
  Correlations work = { lens, fit->job,
                        ard_array_raw (scratch, double, ard_pool_threads () * n_rows), target,
                        merits };

  if (samples->task == ARD_REGRESSION)
    ard_lens_copy_column (lens, n_features, target);
  else
    for (size_t i = 0; i < n_rows; i++)
      target[i] = samples->labels[i];

  ArdSpread spread = ard_spread (target, n_rows);
  for (size_t i = 0; i < n_rows; i++)
    target[i] = spread.deviation > 0 ? (target[i] / 2 - spread.mean / 2) / spread.deviation * 2 : 0;
  ard_parallel_for_sized (n_features, n_rows * n_features / 2, correlate_column, &work);
  return ard_job_check (fit->job, error);
}

/* Worked out once for any k, and borrowed from the samples. */
static const double *
merits_of (const ArdFit *fit, size_t n_features, GError **error)
{
  static const char kind;
  bool by_class = fit->params.at[SCORE] == F_CLASSIF;
  const double *known = ard_memo_find (fit->samples, &kind, by_class);
  if (known != NULL)
    return known;

  double *merits = ard_object_new (n_features * sizeof (double));
  if (!(by_class ? analyse_variance : correlate) (fit, merits, error))
    {
      ard_unref (merits);
      return NULL;
    }
  /* Features that differ only by rounding, such as a column and its double, are tied. */
  for (size_t j = 0; j < n_features; j++)
    merits[j] = round (merits[j] * 0x1p42);
  return ard_memo_keep (fit->samples, &kind, by_class, merits);
}

static ArdTransform *
select_k_best_fit (const ArdFit *fit, GError **error)
{
  size_t n_features = ard_samples_count_features (fit->samples);
  const double *merits = merits_of (fit, n_features, error);

  return merits != NULL ? ard_selection_new (merits, n_features, (size_t)fit->params.at[K], true)
                        : NULL;
}

const ArdStep ard_step_select_k_best = {
  .name = "select_k_best",
  .title = N_ ("Select best"),
  .help = N_ ("Keeps the features that say most about the target, each judged on its own."),
  .tasks = ARD_BOTH_TASKS,
  .params = params,
  .python = { "sklearn.feature_selection", "SelectKBest", "SelectKBest" },
  .promise = ARD_PROMISE_IDENTICAL,
  .fit = select_k_best_fit,
  .apply = ard_selection_apply,
  .reads_lens = true,
};
