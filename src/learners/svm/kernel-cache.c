#include "learners/svm/kernel-cache.h"

#include "base/pool.h"
#include "learners/svm/likeness.h"

constexpr size_t MEGABYTE = 1 << 20;
constexpr uint32_t NONE = UINT32_MAX;
/* From here on, one row is mostly a wait for memory, and the whole matrix costs little more than a
 * tenth of its rows do one by one. */
constexpr int FEWEST_BULK_FEATURES = 256;

typedef struct Cache
{
  ArdKernelCache base;
  const ArdKernel *kernel;
  const float *points;
  const uint32_t *members;
  ArdJob *job;
  size_t n_bundles, width;
  float *diagonal;

  /* Rows come from these bundles, or are picked out of a larger cache that forgets nothing. */
  float *bundles;
  struct Cache *whole;
  const uint32_t *places;

  size_t n_slots, n_misses, hand;
  float *slots;
  uint32_t *slot_of_row, *row_of_slot;
  bool *used; /* since the hand last passed */
  size_t latest_slot;
} Cache;

static const float *
point_of (const Cache *cache, size_t row)
{
  return cache->points + cache->members[row] * cache->kernel->width;
}

static float *
bundle_of (const Cache *cache, size_t bundle)
{
  return cache->bundles + bundle * cache->kernel->width * ARD_BUNDLE;
}

static Cache *
cache_new (const ArdKernel *kernel, const float *points, const uint32_t *members, size_t count,
           ArdJob *job)
{
  Cache *cache = ard_new (Cache);
  /* A row of few features is worked out again sooner than fresh memory is found for it. */
  size_t budget = CLAMP (MAX (kernel->cost * MEGABYTE, count * 2048), 8 * MEGABYTE, 256 * MEGABYTE);

  *cache =
      (Cache){ { count }, kernel, points, members, job, (count + ARD_BUNDLE - 1) / ARD_BUNDLE };
  cache->width = cache->n_bundles * ARD_BUNDLE;
  cache->base.diagonal = cache->diagonal = ard_array (cache, float, cache->width);
  cache->n_slots = MIN (MAX (budget / sizeof (float) / cache->width, 2), count);
  cache->slots = ard_array_raw (cache, float, cache->n_slots * cache->width);
  cache->slot_of_row = ard_array_raw (cache, uint32_t, count);
  cache->row_of_slot = ard_array_raw (cache, uint32_t, count);
  cache->used = ard_array (cache, bool, cache->n_slots);
  cache->latest_slot = NONE;
  for (size_t i = 0; i < count; i++)
    cache->slot_of_row[i] = cache->row_of_slot[i] = NONE;
  return cache;
}

static void
fill_bundle (void *data, size_t bundle, unsigned slot)
{
  const Cache *cache = data;
  size_t first = bundle * ARD_BUNDLE;

  if (ard_job_cancelled (cache->job))
    return;
  ard_kernel_bundle (cache->kernel, cache->points, cache->members + first,
                     MIN (ARD_BUNDLE, cache->base.count - first), bundle_of (cache, bundle));
  ard_kernel_diagonal (cache->kernel, bundle_of (cache, bundle), cache->diagonal + first);
}

ArdKernelCache *
ard_kernel_cache_new (const ArdKernel *kernel, const float *points, const uint32_t *members,
                      size_t count, ArdJob *job)
{
  Cache *cache = cache_new (kernel, points, members, count, job);

  cache->bundles = ard_array (cache, float, cache->width * kernel->width);
  ard_parallel_for_sized (cache->n_bundles, count * kernel->width, fill_bundle, cache);
  return &cache->base;
}

static void
pick (const Cache *part, const float *from, float *out)
{
  for (size_t i = 0; i < part->base.count; i++)
    out[i] = from[part->places[i]];
  for (size_t i = part->base.count; i < part->width; i++)
    out[i] = 0;
}

ArdKernelCache *
ard_kernel_cache_new_part (ArdKernelCache *whole, const uint32_t *places, size_t count)
{
  Cache *larger = (Cache *)whole;
  uint32_t *members = g_new (uint32_t, count);
  Cache *cache;

  for (size_t i = 0; i < count; i++)
    members[i] = larger->members[places[i]];
  if (larger->n_slots < whole->count)
    cache =
        (Cache *)ard_kernel_cache_new (larger->kernel, larger->points, members, count, larger->job);
  else
    {
      cache = cache_new (larger->kernel, larger->points, members, count, larger->job);
      cache->whole = larger;
      cache->places = places;
      pick (cache, whole->diagonal, cache->diagonal);
    }
  ard_attach (cache, members, g_free, 0);
  return &cache->base;
}

/* Fills the columns of one bundle from the diagonal down, and their mirror image. */
static void
fill_strip (void *data, size_t bundle, unsigned slot)
{
  const Cache *cache = data;
  size_t first = bundle * ARD_BUNDLE, count = cache->base.count;

  for (size_t row = first; row < count && !ard_job_cancelled (cache->job); row += 2)
    {
      size_t next = MIN (row + 1, count - 1);
      float *values = cache->slots + first;

      ard_kernel_compare (cache->kernel,
                          (const float *[]){ point_of (cache, row), point_of (cache, next) },
                          1 + next - row, bundle_of (cache, bundle), 1,
                          (float *[]){ values + row * cache->width, values + next * cache->width });
    }
  for (size_t row = first + ARD_BUNDLE; row < cache->width && !ard_job_cancelled (cache->job);
       row++)
    for (size_t lane = first; lane < first + ARD_BUNDLE; lane++)
      cache->slots[lane * cache->width + row] =
          cache->slots[MIN (row, count - 1) * cache->width + lane];
}

typedef struct
{
  const Cache *cache;
  size_t row, run;
  float *out;
} Row;

static void
fill_run (void *data, size_t index, unsigned slot)
{
  const Row *row = data;
  const Cache *cache = row->cache;
  size_t first = index * row->run;

  ard_kernel_compare (cache->kernel, (const float *[]){ point_of (cache, row->row) }, 1,
                      bundle_of (cache, first), MIN (row->run, cache->n_bundles - first),
                      (float *[]){ row->out + first * ARD_BUNDLE });
}

/* Where all rows fit, each has its own slot. Otherwise the hand takes the first slot that was not
 * used since it last came by. */
static size_t
take_slot (Cache *cache, size_t row)
{
  if (cache->n_slots == cache->base.count)
    return cache->slot_of_row[row] = row;
  while (cache->used[cache->hand] || cache->hand == cache->latest_slot)
    {
      cache->used[cache->hand] = false;
      cache->hand = (cache->hand + 1) % cache->n_slots;
    }

  size_t slot = cache->hand;
  if (cache->row_of_slot[slot] != NONE)
    cache->slot_of_row[cache->row_of_slot[slot]] = NONE;
  cache->row_of_slot[slot] = row;
  cache->slot_of_row[row] = slot;
  cache->hand = (slot + 1) % cache->n_slots;
  return slot;
}

static void
fill_row (Cache *cache, size_t row)
{
  size_t cost = cache->kernel->cost, count = cache->base.count;

  if (cache->whole == NULL && cache->n_slots == count && cost >= FEWEST_BULK_FEATURES
      && ++cache->n_misses > count / 10)
    {
      ard_parallel_for (cache->n_bundles, fill_strip, cache);
      for (size_t i = 0; i < count; i++)
        cache->slot_of_row[i] = i;
      return;
    }

  float *out = cache->slots + take_slot (cache, row) * cache->width;
  size_t run = 1024 / (cost + 16) + 1;
  if (cache->whole != NULL)
    pick (cache, ard_kernel_cache_row (&cache->whole->base, cache->places[row]), out);
  else
    ard_parallel_for_sized ((cache->n_bundles + run - 1) / run, count * (cost + 16) / 12, fill_run,
                            &(Row){ cache, row, run, out });
}

const float *
ard_kernel_cache_row (ArdKernelCache *base, size_t row)
{
  Cache *cache = (Cache *)base;

  if (cache->slot_of_row[row] == NONE)
    fill_row (cache, row);
  else
    cache->used[cache->slot_of_row[row]] = true;
  cache->latest_slot = cache->slot_of_row[row];
  return cache->slots + cache->latest_slot * cache->width;
}
