#include "learners/trees/scores.h"

#include "learners/trees/gains.h"

constexpr int TABLE_CELLS = 1 << 19;
constexpr int NARROWEST_TILE = 64;
/* Empty places that end a tile. Lines a power of two apart would evict one another from the cache.
 */
constexpr int TILE_MARGIN = 16;
constexpr int FEWEST_MASKED_ROWS = 24;
constexpr int SHORTEST_RUN = 32;
constexpr int LONGEST_RUN = 256;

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
  size_t width = scores->width, stride = scores->stride;
  int32_t *table = scores->table;
  int32_t *results = scores->scores;
  int32_t fewest = (int32_t)node.rules->min_leaf;
  int32_t row_mask = node.row_mask != 0 ? node.row_mask : -1;
  int32_t most = (lines.counted ? (int32_t)node.n_rows : node.weight & row_mask) - fewest;
  ArdInts highest = ints_all (ARD_NO_SCORE);

  for (size_t place = 0; place < width; place += WIDTH)
    {
      int32_t *cells = table + place;
      ArdInts filled = {};
      ArdInts left = {};
      size_t line = 0;

      for (; line < lines.n_sums; line++)
        {
          filled |= *(ArdInts *)(cells + line * stride);
          left += accumulate (cells + line * stride, &carries[line]);
        }
      if (lines.regression)
        {
          filled = *(ArdInts *)(cells + stride);
          left = accumulate (cells + stride, &carries[line++]);
        }
      left = weight_of (left, lines);

      ArdInts rows = left & row_mask;
      if (lines.counted)
        rows = accumulate (cells + line * stride, &carries[line]);

      ArdFloats gain = score_gain (&node, cells, stride, lines, left);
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
tally_tile (ArdScores *scores, const ArdNode *node, const ArdPlaces *places, size_t tile,
            Lines lines)
{
  ArdEntries entries = { node->n_rows, places->places, node->sums, node->amounts, node->weights };

  if (tile == 0)
    {
      scores->n_tiles = 1;
      scores->width = padded (places->n_places);
      if (scores->width * count_lines (lines) > scores->n_cells)
        sort_by_tile (scores, entries, lines);
      scores->stride = scores->width;
    }
  scores->origin = tile * (scores->width - TILE_MARGIN);
  if (places->n_places == 2 && node->n_rows >= FEWEST_MASKED_ROWS && lines.n_sums <= WIDTH)
    tally_first_place (scores->table, lines, entries);
  else
    tally (scores->table, scores->width, lines,
           scores->n_tiles > 1 ? entries_of_tile (scores, tile) : entries);
}

/* Without @places, the table is tallied already. */
ARD_INLINE void
score_tile (Lines lines, ArdScores *scores, const ArdNode *node, const ArdPlaces *places,
            size_t tile)
{
  ArdInts *carries = scores->carries;

  if (tile == 0)
    for (size_t line = 0; line < count_lines (lines); line++)
      carries[line] = (ArdInts){};
  if (places != NULL)
    tally_tile (scores, node, places, tile, lines);
  score_cuts (scores, node, lines, carries);
}

SQUARES_KERNEL (find_scores,
                (ArdScores * scores, const ArdNode *node, const ArdPlaces *places, size_t tile),
                (scores, node, places, tile))
{
  bool counted = ard_node_needs_count (node);

  WITH_LINES (node, counted, squares, score_tile, scores, node, places, tile);
}

void
ard_scores_find (ArdScores *scores, const ArdNode *node, const ArdPlaces *places, size_t tile)
{
  find_scores (scores, node, places, tile);
}

void
ard_scores_of_table (ArdScores *scores, const ArdNode *node)
{
  find_scores (scores, node, NULL, 0);
}
