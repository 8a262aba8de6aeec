#include "learners/linear/linear-model.h"

#include "base/pool.h"
#include "learners/numeric/spread.h"
#include "learners/numeric/tiles.h"
#include "learners/numeric/vectors.h"

#include <string.h>

/* How many features are added at a time, and to how many outputs of all rows together. */
#define GROUP 4
#define BLOCK_OUTPUTS 4096

ArdLinearModel *
ard_linear_model_new (const ArdFit *fit, GError **error)
{
  const ArdMatrix *x = fit->samples->x;
  const ArdSpread *spreads = ard_column_spreads (x, fit->job, error);
  if (spreads == NULL)
    return NULL;

  ArdLinearModel *model = ard_new (ArdLinearModel);
  size_t n_outputs = fit->samples->n_classes > 2 ? fit->samples->n_classes : 1;

  model->n_classes = fit->samples->n_classes;
  model->coefficients = ard_adopt (model, ard_matrix_new (x->n_columns, n_outputs));
  model->intercepts = ard_array (model, double, n_outputs);
  model->centres = ard_array (model, double, x->n_columns);
  for (size_t j = 0; j < x->n_columns; j++)
    model->centres[j] = spreads[j].mean;
  return model;
}

typedef struct
{
  const ArdLinearModel *model;
  const ArdMatrix *x;
  double *outputs; /* column by column */
  size_t block;
  ArdJob *job;
} Summing;

/* Adds the terms of @n_features from @first, for @count rows from @begin, to every output. */
ARD_INLINE void
add_terms (const Summing *summing, size_t first, size_t n_features, size_t begin, size_t count)
{
  const ArdMatrix *coefficients = summing->model->coefficients;
  const double *restrict values = ard_matrix_column (summing->x, first) + begin;
  const double *restrict centres = summing->model->centres + first;
  size_t stride = summing->x->n_rows;

  for (size_t k = 0; k < coefficients->n_columns; k++)
    {
      const double *restrict weights = ard_matrix_column (coefficients, k) + first;
      double *restrict outputs = summing->outputs + k * stride + begin;

      for (size_t i = 0; i < count; i++)
        {
          double sum = outputs[i];

          ARD_UNROLL
          for (size_t j = 0; j < n_features; j++)
            sum += weights[j] * (values[j * stride + i] - centres[j]);
          outputs[i] = sum;
        }
    }
}

ARD_KERNEL (void, sum_block, (void *data, size_t index, unsigned slot), (data, index, slot))
{
  const Summing *summing = data;
  const ArdMatrix *x = summing->x;
  size_t begin = index * summing->block, count = MIN (summing->block, x->n_rows - begin), j = 0;

  for (; j + GROUP <= x->n_columns && !ard_job_cancelled (summing->job); j += GROUP)
    add_terms (summing, j, GROUP, begin, count);
  for (; j < x->n_columns && !ard_job_cancelled (summing->job); j++)
    add_terms (summing, j, 1, begin, count);
  for (size_t k = 0; k < summing->model->coefficients->n_columns; k++)
    {
      double *outputs = summing->outputs + k * x->n_rows + begin;
      double intercept = summing->model->intercepts[k];

      for (size_t i = 0; i < count; i++)
        outputs[i] = ard_confine (outputs[i] + intercept, DBL_MAX);
    }
}

static void
soften_tile (const void *data, double *outputs, double *scores, ArdJob *job)
{
  const ArdLinearModel *model = data;

  memcpy (scores, outputs, model->n_classes * ARD_TILE * sizeof (double));
  ard_tile_softmax (scores, model->n_classes, NULL);
}

/* The scores start at 0, which is the output of the first of two classes. */
void
ard_linear_model_predict (const ArdModel *base, const ArdMatrix *x, ArdMatrix *scores, ArdJob *job)
{
  const ArdLinearModel *model = (const ArdLinearModel *)base;
  size_t n_outputs = model->coefficients->n_columns;
  size_t block =
      MIN (x->n_rows / ard_pool_threads () + 1, MAX (BLOCK_OUTPUTS / n_outputs, ARD_TILE));
  Summing summing = { model, x, ard_matrix_column (scores, model->n_classes == 2), block, job };

  ard_parallel_for_sized ((x->n_rows + block - 1) / block, x->n_rows * x->n_columns * n_outputs / 4,
                          sum_block, &summing);
  if (model->n_classes > 0)
    ard_predict_by_tiles (model, soften_tile, 10 * model->n_classes, scores, scores, job);
}

const ArdMatrix *
ard_linear_model_coefficients (const ArdModel *base)
{
  return ((const ArdLinearModel *)base)->coefficients;
}
