#include "base/sort.h"

#include <glib.h>
#include <math.h>
#include <string.h>

constexpr int INSERTION_LIMIT = 24;
constexpr int MAX_DIGIT_BITS = 11;
constexpr uint64_t SIGN = UINT64_C (1) << 63;

/* Keys, and what moves with them. */
typedef struct
{
  uint64_t *keys;
  uint32_t *order;
} Items;

/* An integer that sorts as @value does. */
static uint64_t
key_of (double value)
{
  uint64_t bits;

  value += 0.0;
  memcpy (&bits, &value, sizeof bits);
  return bits ^ (-(bits >> 63) | SIGN);
}

static double
value_of (uint64_t key)
{
  uint64_t bits = key ^ (((key >> 63) - 1) | SIGN);
  double value;

  memcpy (&value, &bits, sizeof value);
  return value;
}

static Items
items_from (Items items, size_t start)
{
  return (Items){ items.keys + start, items.order != NULL ? items.order + start : NULL };
}

static void
insertion_sort (Items items, size_t count)
{
  for (size_t i = 1; i < count; i++)
    {
      uint64_t key = items.keys[i];
      uint32_t origin = items.order != NULL ? items.order[i] : 0;
      size_t j = i;

      for (; j > 0 && items.keys[j - 1] > key; j--)
        {
          items.keys[j] = items.keys[j - 1];
          if (items.order != NULL)
            items.order[j] = items.order[j - 1];
        }
      items.keys[j] = key;
      if (items.order != NULL)
        items.order[j] = origin;
    }
}

/* Deals the keys into buckets that span their range, again inside each large bucket, and leaves
 * the small ones for one pass of insertion. */
static void
deal (Items items, Items spare, size_t count)
{
  uint32_t ends[1 << MAX_DIGIT_BITS];
  uint64_t low = UINT64_MAX;
  uint64_t high = 0;

  for (size_t i = 0; i < count; i++)
    {
      low = MIN (low, items.keys[i]);
      high = MAX (high, items.keys[i]);
    }
  if (low >= high)
    return;

  int bits = MIN (64 - __builtin_clzll (count), MAX_DIGIT_BITS);
  int shift = MAX (64 - __builtin_clzll (high - low) - bits, 0);
  size_t n_buckets = ((high - low) >> shift) + 1;
  uint32_t start = 0;

  memset (ends, 0, n_buckets * sizeof *ends);
  for (size_t i = 0; i < count; i++)
    ends[(items.keys[i] - low) >> shift]++;
  for (size_t b = 0; b < n_buckets; b++)
    {
      uint32_t size = ends[b];
      ends[b] = start;
      start += size;
    }
  for (size_t i = 0; i < count; i++)
    {
      uint32_t place = ends[(items.keys[i] - low) >> shift]++;
      spare.keys[place] = items.keys[i];
      if (items.order != NULL)
        spare.order[place] = items.order[i];
    }
  memcpy (items.keys, spare.keys, count * sizeof *items.keys);
  if (items.order != NULL)
    memcpy (items.order, spare.order, count * sizeof *items.order);

  start = 0;
  for (size_t b = 0; b < n_buckets; start = ends[b++])
    if (ends[b] - start > INSERTION_LIMIT)
      deal (items_from (items, start), spare, ends[b] - start);
}

void
ard_sort (double *values, uint32_t *order, size_t count)
{
  if (count == 0)
    return;

  g_autofree uint64_t *keys = g_new (uint64_t, 2 * count);
  g_autofree uint32_t *spare_order = order != NULL ? g_new (uint32_t, count) : NULL;
  Items items = { keys, order };

  for (size_t i = 0; i < count; i++)
    keys[i] = key_of (values[i]);
  if (count > INSERTION_LIMIT)
    deal (items, (Items){ keys + count, spare_order }, count);
  insertion_sort (items, count);
  for (size_t i = 0; i < count; i++)
    values[i] = value_of (keys[i]);
}

/* Moves the values below @pivot (or not above it) to the front, without branching. */
static size_t
partition (double *values, size_t count, double pivot, gboolean inclusive)
{
  size_t front = 0;

  for (size_t i = 0; i < count; i++)
    {
      double value = values[i];
      values[i] = values[front];
      values[front] = value;
      front += inclusive ? value <= pivot : value < pivot;
    }
  return front;
}

/* Puts the value of rank @k in its place, with none smaller after it. */
static void
select_rank (double *values, size_t count, size_t k)
{
  for (int tries = 0; count > INSERTION_LIMIT && tries < 64; tries++)
    {
      double a = values[count / 4];
      double b = values[count / 2];
      double pivot = fmax (fmin (a, b), fmin (fmax (a, b), values[count - count / 4]));
      size_t below = partition (values, count, pivot, FALSE);

      if (k < below)
        {
          count = below;
          continue;
        }
      below += partition (values + below, count - below, pivot, TRUE);
      if (k < below)
        return;
      values += below;
      count -= below;
      k -= below;
    }
  ard_sort (values, NULL, count);
}

double
ard_quantile (double *values, size_t count, double q)
{
  double position = q * (double)(count - 1);
  size_t k = (size_t)position;
  double t = position - (double)k;

  select_rank (values, count, k);
  if (t == 0)
    return values[k];

  double a = values[k];
  double b = values[k + 1];
  for (size_t i = k + 2; i < count; i++)
    b = MIN (b, values[i]);
  if (t == 0.5)
    return a / 2 + b / 2;
  return t < 0.5 ? a + (b - a) * t : b - (b - a) * (1 - t);
}
