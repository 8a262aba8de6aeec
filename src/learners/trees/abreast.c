#include "learners/trees/abreast.h"

#include "learners/trees/gains.h"
#include "learners/trees/network.h"
#include "learners/trees/places.h"

constexpr int MOST_ROWS = 128;
/* Sorting costs the same however few lanes are busy. It pays up to this many rows for each feature
 * after the first. */
constexpr int ROWS_A_FEATURE = 16;
constexpr int MOST_SUMS = 16;
/* From its last bits up, a key holds a row's position in the node, its sum, and its rank. */
constexpr int POSITION_MASK = UINT8_MAX;
constexpr int SUM_SHIFT = 8;
constexpr int RANK_SHIFT = 12;
static_assert (MOST_ROWS <= 1 << SUM_SHIFT && MOST_SUMS << SUM_SHIFT <= 1 << RANK_SHIFT);

/* Cut i follows the row at i in a lane's order. */
struct ArdAbreast
{
  ArdInts keys[MOST_ROWS];
  ArdInts scores[MOST_ROWS + WIDTH];    /* of each cut that leaves enough rows on both sides */
  ArdInts lefts[MOST_ROWS * MOST_SUMS]; /* the sums on the left of each */
  ArdPlaces lanes[WIDTH];               /* only their ranks are used */
  ArdVisit visits[WIDTH];
  size_t n_visits;
};

ArdAbreast *
ard_abreast_new (void *owner)
{
  ArdAbreast *abreast = ard_array_raw (owner, ArdAbreast, 1);

  abreast->n_visits = 0;
  for (size_t lane = 0; lane < WIDTH; lane++)
    abreast->lanes[lane].ranks = ard_array (owner, int32_t, MOST_ROWS);
  return abreast;
}

bool
ard_abreast_pays (const ArdNode *node, size_t n_features)
{
  return node->n_rows <= MOST_ROWS && node->n_rows + ROWS_A_FEATURE <= ROWS_A_FEATURE * n_features
         && node->n_sums <= MOST_SUMS && node->rules->ranks->n_rows < 1U << (31 - RANK_SHIFT);
}

ARD_INLINE void
sort_rows (ArdAbreast *abreast, const ArdNode *node)
{
  size_t n_rows = node->n_rows;

  for (size_t i = 0; i < n_rows; i += WIDTH)
    {
      ArdInts positions = POSITIONS + (int32_t)i;
      ArdInts tails =
          positions | ((positions >= (int32_t)n_rows) & INT32_MAX); /* filling goes last */
      ArdInts block[WIDTH];

      if (node->rules->criterion != ARD_SQUARED_ERROR)
        tails |= *(ArdInts *)(node->sums + i) << SUM_SHIFT;
      ARD_UNROLL
      for (size_t lane = 0; lane < WIDTH; lane++)
        block[lane] = *(ArdInts *)(abreast->lanes[lane].ranks + i) << RANK_SHIFT | tails;
      ints_transpose (block);
      sort_block (block);
      ARD_UNROLL
      for (size_t j = 0; j < WIDTH; j++)
        abreast->keys[i + j] = block[j];
    }
  merge_blocks (abreast->keys, n_rows);
}

/* The item of each key's row. */
ARD_INLINE ArdInts
look_up (const int32_t *items, const ArdInts *keys)
{
  uint32_t positions[WIDTH];

  ARD_UNROLL
  for (size_t lane = 0; lane < WIDTH; lane++)
    positions[lane] = ((const uint32_t *)keys)[lane] & POSITION_MASK;
  return ints_gather (items, sizeof *items, positions);
}

/* Scores the cuts from @first to @end, and gives each lane's @highest. */
ARD_INLINE void
score_cuts (Lines lines, ArdAbreast *restrict abreast, const ArdNode *shared, size_t first,
            size_t end, ArdInts *highest)
{
  const ArdNode node = *shared; /* a copy, which stores to the sums cannot change */
  ArdInts sums[MOST_SUMS];
  ArdInts total = {};

  for (size_t k = 0; k < lines.n_sums; k++)
    sums[k] = (ArdInts){};
  for (size_t i = 0; i < end; i++)
    {
      const ArdInts *keys = abreast->keys + i;
      ArdInts amounts = look_up (node.amounts, keys);
      ArdInts which = *keys & (lines.n_sums > 1 ? (MOST_SUMS - 1) << SUM_SHIFT : 0);

      total += lines.regression ? look_up (node.weights, keys) : amounts;
      for (size_t k = 0; k < lines.n_sums; k++)
        sums[k] += amounts & (which == (int32_t)k << SUM_SHIFT);
      if (i < first)
        continue;
      for (size_t k = 0; k < lines.n_sums; k++)
        abreast->lefts[i * lines.n_sums + k] = sums[k];

      ArdFloats gain =
          score_gain (&node, (const int32_t *)sums, WIDTH, lines, weight_of (total, lines));
      abreast->scores[i] = (ArdInts)gain | ((keys[0] ^ keys[1]) < 1 << RANK_SHIFT);
      *highest = ints_max (*highest, abreast->scores[i]);
    }
}

/* One bit for each lane of eight cuts from @start, set where its score reaches its @bars. */
ARD_INLINE uint64_t
find_near (const ArdAbreast *abreast, size_t start, size_t end, ArdInts bars)
{
  uint64_t near = 0;

  ARD_UNROLL
  for (size_t i = 0; i < WIDTH; i++)
    near |= (uint64_t)ints_bits (bars > abreast->scores[start + i]) << WIDTH * i;
  return ~near & UINT64_MAX >> WIDTH * (WIDTH - MIN (end - start, WIDTH));
}

ARD_INLINE void
offer (const ArdAbreast *abreast, ArdBest *best, size_t cut, size_t lane)
{
  const int32_t *lefts = (const int32_t *)(abreast->lefts + cut * best->node->n_sums);

  if (ard_best_offer (best, abreast->visits[lane], (ArdScore){ abreast->scores[cut][lane] },
                      lefts + lane, WIDTH))
    {
      best->cut.below = abreast->keys[cut][lane] >> RANK_SHIFT;
      best->cut.above = abreast->keys[cut + 1][lane] >> RANK_SHIFT;
    }
}

SQUARES_KERNEL (search_lanes, (ArdAbreast * abreast, ArdBest *best), (abreast, best))
{
  const ArdNode *node = best->node;
  size_t first = node->rules->min_leaf - 1, end = node->n_rows - node->rules->min_leaf;
  ArdInts idle = POSITIONS >= (int32_t)abreast->n_visits; /* these lanes hold stale ranks */
  ArdInts highest = ints_all (ARD_NO_SCORE);

  sort_rows (abreast, node);
  WITH_LINES (node, false, squares, score_cuts, abreast, node, first, end, &highest);

  ArdInts bars = ard_best_bar (best, ints_largest (highest | idle)) | (idle & INT32_MAX);
  if (ints_bits (highest >= bars) == 0)
    return;
  for (size_t start = first; start < end; start += WIDTH)
    for (uint64_t near = find_near (abreast, start, end, bars); near != 0; near &= near - 1)
      offer (abreast, best, start + __builtin_ctzll (near) / WIDTH, __builtin_ctzll (near) % WIDTH);
}

void
ard_abreast_flush (ArdAbreast *abreast, ArdBest *best)
{
  if (abreast->n_visits > 0)
    search_lanes (abreast, best);
  abreast->n_visits = 0;
}

bool
ard_abreast_add (ArdAbreast *abreast, ArdBest *best, ArdVisit visit)
{
  const ArdNode *node = best->node;

  if (!ard_places_read (&abreast->lanes[abreast->n_visits],
                        &node->rules->ranks->features[visit.feature], node->rows, node->n_rows))
    return false;
  abreast->visits[abreast->n_visits++] = visit;
  if (abreast->n_visits == WIDTH)
    ard_abreast_flush (abreast, best);
  return true;
}
