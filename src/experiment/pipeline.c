#include "experiment/pipeline.h"

#include "base/error.h"

#include <glib/gi18n.h>

constexpr int MAX_GROUPS = 200;
/* Picking one row in so many costs about as much as reading them all. */
constexpr int FEW_ROWS = 8;

/* Some rows, sorted into groups. Group g is at [g + 1], the missing group at [0]. */
typedef struct
{
  size_t count;
  ArdRows **rows;
  ArdRows **positions; /* of those rows in the whole list */
} Groups;

static Groups *
sort_into_groups (const ArdColumn *column, const ArdRows *rows)
{
  Groups *groups = ard_new (Groups);
  size_t *sizes = ard_array (groups, size_t, column->n_levels + 1);

  groups->count = column->n_levels + 1;
  groups->rows = ard_array (groups, ArdRows *, groups->count);
  groups->positions = ard_array (groups, ArdRows *, groups->count);
  for (size_t i = 0; i < rows->count; i++)
    sizes[column->codes[rows->items[i]] + 1]++;
  for (size_t g = 0; g < groups->count; g++)
    {
      groups->rows[g] = ard_adopt (groups, ard_rows_new (sizes[g]));
      groups->positions[g] = ard_adopt (groups, ard_rows_new (sizes[g]));
    }
  for (size_t i = 0; i < rows->count; i++)
    {
      size_t g = column->codes[rows->items[i]] + 1;
      ard_rows_append (groups->rows[g], rows->items[i]);
      ard_rows_append (groups->positions[g], i);
    }
  return groups;
}

/* Kept with @rows, so that each group's stages are found again in the cache. */
static const Groups *
groups_of (const ArdColumn *column, const ArdRows *rows)
{
  static const char kind;
  const Groups *known = ard_memo_find (rows, &kind, ard_object_id (column));

  return known != NULL
             ? known
             : ard_memo_keep (rows, &kind, ard_object_id (column), sort_into_groups (column, rows));
}

/* A pipeline being fitted. */
typedef struct
{
  const ArdContext *context;
  const ArdModelSpec *model;
  uint32_t seed;
  const ArdPipeline *previous;
  ArdPipeline *pipeline;
  ArdPart *parts;
  ArdNotes *notes;
} Fitting;

static ArdStage *
get_stage (const Fitting *fitting, const ArdRows *rows, GError **error)
{
  const ArdModelSpec *model = fitting->model;
  const ArdDataset *dataset = fitting->pipeline->dataset;
  size_t without = fitting->pipeline->group_column;

  if (model->learner->predict_lens != NULL && model->n_steps == 0
      && ard_stage_suits_lens (dataset, rows))
    return ard_stage_get_lens (fitting->context, dataset, rows, without, error);
  return ard_stage_get (fitting->context, dataset, rows, without, model->steps, model->n_steps,
                        fitting->seed, error);
}

static bool
fit_part (const Fitting *fitting, int32_t group, const ArdRows *rows, GError **error)
{
  ArdPipeline *pipeline = fitting->pipeline;
  const ArdModelSpec *model = fitting->model;
  g_autoptr (ArdStage) stage = get_stage (fitting, rows, error);

  if (stage == NULL || !ard_job_check (fitting->context->job, error))
    return false;

  ArdFit fit = { stage->samples, pipeline->params, fitting->seed, fitting->context->job };
  const ArdLearner *learner =
      stage->samples->n_classes == 1 ? ard_learner_find ("baseline") : model->learner;
  if (fitting->previous != NULL)
    fit.previous = fitting->previous->parts[pipeline->n_parts].model;

  ArdModel *fitted = learner->fit (&fit, error);
  if (fitted == NULL)
    return false;

  fitting->parts[pipeline->n_parts++] =
      (ArdPart){ group, ard_hold (pipeline, stage), learner, ard_adopt (pipeline, fitted) };
  for (const ArdStage *step = stage; step->before != NULL; step = step->before)
    ard_notes_extend (fitting->notes, step->transform->notes);
  ard_notes_extend (fitting->notes, fitted->notes);
  return ard_job_check (fitting->context->job, error);
}

static bool
find_group_column (ArdPipeline *pipeline, const char *name, GError **error)
{
  const ArdDataset *dataset = pipeline->dataset;
  ptrdiff_t index = ard_table_find (dataset->table, name);

  if (index < 0)
    return ard_fail (error, ARD_ERROR_INVALID, _ ("The group column “%s” is not in the data."),
                     name);
  if ((size_t)index == dataset->target)
    return ard_fail (
        error, ARD_ERROR_INVALID,
        _ ("“%s” is the target: a model for each of its values would know the answer."), name);
  if (ard_column_distinct (dataset->table->columns[index], MAX_GROUPS) > MAX_GROUPS)
    return ard_fail (error, ARD_ERROR_LIMIT,
                     _ ("“%s” has more than %d values: too many for one model each."), name,
                     MAX_GROUPS);
  pipeline->group_column = index;
  pipeline->groups = ard_column_as (dataset->table->columns[index], ARD_CATEGORICAL);
  return true;
}

static bool
fit_groups (Fitting *fitting, const ArdRows *rows, GError **error)
{
  ArdPipeline *pipeline = fitting->pipeline;
  const ArdColumn *column = pipeline->groups;
  const Groups *groups = groups_of (column, rows);
  const Groups *all = groups_of (column, pipeline->dataset->rows);
  const char *absent = NULL;

  pipeline->parts = fitting->parts = ard_array (pipeline, ArdPart, groups->count + 1);
  for (size_t i = 1; i <= groups->count; i++)
    {
      size_t g = i % groups->count; /* the missing group last */

      if (groups->rows[g]->count > 0 && !fit_part (fitting, (int32_t)g - 1, groups->rows[g], error))
        return false;
      if (groups->rows[g]->count == 0 && all->rows[g]->count > 0 && absent == NULL)
        absent = g > 0 ? column->levels[g - 1] : "";
    }
  if (absent == NULL)
    return true;
  ard_notes_add (
      fitting->notes, (ArdNote){ ARD_NOTE_MODEL },
      _ ("A group with no training rows, such as “%s”, is answered by a model of all rows."),
      absent);
  return fit_part (fitting, ARD_ALL_GROUPS, rows, error);
}

ArdPipeline *
ard_pipeline_fit (const ArdContext *context, const ArdDataset *dataset, const ArdModelSpec *model,
                  uint32_t seed, const ArdRows *rows, const ArdPipeline *previous, GError **error)
{
  g_autoptr (ArdPipeline) pipeline = ard_new (ArdPipeline);
  Fitting fitting = { context,  model,    seed,
                      previous, pipeline, .notes = ard_adopt (pipeline, ard_notes_new ()) };

  if (!ard_model_suits (model, dataset->task, error)
      || !ard_values_resolve (model->learner->params, &model->params, dataset->task,
                              &pipeline->params, error))
    return NULL;

  pipeline->dataset = ard_hold (pipeline, dataset);
  pipeline->notes = fitting.notes;
  pipeline->group_column = SIZE_MAX;
  if (model->per_group != NULL)
    return find_group_column (pipeline, model->per_group, error)
                   && fit_groups (&fitting, rows, error)
               ? g_steal_pointer (&pipeline)
               : NULL;

  pipeline->parts = fitting.parts = ard_array (pipeline, ArdPart, 1);
  return fit_part (&fitting, ARD_ALL_GROUPS, rows, error) ? g_steal_pointer (&pipeline) : NULL;
}

/* Predictions being made. */
typedef struct
{
  const ArdContext *context;
  const ArdTable *table;
  ArdPredictions *predictions;
  ArdMatrix *scores; /* made by the first part */
  int32_t *predicted;
} Predicting;

/* Copies a part's answers to their @positions among all rows, and their columns among all classes.
 */
static void
place_answers (Predicting *predicting, const ArdPart *part, const ArdMatrix *scores,
               const int32_t *labels, const ArdRows *positions)
{
  ArdPredictions *predictions = predicting->predictions;
  const int32_t *classes = part->stage->classes;

  if (predicting->scores == NULL)
    {
      predicting->scores = ard_adopt (
          predictions, ard_matrix_new (predictions->count, MAX (predictions->n_classes, 1)));
      predictions->scores = predicting->scores;
    }
  for (size_t k = 0; k < scores->n_columns; k++)
    {
      double *column =
          ard_matrix_column (predicting->scores, classes != NULL ? (size_t)classes[k] : 0);
      for (size_t i = 0; i < scores->n_rows; i++)
        column[positions != NULL ? positions->items[i] : i] = ard_matrix_column (scores, k)[i];
    }
  for (size_t i = 0; predicting->predicted != NULL && classes != NULL && i < scores->n_rows; i++)
    predicting->predicted[positions != NULL ? positions->items[i] : i] = classes[labels[i]];
}

/* Unfinished or NULL where cancelled. Groups would each read the whole table, so theirs are picked.
 */
static ArdMatrix *
score_rows (const Predicting *predicting, const ArdPart *part, const ArdRows *rows, GError **error)
{
  const ArdContext *context = predicting->context;
  const ArdTable *table = predicting->table;

  if (part->stage->samples->lens != NULL && rows->count == predicting->predictions->count
      && rows->count * FEW_ROWS > table->n_rows)
    {
      g_autoptr (ArdLens) lens = ard_encoder_lens (part->stage->encoder, table, NULL);
      g_autoptr (ArdMatrix) all = ard_matrix_new (table->n_rows, 1);
      ArdMatrix *scores = ard_new (ArdMatrix);

      part->learner->predict_lens (part->model, lens, all, context->job);
      *scores = (ArdMatrix){ rows->count, 1, ard_rows_pick_values (rows, all->data, scores) };
      return scores;
    }

  g_autoptr (ArdMatrix) x = ard_stage_apply (context, part->stage, table, rows, error);
  if (x == NULL)
    return NULL;

  ArdMatrix *scores = ard_matrix_new (rows->count, MAX (part->stage->samples->n_classes, 1));
  part->learner->predict (part->model, x, scores, context->job);
  if (context->cache != NULL)
    ard_hold (predicting->predictions, x); /* so that the next fit finds it, however large */
  return scores;
}

/* @positions is NULL where @rows are all the rows. */
static bool
predict_part (Predicting *predicting, const ArdPart *part, const ArdRows *rows,
              const ArdRows *positions, GError **error)
{
  ArdPredictions *predictions = predicting->predictions;
  size_t n_classes = part->stage->samples->n_classes;
  g_autoptr (ArdMatrix) scores = score_rows (predicting, part, rows, error);

  if (scores == NULL || !ard_job_check (predicting->context->job, error))
    return false;

  bool in_place = positions == NULL && n_classes == predictions->n_classes;
  g_autofree int32_t *own_labels = in_place ? NULL : g_new0 (int32_t, rows->count);
  int32_t *labels = in_place ? predicting->predicted : own_labels;
  if (n_classes > 0 && part->learner->decide != NULL)
    part->learner->decide (part->model, scores, labels);
  else if (n_classes > 0)
    ard_matrix_argmax (scores, labels);

  predictions->margins |= part->learner->margins;
  if (in_place)
    predictions->scores = ard_adopt (predictions, g_steal_pointer (&scores));
  else
    place_answers (predicting, part, scores, labels, positions);
  return true;
}

static bool
predict_groups (Predicting *predicting, const ArdPipeline *pipeline, const ArdRows *rows,
                GError **error)
{
  const ArdColumn *column =
      ard_column_as (predicting->table->columns[pipeline->group_column], ARD_CATEGORICAL);
  const Groups *groups = groups_of (column, rows);

  for (size_t g = 0; g < groups->count; g++)
    {
      const ArdPart *part = pipeline->parts;

      while (part->group != (int32_t)g - 1 && part < pipeline->parts + pipeline->n_parts - 1)
        part++;
      if (groups->rows[g]->count > 0
          && !predict_part (predicting, part, groups->rows[g], groups->positions[g], error))
        return false;
    }
  return true;
}

static ArdPredictions *
predict (const ArdContext *context, const ArdPipeline *pipeline, const ArdTable *table,
         const ArdRows *rows, GError **error)
{
  const ArdDataset *dataset = pipeline->dataset;
  g_autoptr (ArdPredictions) predictions = ard_new (ArdPredictions);
  Predicting predicting = { context, table, predictions };

  if (!ard_check_memory (3.0 * sizeof (double) * (double)rows->count * (double)dataset->n_classes,
                         error))
    return NULL;
  predictions->task = dataset->task;
  predictions->count = rows->count;
  predictions->rows = ard_hold (predictions, rows);
  predictions->n_classes = dataset->n_classes;
  predictions->positive = dataset->positive;
  if (dataset->task == ARD_CLASSIFICATION)
    predictions->predicted = predicting.predicted =
        ard_array_raw (predictions, int32_t, rows->count);

  if (pipeline->groups != NULL ? !predict_groups (&predicting, pipeline, rows, error)
                               : !predict_part (&predicting, pipeline->parts, rows, NULL, error))
    return NULL;
  return g_steal_pointer (&predictions);
}

static void
add_truth (ArdPredictions *predictions, const ArdDataset *dataset)
{
  if (dataset->task == ARD_CLASSIFICATION)
    predictions->labels = ard_rows_pick_labels (predictions->rows, dataset->labels, predictions);
  else
    predictions->values = ard_rows_pick_values (predictions->rows, dataset->values, predictions);
}

ArdPredictions *
ard_pipeline_predict (const ArdContext *context, const ArdPipeline *pipeline, const ArdRows *rows,
                      GError **error)
{
  ArdPredictions *predictions = predict (context, pipeline, pipeline->dataset->table, rows, error);

  if (predictions != NULL)
    add_truth (predictions, pipeline->dataset);
  return predictions;
}

ArdPredictions *
ard_pipeline_predict_table (const ArdPipeline *pipeline, const ArdTable *table, const ArdRows *rows,
                            ArdJob *job, GError **error)
{
  return predict (&(ArdContext){ NULL, job }, pipeline, table, rows, error);
}

ArdPredictions *
ard_pipeline_group_predictions (const ArdPipeline *pipeline, const ArdPredictions *predictions,
                                int32_t group)
{
  return ard_predictions_subset (
      predictions, groups_of (pipeline->groups, predictions->rows)->positions[group + 1]);
}
