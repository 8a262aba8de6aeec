/* Results kept by what they were made from. Thread safe. */
#pragma once

#include "base/job.h"

#define ARD_CACHE_BYTES ((size_t)256 << 20)

typedef struct ArdCache ArdCache;
ARD_DEFINE_AUTOPTR (ArdCache)

/* What every stage of the work is given. Either member may be NULL. */
typedef struct
{
  ArdCache *cache;
  ArdJob *job;
} ArdContext;

/* Values that only the cache still holds weigh at most @max_bytes: the least recently used go. */
ArdCache *ard_cache_new (size_t max_bytes);

/* Returns a new object, or NULL with an error. */
typedef void *(*ArdMakeFunc) (const ArdContext *context, const void *data, GError **error);

/* The value for @key, which must spell out all that it depends on; made if need be. A thread that
 * asks for what another is making waits for it. Failures are not kept. */
void *ard_cache_get (const ArdContext *context, const char *key, ArdMakeFunc make, const void *data,
                     GError **error);

/* The value for @key if it is ready, or NULL. */
void *ard_cache_peek (ArdCache *cache, const char *key);
/* Adds a reference to @value, in place of any other. */
void ard_cache_put (ArdCache *cache, const char *key, const void *value);
/* The weight that counts against the bound. */
size_t ard_cache_idle_bytes (ArdCache *cache);
