/* Looks through a study for what would mislead a class. */
#include "experiment/study.h"

#include "experiment/duplicates.h"

#include <glib/gi18n.h>

constexpr int MOST_NOTES_OF_A_KIND = 3;
constexpr int RARE_BELOW = 20;
/* With fewer rows, a column may match the target by luck. */
constexpr int FEWEST_ROWS_TO_JUDGE = 30;
constexpr int MOST_CODES = 50;

static void
note_unused_columns (const ArdDataset *dataset, ArdNotes *notes)
{
  static const char *const reasons[] = {
    [ARD_COLUMN_EMPTY] = N_ ("“%s” is empty, so it is left out."),
    [ARD_COLUMN_IDENTIFIER] = N_ ("“%s” looks like an identifier, so it is left out."),
    [ARD_COLUMN_FREE_TEXT] =
        N_ ("“%s” has too many different values to learn from, so it is left out."),
    [ARD_COLUMN_DATE] = N_ ("“%s” holds dates, so it is left out."),
  };
  size_t count = 0;

  for (size_t i = 0; i < dataset->source->n_columns; i++)
    {
      const ArdColumn *column = dataset->source->columns[i];

      if (dataset->roles[i] == ARD_ROLE_IGNORED && column->kind != ARD_COLUMN_ORDINARY
          && count++ < 20)
        ard_notes_add (notes, (ArdNote){ ARD_NOTE_COLUMN, .subject = column->name },
                       _ (reasons[column->kind]), column->name);
    }
}

/* For grades and other numbered classes, the larger class next to @k. */
static const char *
neighbour_class (const ArdDataset *dataset, size_t k)
{
  const size_t *counts = dataset->class_counts;

  if (dataset->source->columns[dataset->target]->type != ARD_NUMERIC || dataset->n_classes < 3)
    return NULL;
  return dataset
      ->classes[k == 0 || (k + 1 < dataset->n_classes && counts[k + 1] > counts[k - 1]) ? k + 1
                                                                                        : k - 1];
}

static void
note_rare_classes (const ArdStudy *study, ArdNotes *notes)
{
  const ArdDataset *dataset = study->dataset;
  size_t n_rare = 0;

  for (size_t k = 0; k < dataset->n_classes; k++)
    {
      size_t count = dataset->class_counts[k];

      /* The split has its own note on a class of one row. */
      if ((count == 1 && study->split_notes->count > 0) || count >= RARE_BELOW
          || 5 * count * dataset->n_classes >= dataset->rows->count
          || n_rare++ >= MOST_NOTES_OF_A_KIND)
        continue;

      const char *into = neighbour_class (dataset, k);
      ard_notes_add (notes,
                     (ArdNote){ ARD_NOTE_TARGET,
                                into != NULL ? ARD_REMEDY_MERGE_CLASS : ARD_REMEDY_NONE,
                                dataset->classes[k], into },
                     ngettext ("Class “%s” has %zu row: too few to learn.",
                               "Class “%s” has %zu rows: too few to learn.", count),
                     dataset->classes[k], count);
    }
  if (n_rare > MOST_NOTES_OF_A_KIND)
    ard_notes_add (notes, (ArdNote){ ARD_NOTE_TARGET },
                   _ ("In all, %zu classes have too few rows to learn."), n_rare);
}

static void
note_duplicates (const ArdStudy *study, ArdNotes *notes)
{
  const ArdDataset *dataset = study->dataset;
  const uint32_t *twins = ard_first_twins (dataset->source)->items;
  g_autofree bool *trained = g_new0 (bool, dataset->source->n_rows);
  size_t duplicates = 0;
  size_t leaked = 0;

  for (size_t i = 0; i < dataset->rows->count; i++)
    duplicates += twins[dataset->rows->items[i]] != dataset->rows->items[i];
  for (size_t i = 0; i < study->split.train->count; i++)
    trained[twins[study->split.train->items[i]]] = true;
  for (size_t i = 0; i < study->split.test->count; i++)
    leaked += trained[twins[study->split.test->items[i]]];

  /* Under one row in a hundred, no score moves visibly. */
  if (100 * leaked >= study->split.test->count)
    ard_notes_add (
        notes, (ArdNote){ ARD_NOTE_SPLIT, ARD_REMEDY_DROP_DUPLICATES },
        ngettext (
            "%s test row is also in training, which flatters the scores. Duplicates in all: %s.",
            "%s test rows are also in training, which flatters the scores. Duplicates in all: %s.",
            leaked),
        ard_number_count (leaked).text, ard_number_count (duplicates).text);
}

/* Whether each level of @column, with several rows apiece, goes with one class. */
static bool
levels_tell_class (const ArdDataset *dataset, const ArdColumn *column)
{
  const ArdRows *rows = dataset->rows;

  if (5 * column->n_levels > rows->count)
    return false;

  g_autofree int32_t *class_of = g_new0 (int32_t, column->n_levels + 1);
  for (size_t i = 0; i < rows->count; i++)
    {
      int32_t *seen = &class_of[column->codes[rows->items[i]] + 1];
      int32_t label = dataset->labels[rows->items[i]] + 1;

      if (*seen != 0 && *seen != label)
        return false;
      *seen = label;
    }
  return true;
}

/* Whether each class has a range of @column to itself. */
static bool
ranges_tell_class (const ArdDataset *dataset, const ArdColumn *column)
{
  double low[ARD_MAX_CLASSES];
  double high[ARD_MAX_CLASSES];

  for (size_t k = 0; k < ARD_MAX_CLASSES; k++)
    low[k] = -(high[k] = -INFINITY);
  for (size_t i = 0; i < dataset->rows->count; i++)
    {
      double value = column->values[dataset->rows->items[i]];
      int32_t k = dataset->labels[dataset->rows->items[i]];

      low[k] = value < low[k] ? value : low[k];
      high[k] = value > high[k] ? value : high[k];
    }
  for (size_t a = 0; a < dataset->n_classes; a++)
    for (size_t b = 0; b < a; b++)
      if (low[a] <= high[b] && low[b] <= high[a])
        return false;
  return 10 * column->n_missing <= column->n_rows;
}

static bool
line_tells_value (const ArdDataset *dataset, const ArdColumn *column)
{
  double mean = dataset->table->columns[dataset->target]->mean;
  double xx = 0, xy = 0, yy = 0;

  for (size_t i = 0; i < dataset->rows->count; i++)
    {
      double x = column->values[dataset->rows->items[i]] - column->mean;
      double y = dataset->values[dataset->rows->items[i]] - mean;

      x = isnan (x) ? 0 : x;
      xx += x * x;
      xy += x * y;
      yy += y * y;
    }
  return xy * xy > 0.9999 * xx * yy;
}

static bool
gives_target_away (const ArdDataset *dataset, const ArdColumn *column)
{
  if (dataset->task == ARD_REGRESSION)
    return column->type == ARD_NUMERIC && line_tells_value (dataset, column);
  if (column->type == ARD_CATEGORICAL || (column->whole && column->max - column->min < MOST_CODES))
    return levels_tell_class (dataset, ard_column_as (column, ARD_CATEGORICAL));
  return ranges_tell_class (dataset, column);
}

static void
note_giveaways (const ArdDataset *dataset, ArdNotes *notes, ArdJob *job)
{
  size_t count = 0;

  for (size_t i = 0;
       i < dataset->n_features && count < MOST_NOTES_OF_A_KIND && !ard_job_cancelled (job); i++)
    {
      const ArdColumn *column = dataset->table->columns[dataset->features[i]];

      if (!gives_target_away (dataset, column))
        continue;
      ard_notes_add (notes, (ArdNote){ ARD_NOTE_COLUMN, ARD_REMEDY_IGNORE_COLUMN, column->name },
                     _ ("“%s” gives the target away: it alone predicts every row."), column->name);
      count++;
    }
}

ArdNotes *
ard_study_notes (const ArdStudy *study, const ArdExperiment *experiment, ArdJob *job)
{
  const ArdDataset *dataset = study->dataset;
  ArdNotes *notes = ard_notes_new ();

  if (ard_data_has_changed (experiment, dataset->source))
    ard_notes_add (
        notes, (ArdNote){ ARD_NOTE_FILE },
        _ ("The data has changed since this experiment was saved, so the results may differ."));
  ard_notes_extend (notes, dataset->source->notes);
  ard_notes_extend (notes, dataset->notes);
  note_unused_columns (dataset, notes);
  note_rare_classes (study, notes);
  ard_notes_extend (notes, study->split_notes);
  if (experiment->data.generator != NULL)
    return notes;
  if (dataset->rows->count >= FEWEST_ROWS_TO_JUDGE)
    note_giveaways (dataset, notes, job);
  if (!ard_job_cancelled (job))
    note_duplicates (study, notes);
  return notes;
}
