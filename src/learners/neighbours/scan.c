#include "learners/neighbours/scan.h"

#include "learners/numeric/vectors.h"

#include <string.h>

#if ARD_HAVE_AVX2
#include <immintrin.h>
#endif

constexpr int LANES = ARD_SKETCH_LANES;
constexpr int FEWEST_WIDE_FEATURES = 32;

/* The steps of a scan that compilers do not find by themselves. Eight points each have two features
 * in @pairs, and the query has the same two in @query_pair. Their dot products are added to
 * the @sums. */
typedef ArdInts (*MultiplyFunc) (ArdInts sums, const int16_t *pairs, const int16_t *query_pair);
typedef unsigned (*MaskFunc) (ArdInts comparison);
/* Multiplies some first features of a whole bundle in a quicker way, and returns how many. */
typedef size_t (*HeadFunc) (ArdInts *sums, const int16_t *pairs, size_t n_features,
                            const ArdProbe *probe);

ARD_INLINE ArdInts
multiply_plain (ArdInts sums, const int16_t *pairs, const int16_t *query_pair)
{
  for (size_t lane = 0; lane < LANES / 2; lane++)
    sums[lane] += pairs[2 * lane] * query_pair[0] + pairs[2 * lane + 1] * query_pair[1];
  return sums;
}

ARD_INLINE unsigned
mask_plain (ArdInts comparison)
{
  unsigned mask = 0;

  for (size_t lane = 0; lane < LANES / 2; lane++)
    mask |= comparison[lane] & (1U << lane);
  return mask;
}

ARD_INLINE size_t
scan_leaf (const ArdIndexNode *leaf, size_t n_features, const ArdProbe *probe, ArdCandidate *found,
           MultiplyFunc multiply, MaskFunc mask, HeadFunc head)
{
  constexpr int N_SUMS = 2 * ARD_SCAN_QUERIES;
  const int16_t *pairs = leaf->pairs;
  size_t count = 0, n_unlisted = probe->n_listed == 0 ? n_features : 0;

  for (size_t first = 0; first < (size_t)leaf->n_bundles * LANES;
       first += LANES, pairs += (n_features + 1) / 2 * 2 * LANES)
    {
      ArdInts sums[N_SUMS], any = {};

      ARD_UNROLL
      for (size_t s = 0; s < N_SUMS; s++)
        sums[s] = *(const ArdInts *)(leaf->bases + first + s % 2 * LANES / 2);
      for (size_t j = head != NULL ? head (sums, pairs, n_unlisted, probe) : 0; j < n_unlisted;
           j += 2)
        {
          ARD_UNROLL
          for (size_t s = 0; s < N_SUMS; s++)
            sums[s] = multiply (sums[s], pairs + (j + s % 2) * LANES, probe->sketches[s / 2] + j);
        }
      for (size_t place = 0; place < probe->n_listed; place++)
        {
          ARD_UNROLL
          for (size_t s = 0; s < N_SUMS; s++)
            {
              size_t j = probe->lists[s / 2][place];
              sums[s] = multiply (sums[s], pairs + (j + s % 2) * LANES, probe->sketches[s / 2] + j);
            }
        }
      ARD_UNROLL
      for (size_t s = 0; s < N_SUMS; s++)
        any |= sums[s] > probe->floors[s / 2];
      if (mask (any) == 0)
        continue;

      int32_t closeness[ARD_SCAN_QUERIES * LANES];
      uint64_t hits = 0;
      ARD_UNROLL
      for (size_t s = 0; s < N_SUMS; s++)
        {
          *(ArdInts *)(closeness + s * LANES / 2) = sums[s];
          hits |= (uint64_t)mask (sums[s] > probe->floors[s / 2]) << (s * LANES / 2);
        }
      for (; hits != 0; hits &= hits - 1)
        {
          unsigned hit = __builtin_ctzll (hits);
          found[count++] = (ArdCandidate){ hit / LANES, first + hit % LANES, closeness[hit] };
        }
    }
  return count;
}

#if ARD_HAVE_AVX2
ARD_INLINE int32_t
pair_at (const int16_t *pair)
{
  int32_t both;

  memcpy (&both, pair, sizeof both);
  return both;
}

ARD_AVX2 ARD_INLINE ArdInts
multiply_avx2 (ArdInts sums, const int16_t *pairs, const int16_t *query_pair)
{
  return sums
         + (ArdInts)_mm256_madd_epi16 (*(const __m256i *)pairs,
                                       _mm256_set1_epi32 (pair_at (query_pair)));
}

ARD_AVX512 ARD_INLINE ArdInts
multiply_avx512 (ArdInts sums, const int16_t *pairs, const int16_t *query_pair)
{
  return (ArdInts)_mm256_dpwssd_epi32 ((__m256i)sums, *(const __m256i *)pairs,
                                       _mm256_set1_epi32 (pair_at (query_pair)));
}

/* A wide vector holds a bundle. Each query has two sums, so that neither waits for the other. */
ARD_AVX512 ARD_INLINE size_t
multiply_head (ArdInts *sums, const int16_t *pairs, size_t n_features, const ArdProbe *probe)
{
  __m512i wide[2 * ARD_SCAN_QUERIES] = {};
  size_t j = 0;

  for (; j + 4 <= n_features; j += 4)
    {
      ARD_UNROLL
      for (size_t s = 0; s < G_N_ELEMENTS (wide); s++)
        wide[s] = _mm512_dpwssd_epi32 (
            wide[s], _mm512_load_si512 (pairs + (j + s % 2 * 2) * LANES),
            _mm512_set1_epi32 (pair_at (probe->sketches[s / 2] + j + s % 2 * 2)));
    }
  ARD_UNROLL
  for (size_t s = 0; s < G_N_ELEMENTS (wide); s += 2)
    {
      __m512i both = _mm512_add_epi32 (wide[s], wide[s + 1]);

      sums[s] += (ArdInts)_mm512_castsi512_si256 (both);
      sums[s + 1] += (ArdInts)_mm512_extracti64x4_epi64 (both, 1);
    }
  return j;
}

ARD_AVX2 ARD_INLINE unsigned
mask_avx2 (ArdInts comparison)
{
  return _mm256_movemask_ps ((__m256)comparison);
}

ARD_AVX2 static size_t
scan_leaf_avx2 (const ArdIndexNode *leaf, size_t n_features, const ArdProbe *probe,
                ArdCandidate *found)
{
  return scan_leaf (leaf, n_features, probe, found, multiply_avx2, mask_avx2, NULL);
}

ARD_AVX512 static size_t
scan_leaf_avx512 (const ArdIndexNode *leaf, size_t n_features, const ArdProbe *probe,
                  ArdCandidate *found)
{
  if (n_features >= FEWEST_WIDE_FEATURES && probe->n_listed == 0)
    return scan_leaf (leaf, n_features, probe, found, multiply_avx512, mask_avx2, multiply_head);
  return scan_leaf (leaf, n_features, probe, found, multiply_avx512, mask_avx2, NULL);
}
#endif

size_t
ard_scan_leaf (const ArdIndexNode *leaf, size_t n_features, const ArdProbe *probe,
               ArdCandidate *found)
{
#if ARD_HAVE_AVX2
  if (ard_cpu_wide ())
    return scan_leaf_avx512 (leaf, n_features, probe, found);
  if (ard_cpu_vectors ())
    return scan_leaf_avx2 (leaf, n_features, probe, found);
#endif
  return scan_leaf (leaf, n_features, probe, found, multiply_plain, mask_plain, NULL);
}

size_t
ard_scan_list_pairs (const int16_t *sketch, size_t n_features, uint32_t *list)
{
  size_t front = 0, back = (n_features + 1) / 2;

  for (size_t j = 0; j < n_features; j += 2)
    list[(sketch[j] | sketch[j + 1]) != 0 ? front++ : --back] = j;
  return front;
}

ARD_KERNEL (void, scan_box,
            (const int16_t *low, const int16_t *high, size_t width, const int16_t *const *sketches,
             size_t count, int32_t *out),
            (low, high, width, sketches, count, out))
{
  for (size_t q = 0; q < count; q++)
    {
      int32_t sum = 0;

      for (size_t j = 0; j < width / LANES * LANES; j++)
        {
          int16_t above_low = MAX (sketches[q][j], low[j]);
          int16_t gap = (int16_t)(sketches[q][j] - MIN (above_low, high[j]));
          sum += gap * gap;
        }
      out[q] = sum;
    }
}

void
ard_scan_box (const ArdIndexNode *node, size_t width, const int16_t *const *sketches, size_t count,
              int32_t *squared_distances)
{
  scan_box (node->low, node->high, width, sketches, count, squared_distances);
}
