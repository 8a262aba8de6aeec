#include "learners/trees/scores.h"

#include "learners/trees/gains.h"

#if ARD_HAVE_AVX2
#include <immintrin.h>
#endif

constexpr int TABLE_CELLS = 1 << 19;
constexpr int NARROWEST_TILE = 64;
/* Empty places that end a tile. Lines a power of two apart would evict one another from the cache.
 */
constexpr int TILE_MARGIN = 16;
constexpr int EXTRA_LINES = 2; /* for weights and for rows */
constexpr int FEWEST_MASKED_ROWS = 24;
constexpr int SHORTEST_RUN = 32;
constexpr int LONGEST_RUN = 256;

/* The lines of a table. Kernels are compiled apart for the commonest ones. */
typedef struct
{
  size_t n_sums;
  bool regression;    /* weights have a line, as they are not the total of the sums */
  bool counted;       /* rows have one too, the last, as weights do not tell their number */
  SquaresFunc paired; /* or NULL */
} Lines;

ARD_INLINE size_t
count_lines (Lines lines)
{
  return lines.n_sums + lines.regression + lines.counted;
}

void
ard_scores_init (ArdScores *scores, size_t most_rows, size_t n_classes, void *owner)
{
  size_t n_places = padded (most_rows);
  size_t n_lines = CLAMP (n_classes, 1, most_rows) + EXTRA_LINES;

  scores->n_cells =
      MIN (n_lines * n_places, MAX (TABLE_CELLS, n_lines * (NARROWEST_TILE + TILE_MARGIN)));
  scores->table = ard_array_raw (
      owner, int32_t, scores->n_cells + n_lines * WIDTH + MIN (n_places, scores->n_cells));
  scores->carries = scores->table + scores->n_cells;
  scores->scores = scores->table + scores->n_cells + n_lines * WIDTH;
  if (scores->n_cells < n_lines * n_places)
    {
      int32_t *items = ard_array_raw (owner, int32_t, 4 * n_places);

      scores->sorted =
          (ArdEntries){ 0, items, items + n_places, items + 2 * n_places, items + 3 * n_places };
      scores->tile_ends = ard_array_raw (owner, uint32_t, n_places / NARROWEST_TILE + 2);
    }
}

ARD_INLINE void
tally_row (int32_t *restrict table, size_t width, Lines lines, ArdEntries entries, size_t i)
{
  size_t place = (uint32_t)entries.places[i];

  if (lines.regression)
    {
      table[place] += entries.amounts[i];
      table[width + place] += entries.weights[i];
    }
  else
    table[(uint32_t)entries.sums[i] * width + place] += entries.amounts[i];
  if (lines.counted)
    table[(count_lines (lines) - 1) * width + place]++;
}

/* Where each row adds to one cell, the cells of a run of rows are worked out first. The processor
 * then learns sooner which additions must wait for one another. Returns how many rows it took. */
ARD_INLINE size_t
tally_runs (int32_t *restrict table, size_t width, ArdEntries entries)
{
  size_t whole = entries.count / WIDTH * WIDTH;
  uint32_t cells[LONGEST_RUN];

  for (size_t first = 0; first < whole; first += LONGEST_RUN)
    {
      size_t count = MIN (LONGEST_RUN, whole - first);

      for (size_t i = 0; i < count; i += WIDTH)
        *(ArdInts *)(cells + i) = *(ArdInts *)(entries.sums + first + i) * (int32_t)width
                                  + *(ArdInts *)(entries.places + first + i);
      for (size_t i = 0; i < count; i += WIDTH)
        {
          ARD_UNROLL
          for (size_t j = 0; j < WIDTH; j++)
            table[cells[i + j]] += entries.amounts[first + i + j];
        }
    }
  return whole;
}

ARD_INLINE void
tally (int32_t *restrict table, size_t width, Lines lines, ArdEntries entries)
{
  size_t i = 0;

  memset (table, 0, count_lines (lines) * width * sizeof *table);
  if (!lines.regression && !lines.counted && entries.count >= SHORTEST_RUN)
    i = tally_runs (table, width, entries);
  for (; i + WIDTH <= entries.count; i += WIDTH)
    {
      ARD_UNROLL
      for (size_t j = 0; j < WIDTH; j++)
        tally_row (table, width, lines, entries, i + j);
    }
  for (; i < entries.count; i++)
    tally_row (table, width, lines, entries, i);
}

/* With two places, additions to the same few cells would wait for one another. Only the first
 * place matters, and each of its cells is a masked sum. */
ARD_INLINE void
tally_first_place (int32_t *table, Lines lines, ArdEntries entries)
{
  for (size_t line = 0; line < count_lines (lines); line++)
    {
      ArdInts total = {};

      for (size_t i = 0; i < entries.count; i += WIDTH)
        {
          ArdInts first = *(ArdInts *)(entries.places + i) == 0;
          ArdInts weights = *(ArdInts *)(entries.weights + i);

          if (line == lines.n_sums + lines.regression)
            total -= first & (weights != 0);
          else if (lines.regression)
            total += first & (line == 0 ? *(ArdInts *)(entries.amounts + i) : weights);
          else
            total += first & weights & (*(ArdInts *)(entries.sums + i) == (int32_t)line);
        }
      ((ArdInts *)table)[line] = (ArdInts){ ints_sum (total) };
    }
}

/* Turns eight cells into running sums. */
ARD_INLINE ArdInts
accumulate (int32_t *cells, ArdInts *carry)
{
  ArdInts sums = ints_running_sum (*(ArdInts *)cells) + *carry;

  *(ArdInts *)cells = sums;
  *carry = ints_last (sums);
  return sums;
}

/* Scores the cut after each place. @carries hold the sum of each line so far. */
ARD_INLINE void
score_cuts (ArdScores *scores, const ArdNode *shared, Lines lines, ArdInts *restrict carries)
{
  const ArdNode node = *shared; /* a copy, which stores to the table cannot change */
  size_t width = scores->width;
  int32_t *table = scores->table;
  int32_t *results = scores->scores;
  int32_t fewest = (int32_t)node.rules->min_leaf;
  int32_t row_mask = node.row_mask != 0 ? node.row_mask : -1;
  int32_t most = (lines.counted ? (int32_t)node.n_rows : node.weight & row_mask) - fewest;
  bool entropy = node.rules->criterion == ARD_ENTROPY;
  ArdInts highest = ints_all (ARD_NO_SCORE);

  for (size_t place = 0; place < width; place += WIDTH)
    {
      int32_t *cells = table + place;
      ArdInts filled = {};
      ArdInts left = {};
      size_t line = 0;

      for (; line < lines.n_sums; line++)
        {
          filled |= *(ArdInts *)(cells + line * width);
          left += accumulate (cells + line * width, &carries[line]);
        }
      if (lines.regression)
        {
          filled = *(ArdInts *)(cells + width);
          left = accumulate (cells + width, &carries[line++]);
        }
      if (lines.paired != NULL)
        left = ARD_FIRST_OF (left) + ARD_SECOND_OF (left);

      ArdInts rows = left & row_mask;
      if (lines.counted)
        rows = accumulate (cells + line * width, &carries[line]);

      ArdFloats gain = lines.paired != NULL
                           ? score_pairs (&node, cells, width, lines.n_sums, left, lines.paired)
                       : entropy ? score_entropy (&node, cells, width, lines.n_sums, left)
                                 : score_variance (&node, cells, width, lines.n_sums, left);
      ArdInts bits = (ArdInts)gain | (filled == 0) | (rows < fewest) | (rows > most);

      *(ArdInts *)(results + place) = bits;
      highest = ints_max (highest, bits);
    }
  scores->highest.bits = ints_largest (highest);
}

/* Deals @entries into tiles that fit the table, and counts places from their tile's first. */
static void
sort_by_tile (ArdScores *scores, ArdEntries entries, Lines lines)
{
  int shift = (int)g_bit_storage (scores->n_cells / count_lines (lines) - TILE_MARGIN) - 1;
  uint32_t *ends = scores->tile_ends;
  ArdEntries sorted = scores->sorted;

  scores->n_tiles = ((scores->width - 1) >> shift) + 1;
  scores->width = ((size_t)1 << shift) + TILE_MARGIN;
  memset (ends, 0, (scores->n_tiles + 1) * sizeof *ends);
  for (size_t i = 0; i < entries.count; i++)
    ends[(entries.places[i] >> shift) + 1]++;
  for (size_t tile = 1; tile < scores->n_tiles; tile++)
    ends[tile] += ends[tile - 1];
  for (size_t i = 0; i < entries.count; i++)
    {
      uint32_t to = ends[entries.places[i] >> shift]++;

      sorted.places[to] = entries.places[i] & ((1 << shift) - 1);
      sorted.amounts[to] = entries.amounts[i];
      if (lines.regression)
        sorted.weights[to] = entries.weights[i];
      else
        sorted.sums[to] = entries.sums[i];
    }
}

ARD_INLINE ArdEntries
entries_of_tile (const ArdScores *scores, size_t tile)
{
  size_t begin = tile > 0 ? scores->tile_ends[tile - 1] : 0;
  ArdEntries all = scores->sorted;

  return (ArdEntries){ scores->tile_ends[tile] - begin, all.places + begin, all.sums + begin,
                       all.amounts + begin, all.weights + begin };
}

ARD_INLINE void
score_tile (ArdScores *scores, const ArdNode *node, const ArdPlaces *places, size_t tile,
            Lines lines)
{
  ArdEntries entries = { node->n_rows, places->places, node->sums, node->amounts, node->weights };
  ArdInts *carries = scores->carries;

  if (tile == 0)
    {
      scores->n_tiles = 1;
      scores->width = padded (places->n_places);
      if (scores->width * count_lines (lines) > scores->n_cells)
        sort_by_tile (scores, entries, lines);
      for (size_t line = 0; line < count_lines (lines); line++)
        carries[line] = (ArdInts){};
    }
  scores->origin = tile * (scores->width - TILE_MARGIN);
  if (places->n_places == 2 && node->n_rows >= FEWEST_MASKED_ROWS && lines.n_sums <= WIDTH)
    tally_first_place (scores->table, lines, entries);
  else
    tally (scores->table, scores->width, lines,
           scores->n_tiles > 1 ? entries_of_tile (scores, tile) : entries);
  score_cuts (scores, node, lines, carries);
}

ARD_INLINE void
find_scores (ArdScores *scores, const ArdNode *node, const ArdPlaces *places, size_t tile,
             SquaresFunc squares)
{
  bool counted = ard_node_needs_count (node);

  if (node->paired && counted)
    score_tile (scores, node, places, tile, (Lines){ node->n_sums, false, true, squares });
  else if (node->paired && node->n_sums == 1)
    score_tile (scores, node, places, tile, (Lines){ 1, .paired = squares });
  else if (node->paired && node->n_sums == 2)
    score_tile (scores, node, places, tile, (Lines){ 2, .paired = squares });
  else if (node->paired)
    score_tile (scores, node, places, tile, (Lines){ node->n_sums, .paired = squares });
  else if (node->rules->criterion == ARD_SQUARED_ERROR)
    score_tile (scores, node, places, tile, (Lines){ 1, true, counted });
  else if (counted)
    score_tile (scores, node, places, tile, (Lines){ node->n_sums, false, true });
  else if (node->n_sums == 2)
    score_tile (scores, node, places, tile, (Lines){ 2 });
  else if (node->n_sums == 3)
    score_tile (scores, node, places, tile, (Lines){ 3 });
  else if (node->n_sums == 4)
    score_tile (scores, node, places, tile, (Lines){ 4 });
  else
    score_tile (scores, node, places, tile, (Lines){ node->n_sums });
}

ARD_INLINE ArdInts
squares_plain (ArdInts pairs)
{
  return ARD_SQUARES_OF (pairs);
}

#if ARD_HAVE_AVX2
ARD_AVX2 ARD_INLINE ArdInts
squares_avx2 (ArdInts pairs)
{
  return (ArdInts)_mm256_madd_epi16 ((__m256i)pairs, (__m256i)pairs);
}

ARD_AVX2 static void
find_scores_avx2 (ArdScores *scores, const ArdNode *node, const ArdPlaces *places, size_t tile)
{
  find_scores (scores, node, places, tile, squares_avx2);
}
#endif

[[gnu::noinline]] static void
find_scores_plain (ArdScores *scores, const ArdNode *node, const ArdPlaces *places, size_t tile)
{
  find_scores (scores, node, places, tile, squares_plain);
}

void
ard_scores_find (ArdScores *scores, const ArdNode *node, const ArdPlaces *places, size_t tile)
{
#if ARD_HAVE_AVX2
  if (ard_cpu_vectors ())
    return find_scores_avx2 (scores, node, places, tile);
#endif
  find_scores_plain (scores, node, places, tile);
}
