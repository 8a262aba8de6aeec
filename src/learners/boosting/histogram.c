#include "learners/boosting/histogram.h"

#include "base/cpu.h"
#include "base/pool.h"

#include <pthread.h>
#include <string.h>
#if ARD_HAVE_AVX2
#include <immintrin.h>
#endif

/* Not a power of two, so that the same bin of two channels is in different cache sets. */
constexpr int STRIDE = ARD_MAX_BINS + 8;
constexpr int PREFETCH_ROWS = 32;
/* Past this row, the table is too large to stay in the nearer caches. */
constexpr int FAR_ROWS = 20000;
constexpr int MAX_CHUNK_ROWS = 65536;

typedef ArdSlopePair Counters[ARD_LANES][STRIDE];

ARD_INLINE void
count_row (Counters counters, const uint8_t *codes, ArdSlopePair pair, unsigned width)
{
#pragma GCC unroll 8
  for (unsigned lane = 0; lane < width; lane++)
    counters[lane][codes[lane]] += pair;
}

ARD_INLINE void
count_lanes (Counters counters, const uint8_t *codes, const ArdSlopePair *pairs,
             const uint32_t *rows, size_t count, unsigned width)
{
  size_t i = 0;

  if (count > PREFETCH_ROWS && MAX (rows[0], rows[count - 1]) > FAR_ROWS)
    for (; i < count - PREFETCH_ROWS; i++)
      {
        __builtin_prefetch (codes + (size_t)rows[i + PREFETCH_ROWS] * ARD_LANES);
        __builtin_prefetch (pairs + rows[i + PREFETCH_ROWS]);
        count_row (counters, codes + (size_t)rows[i] * ARD_LANES, pairs[rows[i]], width);
      }
  for (; i < count; i++)
    count_row (counters, codes + (size_t)rows[i] * ARD_LANES, pairs[rows[i]], width);
}

/* Each width has its own unrolled loop. Inlined, they would run short of registers. */
[[gnu::noinline]] static void
count_rows (Counters counters, const ArdPanel *panel, const ArdSlopePair *pairs,
            const uint32_t *rows, size_t count)
{
#define WIDTH(width)                                                                               \
  case width:                                                                                      \
    count_lanes (counters, panel->codes, pairs, rows, count, width);                               \
    break

  for (unsigned lane = 0; lane < panel->width; lane++)
    memset (counters[lane], 0, panel->channels[lane].size * sizeof (ArdSlopePair));
  switch (panel->width)
    {
      WIDTH (1);
      WIDTH (2);
      WIDTH (3);
      WIDTH (4);
      WIDTH (5);
      WIDTH (6);
      WIDTH (7);
    default:
      count_lanes (counters, panel->codes, pairs, rows, count, ARD_LANES);
    }
#undef WIDTH
}

#if ARD_HAVE_AVX2
/* Running totals of two runs of four pairs, one run in each half of @first and @second, are made
 * within halves, where shuffles are cheap, and joined afterwards. */
ARD_AVX2 static void
cumulate_avx2 (const ArdSlopePair *counters, size_t size, int32_t *sides)
{
  __m256i carry = _mm256_setzero_si256 ();

  for (size_t b = 0; b < size; b += 8)
    {
      const __m128i *from = (const __m128i *)(counters + b);
      __m256i first = _mm256_loadu2_m128i (from + 2, from);
      __m256i second = _mm256_loadu2_m128i (from + 3, from + 1);

      first = _mm256_add_epi64 (first, _mm256_slli_si256 (first, 8));
      second = _mm256_add_epi64 (second, _mm256_slli_si256 (second, 8));
      second = _mm256_add_epi64 (second, _mm256_unpackhi_epi64 (first, first));

      __m256i totals = _mm256_unpackhi_epi64 (second, second);
      __m256i swapped = _mm256_permute2x128_si256 (totals, totals, 0x01);
      __m256i before =
          _mm256_add_epi64 (carry, _mm256_blend_epi32 (_mm256_setzero_si256 (), swapped, 0xf0));
      __m256 low = _mm256_castsi256_ps (_mm256_add_epi64 (first, before));
      __m256 high = _mm256_castsi256_ps (_mm256_add_epi64 (second, before));

      carry = _mm256_add_epi64 (carry, _mm256_add_epi64 (totals, swapped));
      _mm256_storeu_ps ((float *)(sides + b), _mm256_shuffle_ps (low, high, 0xdd));
      _mm256_storeu_ps ((float *)(sides + size + b), _mm256_shuffle_ps (low, high, 0x88));
    }
}
#endif

static void
store_sides (const ArdSlopePair *counters, const ArdChannel *channel, bool vectors, int32_t *sides)
{
  size_t size = channel->size;
  bool bundle = channel->n_features > 1;
  ArdSlopePair side = 0;

#if ARD_HAVE_AVX2
  if (vectors && !bundle)
    {
      cumulate_avx2 (counters, size, sides);
      return;
    }
#endif
  for (size_t b = 0; b < size; b++)
    {
      side = !bundle ? side + counters[b] : b > 0 ? counters[b] : 0;
      sides[b] = ard_pair_gradient (side);
      sides[size + b] = ard_pair_hessian (side);
    }
}

/* Fills @part, which starts at the panel's first channel, and returns its length. */
static size_t
fill_part (int32_t *part, const ArdPanel *panel, const ArdSlopePair *pairs, const uint32_t *rows,
           size_t count)
{
  alignas (64) Counters counters;
  bool vectors = ard_cpu_vectors ();
  size_t length = 0;

  count_rows (counters, panel, pairs, rows, count);
  for (unsigned lane = 0; lane < panel->width; lane++)
    {
      store_sides (counters[lane], &panel->channels[lane], vectors, part + length);
      length += 2 * panel->channels[lane].size;
    }
  return length;
}

static size_t
part_start (const ArdPanel *panel)
{
  return 2 * panel->channels[0].offset;
}

static size_t
part_length (const ArdPanel *panel)
{
  const ArdChannel *last = &panel->channels[panel->width - 1];
  return 2 * (last->offset + last->size) - part_start (panel);
}

void
ard_boost_histogram_fill (int32_t *histogram, const ArdPanel *panel, const ArdSlopePair *pairs,
                          const uint32_t *rows, size_t count)
{
  fill_part (histogram + part_start (panel), panel, pairs, rows, count);
}

ARD_KERNEL (void, combine,
            (int32_t *restrict sums, const int32_t *restrict other, size_t count, bool add),
            (sums, other, count, add))
{
  count = count / ARD_LANES * ARD_LANES;
  if (add)
    for (size_t i = 0; i < count; i++)
      sums[i] += other[i];
  else
    for (size_t i = 0; i < count; i++)
      sums[i] -= other[i];
}

void
ard_boost_histogram_subtract (int32_t *histogram, const int32_t *other, const ArdPanel *panel)
{
  combine (histogram + part_start (panel), other + part_start (panel), part_length (panel), false);
}

typedef struct
{
  int32_t *histogram;
  const ArdPanels *panels;
  const ArdSlopePair *pairs;
  const uint32_t *rows;
  size_t count;
  size_t n_chunks;
  ArdJob *job;
  pthread_mutex_t lock;
} Filling;

static void
fill_chunk (void *data, size_t index, unsigned slot)
{
  Filling *filling = data;
  const ArdPanel *panel = &filling->panels->panels[index % filling->panels->n_panels];
  size_t chunk = index / filling->panels->n_panels;
  size_t begin = chunk * filling->count / filling->n_chunks;
  size_t end = (chunk + 1) * filling->count / filling->n_chunks;
  alignas (64) int32_t part[2 * ARD_LANES * ARD_MAX_BINS];

  if (ard_job_cancelled (filling->job))
    return;
  size_t length = fill_part (part, panel, filling->pairs, filling->rows + begin, end - begin);
  pthread_mutex_lock (&filling->lock);
  combine (filling->histogram + part_start (panel), part, length, true);
  pthread_mutex_unlock (&filling->lock);
}

void
ard_boost_histogram_fill_all (int32_t *histogram, const ArdPanels *panels,
                              const ArdSlopePair *pairs, const uint32_t *rows, size_t count,
                              ArdJob *job)
{
  size_t n_chunks = MAX (count / MAX_CHUNK_ROWS + 1, MIN (ard_pool_threads (), count / 2048));
  Filling filling = { histogram, panels,   pairs, rows,
                      count,     n_chunks, job,   PTHREAD_MUTEX_INITIALIZER };

  memset (histogram, 0, 2 * panels->size * sizeof *histogram);
  ard_parallel_for_sized (n_chunks * panels->n_panels, SIZE_MAX, fill_chunk, &filling);
  pthread_mutex_destroy (&filling.lock);
}
