/* The distinct texts that one thread has met in one column, numbered as they came. */
#pragma once

#include "base/job.h"
#include "table/hash.h"
#include "table/tally.h"

typedef struct
{
  const char *text; /* ends with a NUL, and may hold others */
  uint32_t length;
  uint32_t count;
  ArdPlace place; /* the first */
} ArdEntry;

typedef struct
{
  uint64_t key;    /* the text itself up to eight bytes, and otherwise its hash */
  uint32_t length; /* plus one, so that 0 is a free bucket */
  int32_t code;
} ArdBucket;

typedef struct
{
  ArdEntry *entries;
  size_t n_entries;
  ArdBucket *buckets; /* at most half full */
  size_t mask;
  GStringChunk *texts;
  size_t text_bytes;
  ArdScratch *room; /* holds the buckets */
  ArdJob *job;
} ArdDictionary;

/* For loops over millions of texts: asks @job only at some values of @index. */
static inline bool
ard_cancelled_at (ArdJob *job, size_t index)
{
  return index % 4096 == 4095 && ard_job_cancelled (job);
}

/* Once @job is cancelled, it may give one text two numbers. */
ArdDictionary *ard_dictionary_new (ArdJob *job);
void ard_dictionary_free (ArdDictionary *dictionary);

/* Puts a new text in the free @bucket. */
int32_t ard_dictionary_insert (ArdDictionary *dictionary, ArdBucket *bucket, uint64_t key,
                               ArdSpan span, ArdPlace place);

static inline size_t
ard_dictionary_home (const ArdDictionary *dictionary, uint64_t key)
{
  return (ard_hash_mix (key >> 32, key) >> 8) & dictionary->mask;
}

/* Eight bytes must be readable at @span, whatever its length. */
static inline uint64_t
ard_dictionary_key (ArdSpan span)
{
  if (span.length - 1 < 8)
    return ard_load_word (span.text) & UINT64_MAX >> (64 - 8 * span.length);
  if (span.length == 0)
    return 0;

  uint64_t hash = ard_hash_mix (span.length, ard_load_word (span.text));
  for (size_t at = 8; at + 8 < span.length; at += 8)
    hash = ard_hash_mix (hash, ard_load_word (span.text + at));
  return ard_hash_mix (hash, ard_load_word (span.text + span.length - 8));
}

/* Given the same key and length. The mixing can be undone, so up to 16 bytes the first eight
 * decide. */
static inline bool
ard_dictionary_matches (const ArdEntry *entry, ArdSpan span)
{
  if (span.length <= 8)
    return true;
  if (span.length <= 16)
    return ard_load_word (entry->text) == ard_load_word (span.text);
  return memcmp (entry->text, span.text, span.length) == 0;
}

/* Counts @span, and returns its position among the entries. */
static inline int32_t
ard_dictionary_add (ArdDictionary *dictionary, uint64_t key, ArdSpan span, ArdPlace place)
{
  for (size_t i = ard_dictionary_home (dictionary, key);; i = (i + 1) & dictionary->mask)
    {
      ArdBucket *bucket = &dictionary->buckets[i];

      if (bucket->key == key && bucket->length == span.length + 1
          && ard_dictionary_matches (&dictionary->entries[bucket->code], span))
        {
          dictionary->entries[bucket->code].count++;
          return bucket->code;
        }
      if (bucket->length == 0)
        return ard_dictionary_insert (dictionary, bucket, key, span, place);
    }
}
