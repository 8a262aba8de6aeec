/* Results kept by what they were made from. Thread safe. */
#pragma once

#include "base/job.h"

constexpr size_t ARD_CACHE_BYTES = 256 << 20;

typedef struct ArdCache ArdCache;
ARD_DEFINE_AUTOPTR (ArdCache)

/* What every stage of the work is given. Either member may be NULL. */
typedef struct
{
  ArdCache *cache;
  ArdJob *job;
} ArdContext;

/* Past @max_bytes, plus room for a few values as large as its largest, it drops the least recently
 * used values that nothing else holds. */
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
