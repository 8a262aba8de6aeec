#include "learners/trees/node.h"

#include "learners/trees/vectors.h"

#include <math.h>

/* Real numbers are scaled to add up to about this. */
constexpr double FULL_SCALE = 0x1p30;
/* In a larger node, counting rows in the last bits would leave too few for the weights. */
constexpr int MOST_TAGGED_ROWS = 2047;

void
ard_node_init (ArdNode *node, const ArdTreeRules *rules, size_t most_rows, void *owner)
{
  size_t size = padded (most_rows);
  size_t n_classes = padded (rules->samples->n_classes + 1);

  node->rules = rules;
  node->rows = ard_array_raw (owner, uint32_t, size + WIDTH);
  node->sums = ard_array_raw (owner, int32_t, size);
  node->amounts = ard_array_raw (owner, int32_t, size);
  node->weights = node->amounts;
  node->reals = ard_array_raw (owner, double, size);
  node->totals = ard_array_raw (owner, int32_t, n_classes);
  node->means = ard_array_raw (owner, float, n_classes);
  node->by_class = ard_array_raw (owner, int32_t, n_classes);
  if (rules->criterion == ARD_SQUARED_ERROR)
    node->weights = ard_array_raw (owner, int32_t, size);
}

/* All ones for the rows of the vector at @start, and zero for its filling. */
ARD_INLINE ArdInts
real_rows (const ArdNode *node, size_t start)
{
  return POSITIONS < (int32_t)(node->n_rows - start);
}

ARD_INLINE void
load_counts (ArdNode *node)
{
  const int32_t *counts = node->source.counts;

  for (size_t i = 0; i < node->n_rows; i += WIDTH)
    *(ArdInts *)(node->weights + i) =
        real_rows (node, i)
        & (counts != NULL ? ints_gather (counts, 4, node->rows + i) : ints_all (1));
  node->row_mask = counts == NULL ? -1 : 0;
}

/* Each weight becomes a multiple of a power of two, plus 1. No side of a cut is then weightless,
 * and where the power exceeds the number of rows, the last bits of a sum count them for nothing. */
ARD_INLINE void
load_real_weights (ArdNode *node)
{
  bool tagged = node->rules->min_leaf > 1 && node->n_rows <= MOST_TAGGED_ROWS;
  int shift = tagged ? (int)g_bit_storage (node->n_rows) : 0;
  ArdDoubles sums = {};

  for (size_t i = 0; i < node->n_rows; i += WIDTH / 2)
    {
      ArdDoubles weights = doubles_gather (node->source.reals, node->rows + i, node->n_rows - i);

      *(ArdDoubles *)(node->reals + i) = weights;
      sums += weights;
    }
  node->real_weight = ard_doubles_sum (sums);
  node->row_mask = (1 << shift) - 1;

  double scale = FULL_SCALE / (1 << shift) / node->real_weight;
  *(ArdInts *)(node->weights + padded (node->n_rows) - WIDTH) = (ArdInts){};
  for (size_t i = 0; i < node->n_rows; i += WIDTH / 2)
    {
      HalfInts units = __builtin_convertvector (
          *(ArdDoubles *)(node->reals + i) * scale + (tagged ? 0.5 : 0), HalfInts);

      *(HalfInts *)(node->weights + i) =
          (units << shift) - (HALF_POSITIONS < (int32_t)(node->n_rows - i));
    }
}

/* A few classes fit in one vector, where no addition waits for memory. */
ARD_INLINE void
weigh_classes (const ArdNode *node, size_t n_classes, int32_t *restrict by_class)
{
  if (n_classes <= WIDTH)
    {
      ArdInts totals[2] = {};

      for (size_t i = 0; i < node->n_rows; i += WIDTH)
        ARD_UNROLL
      for (size_t j = 0; j < WIDTH; j++)
        totals[j % 2] += (POSITIONS == node->sums[i + j]) & node->amounts[i + j];
      *(ArdInts *)by_class = totals[0] + totals[1];
      return;
    }
  memset (by_class, 0, n_classes * sizeof *by_class);
  for (size_t i = 0; i < node->n_rows; i++)
    by_class[node->sums[i]] += node->amounts[i];
}

/* Gives a sum to each class that is present. */
ARD_INLINE void
number_classes (ArdNode *node, size_t n_classes)
{
  int32_t *restrict by_class = node->by_class;
  int32_t *restrict sums = node->sums;
  int32_t n_sums = 0;

  for (size_t k = 0; k < n_classes; k++)
    {
      int32_t total = by_class[k];

      node->totals[n_sums] = total;
      by_class[k] = n_sums;
      n_sums += total > 0;
    }
  node->n_sums = node->n_present = n_sums;
  if (node->n_sums < n_classes)
    for (size_t i = 0; i < node->n_rows; i += WIDTH)
      *(ArdInts *)(sums + i) = ints_gather (by_class, 4, (const uint32_t *)sums + i);
}

/* From the sum of the classes' squared weights, rounded as in scikit-learn, for pruning's sake. */
ARD_INLINE double
gini (double squares, double weight)
{
  return 1 - squares / (weight * weight);
}

/* Also sets the means. */
ARD_INLINE double
find_impurity (ArdNode *node)
{
  double per_weight = 1.0 / node->weight;
  double entropy = 0;
  int64_t squares = 0;

  for (size_t k = 0; k < node->n_sums; k++)
    {
      double share = node->totals[k] * per_weight;

      node->means[k] = (float)share;
      squares += (int64_t)node->totals[k] * node->totals[k];
      if (node->rules->criterion == ARD_ENTROPY)
        entropy += ard_impurity_term (ARD_ENTROPY, share);
    }
  return node->rules->criterion == ARD_ENTROPY ? entropy : gini ((double)squares, node->weight);
}

ARD_INLINE void
pair_classes (ArdNode *node)
{
  int32_t *totals = node->totals, *sums = node->sums, *amounts = node->amounts;

  totals[node->n_sums] = 0;
  node->n_sums = (node->n_sums + 1) / 2;
  for (size_t k = 0, n_sums = node->n_sums; k < n_sums; k++)
    totals[k] = totals[2 * k] | totals[2 * k + 1] << 16;
  for (size_t i = 0, n_rows = node->n_rows; i < n_rows; i += WIDTH)
    {
      *(ArdInts *)(amounts + i) <<= (*(ArdInts *)(sums + i) & 1) << 4;
      *(ArdInts *)(sums + i) >>= 1;
    }
}

ARD_INLINE void
load_classes (ArdNode *node)
{
  const ArdSamples *samples = node->rules->samples;
  int32_t first = samples->labels[node->rows[0]];
  ArdInts differences = {};
  ArdInts weights = {};

  if (node->source.reals != NULL)
    load_real_weights (node);
  else
    load_counts (node);
  for (size_t i = 0; i < node->n_rows; i += WIDTH)
    {
      ArdInts labels = ints_gather (samples->labels, 4, node->rows + i);

      *(ArdInts *)(node->sums + i) = labels;
      differences |= labels != first;
      weights += *(ArdInts *)(node->weights + i);
    }
  node->weight = ints_sum (weights);
  if (node->source.reals == NULL)
    node->real_weight = node->weight;
  node->pure = ints_bits (differences) == 0;
  node->label = node->pure ? first : -1;
  node->cost = 0;
  if (node->pure)
    return;
  weigh_classes (node, samples->n_classes, node->by_class);
  number_classes (node, samples->n_classes);
  node->cost = node->real_weight * find_impurity (node);
  node->paired = ard_node_is_exact (node) && node->weight <= INT16_MAX;
  if (node->paired)
    pair_classes (node);
}

/* Leaves the weighted distances from the mean in the reals, and returns the sum of their sizes. */
ARD_INLINE double
centre_targets (ArdNode *node)
{
  const double *values = node->rules->samples->values;
  double origin = values[node->rows[0]];
  size_t size = padded (node->n_rows);
  ArdDoubles sums = {};
  ArdDoubles total = {};
  ArdDoubles spread = {};
  ArdDoubles cost = {};

  for (size_t i = 0; i < size; i += WIDTH / 2)
    {
      ArdDoubles weights = __builtin_convertvector (*(HalfInts *)(node->weights + i), ArdDoubles);
      ArdDoubles targets = doubles_gather (values, node->rows + i, WIDTH) - origin;

      *(ArdDoubles *)(node->reals + i) = targets;
      sums += weights * targets;
      total += weights;
    }
  node->real_weight = ard_doubles_sum (total);

  double mean = ard_doubles_sum (sums) / node->real_weight;
  for (size_t i = 0; i < size; i += WIDTH / 2)
    {
      ArdDoubles distances = *(ArdDoubles *)(node->reals + i) - mean;
      ArdDoubles weighted =
          __builtin_convertvector (*(HalfInts *)(node->weights + i), ArdDoubles) * distances;

      *(ArdDoubles *)(node->reals + i) = weighted;
      spread += doubles_abs (weighted);
      cost += weighted * distances;
    }
  node->cost = ard_doubles_sum (cost);
  return ard_doubles_sum (spread);
}

ARD_INLINE void
load_targets (ArdNode *node)
{
  load_counts (node);

  double scale = FULL_SCALE / centre_targets (node);
  const double *restrict reals = node->reals;
  int32_t *restrict amounts = node->amounts;
  size_t size = padded (node->n_rows);
  int32_t total = 0;

  node->n_sums = 1;
  node->weight = (int32_t)node->real_weight;
  node->label = -1;
  node->pure = !isnormal (scale);
  if (node->pure)
    return;
  for (size_t i = 0; i < size; i++)
    {
      amounts[i] = (int32_t)(reals[i] * scale + copysign (0.5, reals[i]));
      total += amounts[i];
    }
  node->totals[0] = total;
  node->means[0] = (float)total / (float)node->weight;
}

ARD_KERNEL (void, load, (ArdNode * node, const uint32_t *rows, size_t n_rows), (node, rows, n_rows))
{
  node->n_rows = n_rows;
  memcpy (node->rows, rows, n_rows * sizeof *rows);
  *(ArdInts *)(node->rows + n_rows) = ints_all ((int32_t)rows[n_rows - 1]);
  if (node->rules->criterion == ARD_SQUARED_ERROR)
    load_targets (node);
  else
    load_classes (node);
}

/* Half of a full tree's nodes have one row or two, and need no sums to be split. */
static void
load_one_or_two (ArdNode *node, const uint32_t *rows, size_t n_rows)
{
  const int32_t *labels = node->rules->samples->labels, *counts = node->source.counts;
  uint32_t first = node->rows[0] = rows[0], last = node->rows[1] = rows[n_rows - 1];
  double one = counts != NULL ? counts[first] : 1;
  double other = (counts != NULL ? counts[last] : 1) * (double)(n_rows - 1);

  node->n_rows = n_rows;
  node->real_weight = one + other;
  node->pure = labels[first] == labels[last];
  node->label = node->pure ? labels[first] : -1;
  node->cost = node->real_weight * !node->pure * gini (one * one + other * other, one + other);
}

void
ard_node_load (ArdNode *node, const uint32_t *rows, size_t n_rows)
{
  if (n_rows <= 2 && ard_node_is_exact (node))
    load_one_or_two (node, rows, n_rows);
  else
    load (node, rows, n_rows);
}
