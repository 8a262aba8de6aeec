#include "metrics/predictions.h"

ArdPredictions *
ard_predictions_subset (const ArdPredictions *predictions, const ArdRows *positions)
{
  ArdPredictions *subset = ard_new (ArdPredictions);
  ArdRows *rows = ard_rows_new (positions->count);
  ArdMatrix *scores = ard_matrix_new_raw (positions->count, predictions->scores->n_columns);

  for (size_t i = 0; i < positions->count; i++)
    ard_rows_append (rows, predictions->rows->items[positions->items[i]]);
  for (size_t k = 0; k < scores->n_columns; k++)
    ard_rows_gather (positions, ard_matrix_column (predictions->scores, k),
                     ard_matrix_column (scores, k));

  *subset = *predictions;
  subset->count = positions->count;
  subset->rows = ard_adopt (subset, rows);
  subset->scores = ard_adopt (subset, scores);
  if (predictions->task == ARD_REGRESSION)
    subset->values = ard_rows_pick_values (positions, predictions->values, subset);
  else
    {
      subset->labels = ard_rows_pick_labels (positions, predictions->labels, subset);
      subset->predicted = ard_rows_pick_labels (positions, predictions->predicted, subset);
    }
  return subset;
}
