#include "experiment/analyses/importance.h"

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

/* In units of the largest value, whose square may overflow. */
static double
deviation (const double *values, size_t count)
{
  g_autofree double *scaled = g_new (double, count);
  double unit = G_MINDOUBLE;

  for (size_t i = 0; i < count; i++)
    unit = MAX (unit, fabs (values[i]));
  for (size_t i = 0; i < count; i++)
    scaled[i] = values[i] / unit;
  return unit * sqrt (ard_variance (scaled, count, ard_mean (scaled, count)));
}

ArdImportance *
ard_importance_of_coefficients (const ArdPipeline *pipeline, const ArdPart *part)
{
  const ArdDataset *dataset = pipeline->dataset;
  const ArdMatrix *x = part->stage->samples->x;
  const ArdMatrix *weights = part->learner->coefficients (part->model);
  const int32_t *classes = part->stage->classes;
  bool by_class = dataset->n_classes > 2;
  ArdMatrix *values = ard_matrix_new (x->n_columns, by_class ? dataset->n_classes : 1);

  for (size_t j = 0; j < x->n_columns; j++)
    {
      double spread = deviation (ard_matrix_column (x, j), x->n_rows);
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
