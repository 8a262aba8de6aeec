#include "learners/linear/linear-model.h"

#include "base/pool.h"
#include "learners/numeric/spread.h"
#include "learners/numeric/tiles.h"
#include "learners/numeric/vectors.h"

#include <string.h>

/* How many features are added at a time, and to how many outputs of all rows together. */
constexpr int GROUP = 4;
constexpr int BLOCK_OUTPUTS = 4096;

ArdLinearModel *
ard_linear_model_new (size_t n_features, size_t n_classes)
{
  ArdLinearModel *model = ard_new (ArdLinearModel);
  size_t n_outputs = n_classes > 2 ? n_classes : 1;

  model->n_classes = n_classes;
  model->coefficients = ard_adopt (model, ard_matrix_new (n_features, n_outputs));
  model->intercepts = ard_array (model, double, n_outputs);
  model->centres = ard_array (model, double, n_features);
  return model;
}

bool
ard_linear_model_centre (ArdLinearModel *model, const ArdMatrix *x, ArdJob *job, GError **error)
{
  const ArdSpread *spreads = ard_column_spreads (x, job, error);

  for (size_t j = 0; spreads != NULL && j < x->n_columns; j++)
    model->centres[j] = spreads[j].mean;
  return spreads != NULL;
}

typedef struct
{
  const ArdLinearModel *model;
  const ArdLens *x;
  double *outputs; /* column by column */
  size_t block;
  double *buffers; /* a block of a group for each slot */
  ArdJob *job;
} Summing;

/* Adds the terms of @n_features from @first, for @count rows from @begin, to every output. */
ARD_INLINE void
add_terms (const Summing *summing, size_t first, size_t n_features, size_t begin, size_t count,
           double *buffers)
{
  const ArdMatrix *coefficients = summing->model->coefficients;
  const double *restrict centres = summing->model->centres + first;
  const double *values[GROUP];

  for (size_t j = 0; j < n_features; j++)
    values[j] = ard_lens_read (summing->x, first + j, begin, count, buffers + j * summing->block);
  for (size_t k = 0; k < coefficients->n_columns; k++)
    {
      const double *restrict weights = ard_matrix_column (coefficients, k) + first;
      double *restrict outputs = summing->outputs + k * summing->x->n_rows + begin;

      for (size_t i = 0; i < count; i++)
        {
          double sum = outputs[i];

          ARD_UNROLL
          for (size_t j = 0; j < n_features; j++)
            sum += weights[j] * (values[j][i] - centres[j]);
          outputs[i] = sum;
        }
    }
}

ARD_KERNEL (void, sum_block, (void *data, size_t index, unsigned slot), (data, index, slot))
{
  const Summing *summing = data;
  const ArdLens *x = summing->x;
  double *buffers = summing->buffers + (size_t)slot * GROUP * summing->block;
  size_t begin = index * summing->block, count = MIN (summing->block, x->n_rows - begin), j = 0;

  for (; j + GROUP <= x->n_columns && !ard_job_cancelled (summing->job); j += GROUP)
    add_terms (summing, j, GROUP, begin, count, buffers);
  ARD_UNROLL
  for (size_t left = 1; left < GROUP; left++)
    if (j + left == x->n_columns)
      add_terms (summing, j, left, begin, count, buffers);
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
ard_linear_model_predict_lens (const ArdModel *base, const ArdLens *x, ArdMatrix *scores,
                               ArdJob *job)
{
  const ArdLinearModel *model = (const ArdLinearModel *)base;
  size_t n_outputs = model->coefficients->n_columns;
  size_t block =
      MIN (x->n_rows / ard_pool_threads () + 1, MAX (BLOCK_OUTPUTS / n_outputs, ARD_TILE));
  size_t room = block * GROUP * ard_pool_threads ();
  g_autofree double *buffers = g_new (double, room);
  Summing summing = { model, x,       ard_matrix_column (scores, model->n_classes == 2),
                      block, buffers, job };

  ard_parallel_for_sized ((x->n_rows + block - 1) / block, x->n_rows * x->n_columns * n_outputs / 4,
                          sum_block, &summing);
  if (model->n_classes > 0)
    ard_predict_by_tiles (model, soften_tile, 10 * model->n_classes, scores, scores, job);
}

void
ard_linear_model_predict (const ArdModel *base, const ArdMatrix *x, ArdMatrix *scores, ArdJob *job)
{
  g_autoptr (ArdLens) lens = ard_lens_of_matrix (x, NULL);
  ard_linear_model_predict_lens (base, lens, scores, job);
}

const ArdMatrix *
ard_linear_model_coefficients (const ArdModel *base)
{
  return ((const ArdLinearModel *)base)->coefficients;
}
