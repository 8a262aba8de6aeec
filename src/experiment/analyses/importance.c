#include "experiment/analyses/importance.h"

#include "learners/numeric/spread.h"

static ArdImportance *
importance_new (const ArdPipeline *pipeline, const ArdPart *part, ArdMatrix *values)
{
  ArdImportance *importance = ard_new (ArdImportance);
  const char **names = ard_array (importance, const char *, values->n_rows);

  for (size_t j = 0; j < values->n_rows; j++)
    {
      g_autofree char *name =
          ard_feature_name (&part->stage->features[j], pipeline->dataset->table);
      names[j] = ard_strdup (importance, name);
    }
  importance->count = values->n_rows;
  importance->names = names;
  importance->values = ard_adopt (importance, values);
  return importance;
}

ArdImportance *
ard_importance_of_splits (const ArdPipeline *pipeline, const ArdPart *part)
{
  ArdMatrix *shares = ard_matrix_new (part->stage->n_features, 1);

  part->learner->importance (part->model, shares->data);
  return importance_new (pipeline, part, shares);
}

ArdImportance *
ard_importance_of_coefficients (const ArdPipeline *pipeline, const ArdPart *part)
{
  const ArdDataset *dataset = pipeline->dataset;
  const ArdLens *lens = ard_samples_lens (part->stage->samples);
  const ArdMatrix *weights = part->learner->coefficients (part->model);
  const int32_t *classes = part->stage->classes;
  bool by_class = dataset->n_classes > 2;
  ArdMatrix *values = ard_matrix_new (weights->n_rows, by_class ? dataset->n_classes : 1);

  for (size_t j = 0; j < weights->n_rows; j++)
    {
      double spread = ard_lens_spread (lens, j).deviation;
      double first = weights->data[j] * spread;

      if (!by_class)
        values->data[j] = dataset->n_classes == 2 && dataset->positive == 0 ? -first : first;
      else if (weights->n_columns == 1)
        {
          ard_matrix_column (values, classes[0])[j] = -first;
          ard_matrix_column (values, classes[1])[j] = first;
        }
      else
        for (size_t k = 0; k < weights->n_columns; k++)
          ard_matrix_column (values, classes[k])[j] = ard_matrix_column (weights, k)[j] * spread;
    }
  return importance_new (pipeline, part, values);
}
