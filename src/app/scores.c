#include "app/scores.h"

#include "plot/target-unit.h"

#include <float.h>
#include <glib/gi18n.h>
#include <math.h>

constexpr double SHORTEST_SECONDS = 0.0001;

bool
ard_score_is_shown (const ArdExperiment *experiment, ArdScoreColumn column, bool compact)
{
  return compact ? column <= ARD_SCORE_TEST
                 : column != ARD_SCORE_FOLDS || experiment->cross_validation.folds > 0;
}

const ArdMetric *
ard_scores_second_metric (const ArdStudy *study)
{
  ArdTask task = study->dataset->task;
  const ArdMetric *usual = ard_metric_find (task == ARD_REGRESSION ? "rmse" : "roc_auc");
  return usual == study->metric ? ard_metric_default (task) : usual;
}

const char *
ard_scores_metric_title (const ArdStudy *study, const ArdMetric *metric)
{
  if (metric == ard_metric_find ("roc_auc") && study->dataset->n_classes > 2)
    /* Translators: a narrow column: the mean of the classes' AUC. */
    return _ ("Mean AUC");
  return _ (metric->title);
}

static const ArdMetric *
metric_of (const ArdStudy *study, ArdScoreColumn column)
{
  return column == ARD_SCORE_SECOND ? ard_scores_second_metric (study) : study->metric;
}

double
ard_score_value (const ArdStudy *study, const ArdModelResult *result, ArdScoreColumn column)
{
  const ArdOutcome *outcome = result->outcome;
  if (!outcome || result->status.state == ARD_STATE_FAILED)
    return NAN;
  if (column == ARD_SCORE_TIME)
    return outcome->whole_seconds;
  if (column == ARD_SCORE_SECOND)
    return ard_scores_second_metric (study)->measure (outcome->test);
  if (outcome->study->metric != study->metric)
    return NAN;
  if (column == ARD_SCORE_FOLDS)
    return outcome->cross_validation && outcome->cross_validation->done
               ? outcome->cross_validation->mean
               : NAN;
  return column == ARD_SCORE_TRAIN ? outcome->train_score : outcome->test_score;
}

char *
ard_score_text (const ArdStudy *study, const ArdModelResult *result, ArdScoreColumn column)
{
  const ArdMetric *metric = metric_of (study, column);
  double value = ard_score_value (study, result, column);
  if (column == ARD_SCORE_TIME && value < SHORTEST_SECONDS)
    return g_strconcat ("<", ard_number_seconds (SHORTEST_SECONDS).text, NULL);
  if (column == ARD_SCORE_TIME && !isnan (value))
    return g_strdup (ard_number_seconds (value).text);
  if (column == ARD_SCORE_FOLDS && !isnan (value))
    return g_strdup_printf (
        "%s ± %s", ard_number_score (study->dataset, metric, value).text,
        ard_number_score (study->dataset, metric, result->outcome->cross_validation->spread).text);
  return g_strdup (ard_number_score (study->dataset, metric, value).text);
}

bool
ard_score_is_partial (const ArdModelResult *result, ArdScoreColumn column)
{
  const ArdOutcome *outcome = result->outcome;
  const ArdScores *folds = outcome && column == ARD_SCORE_FOLDS ? outcome->cross_validation : NULL;
  return outcome && (outcome->grown || (folds && folds->done < folds->count));
}

double
ard_score_length (const ArdResults *results, const ArdModelResult *result, ArdScoreColumn column)
{
  const ArdStudy *study = results->study;
  double value = ard_score_value (study, result, column);
  if (!study->metric->has_unit)
    return fmin (fmax (value, 0), 1);

  double largest = DBL_MIN;
  for (size_t i = 0; i < results->n_models; i++)
    for (ArdScoreColumn other = ARD_SCORE_TRAIN; other <= ARD_SCORE_TEST; other++)
      largest = fmax (largest, fabs (ard_score_value (study, &results->models[i], other)));
  return fmax (fabs (value) / largest, 0);
}

int
ard_scores_compare (const ArdStudy *study, ArdScoreColumn column, double a, double b)
{
  static const ArdMetric time = { .direction = ARD_LOWER_IS_BETTER };
  const ArdMetric *metric = column == ARD_SCORE_TIME ? &time : metric_of (study, column);
  return ard_metric_is_better (metric, b, a) - ard_metric_is_better (metric, a, b);
}

static double
settled_value (const ArdStudy *study, const ArdModelResult *result, ArdScoreColumn column)
{
  return result->status.stale || ard_score_is_partial (result, column)
             ? NAN
             : ard_score_value (study, result, column);
}

bool
ard_score_is_best (const ArdResults *results, const ArdModelResult *result, ArdScoreColumn column)
{
  if (column == ARD_SCORE_TRAIN || column == ARD_SCORE_TIME)
    return false;
  double own = settled_value (results->study, result, column);
  bool beats_one = false;
  for (size_t i = 0; i < results->n_models; i++)
    {
      double other = settled_value (results->study, &results->models[i], column);
      int order = ard_scores_compare (results->study, column, own, other);
      if (order > 0)
        return false;
      beats_one |= order < 0 && !isnan (other);
    }
  return beats_one;
}
