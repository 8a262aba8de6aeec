/* Rows ready to learn from: numeric features with their answers. */
#pragma once

#include "base/lens.h"

/* Also a set of tasks, where a descriptor says which it serves. */
typedef enum
{
  ARD_TASK_UNKNOWN = 0,
  ARD_CLASSIFICATION = 1 << 0,
  ARD_REGRESSION = 1 << 1,
  ARD_BOTH_TASKS = ARD_CLASSIFICATION | ARD_REGRESSION,
} ArdTask;

/* There is at least one row and one feature, and every number is finite. For classes, each label
 * below @n_classes occurs. Samples that are still in their table have a lens, and no @x or @values.
 */
typedef struct
{
  ArdTask task;
  const ArdMatrix *x;
  size_t n_classes;      /* 0 for regression */
  const int32_t *labels; /* for classification */
  const double *values;  /* for regression */
  const ArdLens *lens;   /* the features, then the values */
} ArdSamples;
ARD_DEFINE_AUTOPTR (ArdSamples)

/* Samples for regression that stay where they are. Takes over @lens. */
ArdSamples *ard_samples_of_lens (ArdLens *lens);

/* The answers of @samples, which have a matrix, with other features, which it takes over. */
ArdSamples *ard_samples_with_features (const ArdSamples *samples, ArdMatrix *x);

/* Any samples as a lens, with the values last if there are some; and as a matrix with its answers.
 * Both are made once, and borrowed from @samples. */
const ArdLens *ard_samples_lens (const ArdSamples *samples);
const ArdSamples *ard_samples_gather (const ArdSamples *samples);

size_t ard_samples_count_features (const ArdSamples *samples);

/* The number of rows of each class, in an array that belongs to @owner. */
size_t *ard_samples_count_classes (const ArdSamples *samples, void *owner);

/* The weight of a row of each class: 1, or scikit-learn's "balanced". */
double *ard_samples_class_weights (const ArdSamples *samples, bool balanced, void *owner);

/* As in files and reports; NULL where it is unknown. */
const char *ard_task_name (ArdTask task);
