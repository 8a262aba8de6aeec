#include "table/table.h"

#include "base/pool.h"
#include "table/hash.h"

ArdTable *
ard_table_new (size_t n_rows, size_t n_columns)
{
  ArdTable *table = ard_new (ArdTable);

  table->n_rows = n_rows;
  table->n_columns = n_columns;
  table->columns = ard_array (table, const ArdColumn *, n_columns);
  table->dialect = (ArdDialect){ .delimiter = ',', .decimal = '.', .header = ARD_HEADER_YES };
  table->notes = ard_adopt (table, ard_notes_new ());
  return table;
}

ptrdiff_t
ard_table_find (const ArdTable *table, const char *name)
{
  for (size_t i = 0; i < table->n_columns; i++)
    if (g_str_equal (table->columns[i]->name, name))
      return (ptrdiff_t)i;
  return -1;
}

typedef struct
{
  const ArdTable *table;
  uint64_t *hashes; /* of each column */
} Hashing;

static void
hash_column (void *data, size_t index, unsigned slot)
{
  const Hashing *hashing = data;
  const ArdColumn *column = hashing->table->columns[index];
  uint64_t hash = ard_hash_text (column->name, strlen (column->name));

  for (size_t i = 0; i < column->n_levels; i++)
    hash = ard_hash_mix (hash, ard_hash_text (column->levels[i], strlen (column->levels[i])));
  for (size_t row = 0; row < column->n_rows; row++)
    {
      double value = ard_column_number (column, row);
      hash = ard_hash_mix (hash, isnan (value) ? UINT64_MAX : ard_number_bits (value));
    }
  hashing->hashes[index] = hash;
}

uint64_t
ard_table_fingerprint (const ArdTable *table)
{
  static const char kind = 0;
  const uint64_t *kept = ard_memo_find (table, &kind, 0);

  if (kept != NULL)
    return *kept;

  g_autofree uint64_t *hashes = g_new (uint64_t, table->n_columns);
  uint64_t *hash = ard_new (uint64_t);

  ard_parallel_for_sized (table->n_columns, table->n_columns * table->n_rows, hash_column,
                          &(Hashing){ table, hashes });
  for (size_t i = 0; i < table->n_columns; i++)
    *hash = ard_hash_mix (*hash, hashes[i]);
  return *(const uint64_t *)ard_memo_keep (table, &kind, 0, hash);
}
