#include "base/samples.h"

ArdSamples *
ard_samples_with_features (const ArdSamples *samples, ArdMatrix *x)
{
  ArdSamples *copy = ard_new (ArdSamples);

  *copy = *samples;
  copy->x = ard_adopt (copy, x);
  if (samples->task == ARD_CLASSIFICATION)
    copy->labels = ard_memdup (copy, samples->labels, x->n_rows, sizeof (int32_t));
  else
    copy->values = ard_memdup (copy, samples->values, x->n_rows, sizeof (double));
  return copy;
}

ArdSamples *
ard_samples_of_lens (ArdLens *lens)
{
  ArdSamples *samples = ard_new (ArdSamples);

  samples->task = ARD_REGRESSION;
  samples->lens = ard_adopt (samples, lens);
  /* Memos come too late to be weighed, and these may be as large as the matrix. */
  ard_attach (samples, lens, NULL, lens->n_rows * lens->n_columns * sizeof (double));
  return samples;
}

const ArdLens *
ard_samples_lens (const ArdSamples *samples)
{
  static const char kind;
  const ArdLens *known = samples->lens != NULL ? samples->lens : ard_memo_find (samples, &kind, 0);

  return known != NULL
             ? known
             : ard_memo_keep (samples, &kind, 0, ard_lens_of_matrix (samples->x, samples->values));
}

const ArdSamples *
ard_samples_gather (const ArdSamples *samples)
{
  static const char kind;
  const ArdLens *lens = samples->lens;
  const ArdSamples *known = lens == NULL ? samples : ard_memo_find (samples, &kind, 0);
  if (known != NULL)
    return known;

  ArdSamples *copy = ard_new (ArdSamples);
  size_t n_features = ard_samples_count_features (samples);

  copy->task = samples->task;
  copy->x = ard_adopt (copy, ard_lens_copy (lens, n_features));
  copy->values = ard_lens_copy_column (lens, n_features,
                                       ard_array_raw (copy, double, lens->n_rows));
  return ard_memo_keep (samples, &kind, 0, copy);
}

size_t
ard_samples_count_features (const ArdSamples *samples)
{
  return samples->lens != NULL ? samples->lens->n_columns - 1 : samples->x->n_columns;
}

size_t *
ard_samples_count_classes (const ArdSamples *samples, void *owner)
{
  size_t *counts = ard_array (owner, size_t, samples->n_classes);

  for (size_t i = 0; i < samples->x->n_rows; i++)
    counts[samples->labels[i]]++;
  return counts;
}

double *
ard_samples_class_weights (const ArdSamples *samples, bool balanced, void *owner)
{
  const size_t *counts = ard_samples_count_classes (samples, owner);
  double *weights = ard_array (owner, double, samples->n_classes);

  for (size_t k = 0; k < samples->n_classes; k++)
    weights[k] =
        balanced ? (double)samples->x->n_rows / (double)(samples->n_classes * counts[k]) : 1;
  return weights;
}

const char *
ard_task_name (ArdTask task)
{
  return task == ARD_CLASSIFICATION ? "classification"
         : task == ARD_REGRESSION   ? "regression"
                                    : NULL;
}
