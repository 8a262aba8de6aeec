#include "app/panels/report-sheet.h"

#include "metrics/confusion.h"
#include "metrics/curve.h"
#include "plot/target-unit.h"

#include <glib/gi18n.h>

constexpr int DECIMALS = 3;
constexpr int GROUP_METRICS = 3;

enum
{
  NAME,
  PRECISION,
  RECALL,
  F1,
  AUC,
  SUPPORT,
  N_CLASS_COLUMNS,
};

static const ArdRateFunc rates[] = { [PRECISION] = ard_precision, ard_recall, ard_f1 };

static ArdSection *
add_section (ArdReportSheet *sheet, size_t max_rows, size_t n_columns)
{
  ArdSection *section = &sheet->sections[sheet->n_sections++];

  section->n_columns = n_columns;
  section->first_summary = max_rows;
  section->cells = ard_array (sheet, const char *, max_rows * n_columns);
  return section;
}

static const char **
add_row (ArdReportSheet *sheet, ArdSection *section, const char *heading)
{
  const char **row = section->cells + section->n_rows++ * section->n_columns;

  row[0] = ard_strdup (sheet, heading);
  return row;
}

static const char *
rate_text (ArdReportSheet *sheet, double rate)
{
  return ard_strdup (sheet, ard_number_fixed (rate, DECIMALS).text);
}

static const char *
count_text (ArdReportSheet *sheet, size_t count)
{
  return ard_strdup (sheet, ard_number_count (count).text);
}

static const char *
metric_text (ArdReportSheet *sheet, const ArdDataset *dataset, const ArdMetric *metric,
             const ArdPredictions *predictions)
{
  return ard_strdup (sheet, ard_number_score (dataset, metric, metric->measure (predictions)).text);
}

/* Over the classes for which it is defined. */
static double
average_auc (const ArdPredictions *predictions, bool weighted)
{
  double sum = 0, total = 0;

  for (size_t k = 0; k < predictions->n_classes; k++)
    {
      const ArdCurve *curve = ard_curve (predictions, k);
      double weight = weighted ? (double)curve->positives : 1;

      if (isnan (curve->auc))
        continue;
      sum += weight * curve->auc;
      total += weight;
    }
  return total > 0 ? sum / total : NAN;
}

static void
add_summary (ArdReportSheet *sheet, ArdSection *section, const ArdPredictions *predictions)
{
  const ArdConfusion *confusion = ard_confusion (predictions);
  const char **row = add_row (sheet, section, _ ("Accuracy"));

  section->first_summary = section->n_rows - 1;
  row[F1] = rate_text (sheet, ard_accuracy (confusion));
  row[SUPPORT] = count_text (sheet, confusion->total);
  for (int weighted = 0; weighted < 2; weighted++)
    {
      row = add_row (sheet, section, weighted ? _ ("Weighted average") : _ ("Macro average"));
      for (size_t c = PRECISION; c <= F1; c++)
        row[c] = rate_text (sheet, ard_confusion_average (confusion, rates[c], weighted));
      row[AUC] = rate_text (sheet, average_auc (predictions, weighted));
      row[SUPPORT] = count_text (sheet, confusion->total);
    }
}

static void
add_classes (ArdReportSheet *sheet, const ArdDataset *dataset, const ArdPredictions *predictions)
{
  const ArdConfusion *confusion = ard_confusion (predictions);
  ArdSection *section = add_section (sheet, dataset->n_classes + 4, N_CLASS_COLUMNS);
  const char **row = add_row (sheet, section, dataset->table->columns[dataset->target]->name);

  row[PRECISION] = _ ("Precision");
  row[RECALL] = _ ("Recall");
  row[F1] = _ ("F1");
  row[AUC] = _ ("AUC");
  /* Translators: the number of rows that truly are of a class. */
  row[SUPPORT] = _ ("Support");
  for (size_t k = 0; k < dataset->n_classes; k++)
    {
      row = add_row (sheet, section, dataset->classes[k]);
      if (dataset->n_classes == 2 && k == dataset->positive)
        row[NAME] = ard_printf (sheet, _ ("%s (positive)"), dataset->classes[k]);
      for (size_t c = PRECISION; c <= F1; c++)
        row[c] = rate_text (sheet, rates[c](confusion, k));
      row[AUC] = rate_text (sheet, ard_curve (predictions, k)->auc);
      row[SUPPORT] = count_text (sheet, confusion->support[k]);
    }
  add_summary (sheet, section, predictions);
  sheet->caption = _ ("Precision: of the rows predicted in a class, the share that truly are. "
                      "Recall: of the rows truly in a class, the share that were found. "
                      "An undefined rate shows as a dash, and is averaged as 0.");
}

static void
add_errors (ArdReportSheet *sheet, const ArdOutcome *outcome)
{
  size_t n_metrics = 0;

  while (ard_metrics[n_metrics].name != NULL)
    n_metrics++;

  ArdSection *section = add_section (sheet, n_metrics + 2, 3);
  const char **row = add_row (sheet, section, NULL);
  row[1] = _ ("Training rows");
  row[2] = _ ("Test rows");
  for (const ArdMetric *metric = ard_metrics; metric->name != NULL; metric++)
    if (ard_metric_applies (metric, ARD_REGRESSION, 0))
      {
        row = add_row (sheet, section, _ (metric->title));
        row[1] = metric_text (sheet, outcome->study->dataset, metric, outcome->train);
        row[2] = metric_text (sheet, outcome->study->dataset, metric, outcome->test);
      }
  section->first_summary = section->n_rows;
  row = add_row (sheet, section, _ ("Rows"));
  row[1] = count_text (sheet, outcome->train->count);
  row[2] = count_text (sheet, outcome->test->count);
  sheet->caption = _ ("R² is 1 for perfect predictions and 0 for always answering the mean. "
                      "The errors are in the target’s unit; a residual is actual − predicted.");
}

static void
add_group (ArdReportSheet *sheet, ArdSection *section, const char *name, const ArdDataset *dataset,
           const ArdMetric *const *metrics, const ArdPredictions *predictions)
{
  const char **row = add_row (sheet, section, name);

  for (size_t c = 1; c <= GROUP_METRICS; c++)
    row[c] = metric_text (sheet, dataset, metrics[c - 1], predictions);
  row[section->n_columns - 1] = count_text (sheet, predictions->count);
}

static void
add_groups (ArdReportSheet *sheet, const ArdPipeline *pipeline, const ArdPredictions *predictions)
{
  static const char *const for_classes[GROUP_METRICS] = { "accuracy", "f1_macro", "roc_auc" };
  static const char *const for_numbers[GROUP_METRICS] = { "r2", "rmse", "mae" };
  const ArdColumn *groups = pipeline->groups;
  const ArdMetric *metrics[GROUP_METRICS];
  ArdSection *section = add_section (sheet, groups->n_levels + 3, GROUP_METRICS + 2);
  const char **row = add_row (sheet, section, groups->name);

  for (size_t m = 0; m < GROUP_METRICS; m++)
    {
      metrics[m] =
          ard_metric_find (predictions->task == ARD_REGRESSION ? for_numbers[m] : for_classes[m]);
      row[m + 1] = _ (metrics[m]->title);
    }
  row[section->n_columns - 1] = _ ("Rows");
  for (size_t level = 0; level <= groups->n_levels; level++)
    {
      bool missing = level == groups->n_levels;
      g_autoptr (ArdPredictions) own = ard_pipeline_group_predictions (
          pipeline, predictions, missing ? ARD_MISSING : (int32_t)level);

      if (own != NULL && own->count > 0)
        add_group (sheet, section, missing ? _ ("(missing)") : groups->levels[level],
                   pipeline->dataset, metrics, own);
    }
  section->first_summary = section->n_rows;
  add_group (sheet, section, _ ("All groups, pooled"), pipeline->dataset, metrics, predictions);
}

ArdReportSheet *
ard_report_sheet_new (const ArdOutcome *outcome, bool training)
{
  ArdReportSheet *sheet = ard_new (ArdReportSheet);
  const ArdPredictions *predictions = training ? outcome->train : outcome->test;

  if (predictions->task == ARD_CLASSIFICATION)
    add_classes (sheet, outcome->study->dataset, predictions);
  else
    add_errors (sheet, outcome);
  if (outcome->pipeline->groups != NULL)
    add_groups (sheet, outcome->pipeline, predictions);
  return sheet;
}
