#include "learners/trees/sieve.h"

#include "learners/trees/vectors.h"

constexpr int FEWEST_ROWS = 128;
constexpr int ROWS_A_BIN = 8;
constexpr int MOST_BINS = 1024;
/* Ranks that are closer together than this allows are quick to put in order. */
constexpr int SMALLEST_SHIFT = 3;

void
ard_sieve_init (ArdSieve *sieve, size_t most_rows, void *owner)
{
  sieve->sums = ard_array_raw (owner, int32_t, most_rows + WIDTH);
  sieve->amounts = ard_array_raw (owner, int32_t, most_rows + WIDTH);
  sieve->hopeful = ard_array_raw (owner, uint8_t, MOST_BINS);
}

/* A rank's bin is its distance from the lowest, less so many bits. */
static int
bin_shift (const ArdPlaces *places)
{
  size_t n_bins = MIN (places->n_rows / ROWS_A_BIN, MOST_BINS);
  return (int)g_bit_storage ((size_t)(places->highest - places->lowest) / n_bins);
}

ARD_KERNEL (void, find_bins, (ArdPlaces * places, int shift), (places, shift))
{
  const int32_t *ranks = places->ranks;
  int32_t *bins = places->places, lowest = places->lowest;

  for (size_t i = 0, n_rows = places->n_rows; i < n_rows; i += WIDTH)
    *(ArdInts *)(bins + i) = (*(ArdInts *)(ranks + i) - lowest) >> shift;
  places->n_places = ((places->highest - lowest) >> shift) + 1;
}

bool
ard_sieve_bin (const ArdNode *node, ArdPlaces *places)
{
  if (node->n_rows < FEWEST_ROWS || node->n_present != 2 || node->rules->criterion != ARD_GINI
      || ard_node_needs_count (node) || bin_shift (places) < SMALLEST_SHIFT)
    return false;
  find_bins (places, bin_shift (places));
  return true;
}

/* The weight of each class. */
typedef struct
{
  double first, second;
} Side;

ARD_INLINE Side
side_at (const int32_t *cells, size_t width, bool paired)
{
  return paired ? (Side){ ARD_FIRST_OF (*cells), ARD_SECOND_OF (*cells) }
                : (Side){ cells[0], cells[width] };
}

/* Whether a cut with @first and @second on its left scores above @bar. */
ARD_INLINE bool
passes (double first, double second, Side all, double bar)
{
  double weight = all.first + all.second, left = first + second;
  double excess = second * all.first - first * all.second;

  return excess * excess > bar * weight / 2 * (left * (weight - left));
}

ARD_INLINE bool
is_hopeful (Side start, Side end, Side all, double bar)
{
  return passes (start.first, end.second, all, bar) | passes (end.first, start.second, all, bar)
         | passes (start.first, start.second, all, bar) | passes (end.first, end.second, all, bar);
}

ARD_INLINE bool
flag_bins (const ArdNode *node, const int32_t *restrict table, size_t width, size_t n_bins,
           double bar, bool paired, uint8_t *restrict hopeful)
{
  Side all = side_at (node->totals, 1, paired);
  uint8_t any = hopeful[0] = is_hopeful ((Side){}, side_at (table, width, paired), all, bar);

  for (size_t bin = 1; bin < n_bins; bin++)
    any |= hopeful[bin] = is_hopeful (side_at (table + bin - 1, width, paired),
                                      side_at (table + bin, width, paired), all, bar);
  return any;
}

ARD_KERNEL (bool, find_hopeful,
            (const ArdNode *node, const ArdScores *scores, size_t n_bins, double bar,
             uint8_t *hopeful),
            (node, scores, n_bins, bar, hopeful))
{
  return node->paired ? flag_bins (node, scores->table, scores->width, n_bins, bar, true, hopeful)
                      : flag_bins (node, scores->table, scores->width, n_bins, bar, false, hopeful);
}

/* Moves the rows of hopeful bins to the front, and counts them. */
static size_t
keep_rows (ArdSieve *sieve, const ArdNode *node, ArdPlaces *places)
{
  const int32_t *bins = places->places;
  const uint8_t *hopeful = sieve->hopeful;
  int32_t *kept = sieve->sums;
  size_t count = 0;

#pragma GCC unroll 4
  for (size_t i = 0, n_rows = node->n_rows; i < n_rows; i++)
    {
      kept[count] = (int32_t)i;
      count += hopeful[bins[i]];
    }
  for (size_t k = 0; k < count; k++)
    {
      places->ranks[k] = places->ranks[kept[k]];
      sieve->amounts[k] = node->amounts[kept[k]];
      sieve->sums[k] = node->sums[kept[k]];
    }
  return count;
}

/* Adds the rows that stand for the other bins after the first @count, and counts all. Each stands
 * for at least one row, so there is room for it. */
static size_t
add_stand_ins (ArdSieve *sieve, const ArdNode *node, const ArdScores *scores, ArdPlaces *places,
               size_t count)
{
  int shift = bin_shift (places);

  for (size_t first = 0, end; first < places->n_places; first = end + 1)
    {
      const uint8_t *next = memchr (sieve->hopeful + first, true, places->n_places - first);

      end = next != NULL ? (size_t)(next - sieve->hopeful) : places->n_places;
      for (size_t sum = 0; sum < node->n_sums && end > first; sum++)
        {
          const int32_t *line = scores->table + sum * scores->width;
          int32_t amount = line[end - 1] - (first > 0 ? line[first - 1] : 0);

          if (amount == 0)
            continue;
          places->ranks[count] = places->lowest + (int32_t)(first << shift);
          sieve->sums[count] = (int32_t)sum;
          sieve->amounts[count++] = amount;
        }
    }
  return count;
}

bool
ard_sieve_keep (ArdSieve *sieve, const ArdNode *node, const ArdScores *scores, float bar,
                ArdPlaces *places)
{
  if (!find_hopeful (node, scores, places->n_places, bar, sieve->hopeful))
    return false;

  size_t count = add_stand_ins (sieve, node, scores, places, keep_rows (sieve, node, places));
  for (size_t i = count; i < padded (count); i++)
    {
      places->ranks[i] = places->ranks[count - 1];
      sieve->sums[i] = sieve->amounts[i] = 0;
    }
  sieve->node = *node;
  sieve->node.n_rows = places->n_rows = count;
  sieve->node.sums = sieve->sums;
  sieve->node.amounts = sieve->node.weights = sieve->amounts;
  return true;
}
