#include "experiment/study.h"

#include "base/error.h"
#include "experiment/guess.h"
#include "experiment/key.h"

#include <glib/gi18n.h>

static void *
make_split (const ArdContext *context, const void *data, GError **error)
{
  const ArdStudy *study = data;
  return ard_splits_draw (study->dataset, study->test_size, study->stratify, 1, study->seed,
                          context->job, error);
}

static const ArdMetric *
choose_metric (const ArdExperiment *experiment, const ArdDataset *dataset, GError **error)
{
  const ArdMetric *metric = experiment->metric;

  if (metric != NULL && ard_metric_applies (metric, dataset->task, dataset->n_classes))
    return metric;
  if (metric == NULL || dataset->forgiving)
    return ard_metric_default (dataset->task);
  return ard_fail_null (
      error, ARD_ERROR_INVALID,
      metric->task == dataset->task    ? _ ("The metric “%s” needs exactly two classes.")
      : metric->task == ARD_REGRESSION ? _ ("The metric “%s” is for regression.")
                                       : _ ("The metric “%s” is for classification."),
      metric->name);
}

static void *
make_study (const ArdContext *context, const void *data, GError **error)
{
  const ArdExperiment *experiment = data;
  g_autoptr (ArdDataset) dataset = ard_dataset_get (context, experiment, error);
  const ArdMetric *metric = dataset != NULL ? choose_metric (experiment, dataset, error) : NULL;

  if (metric == NULL)
    return NULL;

  g_autoptr (ArdStudy) study = ard_new (ArdStudy);
  study->dataset = ard_hold (study, dataset);
  study->seed = experiment->seed;
  study->test_size = experiment->test_size;
  study->stratify = experiment->stratify;
  study->metric = metric;

  /* The split has its own key, so that fits outlive a change of metric. */
  g_autoptr (GString) key = ard_key_new ("split", dataset, NULL);
  ard_key_add_number (key, study->seed);
  ard_key_add_number (key, study->test_size);
  ard_key_add_number (key, study->stratify);
  g_autoptr (ArdSplits) splits = ard_cache_get (context, key->str, make_split, study, error);
  if (splits == NULL)
    return NULL;
  ard_hold (study, splits);
  study->split = splits->items[0];
  study->split_notes = splits->notes;
  return g_steal_pointer (&study);
}

ArdStudy *
ard_study_get (const ArdContext *context, const ArdExperiment *experiment, GError **error)
{
  g_autoptr (GString) key = ard_study_key (experiment);
  return ard_cache_get (context, key->str, make_study, experiment, error);
}

static bool
has_level (const ArdColumn *column, const char *name)
{
  for (size_t i = 0; i < column->n_levels; i++)
    if (g_str_equal (column->levels[i], name))
      return true;
  return false;
}

/* Drops the settings that @dataset passed over. */
static void
drop_misfits (ArdExperiment *experiment, const ArdDataset *dataset)
{
  const ArdTable *table = dataset->table;
  ArdPairs types = experiment->types;
  ArdPairs merges = experiment->merge_classes;

  for (size_t i = 0; i < types.count; i++)
    if (ard_table_find (table, types.items[i].key) < 0)
      experiment->types = ard_pairs_set (experiment, experiment->types, types.items[i].key, NULL);
  if (experiment->metric != NULL
      && !ard_metric_applies (experiment->metric, dataset->task, dataset->n_classes))
    experiment->metric = NULL;
  if (dataset->task == ARD_REGRESSION)
    return;

  for (size_t i = 0; i < merges.count; i++)
    if (!has_level (ard_column_as (table->columns[dataset->target], ARD_CATEGORICAL),
                    merges.items[i].key))
      experiment->merge_classes =
          ard_pairs_set (experiment, experiment->merge_classes, merges.items[i].key, NULL);
  if (experiment->positive != NULL && ard_dataset_find_class (dataset, experiment->positive) < 0)
    experiment->positive = NULL;
}

ArdExperiment *
ard_experiment_complete (const ArdExperiment *experiment, const ArdDataset *dataset)
{
  ArdExperiment *complete = ard_experiment_copy (experiment);
  const ArdTable *table = dataset->table;
  g_autofree const char **ignore = g_new0 (const char *, table->n_columns + 1);

  for (size_t i = 0, count = 0; i < table->n_columns; i++)
    if (dataset->roles[i] == ARD_ROLE_IGNORED)
      ignore[count++] = table->columns[i]->name;
  complete->ignore = ard_names_copy (complete, ignore);
  complete->target = ard_strdup (complete, table->columns[dataset->target]->name);
  complete->task = dataset->task;
  complete->forgiving = false;
  drop_misfits (complete, dataset);
  if (complete->start_set)
    ard_experiment_add_start_set (complete, dataset->task);
  return complete;
}

bool
ard_studies_comparable (const ArdStudy *a, const ArdStudy *b)
{
  const ArdDataset *first = a->dataset;
  const ArdDataset *second = b->dataset;

  if (first->task != second->task || first->target != second->target
      || first->n_classes != second->n_classes || first->table->n_rows != second->table->n_rows
      || first->table->n_columns != second->table->n_columns)
    return false;
  if (first->task == ARD_CLASSIFICATION && !g_strv_equal (first->classes, second->classes))
    return false;
  for (size_t i = 0; i < first->table->n_columns; i++)
    {
      const ArdColumn *one = first->table->columns[i];
      const ArdColumn *other = second->table->columns[i];

      if (one->type != other->type || one->n_levels != other->n_levels
          || !g_str_equal (one->name, other->name))
        return false;
    }
  return true;
}
