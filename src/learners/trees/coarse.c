#include "learners/trees/coarse.h"

#include "learners/trees/gains.h"
#include "learners/trees/scores.h"

constexpr int BATCH = 4;
constexpr int FEWEST_ROWS = 128;
constexpr int MOST_VALUES = 1024;
constexpr int MOST_SUMS = 32;
/* Each line of the table has a slot for each feature. The margins stagger them in the cache. */
constexpr int SLOT = MOST_VALUES + 256;
constexpr int STRIDE = BATCH * SLOT + 80;

struct ArdCoarse
{
  int32_t *table;
  ArdScores scores;
  ArdVisit visits[BATCH];
  size_t n_visits;
};

ArdCoarse *
ard_coarse_new (const ArdTreeRules *rules, void *owner)
{
  ArdCoarse *coarse = ard_array (owner, ArdCoarse, 1);
  size_t n_lines = CLAMP (rules->samples->n_classes, 1, MOST_SUMS) + EXTRA_LINES;

  coarse->table = ard_array_raw (owner, int32_t, n_lines * STRIDE);
  coarse->scores.stride = STRIDE;
  coarse->scores.scores = ard_array_raw (owner, int32_t, MOST_VALUES);
  coarse->scores.carries = ard_array_raw (owner, ArdInts, n_lines);
  return coarse;
}

bool
ard_coarse_pays (const ArdNode *node, const ArdRanked *feature)
{
  if (node->n_rows < FEWEST_ROWS || feature->n_values > MIN (node->n_rows, MOST_VALUES)
      || ard_ranked_is_binary (feature) || feature->rank_size != sizeof (uint16_t)
      || node->n_sums > MOST_SUMS)
    return false;

  /* A feature that does not vary in the first few rows is left to the general search. */
  uint32_t first = ard_rank (feature, node->rows[0]);
  for (size_t i = 1; i < WIDTH; i++)
    {
      uint32_t other = ard_rank (feature, node->rows[i]);

      if (ard_ranks_apart (feature, MIN (first, other), MAX (first, other)))
        return true;
    }
  return false;
}

ARD_INLINE const ArdRanked *
feature_in (const ArdCoarse *coarse, const ArdNode *node, size_t slot)
{
  return &node->rules->ranks->features[coarse->visits[slot].feature];
}

/* Additions for different features never wait for one another. */
ARD_INLINE void
tally_columns (int32_t *restrict table, const ArdNode *shared, const uint16_t *const *columns,
               size_t count, Lines lines)
{
  const ArdNode node = *shared; /* a copy, which stores to the table cannot change */
  size_t counts = (count_lines (lines) - 1) * STRIDE;

  for (size_t i = 0; i < node.n_rows; i++)
    {
      int32_t *line = table + (lines.regression ? 0 : (size_t)node.sums[i] * STRIDE);
      int32_t amount = node.amounts[i], weight = node.weights[i];
      size_t row = node.rows[i], ranks[BATCH];

      ARD_UNROLL
      for (size_t j = 0; j < count; j++)
        ranks[j] = columns[j][row];
      ARD_UNROLL
      for (size_t j = 0; j < count; j++)
        {
          line[j * SLOT + ranks[j]] += amount;
          if (lines.regression)
            table[STRIDE + j * SLOT + ranks[j]] += weight;
          if (lines.counted)
            table[counts + j * SLOT + ranks[j]]++;
        }
    }
}

ARD_INLINE void
tally_batch (ArdCoarse *coarse, const ArdNode *node, Lines lines)
{
  const uint16_t *columns[BATCH];
  static_assert (BATCH == 4);

  ARD_UNROLL
  for (size_t j = 0; j < BATCH; j++)
    columns[j] = feature_in (coarse, node, j)->ranks;
  if (coarse->n_visits == 4)
    tally_columns (coarse->table, node, columns, 4, lines);
  else if (coarse->n_visits == 3)
    tally_columns (coarse->table, node, columns, 3, lines);
  else if (coarse->n_visits == 2)
    tally_columns (coarse->table, node, columns, 2, lines);
  else
    tally_columns (coarse->table, node, columns, 1, lines);
}

[[gnu::noinline]] static void
tally (ArdCoarse *coarse, const ArdNode *node, Lines lines)
{
  if (lines.regression && lines.counted)
    tally_batch (coarse, node, (Lines){ 1, true, true });
  else if (lines.regression)
    tally_batch (coarse, node, (Lines){ 1, true });
  else if (lines.counted)
    tally_batch (coarse, node, (Lines){ lines.n_sums, false, true });
  else
    tally_batch (coarse, node, (Lines){ lines.n_sums });
}

/* Whether no row has any of the eight ranks at @cells. */
ARD_INLINE bool
is_empty (const int32_t *cells, size_t n_lines)
{
  ArdInts filled = {};

  for (size_t line = 0; line < n_lines; line++)
    filled |= *(ArdInts *)(cells + line * STRIDE);
  return ints_bits (filled == 0) == 0xff;
}

/* The next place that has rows, by the running sums. */
static size_t
next_place (const ArdScores *scores, size_t place, size_t n_lines)
{
  for (;; place++)
    for (const int32_t *cell = scores->table + place; cell < scores->table + n_lines * STRIDE;
         cell += STRIDE)
      if (cell[1] != cell[0])
        return place + 1;
}

/* Scores the feature in one slot, less the empty places at its ends. */
ARD_INLINE void
search_slot (ArdCoarse *coarse, ArdBest *best, size_t slot, size_t n_lines)
{
  ArdScores *scores = &coarse->scores;
  int32_t *cells = coarse->table + slot * SLOT;
  size_t begin = 0, end = padded (feature_in (coarse, best->node, slot)->n_values);

  while (is_empty (cells + begin, n_lines))
    begin += WIDTH;
  while (is_empty (cells + end - WIDTH, n_lines))
    end -= WIDTH;
  scores->table = cells + begin;
  scores->width = end - begin;
  ard_scores_of_table (scores, best->node);

  int32_t bar = ard_best_bar (best, scores->highest.bits);
  if (scores->highest.bits < bar)
    return;

  int32_t place = ard_scores_offer (scores, best, coarse->visits[slot], bar);
  if (place >= 0)
    {
      best->cut.below = begin + place;
      best->cut.above = begin + next_place (scores, place, n_lines);
    }
}

ARD_KERNEL (void, search_batch, (ArdCoarse * coarse, ArdBest *best), (coarse, best))
{
  const ArdNode *node = best->node;
  Lines lines = { node->n_sums, node->rules->criterion == ARD_SQUARED_ERROR,
                  ard_node_needs_count (node) };

  for (size_t slot = 0; slot < coarse->n_visits; slot++)
    for (size_t line = 0; line < count_lines (lines); line++)
      memset (coarse->table + line * STRIDE + slot * SLOT, 0,
              padded (feature_in (coarse, node, slot)->n_values) * sizeof (int32_t));
  tally (coarse, node, lines);
  for (size_t slot = 0; slot < coarse->n_visits; slot++)
    search_slot (coarse, best, slot, count_lines (lines));
}

void
ard_coarse_flush (ArdCoarse *coarse, ArdBest *best)
{
  if (coarse->n_visits > 0 && !ard_job_cancelled (best->node->rules->job))
    search_batch (coarse, best);
  coarse->n_visits = 0;
}

void
ard_coarse_add (ArdCoarse *coarse, ArdBest *best, ArdVisit visit)
{
  coarse->visits[coarse->n_visits++] = visit;
  if (coarse->n_visits == BATCH)
    ard_coarse_flush (coarse, best);
}
