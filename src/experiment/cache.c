#include "experiment/cache.h"

#include <pthread.h>
#include <time.h>

constexpr int MAX_ENTRIES = 1024;
/* Room for a table and the stages made from it, however large they are. */
constexpr int LARGE_VALUES = 4;
/* How often a waiting thread looks at its job. */
constexpr int PATIENCE_NANOSECONDS = 10000000;

typedef struct
{
  GList link; /* in the order of use */
  char *key;
  void *value; /* NULL while it is being made */
} Entry;

struct ArdCache
{
  pthread_mutex_t lock;
  pthread_cond_t made;
  GHashTable *entries;
  GQueue by_use; /* of the ready entries, the latest first */
  size_t max_bytes;
};

static void
entry_free (void *data)
{
  Entry *entry = data;

  ard_unref (entry->value);
  g_free (entry->key);
  g_free (entry);
}

static void
cache_clear (void *data)
{
  ArdCache *cache = data;

  g_hash_table_unref (cache->entries);
  pthread_cond_destroy (&cache->made);
  pthread_mutex_destroy (&cache->lock);
}

ArdCache *
ard_cache_new (size_t max_bytes)
{
  ArdCache *cache = ard_new (ArdCache);

  pthread_mutex_init (&cache->lock, NULL);
  pthread_cond_init (&cache->made, NULL);
  cache->entries = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, entry_free);
  cache->max_bytes = max_bytes;
  return ard_attach (cache, cache, cache_clear, 0);
}

/* The static functions from here on are called with the lock held. */

static Entry *
add_entry (ArdCache *cache, const char *key)
{
  Entry *entry = g_new0 (Entry, 1);

  entry->link.data = entry;
  entry->key = g_strdup (key);
  g_hash_table_insert (cache->entries, entry->key, entry);
  return entry;
}

static void *
use (ArdCache *cache, Entry *entry)
{
  if (entry == NULL || entry->value == NULL)
    return NULL;
  g_queue_unlink (&cache->by_use, &entry->link);
  g_queue_push_head_link (&cache->by_use, &entry->link);
  return ard_ref (entry->value);
}

static size_t
allowance (const ArdCache *cache)
{
  size_t largest = 0;

  for (const GList *link = cache->by_use.head; link != NULL; link = link->next)
    largest = MAX (largest, ard_object_bytes (((const Entry *)link->data)->value));
  return cache->max_bytes + LARGE_VALUES * largest;
}

/* Takes out the idle entries past the bounds, and adds their values to @evicted. Shared values are
 * weighed too, since it may be only a small idle one that holds them. */
static void
evict (ArdCache *cache, GPtrArray *evicted)
{
  size_t max_bytes = allowance (cache);
  size_t bytes = 0;
  size_t count = 0;

  for (GList *link = cache->by_use.head, *next; link != NULL; link = next)
    {
      Entry *entry = link->data;

      next = link->next;
      bytes += ard_object_bytes (entry->value);
      if ((++count <= MAX_ENTRIES && bytes <= max_bytes) || ard_object_is_shared (entry->value))
        continue;
      g_ptr_array_add (evicted, g_steal_pointer (&entry->value));
      g_queue_unlink (&cache->by_use, link);
      g_hash_table_remove (cache->entries, entry->key);
    }
}

/* Freeing a value takes time, so it is done unlocked; and it may leave others idle. */
static void
trim (ArdCache *cache)
{
  g_autoptr (GPtrArray) evicted = g_ptr_array_new ();

  for (evict (cache, evicted); evicted->len > 0; evict (cache, evicted))
    {
      pthread_mutex_unlock (&cache->lock);
      while (evicted->len > 0)
        ard_unref (g_ptr_array_remove_index_fast (evicted, 0));
      pthread_mutex_lock (&cache->lock);
    }
}

static void
fill (ArdCache *cache, Entry *entry, const void *value)
{
  entry->value = ard_ref (value);
  g_queue_push_head_link (&cache->by_use, &entry->link);
}

static void
wait_a_moment (ArdCache *cache)
{
  struct timespec until;

  timespec_get (&until, TIME_UTC);
  until.tv_nsec += PATIENCE_NANOSECONDS;
  until.tv_sec += until.tv_nsec / 1000000000;
  until.tv_nsec %= 1000000000;
  pthread_cond_timedwait (&cache->made, &cache->lock, &until);
}

void *
ard_cache_get (const ArdContext *context, const char *key, ArdMakeFunc make, const void *data,
               GError **error)
{
  ArdCache *cache = context->cache;
  Entry *entry;
  void *value;

  if (cache == NULL)
    return make (context, data, error);

  pthread_mutex_lock (&cache->lock);
  while ((entry = g_hash_table_lookup (cache->entries, key)) != NULL && entry->value == NULL
         && ard_job_check (context->job, error))
    wait_a_moment (cache);

  if (entry != NULL)
    value = use (cache, entry);
  else
    {
      entry = add_entry (cache, key);
      pthread_mutex_unlock (&cache->lock);
      value = make (context, data, error);
      pthread_mutex_lock (&cache->lock);
      if (value != NULL)
        fill (cache, entry, value);
      else
        g_hash_table_remove (cache->entries, key);
      pthread_cond_broadcast (&cache->made);
      trim (cache);
    }
  pthread_mutex_unlock (&cache->lock);
  return value;
}

void *
ard_cache_peek (ArdCache *cache, const char *key)
{
  if (cache == NULL)
    return NULL;

  pthread_mutex_lock (&cache->lock);
  void *value = use (cache, g_hash_table_lookup (cache->entries, key));
  pthread_mutex_unlock (&cache->lock);
  return value;
}

void
ard_cache_put (ArdCache *cache, const char *key, const void *value)
{
  if (cache == NULL)
    return;

  pthread_mutex_lock (&cache->lock);
  Entry *entry = g_hash_table_lookup (cache->entries, key);
  void *before = use (cache, entry);
  if (entry == NULL)
    fill (cache, add_entry (cache, key), value);
  else if (before != NULL)
    {
      ard_unref (entry->value);
      entry->value = ard_ref (value);
    }
  trim (cache);
  pthread_mutex_unlock (&cache->lock);
  ard_unref (before);
}
