/* Small immutable lists of strings. A change makes a new array, which belongs to @owner. */
#pragma once

#include "base/object.h"

/* Names end with NULL, as in a GStrv. A NULL list reads as empty, and is copied as NULL. */
size_t ard_names_count (const char *const *names);
bool ard_names_contain (const char *const *names, const char *name);
const char *const *ard_names_copy (void *owner, const char *const *names);
/* @names with @name, or without. Never NULL. */
const char *const *ard_names_set (void *owner, const char *const *names, const char *name,
                                  bool present);

typedef struct
{
  const char *key;
  const char *value;
} ArdPair;

typedef struct
{
  size_t count;
  const ArdPair *items;
} ArdPairs;

/* NULL where @key is absent. */
const char *ard_pairs_get (ArdPairs pairs, const char *key);
/* A NULL @value removes @key. */
ArdPairs ard_pairs_set (void *owner, ArdPairs pairs, const char *key, const char *value);
ArdPairs ard_pairs_copy (void *owner, ArdPairs pairs);
