#include "learners/boosting/partition.h"

#include "base/cpu.h"
#include "base/pool.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#if ARD_HAVE_AVX2
#include <immintrin.h>
#endif

constexpr int BLOCK_ROWS = 8192;

typedef struct
{
  const uint8_t *codes;
  uint8_t bin;
  const uint32_t *rows;
  uint32_t *parted;
  ArdJob *job;
  atomic_size_t front, back; /* what is still free in parted */
} Parting;

/* Fills from both ends. Each row is written at both, and only one end moves on: no branch. */
static size_t
part_one_by_one (const uint8_t *codes, uint8_t bin, const uint32_t *rows, size_t count,
                 uint32_t *parted)
{
  size_t n_left = 0;

  for (size_t i = 0; i < count; i++)
    {
      uint32_t row = rows[i];

      parted[n_left] = row;
      parted[count - 1 - i + n_left] = row;
      n_left += codes[row] <= bin;
    }
  return n_left;
}

#if ARD_HAVE_AVX2
/* For each set of eight rows that go left, the order that puts them first, and the others last and
 * reversed. */
static uint8_t orders[256][8];

static void
list_orders (void)
{
  for (unsigned lefts = 0; lefts < 256; lefts++)
    for (unsigned lane = 0, front = 0, back = 8; lane < 8; lane++)
      orders[lefts][(lefts >> lane & 1) != 0 ? front++ : --back] = lane;
}

/* The same, eight rows at a time. */
ARD_AVX2 static size_t
part_by_eights (const uint8_t *codes, uint8_t bin, const uint32_t *rows, size_t count,
                uint32_t *parted)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  __m128i bins = _mm_set1_epi8 ((char)bin);
  size_t n_left = 0, i = 0;

  pthread_once (&once, list_orders);
  for (; i + 16 <= count; i += 8)
    {
      const uint32_t *from = rows + i;
      __m128i found = _mm_cvtsi32_si128 (codes[from[0]]);

      found = _mm_insert_epi8 (found, codes[from[1]], 1);
      found = _mm_insert_epi8 (found, codes[from[2]], 2);
      found = _mm_insert_epi8 (found, codes[from[3]], 3);
      found = _mm_insert_epi8 (found, codes[from[4]], 4);
      found = _mm_insert_epi8 (found, codes[from[5]], 5);
      found = _mm_insert_epi8 (found, codes[from[6]], 6);
      found = _mm_insert_epi8 (found, codes[from[7]], 7);

      unsigned lefts = _mm_movemask_epi8 (_mm_cmpeq_epi8 (_mm_min_epu8 (found, bins), found)) & 255;
      __m256i order = _mm256_cvtepu8_epi32 (_mm_loadl_epi64 ((const __m128i *)orders[lefts]));
      __m256i sorted =
          _mm256_permutevar8x32_epi32 (_mm256_loadu_si256 ((const __m256i *)from), order);

      _mm256_storeu_si256 ((__m256i *)(parted + n_left), sorted);
      _mm256_storeu_si256 ((__m256i *)(parted + count - 8 - i + n_left), sorted);
      n_left += __builtin_popcount (lefts);
    }
  return n_left + part_one_by_one (codes, bin, rows + i, count - i, parted + n_left);
}
#endif

static size_t
part_rows (const uint8_t *codes, uint8_t bin, const uint32_t *rows, size_t count, uint32_t *parted)
{
#if ARD_HAVE_AVX2
  if (count >= 32 && ard_cpu_vectors ())
    return part_by_eights (codes, bin, rows, count, parted);
#endif
  return part_one_by_one (codes, bin, rows, count, parted);
}

static void
part_block (void *data, size_t begin, size_t end, unsigned slot)
{
  Parting *parting = data;
  uint32_t block[BLOCK_ROWS];

  if (ard_job_cancelled (parting->job))
    return;

  size_t n_left =
      part_rows (parting->codes, parting->bin, parting->rows + begin, end - begin, block);
  size_t n_right = end - begin - n_left;
  memcpy (parting->parted + atomic_fetch_add (&parting->front, n_left), block,
          n_left * sizeof *block);
  memcpy (parting->parted + atomic_fetch_sub (&parting->back, n_right) - n_right, block + n_left,
          n_right * sizeof *block);
}

size_t
ard_partition_by_code (const uint8_t *codes, uint8_t bin, const uint32_t *rows, size_t count,
                       uint32_t *parted, ArdJob *job)
{
  if (count <= 3 * BLOCK_ROWS)
    return part_rows (codes, bin, rows, count, parted);

  Parting parting = { codes, bin, rows, parted, job, 0, count };
  ard_parallel_blocks (count, BLOCK_ROWS, part_block, &parting);
  return parting.front;
}
