#include "learners/boosting/partition.h"

#include "base/pool.h"

#include <stdatomic.h>
#include <string.h>

#define BLOCK_ROWS 8192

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
part_rows (const uint8_t *codes, uint8_t bin, const uint32_t *rows, size_t count, uint32_t *parted)
{
  size_t n_left = 0;

#pragma GCC unroll 4
  for (size_t i = 0; i < count; i++)
    {
      uint32_t row = rows[i];

      parted[n_left] = row;
      parted[count - 1 - i + n_left] = row;
      n_left += codes[row] <= bin;
    }
  return n_left;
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
