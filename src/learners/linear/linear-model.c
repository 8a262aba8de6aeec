#include "learners/linear/linear-model.h"

#include "learners/numeric/spread.h"
#include "learners/numeric/tiles.h"
#include "learners/numeric/vectors.h"

#include <string.h>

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

ARD_KERNEL (void, compute_outputs, (const ArdLinearModel *model, double *features, double *outputs),
            (model, features, outputs))
{
  const ArdMatrix *coefficients = model->coefficients;

  for (size_t j = 0; j < coefficients->n_rows; j++)
    for (size_t i = 0; i < ARD_TILE; i += ARD_DOUBLES)
      ard_doubles_at (features + j * ARD_TILE + i) -= model->centres[j];
  ard_tile_combine (features, coefficients->n_rows, coefficients->data, coefficients->n_rows,
                    coefficients->n_columns, outputs);
  for (size_t k = 0; k < coefficients->n_columns; k++, outputs += ARD_TILE)
    {
      double intercept = model->intercepts[k];

      for (size_t i = 0; i < ARD_TILE; i++)
        outputs[i] = ard_confine (outputs[i] + intercept, DBL_MAX);
    }
}

static void
predict_tile (const void *data, double *features, double *scores, ArdJob *job)
{
  const ArdLinearModel *model = data;

  if (model->n_classes == 2)
    memset (scores, 0, ARD_TILE * sizeof (double));
  compute_outputs (model, features, model->n_classes == 2 ? scores + ARD_TILE : scores);
  if (model->n_classes > 0)
    ard_tile_softmax (scores, model->n_classes, NULL);
}

void
ard_linear_model_predict (const ArdModel *base, const ArdMatrix *x, ArdMatrix *scores, ArdJob *job)
{
  ard_predict_by_tiles (base, predict_tile, x->n_columns * scores->n_columns, x, scores, job);
}

const ArdMatrix *
ard_linear_model_coefficients (const ArdModel *base)
{
  return ((const ArdLinearModel *)base)->coefficients;
}
