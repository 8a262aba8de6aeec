#include "experiment/report.h"

#include "experiment/json-writer.h"
#include "metrics/confusion.h"
#include "metrics/curve.h"

#include <glib/gi18n.h>

void
ard_report_add_notes (JsonBuilder *builder, const ArdNotes *notes)
{
  ard_json_begin_array (builder, "notes");
  for (size_t i = 0; i < notes->count; i++)
    ard_json_add_string (builder, NULL, notes->items[i].text);
  json_builder_end_array (builder);
}

static void
add_classes (JsonBuilder *builder, const ArdPredictions *predictions, const ArdDataset *dataset)
{
  const ArdConfusion *confusion = ard_confusion (predictions);
  size_t n_classes = confusion->n_classes;

  ard_json_begin_array (builder, "confusion");
  for (size_t truth = 0; truth < n_classes; truth++)
    {
      ard_json_begin_array (builder, NULL);
      for (size_t answer = 0; answer < n_classes; answer++)
        ard_json_add_number (builder, NULL, (double)confusion->cells[truth * n_classes + answer]);
      json_builder_end_array (builder);
    }
  json_builder_end_array (builder);

  ard_json_begin_array (builder, "per_class");
  for (size_t k = 0; k < n_classes; k++)
    {
      ard_json_begin_object (builder, NULL);
      ard_json_add_string (builder, "class", dataset->classes[k]);
      ard_json_add_number (builder, "precision", ard_rate_or_zero (confusion, ard_precision, k));
      ard_json_add_number (builder, "recall", ard_rate_or_zero (confusion, ard_recall, k));
      ard_json_add_number (builder, "f1", ard_rate_or_zero (confusion, ard_f1, k));
      ard_json_add_number (builder, "support", (double)confusion->support[k]);
      ard_json_add_number (builder, "roc_auc", ard_curve (predictions, k)->auc);
      ard_json_add_number (builder, "average_precision",
                           ard_curve (predictions, k)->average_precision);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
}

static void
add_measures (JsonBuilder *builder, const char *key, const ArdPredictions *predictions,
              const ArdDataset *dataset)
{
  ard_json_begin_object (builder, key);
  for (const ArdMetric *metric = ard_metrics; metric->name != NULL; metric++)
    if (ard_metric_applies (metric, dataset->task, dataset->n_classes))
      ard_json_add_number (builder, metric->name, metric->measure (predictions));
  if (dataset->task == ARD_CLASSIFICATION)
    add_classes (builder, predictions, dataset);
  json_builder_end_object (builder);
}

static void
add_groups (JsonBuilder *builder, const ArdOutcome *outcome)
{
  const ArdColumn *groups = outcome->pipeline->groups;

  ard_json_begin_array (builder, "groups");
  for (int32_t group = ARD_MISSING; group < (int32_t)groups->n_levels; group++)
    {
      g_autoptr (ArdPredictions) test =
          ard_pipeline_group_predictions (outcome->pipeline, outcome->test, group);

      if (test->count == 0)
        continue;
      ard_json_begin_object (builder, NULL);
      ard_json_add_string (builder, "group", group != ARD_MISSING ? groups->levels[group] : NULL);
      ard_json_add_number (builder, "rows", (double)test->count);
      add_measures (builder, "test", test, outcome->study->dataset);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
}

/* The features that reach the learner, where a step has left some out. */
static void
add_kept_features (JsonBuilder *builder, const ArdStage *stage)
{
  size_t count = stage->n_features;

  if (count == stage->encoder->n_features)
    return;
  ard_json_begin_array (builder, "features");
  for (size_t j = 0; j < count; j++)
    {
      g_autofree char *name = ard_feature_name (&stage->features[j], stage->table);
      ard_json_add_string (builder, NULL, name);
    }
  json_builder_end_array (builder);
}

static void
add_setting (JsonBuilder *builder, const char *key, const ArdSearch *search, size_t index,
             const ArdParam *params)
{
  ard_json_begin_object (builder, key);
  for (size_t i = 0; i < search->spec.n_axes; i++)
    {
      size_t param = search->spec.axes[i].param;
      ard_json_add_param (builder, params[param].name, &params[param],
                          search->candidates[index].params.at[param]);
    }
  json_builder_end_object (builder);
}

static void
add_search (JsonBuilder *builder, const ArdSearch *search, const ArdParam *params)
{
  ard_json_begin_object (builder, "search");
  add_setting (builder, "best", search, search->best, params);
  ard_json_begin_array (builder, "candidates");
  for (size_t i = 0; i < search->count; i++)
    {
      ard_json_begin_object (builder, NULL);
      add_setting (builder, "params", search, i, params);
      ard_json_add_number (builder, "score", search->candidates[i].score);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
  json_builder_end_object (builder);
}

static void
add_outcome (JsonBuilder *builder, const ArdOutcome *outcome)
{
  const ArdScores *folds = outcome->cross_validation;
  const ArdScores *splits = outcome->repeated_splits;

  ard_json_add_number (builder, "fit_seconds", outcome->fit_seconds);
  ard_json_add_number (builder, "predict_seconds", outcome->predict_seconds);
  ard_report_add_notes (builder, outcome->notes);
  add_measures (builder, "train", outcome->train, outcome->study->dataset);
  add_measures (builder, "test", outcome->test, outcome->study->dataset);
  if (outcome->pipeline->groups != NULL)
    add_groups (builder, outcome);
  else
    add_kept_features (builder, outcome->pipeline->parts[0].stage);
  if (folds != NULL)
    ard_json_add_numbers (builder, "cross_validation", folds->test, folds->done);
  if (splits != NULL)
    {
      ard_json_begin_object (builder, "repeated_splits");
      ard_json_add_numbers (builder, "train", splits->train, splits->done);
      ard_json_add_numbers (builder, "test", splits->test, splits->done);
      json_builder_end_object (builder);
    }
  if (outcome->search != NULL)
    add_search (builder, outcome->search, outcome->model.learner->params);
}

ArdNotes *
ard_report_notes (const ArdResults *results)
{
  ArdNotes *notes = ard_notes_new ();

  ard_notes_extend (notes, results->notes);
  for (const ArdModelResult *result = results->models; result < results->models + results->n_models;
       result++)
    for (size_t i = 0; result->outcome != NULL && i < result->outcome->notes->count; i++)
      ard_notes_add (notes, result->outcome->notes->items[i], _ ("%s: %s"),
                     ard_model_title (result->model), result->outcome->notes->items[i].text);
  return notes;
}

JsonNode *
ard_report_json (const ArdResults *results)
{
  const ArdStudy *study = results->study;
  const ArdDataset *dataset = study->dataset;
  g_autoptr (JsonBuilder) builder = json_builder_new ();
  g_autoptr (ArdNotes) notes = ard_report_notes (results);

  ard_json_begin_object (builder, NULL);
  ard_json_add_string (builder, "target", dataset->table->columns[dataset->target]->name);
  ard_json_add_string (builder, "task", ard_task_name (dataset->task));
  if (dataset->task == ARD_CLASSIFICATION)
    ard_json_add_names (builder, "classes", dataset->classes, dataset->n_classes);
  else
    ard_json_add_string (builder, "classes", NULL);
  if (dataset->n_classes == 2)
    ard_json_add_string (builder, "positive", dataset->classes[dataset->positive]);
  ard_json_add_string (builder, "metric", study->metric->name);
  ard_json_begin_object (builder, "rows");
  ard_json_add_number (builder, "train", (double)study->split.train->count);
  ard_json_add_number (builder, "test", (double)study->split.test->count);
  json_builder_end_object (builder);
  ard_report_add_notes (builder, notes);

  ard_json_begin_array (builder, "models");
  for (const ArdModelResult *result = results->models; result < results->models + results->n_models;
       result++)
    {
      ard_json_begin_object (builder, NULL);
      ard_json_add_string (builder, "name", ard_model_name (result->model));
      ard_json_add_string (builder, "learner", result->model->learner->name);
      if (result->status.error != NULL)
        ard_json_add_string (builder, "error", result->status.error);
      else if (result->outcome != NULL)
        add_outcome (builder, result->outcome);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
  json_builder_end_object (builder);
  return json_builder_get_root (builder);
}
