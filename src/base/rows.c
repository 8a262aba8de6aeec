#include "base/rows.h"

#include "base/pool.h"

/* So many values do not come from the nearest caches, and are asked for some way ahead. */
constexpr int FEWEST_PREFETCHED = 30000;
constexpr int AHEAD = 192;
/* The rows that one thread picks at a time. */
constexpr int BLOCK = 65536;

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

ArdRows *
ard_rows_sorted (const ArdRows *rows, size_t limit)
{
  g_autofree uint8_t *present = g_new0 (uint8_t, limit);
  ArdRows *sorted = ard_rows_new (rows->count + 1); /* absent rows are written too */
  const uint32_t *items = rows->items;
  uint32_t *next = sorted->items;

  for (size_t i = 0, count = rows->count; i < count; i++)
    present[items[i]] = 1;
#pragma GCC unroll 4
  for (size_t row = 0; row < limit; row++)
    {
      *next = row;
      next += present[row];
    }
  sorted->count = next - sorted->items;
  return sorted;
}

int32_t *
ard_rows_pick_labels (const ArdRows *rows, const int32_t *labels, void *owner)
{
  return ard_rows_gather_labels (rows, labels, ard_array_raw (owner, int32_t, rows->count));
}

typedef struct
{
  const ArdRows *rows;
  const double *values;
  double *picked;
} Picking;

static void
pick_block (void *data, size_t begin, size_t end, unsigned slot)
{
  const Picking *picking = data;
  ArdRows block = { end - begin, picking->rows->items + begin };

  ard_rows_gather (&block, picking->values, picking->picked + begin);
}

double *
ard_rows_pick_values (const ArdRows *rows, const double *values, void *owner)
{
  if (values == NULL)
    return NULL;

  Picking picking = { rows, values, ard_array_raw (owner, double, rows->count) };
  ard_parallel_blocks (rows->count, BLOCK, pick_block, &picking);
  return picking.picked;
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

void
ard_rows_prefetch (const ArdRows *rows, size_t begin, size_t count, const double *values)
{
  size_t end = MIN (begin + AHEAD + count, rows->count);

#pragma GCC unroll 4
  for (size_t i = begin + AHEAD; i < end; i++)
    __builtin_prefetch (values + rows->items[i], 0, 2);
}
