#include "learners/neighbours/index.h"

#include "base/pool.h"
#include "base/sort.h"
#include "learners/numeric/vectors.h"

#include <string.h>

constexpr int SAMPLE = 31;
/* So much of a bundle stays in the nearest cache while it is filled. */
constexpr int BUNDLED_FEATURES = 256;
constexpr size_t TURN = 8 * ARD_DOUBLES;

ARD_INLINE ArdBits
stir (ArdBits bits)
{
  bits ^= bits >> 29;
  return bits + (bits << 11);
}

ARD_INLINE uint64_t
hash_point (const double *exact, size_t width)
{
  ArdBits lanes = { 1, 2, 3, 4 };
  uint64_t hash = 0;
  size_t j = 0;

  /* Each turn is stirred apart, so that it need not wait for the one before. */
  for (; j + TURN <= width; j += TURN)
    {
      ArdBits turn = {};

      ARD_UNROLL
      for (size_t v = 0; v < TURN; v += ARD_DOUBLES)
        turn = stir (turn + (ArdBits)ard_doubles_at (exact + j + v));
      lanes = stir (lanes + turn);
    }
  for (; j < width; j += ARD_DOUBLES)
    lanes = stir (lanes + (ArdBits)ard_doubles_at (exact + j));
  for (size_t lane = 0; lane < ARD_DOUBLES; lane++)
    hash = (hash ^ (hash >> 32) ^ lanes[lane]) * UINT64_C (0x9e3779b97f4a7c15);
  return hash;
}

typedef struct
{
  const ArdIndex *index;
  uint64_t *hashes;
  ArdJob *job;
} Hashing;

ARD_KERNEL (void, hash_points, (void *data, size_t begin, size_t end, unsigned slot),
            (data, begin, end, slot))
{
  const Hashing *hashing = data;
  size_t width = hashing->index->frame->exact_width;

  if (!ard_job_cancelled (hashing->job))
    for (size_t i = begin; i < end; i++)
      hashing->hashes[i] = hash_point (hashing->index->points->exact + i * width, width);
}

/* Links equal rows together, lists the first of each kind in @rows, and counts those. */
static size_t
find_distinct (ArdIndex *index, uint32_t *rows, ArdJob *job)
{
  size_t n_rows = index->points->count, width = index->frame->exact_width, count = 0;
  const double *exact = index->points->exact;
  unsigned bits = g_bit_storage (n_rows) + 1;
  size_t mask = ((size_t)1 << bits) - 1;
  g_autofree struct
  {
    uint32_t row_plus_one, check;
  } *table = g_malloc0_n (mask + 1, sizeof *table);
  uint32_t *next_equal = ard_array_raw (index, uint32_t, n_rows);
  g_autofree uint64_t *hashes = g_new0 (uint64_t, n_rows);

  ard_parallel_blocks (n_rows, 100000 / width + 1, hash_points, &(Hashing){ index, hashes, job });
  for (size_t i = n_rows; i-- > 0;)
    {
      if (i % 256 == 0 && ard_job_cancelled (job))
        break;

      uint32_t check = (uint32_t)(hashes[i] >> 16);
      size_t at = hashes[i] >> (64 - bits);

      __builtin_prefetch (&table[hashes[i - MIN (i, 16)] >> (64 - bits)]);
      while (table[at].row_plus_one != 0
             && (table[at].check != check
                 || memcmp (exact + (table[at].row_plus_one - 1) * width, exact + i * width,
                            width * sizeof *exact)
                        != 0))
        at = (at + 1) & mask;
      next_equal[i] = table[at].row_plus_one - 1;
      table[at].row_plus_one = i + 1;
      table[at].check = check;
    }
  for (size_t at = 0; at <= mask; at++)
    {
      rows[count] = table[at].row_plus_one - 1;
      count += table[at].row_plus_one != 0;
    }
  index->next_equal = next_equal;
  return count;
}

/* The part of the tree over @count of the distinct rows, from @first. */
typedef struct
{
  ArdIndex *index;
  uint32_t *rows;
  size_t first, count;
  ArdJob *job;
  const ArdIndexNode *node;
} Branch;

static const int16_t *
sketch_of (const Branch *branch, size_t i)
{
  return branch->index->points->sketches
         + branch->rows[branch->first + i] * branch->index->frame->sketch_width;
}

/* The median of the feature that varies most, both judged on a few points. */
static void
choose_cut (const Branch *branch, ArdIndexNode *node)
{
  const int16_t *sample[SAMPLE];
  double values[SAMPLE];
  int64_t widest = -1;

  for (size_t s = 0; s < SAMPLE; s++)
    sample[s] = sketch_of (branch, s * branch->count / SAMPLE);
  for (size_t j = 0; j < branch->index->frame->n_features; j++)
    {
      int64_t sum = 0, squares = 0;

      for (size_t s = 0; s < SAMPLE; s++)
        {
          sum += sample[s][j];
          squares += (int64_t)sample[s][j] * sample[s][j];
        }
      if (SAMPLE * squares - sum * sum > widest)
        {
          widest = SAMPLE * squares - sum * sum;
          node->feature = j;
        }
    }
  for (size_t s = 0; s < SAMPLE; s++)
    values[s] = sample[s][node->feature];

  /* Where the median is a common value, such as a one-hot column's, cut on the side of the rest. */
  double median = ard_quantile (values, SAMPLE, 0.5);
  node->threshold = (int16_t)(median - (ard_mean (values, SAMPLE) < median));
}

/* Returns the size of the first child, which is never far too small or too large. */
static size_t
partition (const Branch *branch, const ArdIndexNode *node)
{
  uint32_t *rows = branch->rows + branch->first;
  size_t front = 0;

  for (size_t i = 0; i < branch->count; i++)
    {
      bool below = sketch_of (branch, i)[node->feature] <= node->threshold;
      uint32_t row = rows[i];

      rows[i] = rows[front];
      rows[front] = row;
      front += below;
    }
  return CLAMP (front, branch->count / 16, branch->count - branch->count / 16);
}

ARD_KERNEL (void, widen_box,
            (int16_t *restrict low, int16_t *restrict high, const int16_t *restrict sketch,
             size_t width),
            (low, high, sketch, width))
{
  for (size_t j = 0; j < width; j++)
    {
      low[j] = MIN (low[j], sketch[j]);
      high[j] = MAX (high[j], sketch[j]);
    }
}

typedef struct
{
  const Branch *branch;
  int16_t *pairs;
} Bundling;

static void
fill_bundle (void *data, size_t bundle, unsigned slot)
{
  const Bundling *bundling = data;
  const Branch *branch = bundling->branch;
  size_t size = (branch->index->frame->n_features + 1) / 2 * 2, first = bundle * ARD_SKETCH_LANES;
  int16_t *pairs = bundling->pairs + first * size;

  memset (pairs, 0, ARD_SKETCH_LANES * size * sizeof *pairs);
  for (size_t begin = 0; begin < size; begin += BUNDLED_FEATURES)
    for (size_t lane = 0; lane < MIN (ARD_SKETCH_LANES, branch->count - first); lane++)
      {
        const int16_t *sketch = sketch_of (branch, first + lane);

        for (size_t j = begin, end = MIN (begin + BUNDLED_FEATURES, size); j < end; j += 2)
          memcpy (pairs + j * ARD_SKETCH_LANES + 2 * lane, sketch + j, 2 * sizeof *sketch);
      }
}

static void
fill_leaf (const Branch *branch, ArdIndexNode *leaf)
{
  size_t n_bundles = (branch->count + ARD_SKETCH_LANES - 1) / ARD_SKETCH_LANES;
  size_t size = (branch->index->frame->n_features + 1) / 2 * 2 * n_bundles * ARD_SKETCH_LANES;
  int16_t *pairs = ard_array_raw (branch->index, int16_t, size);
  int32_t *bases = ard_array_raw (branch->index, int32_t, n_bundles * ARD_SKETCH_LANES);

  leaf->first = branch->first;
  leaf->n_bundles = n_bundles;
  leaf->rows = branch->rows + branch->first;
  leaf->pairs = pairs;
  leaf->bases = bases;
  for (size_t i = 0; i < n_bundles * ARD_SKETCH_LANES; i++)
    bases[i] = i < branch->count ? -(branch->index->points->squared_lengths[leaf->rows[i]] / 2)
                                 : INT32_MIN;
  ard_parallel_for_sized (n_bundles, size / 2, fill_bundle, &(Bundling){ branch, pairs });
}

static void
grow (void *data, size_t which, unsigned slot)
{
  Branch *branch = (Branch *)data + which;
  size_t width = branch->index->frame->sketch_width;
  ArdIndexNode *node = ard_array (branch->index, ArdIndexNode, 1);
  int16_t *low = ard_memdup (branch->index, sketch_of (branch, 0), width, sizeof *low);
  int16_t *high = ard_memdup (branch->index, low, width, sizeof *low);

  node->low = low;
  node->high = high;
  branch->node = node;
  if (ard_job_cancelled (branch->job))
    return;
  if (branch->count <= branch->index->leaf_size)
    {
      fill_leaf (branch, node);
      for (size_t i = 0; i < branch->count; i++)
        widen_box (low, high, sketch_of (branch, i), width);
      return;
    }

  Branch halves[] = { *branch, *branch };
  choose_cut (branch, node);
  halves[0].count = partition (branch, node);
  halves[1].first += halves[0].count;
  halves[1].count -= halves[0].count;
  ard_parallel_for_sized (2, branch->count * width / 2, grow, halves);
  for (size_t side = 0; side < 2; side++)
    {
      node->children[side] = halves[side].node;
      widen_box (low, high, halves[side].node->low, width);
      widen_box (low, high, halves[side].node->high, width);
    }
}

static bool
build (ArdIndex *index, const ArdMatrix *x, ArdJob *job)
{
  index->frame = ard_adopt (index, ard_frame_new (x, job));
  if (index->frame == NULL)
    return false;
  index->points = ard_adopt (index, ard_points_new (index->frame, x, 0, x->n_rows, job));
  index->leaf_size = ARD_SKETCH_LANES * CLAMP (x->n_columns, 4, 16);
  if (x->n_rows <= 2 * index->leaf_size) /* one cut rules out too little to be worth making */
    index->leaf_size *= 2;
  if (ard_job_cancelled (job))
    return false;

  Branch all = { index, ard_array_raw (index, uint32_t, x->n_rows + 1), .job = job };
  all.count = find_distinct (index, all.rows, job);
  if (!ard_job_cancelled (job))
    grow (&all, 0, 0);
  index->root = all.node;
  return !ard_job_cancelled (job);
}

const ArdIndex *
ard_index_of (const ArdMatrix *x, ArdJob *job)
{
  static const char kind;
  const ArdIndex *known = ard_memo_find (x, &kind, 0);
  if (known != NULL)
    return known;

  ArdIndex *index = ard_new (ArdIndex);
  if (build (index, x, job))
    return ard_memo_keep (x, &kind, 0, index);
  ard_unref (index);
  return NULL;
}

const ArdIndexNode *
ard_index_home (const ArdIndex *index, const int16_t *sketch)
{
  const ArdIndexNode *node = index->root;

  while (node->children[0] != NULL)
    node = node->children[sketch[node->feature] > node->threshold];
  return node;
}
