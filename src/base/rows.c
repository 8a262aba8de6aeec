#include "base/rows.h"

/* So many values do not come from the nearest caches, and are asked for some way ahead. */
#define FEWEST_PREFETCHED 30000
#define AHEAD 192

ArdRows *
ard_rows_new (size_t capacity)
{
  ArdRows *rows = ard_new (ArdRows);

  rows->items = ard_array_raw (rows, uint32_t, capacity);
  return rows;
}

ArdRows *
ard_rows_new_range (size_t count)
{
  ArdRows *rows = ard_rows_new (count);

  for (size_t i = 0; i < count; i++)
    ard_rows_append (rows, i);
  return rows;
}

int32_t *
ard_rows_pick_labels (const ArdRows *rows, const int32_t *labels, void *owner)
{
  return ard_rows_gather_labels (rows, labels, ard_array_raw (owner, int32_t, rows->count));
}

double *
ard_rows_pick_values (const ArdRows *rows, const double *values, void *owner)
{
  return ard_rows_gather (rows, values, ard_array_raw (owner, double, rows->count));
}

int32_t *
ard_rows_gather_labels (const ArdRows *rows, const int32_t *labels, int32_t *picked)
{
  if (labels == NULL)
    return NULL;
  for (size_t i = 0; i < rows->count; i++)
    picked[i] = labels[rows->items[i]];
  return picked;
}

double *
ard_rows_gather (const ArdRows *rows, const double *values, double *picked)
{
  if (values == NULL)
    return NULL;

  const uint32_t *items = rows->items;
  size_t i = 0;

  for (; rows->count >= FEWEST_PREFETCHED && i + AHEAD < rows->count; i++)
    {
      __builtin_prefetch (values + items[i + AHEAD], 0, 2);
      picked[i] = values[items[i]];
    }
#pragma GCC unroll 4
  for (; i < rows->count; i++)
    picked[i] = values[items[i]];
  return picked;
}
