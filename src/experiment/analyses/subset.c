#include "experiment/analyses/subset.h"

#include "base/random.h"

ArdRows *
ard_rows_sample (const ArdRows *rows, size_t max)
{
  if (rows->count <= max)
    return ard_ref (rows);

  /* One row from each of @max stretches: a fixed stride could fall in step with the data. */
  g_autoptr (GRand) random = g_rand_new_with_seed (0);
  ArdRows *sample = ard_rows_new (max);
  for (size_t i = 0; i < max; i++)
    {
      size_t begin = i * rows->count / max;
      size_t end = (i + 1) * rows->count / max;
      ard_rows_append (sample, rows->items[begin + ard_random_upto (random, end - begin - 1)]);
    }
  return sample;
}

ArdColumn *
ard_column_pick (const ArdColumn *column, const ArdRows *rows)
{
  ArdColumn *picked = ard_new (ArdColumn);

  *picked = *column;
  ard_hold (picked, column);
  picked->n_rows = rows->count;
  if (column->type == ARD_NUMERIC)
    picked->values = ard_rows_pick_values (rows, column->values, picked);
  else
    picked->codes = ard_rows_pick_labels (rows, column->codes, picked);

  picked->n_missing = 0;
  for (size_t i = 0; i < rows->count; i++)
    picked->n_missing += isnan (ard_column_number (picked, i)) != 0;
  return picked;
}
