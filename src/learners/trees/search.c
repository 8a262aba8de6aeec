/* Rows are tallied in a table with a line for each sum and a column for each place. Running sums
 * along the lines then give the left side of every cut, and eight cuts are scored at a time, in
 * single precision. Where the tree must be scikit-learn's, the few cuts that come within rounding
 * error of the best are compared again by its own formula. */
#include "learners/trees/search.h"

#include "learners/trees/places.h"
#include "learners/trees/vectors.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* A table that would outgrow the cache is filled and scored one tile of places at a time. */
#define TABLE_CELLS (1 << 17)
#define NARROWEST_TILE 64
#define EXTRA_LINES 2 /* for weights and for rows */
#define FORBIDDEN (-1)

/* Rows to tally. */
typedef struct
{
  size_t count;
  int32_t *places, *sums, *amounts, *weights;
} Entries;

struct ArdSearch
{
  ArdPlaces places;
  int32_t *table;
  size_t n_cells;
  Ints *carries;   /* each line's sum so far */
  int32_t *scores; /* the bits of floats that are not negative, which sort alike; or FORBIDDEN */
  Entries sorted;  /* by tile */
  uint32_t *tile_ends;
};

/* One pass over the places of one feature. */
typedef struct
{
  const ArdNode *node;
  bool regression;
  bool counted; /* rows have a line of their own, the last, as their number is not their weight */
  bool exact;
  size_t n_lines;
  size_t width;
  ArdCut best;
  int32_t place; /* of the best cut, or −1 while it is another feature's */
} Scan;

ArdSearch *
ard_search_new (const ArdTreeRules *rules, void *owner)
{
  ArdSearch *search = ard_array (owner, ArdSearch, 1);
  size_t n_places = padded (rules->ranks->n_rows);
  size_t n_lines = MAX (rules->samples->n_classes, 1) + EXTRA_LINES;

  ard_places_init (&search->places, n_places, owner);
  search->n_cells = MIN (n_lines * n_places, MAX (TABLE_CELLS, n_lines * NARROWEST_TILE));
  search->table = ard_array_raw (owner, int32_t, search->n_cells);
  search->carries = ard_array_raw (owner, Ints, n_lines);
  search->scores = ard_array_raw (owner, int32_t, MIN (n_places, search->n_cells));
  if (search->n_cells < n_lines * n_places)
    {
      int32_t *items = ard_array_raw (owner, int32_t, 4 * n_places);

      search->sorted =
          (Entries){ 0, items, items + n_places, items + 2 * n_places, items + 3 * n_places };
      search->tile_ends = ard_array_raw (owner, uint32_t, n_places / NARROWEST_TILE + 2);
    }
  return search;
}

ARD_INLINE void
tally (int32_t *restrict table, const Scan *scan, Entries entries)
{
  size_t width = scan->width;
  int32_t *last_line = table + (scan->n_lines - 1) * width;

  memset (table, 0, scan->n_lines * width * sizeof *table);
#pragma GCC unroll 4
  for (size_t i = 0; i < entries.count; i++)
    {
      size_t place = (uint32_t)entries.places[i];

      if (scan->regression)
        {
          table[place] += entries.amounts[i];
          table[width + place] += entries.weights[i];
        }
      else
        table[(uint32_t)entries.sums[i] * width + place] += entries.amounts[i];
      if (scan->counted)
        last_line[place]++;
    }
}

/* Turns eight cells into running sums. */
ARD_INLINE Ints
accumulate (int32_t *cells, Ints *carry)
{
  Ints sums = ints_running_sum (*(Ints *)cells) + *carry;

  *(Ints *)cells = sums;
  *carry = ints_last (sums);
  return sums;
}

/* The variance between the two sides, which is the fall in squared error, and in Gini impurity
 * too. It is worked out from the lighter side, where rounding does least harm. */
ARD_INLINE Floats
score_variance (const Scan *scan, const int32_t *cells, size_t n_sums, Ints left)
{
  const ArdNode *node = scan->node;
  Ints right = node->weight - left;
  Ints flip = left > right;
  Floats side = FLOATS (left - (flip & node->weight));
  Floats squares = { 0 };

  for (size_t k = 0; k < n_sums; k++, cells += scan->width)
    {
      Floats excess = FLOATS (*(Ints *)cells - (flip & node->totals[k])) - side * node->means[k];
      squares += excess * excess;
    }
  return squares * ((float)node->weight / (FLOATS (left) * FLOATS (right)));
}

/* The information gain, times the node's weight. */
ARD_INLINE Floats
score_entropy (const Scan *scan, const int32_t *cells, size_t n_sums, Ints left)
{
  const ArdNode *node = scan->node;
  Floats per_left = 1 / FLOATS (left);
  Floats per_right = 1 / FLOATS (node->weight - left);
  Floats gain = { 0 };

  for (size_t k = 0; k < n_sums; k++, cells += scan->width)
    {
      Floats on_left = FLOATS (*(Ints *)cells);
      Floats on_right = FLOATS (node->totals[k] - *(Ints *)cells);
      float rarity = 1 / node->means[k];

      gain += on_left * floats_log (on_left * per_left * rarity)
              + on_right * floats_log (on_right * per_right * rarity);
    }
  return (Floats)ints_max ((Ints)gain, (Ints){ 0 });
}

/* Scores the cut after each place, and returns the highest score. */
ARD_INLINE int32_t
score_cuts (ArdSearch *search, const Scan *scan, size_t n_sums)
{
  const ArdNode *node = scan->node;
  size_t width = scan->width;
  Ints *carries = search->carries;
  int32_t fewest = (int32_t)node->rules->min_leaf;
  int32_t most = (scan->counted ? (int32_t)node->n_rows : node->weight) - fewest;
  bool entropy = node->rules->criterion == ARD_ENTROPY;
  Ints highest = ints_all (FORBIDDEN);

  for (size_t place = 0; place < width; place += WIDTH)
    {
      int32_t *cells = search->table + place;
      Ints filled = { 0 };
      Ints left = { 0 };
      size_t line = 0;

      for (; line < n_sums; line++)
        {
          filled |= *(Ints *)(cells + line * width);
          left += accumulate (cells + line * width, &carries[line]);
        }
      if (scan->regression)
        {
          filled = *(Ints *)(cells + width);
          left = accumulate (cells + width, &carries[line++]);
        }

      Ints rows = scan->counted ? accumulate (cells + line * width, &carries[line]) : left;
      Floats gain = entropy ? score_entropy (scan, cells, n_sums, left)
                            : score_variance (scan, cells, n_sums, left);
      Ints scores = (Ints)gain | (filled == 0) | (rows < fewest) | (rows > most);

      *(Ints *)(search->scores + place) = scores;
      highest = ints_max (highest, scores);
    }
  return ints_largest (highest);
}

/* scikit-learn's formula, operation for operation. */
ARD_INLINE double
gini_merit (const Scan *scan, const int32_t *cells)
{
  const ArdNode *node = scan->node;
  int64_t weight = 0;
  int64_t left_squares = 0;
  int64_t right_squares = 0;

  for (size_t k = 0; k < node->n_sums; k++, cells += scan->width)
    {
      int64_t count = *cells;

      weight += count;
      left_squares += count * count;
      right_squares += (node->totals[k] - count) * (node->totals[k] - count);
    }

  double left = (double)weight;
  double right = (double)(node->weight - weight);
  return -right * (1 - (double)right_squares / (right * right))
         - left * (1 - (double)left_squares / (left * left));
}

/* More than the rounding errors of two scores near @score, and of their merits. */
ARD_INLINE float
score_error (const ArdNode *node, float score)
{
  float weight = (float)node->weight;
  return (float)(node->n_sums + 32) * FLT_EPSILON * sqrtf (score * weight) + 1e-10F * weight;
}

typedef union
{
  int32_t bits;
  float value;
} Score;

/* Looks among the scores of a tile that starts at @origin for a cut that beats the best. */
ARD_INLINE void
choose_cut (const ArdSearch *search, Scan *scan, Score highest, size_t origin)
{
  Score bar = { .value = MAX (scan->best.score, highest.value) };

  if (scan->exact)
    bar.value -= score_error (scan->node, bar.value);
  bar.bits = MAX (bar.bits, 0);
  if (highest.bits < bar.bits)
    return;
  for (size_t start = 0; start < scan->width; start += WIDTH)
    for (unsigned near = ints_bits (*(Ints *)(search->scores + start) >= bar.bits); near != 0;
         near &= near - 1)
      {
        size_t place = start + __builtin_ctz (near);
        Score score = { search->scores[place] };
        double merit = scan->exact ? gini_merit (scan, search->table + place) : score.value;

        if (merit > scan->best.merit)
          {
            scan->best.merit = merit;
            scan->best.score = score.value;
            scan->place = (int32_t)(origin + place);
          }
      }
}

ARD_INLINE void
scan_tile (ArdSearch *search, Scan *scan, Entries entries, size_t origin)
{
  size_t n_sums = scan->node->n_sums;
  Score highest;

  tally (search->table, scan, entries);
  if (scan->regression)
    highest.bits = score_cuts (search, scan, 1);
  else if (n_sums == 2)
    highest.bits = score_cuts (search, scan, 2);
  else
    highest.bits = score_cuts (search, scan, n_sums);
  if (highest.bits != FORBIDDEN)
    choose_cut (search, scan, highest, origin);
}

/* Deals @entries into tiles of 2 to the @shift places, and counts places from their tile's. */
static void
sort_by_tile (ArdSearch *search, Entries entries, size_t n_tiles, int shift)
{
  uint32_t *ends = search->tile_ends;
  Entries sorted = search->sorted;

  memset (ends, 0, (n_tiles + 1) * sizeof *ends);
  for (size_t i = 0; i < entries.count; i++)
    ends[(entries.places[i] >> shift) + 1]++;
  for (size_t tile = 1; tile < n_tiles; tile++)
    ends[tile] += ends[tile - 1];
  for (size_t i = 0; i < entries.count; i++)
    {
      uint32_t to = ends[entries.places[i] >> shift]++;

      sorted.places[to] = entries.places[i] & ((1 << shift) - 1);
      sorted.amounts[to] = entries.amounts[i];
      if (entries.weights != NULL)
        sorted.weights[to] = entries.weights[i];
      else
        sorted.sums[to] = entries.sums[i];
    }
}

ARD_INLINE void
scan_tiles (ArdSearch *search, Scan *scan)
{
  const ArdNode *node = scan->node;
  Entries entries = { node->n_rows, search->places.places, node->sums, node->amounts,
                      node->weights };
  size_t n_tiles = 1;

  scan->width = padded (search->places.n_places);
  if (scan->width * scan->n_lines > search->n_cells)
    {
      int shift = (int)g_bit_storage (search->n_cells / scan->n_lines) - 1;

      n_tiles = ((scan->width - 1) >> shift) + 1;
      scan->width = (size_t)1 << shift;
      sort_by_tile (search, entries, n_tiles, shift);
    }
  for (size_t line = 0; line < scan->n_lines; line++)
    search->carries[line] = (Ints){ 0 };
  for (size_t tile = 0, begin = 0; tile < n_tiles; tile++, begin += entries.count)
    {
      if (n_tiles > 1)
        {
          Entries all = search->sorted;

          if (ard_job_cancelled (node->rules->job))
            return;
          entries = (Entries){ search->tile_ends[tile] - begin, all.places + begin,
                               all.sums + begin, all.amounts + begin, all.weights + begin };
        }
      scan_tile (search, scan, entries, tile * scan->width);
    }
}

/* Updates @best, but for its feature and ranks. Returns the new cut's place, or −1. */
ARD_KERNEL (int32_t, scan_places, (ArdSearch * search, const ArdNode *node, ArdCut *best),
            (search, node, best))
{
  const ArdTreeRules *rules = node->rules;
  Scan scan = {
    .node = node,
    .regression = rules->criterion == ARD_SQUARED_ERROR,
    .counted = rules->min_leaf > 1 && (size_t)node->weight != node->n_rows,
    .exact = rules->criterion == ARD_GINI && node->source.reals == NULL,
    .best = *best,
    .place = -1,
  };

  scan.n_lines = node->n_sums + scan.regression + scan.counted;
  scan_tiles (search, &scan);
  *best = scan.best;
  return scan.place;
}

/* Whether no cut can beat @cut: there is no other way to cut, or its sides are exactly pure. */
static bool
is_unbeatable (const ArdNode *node, const ArdCut *cut)
{
  return cut->feature >= 0 && (node->n_rows == 2 || (cut->merit == 0 && cut->score > 0));
}

bool
ard_search_feature (ArdSearch *search, const ArdNode *node, int32_t feature, ArdCut *best)
{
  const ArdRanked *ranked = &node->rules->ranks->features[feature];
  ArdPlaces *places = &search->places;

  ard_places_load (places, ranked, node->rows, node->n_rows);
  if (!ard_ranks_apart (ranked, places->lowest, places->highest))
    return false;
  if (is_unbeatable (node, best))
    return true;
  ard_places_assign (places);

  /* The best cut seldom falls between values that are too close, so that is checked afterwards. */
  for (;;)
    {
      ArdCut cut = *best;
      int32_t place = scan_places (search, node, &cut);

      if (place < 0)
        return true;
      ard_places_neighbours (places, place, &cut.below, &cut.above);
      if (ard_ranks_apart (ranked, cut.below, cut.above))
        {
          cut.feature = feature;
          *best = cut;
          return true;
        }
      ard_places_merge_close (places, ranked);
    }
}
