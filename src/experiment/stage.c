#include "experiment/stage.h"

#include "base/error.h"
#include "experiment/key.h"
#include "steps/columns.h"

#include <glib/gi18n.h>

/* Gives @samples the answers of the stage's rows, numbering only the classes that occur. */
static void
pick_answers (ArdStage *stage, ArdSamples *samples, const ArdDataset *dataset)
{
  if (dataset->task == ARD_REGRESSION)
    {
      samples->values = ard_rows_pick_values (stage->rows, dataset->values, samples);
      return;
    }

  int32_t *labels = ard_rows_pick_labels (stage->rows, dataset->labels, samples);
  int32_t *classes = ard_array (stage, int32_t, dataset->n_classes);
  int32_t numbers[ARD_MAX_CLASSES] = {};

  for (size_t i = 0; i < stage->rows->count; i++)
    numbers[labels[i]] = true;
  for (size_t k = 0; k < dataset->n_classes; k++)
    if (numbers[k])
      {
        numbers[k] = (int32_t)samples->n_classes;
        classes[samples->n_classes++] = (int32_t)k;
      }
  for (size_t i = 0; samples->n_classes < dataset->n_classes && i < stage->rows->count; i++)
    labels[i] = numbers[labels[i]];
  samples->labels = labels;
  stage->classes = classes;
}

typedef struct
{
  const ArdDataset *dataset;
  const ArdRows *rows;
  size_t without;
} Encoding;

/* A stage with no rows or samples yet. */
static ArdStage *
fit_encoder (const Encoding *encoding, GError **error)
{
  const ArdDataset *dataset = encoding->dataset;
  g_autofree size_t *columns = g_new (size_t, dataset->n_features);
  size_t n_columns = 0;

  for (size_t i = 0; i < dataset->n_features; i++)
    if (dataset->features[i] != encoding->without)
      columns[n_columns++] = dataset->features[i];

  ArdEncoder *encoder = ard_encoder_fit (dataset->table, columns, n_columns, encoding->rows, error);
  if (encoder == NULL)
    return NULL;

  ArdStage *stage = ard_new (ArdStage);
  stage->encoder = ard_adopt (stage, encoder);
  stage->features = encoder->features;
  stage->n_features = encoder->n_features;
  stage->table = ard_hold (stage, dataset->table);
  return stage;
}

/* The features of @rows straight from @table, for the encoding or a first step that allows it. */
static ArdMatrix *
read_table (const ArdStage *stage, const ArdTable *table, const ArdRows *rows)
{
  if (stage->step == NULL)
    return ard_encoder_apply (stage->encoder, table, rows, NULL, NULL);
  if (stage->step->rewrite != NULL)
    return ard_encoder_apply (stage->encoder, table, rows, stage->step->rewrite, stage->transform);

  g_autoptr (ArdLens) lens = ard_encoder_lens (stage->encoder, table, NULL);
  lens->n_rows = rows->count;
  lens->rows = rows->items;
  return ard_selection_pick (stage->transform, lens);
}

/* Gives such a stage its rows and samples. It does not own the samples: the caller does. */
static ArdSamples *
pick_samples (ArdStage *stage, const Encoding *encoding)
{
  ArdSamples *samples = ard_new (ArdSamples);

  stage->rows = ard_hold (stage, encoding->rows);
  samples->task = encoding->dataset->task;
  samples->x = ard_adopt (samples, read_table (stage, stage->table, stage->rows));
  pick_answers (stage, samples, encoding->dataset);
  stage->samples = samples;
  return samples;
}

static void *
encode (const ArdContext *context, const void *data, GError **error)
{
  ArdStage *stage = fit_encoder (data, error);

  if (stage != NULL)
    ard_adopt (stage, pick_samples (stage, data));
  return stage;
}

static void *
leave_in_table (const ArdContext *context, const void *data, GError **error)
{
  const Encoding *encoding = data;
  const ArdDataset *dataset = encoding->dataset;
  ArdStage *stage = fit_encoder (encoding, error);

  if (stage == NULL)
    return NULL;

  ArdLens *lens = ard_encoder_lens (stage->encoder, stage->table, dataset->values);

  ard_hold (lens, dataset);
  stage->rows = ard_adopt (lens, ard_rows_sorted (encoding->rows, stage->table->n_rows));
  g_assert (stage->rows->count == encoding->rows->count);
  lens->n_rows = stage->rows->count;
  lens->rows = stage->rows->items;
  stage->samples = ard_adopt (stage, ard_samples_of_lens (lens));
  return stage;
}

/* Rows that are fewer than their features are read many times over, and are better picked. */
bool
ard_stage_suits_lens (const ArdDataset *dataset, const ArdRows *rows)
{
  return dataset->task == ARD_REGRESSION && rows->count > dataset->n_features;
}

ArdStage *
ard_stage_get_lens (const ArdContext *context, const ArdDataset *dataset, const ArdRows *rows,
                    size_t without, GError **error)
{
  g_autoptr (GString) key = ard_key_new ("lens", dataset, rows, NULL);

  ard_key_add_number (key, (double)without);
  return ard_cache_get (context, key->str, leave_in_table, &(Encoding){ dataset, rows, without },
                        error);
}

typedef struct
{
  const ArdStage *before;
  const ArdStepSpec *spec;
  uint32_t seed;
  const Encoding *encoding;
} Stepping;

static void *
take_step (const ArdContext *context, const void *data, GError **error)
{
  const Stepping *stepping = data;
  const ArdStage *before = stepping->before;
  const ArdStep *step = stepping->spec->step;
  ArdFit fit = { .samples = before->samples, .seed = stepping->seed, .job = context->job };
  ArdTask task = stepping->encoding->dataset->task;

  if (!(step->tasks & task))
    return ard_fail_null (error, ARD_ERROR_INVALID,
                          _ ("The step “%s” needs classes, and this task is regression."),
                          _ (step->title));
  if (!ard_job_check (context->job, error)
      || !ard_values_resolve (step->params, &stepping->spec->params, task, &fit.params, error))
    return NULL;

  ArdTransform *transform = step->fit (&fit, error);
  if (transform == NULL)
    return NULL;

  ArdStage *stage = ard_new (ArdStage);
  *stage = *before;
  stage->before = ard_hold (stage, before);
  stage->step = step;
  stage->transform = ard_adopt (stage, transform);
  if (fit.samples == NULL || fit.samples->lens != NULL)
    ard_adopt (stage, pick_samples (stage, stepping->encoding));
  else if (step->apply != NULL)
    {
      ArdMatrix *x = before->step == NULL && step->rewrite != NULL
                         ? ard_rewrite_in_place (transform, ard_ref (fit.samples->x), step->rewrite)
                         : step->apply (transform, fit.samples->x);

      stage->samples = ard_adopt (stage, ard_samples_with_features (fit.samples, x));
    }
  else if (transform->resampled != NULL)
    stage->samples = transform->resampled;

  if (transform->kept != NULL)
    {
      ArdFeature *features = ard_array (stage, ArdFeature, transform->n_kept);
      for (size_t j = 0; j < transform->n_kept; j++)
        features[j] = before->features[transform->kept[j]];
      stage->features = features;
      stage->n_features = transform->n_kept;
    }
  return stage;
}

static void *
encode_and_rewrite (const ArdContext *context, const void *data, GError **error)
{
  Stepping stepping = *(const Stepping *)data;
  g_autoptr (ArdStage) encoded = fit_encoder (stepping.encoding, error);

  if (encoded == NULL)
    return NULL;
  stepping.before = encoded;

  /* The encoded stage borrows these for as long as the step learns from them. */
  [[maybe_unused]] g_autoptr (ArdSamples) samples =
      stepping.spec->step->learns_nothing ? NULL : pick_samples (encoded, stepping.encoding);
  ArdStage *stage = take_step (context, &stepping, error);
  encoded->samples = NULL;
  return stage;
}

ArdStage *
ard_stage_get (const ArdContext *context, const ArdDataset *dataset, const ArdRows *rows,
               size_t without, const ArdStepSpec *steps, size_t n_steps, uint32_t seed,
               GError **error)
{
  g_autoptr (GString) key = ard_key_new ("stage", dataset, rows, NULL);
  Encoding encoding = { dataset, rows, without };
  bool rewritten = n_steps > 0 && steps[0].step->rewrite != NULL;
  bool selected = n_steps > 0 && steps[0].step->reads_lens && ard_stage_suits_lens (dataset, rows);
  ArdStage *stage = NULL;

  ard_key_add_number (key, (double)without);
  if (selected)
    stage = ard_stage_get_lens (context, dataset, rows, without, error);
  else if (!rewritten)
    stage = ard_cache_get (context, key->str, encode, &encoding, error);
  if (stage == NULL && !rewritten)
    return NULL;
  ard_key_add_number (key, seed);
  for (size_t i = 0; i < n_steps && (i == 0 || stage != NULL); i++)
    {
      g_autoptr (ArdStage) before = stage;
      Stepping stepping = { before, &steps[i], seed, &encoding };

      ard_key_add_step (key, &steps[i], dataset->task);
      stage = ard_cache_get (context, key->str, before == NULL ? encode_and_rewrite : take_step,
                             &stepping, error);
    }
  return stage;
}

typedef struct
{
  const ArdStage *stage;
  const ArdTable *table;
  const ArdRows *rows;
} Applying;

static void *
apply (const ArdContext *context, const void *data, GError **error)
{
  const Applying *applying = data;
  const ArdStage *stage = applying->stage;

  if (!ard_job_check (context->job, error))
    return NULL;
  if (stage->before == NULL || stage->before->samples == NULL
      || stage->before->samples->lens != NULL)
    return read_table (stage, applying->table, applying->rows);

  g_autoptr (ArdMatrix) x =
      ard_stage_apply (context, stage->before, applying->table, applying->rows, error);
  return x != NULL ? stage->step->apply (stage->transform, x) : NULL;
}

ArdMatrix *
ard_stage_apply (const ArdContext *context, const ArdStage *stage, const ArdTable *table,
                 const ArdRows *rows, GError **error)
{
  while (stage->step != NULL && stage->step->apply == NULL)
    stage = stage->before;
  if (rows == stage->rows && table == stage->table && stage->samples->x != NULL
      && stage->samples->x->n_rows == rows->count)
    return ard_ref (stage->samples->x);

  g_autoptr (GString) key = ard_key_new ("features", stage, table, rows, NULL);
  return ard_cache_get (context, key->str, apply, &(Applying){ stage, table, rows }, error);
}
