#include "learners/trees/places.h"

#include "learners/trees/vectors.h"

#include <string.h>

/* Which method is fastest depends on the rows, and on how many ranks they span for each row. */
constexpr int MOST_COMPARED_ROWS = 32;
constexpr int WIDEST_FLAGGED_SPAN = 8;
constexpr int MOST_FLAGS = 8192;
constexpr int WIDEST_MASKED_SPAN = 512;
constexpr int WORD_SHIFT = 6;
/* How many rows ahead the ranks of a large column are asked for. */
constexpr int AHEAD = 256;

void
ard_places_init (ArdPlaces *places, size_t most_rows, size_t most_ranks, void *owner)
{
  size_t size = padded (MAX (most_rows, MOST_COMPARED_ROWS));
  size_t n_words =
      MIN (most_ranks >> WORD_SHIFT,
           MAX (most_rows * WIDEST_MASKED_SPAN, most_ranks >> WORD_SHIFT) >> WORD_SHIFT)
      + 1;
  size_t n_flags = padded (MIN (MIN (most_rows * WIDEST_FLAGGED_SPAN, MOST_FLAGS), most_ranks));
  size_t n_spare = MAX (MAX (size, n_flags), padded (n_words));

  places->ranks = ard_array_raw (owner, int32_t, 2 * size + n_spare + 2 * n_words);
  places->places = places->ranks + size;
  places->spare = places->places + size;
  places->words = (uint64_t *)(places->spare + n_spare);
  memset (places->ranks, 0, MOST_COMPARED_ROWS * sizeof (int32_t));
}

ARD_INLINE void
prefetch_ranks (const uint32_t *column, const uint32_t *rows)
{
  ARD_UNROLL
  for (size_t j = 0; j < WIDTH; j++)
    __builtin_prefetch (column + rows[j], 0, 1);
}

ARD_INLINE void
gather (ArdPlaces *places, const void *column, int size, const uint32_t *rows, size_t n_rows)
{
  int unused = 32 - 8 * size;
  ArdInts highest = {};
  ArdInts lowest = ~ints_all (INT32_MAX); /* complemented */
  int32_t *ranks = places->ranks;

  for (size_t i = 0; i < n_rows; i += WIDTH)
    {
      ArdInts x = ints_gather (column, size, rows + i);

      if (size == 4 && i + AHEAD + WIDTH <= n_rows)
        prefetch_ranks (column, rows + i + AHEAD);
      x = (G_BYTE_ORDER == G_BIG_ENDIAN ? x >> unused : x) & (int32_t)(UINT32_MAX >> unused);
      *(ArdInts *)(ranks + i) = x;
      highest = ints_max (highest, x);
      lowest = ints_max (lowest, ~x);
    }
  places->n_rows = n_rows;
  places->highest = ints_largest (highest);
  places->lowest = ~ints_largest (lowest);
}

/* For few rows: a row's place is the number of smaller ones. */
ARD_INLINE void
place_by_comparing (ArdPlaces *places, size_t n_vectors)
{
  const ArdInts *ranks = (const ArdInts *)places->ranks;
  ArdInts smaller[MOST_COMPARED_ROWS / WIDTH] = {};

  for (size_t i = 0; i < places->n_rows; i++)
    ARD_UNROLL
  for (size_t v = 0; v < n_vectors; v++)
    smaller[v] -= ranks[v] > places->ranks[i];
  ARD_UNROLL
  for (size_t v = 0; v < n_vectors; v++)
    ((ArdInts *)places->places)[v] = smaller[v];
  places->n_places = places->n_rows;
}

/* Flags the ranks present, and counts the flags before each. */
ARD_INLINE void
place_by_flags (ArdPlaces *places, size_t span)
{
  int32_t *restrict flags = places->spare;
  int32_t *restrict items = places->places;
  size_t n_rows = places->n_rows;
  ArdInts before = ints_all (-1);

  memset (flags, 0, padded (span) * sizeof *flags);
  for (size_t i = 0; i < n_rows; i += WIDTH)
    ARD_UNROLL
  for (size_t j = 0; j < WIDTH; j++)
    flags[items[i + j]] = 1;
  for (size_t i = 0; i < span; i += WIDTH)
    {
      ArdInts sums = ints_running_sum (*(ArdInts *)(flags + i));

      *(ArdInts *)(flags + i) = before + sums;
      before += ints_last (sums);
    }
  for (size_t i = 0; i < n_rows; i += WIDTH)
    *(ArdInts *)(items + i) = ints_gather (flags, 4, (const uint32_t *)items + i);
  places->n_places = before[0] + 1;
}

/* The same with a bit a flag. The last @shift bits of each place stay as they are, and only the
 * gaps in the others are closed. Returns the new span. */
ARD_INLINE size_t
close_gaps (ArdPlaces *places, size_t span, int shift)
{
  uint64_t *restrict words = places->words;
  int32_t *restrict before = places->spare;
  uint32_t *restrict items = (uint32_t *)places->places;
  size_t n_rows = places->n_rows;
  size_t n_words = ((span - 1) >> shift >> WORD_SHIFT) + 1;
  int32_t count = 0;

  memset (words, 0, n_words * sizeof *words);
  for (size_t i = 0; i < n_rows; i++)
    words[items[i] >> shift >> WORD_SHIFT] |= UINT64_C (1) << (items[i] >> shift) % 64;
  for (size_t w = 0; w < n_words; w++)
    {
      before[w] = count;
      count += __builtin_popcountll (words[w]);
    }
  for (size_t i = 0; i < n_rows; i++)
    {
      uint32_t key = items[i] >> shift;
      uint64_t lower = words[key >> WORD_SHIFT] & ((UINT64_C (1) << key % 64) - 1);

      items[i] = (before[key >> WORD_SHIFT] + __builtin_popcountll (lower)) << shift
                 | (items[i] & ((1U << shift) - 1));
    }
  return (size_t)count << shift;
}

ARD_KERNEL (void, assign, (ArdPlaces * places), (places))
{
  size_t n_rows = places->n_rows;
  size_t span = places->highest - places->lowest + 1;
  bool dense = span <= padded (n_rows);

  if (!dense && n_rows <= MOST_COMPARED_ROWS)
    {
      if (n_rows <= WIDTH)
        place_by_comparing (places, 1);
      else if (n_rows <= 2 * WIDTH)
        place_by_comparing (places, 2);
      else
        place_by_comparing (places, MOST_COMPARED_ROWS / WIDTH);
      return;
    }

  ArdInts lowest = ints_all (places->lowest);
  for (size_t i = 0; i < n_rows; i += WIDTH)
    *(ArdInts *)(places->places + i) = *(ArdInts *)(places->ranks + i) - lowest;
  if (dense)
    places->n_places = span;
  else if (span <= WIDEST_FLAGGED_SPAN * n_rows && span <= MOST_FLAGS)
    place_by_flags (places, span);
  else
    {
      if (span > WIDEST_MASKED_SPAN * n_rows)
        span = close_gaps (places, span, WORD_SHIFT);
      places->n_places = close_gaps (places, span, 0);
    }
}

ARD_KERNEL (bool, read_ranks,
            (ArdPlaces * places, const ArdRanked *feature, const uint32_t *rows, size_t n_rows),
            (places, feature, rows, n_rows))
{
  if (feature->rank_size == 1)
    gather (places, feature->ranks, 1, rows, n_rows);
  else if (feature->rank_size == 2)
    gather (places, feature->ranks, 2, rows, n_rows);
  else
    gather (places, feature->ranks, 4, rows, n_rows);
  return ard_ranks_apart (feature, places->lowest, places->highest);
}

bool
ard_places_read (ArdPlaces *places, const ArdRanked *feature, const uint32_t *rows, size_t n_rows)
{
  return read_ranks (places, feature, rows, n_rows);
}

void
ard_places_assign (ArdPlaces *places)
{
  assign (places);
}

void
ard_places_merge_close (ArdPlaces *places, const ArdRanked *feature)
{
  int32_t *table = places->spare; /* each place's rank, then its new place */
  int32_t previous = places->lowest;
  int32_t last = 0;

  memset (table, -1, places->n_places * sizeof *table);
  for (size_t i = 0; i < places->n_rows; i++)
    table[places->places[i]] = places->ranks[i];
  for (size_t place = 0; place < places->n_places; place++)
    if (table[place] >= 0)
      {
        last += ard_ranks_apart (feature, previous, table[place]);
        previous = table[place];
        table[place] = last;
      }
  for (size_t i = 0; i < places->n_rows; i++)
    places->places[i] = table[places->places[i]];
  places->n_places = last + 1;
}

ARD_KERNEL (void, find_neighbours,
            (const ArdPlaces *places, int32_t place, uint32_t *below, uint32_t *above),
            (places, place, below, above))
{
  ArdInts highest = {};
  ArdInts lowest = {}; /* counted down from the largest number */

  for (size_t i = 0; i < places->n_rows; i += WIDTH)
    {
      ArdInts ranks = *(ArdInts *)(places->ranks + i);
      ArdInts right = *(ArdInts *)(places->places + i) > place;
      ArdInts real = POSITIONS < (int32_t)(places->n_rows - i);

      highest = ints_max (highest, ranks & ~right & real);
      lowest = ints_max (lowest, (INT32_MAX - ranks) & right & real);
    }
  *below = ints_largest (highest);
  *above = INT32_MAX - ints_largest (lowest);
}

void
ard_places_neighbours (const ArdPlaces *places, int32_t place, uint32_t *below, uint32_t *above)
{
  find_neighbours (places, place, below, above);
}
