/* Hashes that are the same on every computer. Saved experiments hold fingerprints made from them,
 * so they must not change. */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <string.h>

static inline uint64_t
ard_hash_mix (uint64_t hash, uint64_t word)
{
  hash = (hash ^ word) * 0x9E3779B97F4A7C15U + 0x632BE59BD9B4E019U;
  return hash ^ (hash >> 29);
}

/* The same for 0 and −0. */
static inline uint64_t
ard_number_bits (double value)
{
  uint64_t bits;

  value += 0.0;
  memcpy (&bits, &value, sizeof bits);
  return bits;
}

/* Eight bytes, the first being the lowest. */
static inline uint64_t
ard_load_word (const char *bytes)
{
  uint64_t word;

  memcpy (&word, bytes, sizeof word);
  return GUINT64_FROM_LE (word);
}

static inline uint64_t
ard_hash_text (const char *text, size_t length)
{
  uint64_t hash = length;
  uint64_t tail = 0;

  for (; length >= 8; text += 8, length -= 8)
    hash = ard_hash_mix (hash, ard_load_word (text));
  while (length > 0)
    tail = tail << 8 | (unsigned char)text[--length];
  return ard_hash_mix (ard_hash_mix (hash, tail), 0);
}
