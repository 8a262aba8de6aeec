/* Results as tables, to browse or to save as CSV. Only the names of the models may be translated.
 */
#include "experiment/report.h"

typedef const char *(*Naming) (const ArdModelSpec *model);

/* A table being filled, column by column, from the two buffers. */
typedef struct
{
  ArdTable *table;
  void *scratch;
  double *values;
  int32_t *codes;
} Filler;

static Filler
filler_new (size_t n_rows, size_t max_columns, void *scratch)
{
  Filler filler = { ard_table_new (n_rows, max_columns), scratch,
                    ard_array (scratch, double, n_rows), ard_array (scratch, int32_t, n_rows) };

  filler.table->n_columns = 0;
  return filler;
}

static const char *
distinct_name (const Filler *filler, const char *wanted)
{
  const char *name = wanted;

  for (int number = 2; ard_table_find (filler->table, name) >= 0; number++)
    name = ard_printf (filler->scratch, "%s (%d)", wanted, number);
  return name;
}

static void
add_numbers (Filler *filler, const char *name, const double *values)
{
  ArdTable *table = filler->table;
  ArdColumn *column = ard_column_new_numeric (distinct_name (filler, name), values, table->n_rows);

  table->columns[table->n_columns++] = ard_adopt (table, column);
}

static void
add_labels (Filler *filler, const char *name, const int32_t *codes, const char *const *levels,
            size_t n_levels)
{
  ArdTable *table = filler->table;
  ArdColumn *column = ard_column_new_categorical (distinct_name (filler, name), codes,
                                                  table->n_rows, levels, n_levels);

  table->columns[table->n_columns++] = ard_adopt (table, column);
}

static void
clear_buffers (Filler *filler)
{
  for (size_t i = 0; i < filler->table->n_rows; i++)
    {
      filler->values[i] = NAN;
      filler->codes[i] = ARD_MISSING;
    }
}

/* The outcome, if it answers the experiment as it now stands. */
static const ArdOutcome *
current_outcome (const ArdModelResult *result)
{
  return result->outcome != NULL && !result->status.stale && result->outcome->grown == 0
             ? result->outcome
             : NULL;
}

static void
add_metric (Filler *filler, const ArdResults *results, const ArdMetric *metric, bool test)
{
  for (size_t i = 0; i < results->n_models; i++)
    {
      const ArdOutcome *outcome = current_outcome (&results->models[i]);
      filler->values[i] =
          outcome != NULL ? metric->measure (test ? outcome->test : outcome->train) : NAN;
    }
  add_numbers (filler, ard_printf (filler->scratch, "%s_%s", test ? "test" : "train", metric->name),
               filler->values);
}

static void
add_folds (Filler *filler, const ArdResults *results, bool spread)
{
  for (size_t i = 0; i < results->n_models; i++)
    {
      const ArdOutcome *outcome = current_outcome (&results->models[i]);
      const ArdScores *folds = outcome != NULL ? outcome->cross_validation : NULL;

      filler->values[i] = folds == NULL || folds->done < folds->count ? NAN
                          : spread                                    ? folds->spread
                                                                      : folds->mean;
    }
  add_numbers (filler,
               ard_printf (filler->scratch, "cv_%s_%s", results->study->metric->name,
                           spread ? "std" : "mean"),
               filler->values);
}

static const char *
english_title (const ArdModelSpec *model)
{
  return model->name != NULL ? model->name : model->learner->title;
}

ArdTable *
ard_scoreboard_table (const ArdResults *results)
{
  const ArdDataset *dataset = results->study->dataset;
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  const char **names = ard_array (scratch, const char *, results->n_models);
  const char **learners = ard_array (scratch, const char *, results->n_models);
  size_t n_metrics = 0;

  while (ard_metrics[n_metrics].name != NULL)
    n_metrics++;

  Filler filler = filler_new (results->n_models, 4 + 2 * n_metrics, scratch);
  for (size_t i = 0; i < results->n_models; i++)
    {
      filler.codes[i] = (int32_t)i;
      names[i] = english_title (results->models[i].model);
      learners[i] = results->models[i].model->learner->name;
    }
  add_labels (&filler, "model", filler.codes, names, results->n_models);
  add_labels (&filler, "learner", filler.codes, learners, results->n_models);
  for (const ArdMetric *metric = ard_metrics; metric->name != NULL; metric++)
    if (ard_metric_applies (metric, dataset->task, dataset->n_classes))
      {
        add_metric (&filler, results, metric, false);
        add_metric (&filler, results, metric, true);
      }
  if (results->experiment->cross_validation.folds > 0)
    {
      add_folds (&filler, results, false);
      add_folds (&filler, results, true);
    }
  return filler.table;
}

static void
add_answers (Filler *filler, const char *name, const ArdOutcome *outcome)
{
  const ArdDataset *dataset = outcome->study->dataset;
  const ArdPredictions *sides[] = { outcome->train, outcome->test };

  clear_buffers (filler);
  if (dataset->task == ARD_CLASSIFICATION)
    {
      for (size_t side = 0; side < 2; side++)
        for (size_t i = 0; i < sides[side]->count; i++)
          filler->codes[sides[side]->rows->items[i]] = sides[side]->predicted[i];
      add_labels (filler, name, filler->codes, dataset->classes, dataset->n_classes);
    }
  for (size_t k = 0; k < outcome->test->scores->n_columns; k++)
    {
      for (size_t side = 0; side < 2; side++)
        for (size_t i = 0; i < sides[side]->count; i++)
          filler->values[sides[side]->rows->items[i]] =
              ard_matrix_column (sides[side]->scores, k)[i];
      add_numbers (filler,
                   dataset->task == ARD_REGRESSION
                       ? name
                       : ard_printf (filler->scratch, "%s: %s", name, dataset->classes[k]),
                   filler->values);
    }
}

static ArdTable *
tabulate_predictions (const ArdResults *results, Naming title_of)
{
  static const char *const sets[] = { "test", "train" };
  const ArdSplit *split = &results->study->split;
  const ArdDataset *dataset = results->study->dataset;
  const char *target = dataset->table->columns[dataset->target]->name;
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  Filler filler = filler_new (dataset->table->n_rows,
                              3 + results->n_models * (1 + dataset->n_classes), scratch);

  clear_buffers (&filler);
  for (size_t i = 0; i < dataset->table->n_rows; i++)
    filler.values[i] = (double)(i + 1);
  for (size_t i = 0; i < split->test->count; i++)
    filler.codes[split->test->items[i]] = 0;
  for (size_t i = 0; i < split->train->count; i++)
    filler.codes[split->train->items[i]] = 1;
  add_numbers (&filler, "row", filler.values);
  add_labels (&filler, "set", filler.codes, sets, 2);
  if (dataset->task == ARD_CLASSIFICATION)
    add_labels (&filler, target, dataset->labels, dataset->classes, dataset->n_classes);
  else
    add_numbers (&filler, target, dataset->values);

  for (size_t i = 0; i < results->n_models; i++)
    if (current_outcome (&results->models[i]) != NULL)
      add_answers (&filler, title_of (results->models[i].model), results->models[i].outcome);
  return filler.table;
}

ArdTable *
ard_predictions_table (const ArdResults *results)
{
  return tabulate_predictions (results, english_title);
}

ArdTable *
ard_predictions_table_to_show (const ArdResults *results)
{
  return tabulate_predictions (results, ard_model_title);
}
