#include "experiment/duplicates.h"

#include "base/pool.h"

#include <string.h>

typedef struct
{
  const ArdTable *table;
  uint64_t *hashes;
} Hashing;

static uint64_t
cell_bits (const ArdColumn *column, size_t row)
{
  double value = ard_column_number (column, row) + 0.0;
  uint64_t bits;

  memcpy (&bits, &value, sizeof bits);
  return isnan (value) ? UINT64_MAX : bits;
}

static void
hash_rows (void *data, size_t begin, size_t end, unsigned slot)
{
  const Hashing *hashing = data;

  for (size_t j = 0; j < hashing->table->n_columns; j++)
    for (size_t i = begin; i < end; i++)
      {
        uint64_t hash = (hashing->hashes[i] ^ cell_bits (hashing->table->columns[j], i))
                        * UINT64_C (0x9E3779B97F4A7C15);
        hashing->hashes[i] = hash ^ (hash >> 32);
      }
}

static bool
rows_are_equal (const ArdTable *table, size_t a, size_t b)
{
  for (size_t j = 0; j < table->n_columns; j++)
    if (cell_bits (table->columns[j], a) != cell_bits (table->columns[j], b))
      return false;
  return true;
}

static ArdRows *
find_twins (const ArdTable *table)
{
  int bits = (int)g_bit_storage (table->n_rows) + 1;
  size_t mask = ((size_t)1 << bits) - 1;
  g_autofree uint64_t *hashes = g_new0 (uint64_t, table->n_rows + 1);
  g_autofree uint32_t *seats = g_new0 (uint32_t, mask + 1); /* a row + 1, or 0 */
  ArdRows *twins = ard_rows_new (table->n_rows);

  ard_parallel_blocks (table->n_rows, 4096, hash_rows, &(Hashing){ table, hashes });
  for (size_t i = 0; i < table->n_rows; i++)
    {
      size_t seat = hashes[i] >> (64 - bits);

      while (
          seats[seat] != 0
          && (hashes[seats[seat] - 1] != hashes[i] || !rows_are_equal (table, seats[seat] - 1, i)))
        seat = (seat + 1) & mask;
      if (seats[seat] == 0)
        seats[seat] = i + 1;
      ard_rows_append (twins, seats[seat] - 1);
    }
  return twins;
}

const ArdRows *
ard_first_twins (const ArdTable *table)
{
  static const char kind;
  const ArdRows *known = ard_memo_find (table, &kind, 0);

  return known != NULL ? known : ard_memo_keep (table, &kind, 0, find_twins (table));
}
