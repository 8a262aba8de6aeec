#include "experiment/python/plain-reading.h"

#include "base/files.h"
#include "experiment/lists.h"
#include "table/numeral.h"
#include "table/source.h"

#include <csv.h>
#include <string.h>

constexpr int MOST_MARKS = 12;
constexpr size_t PIECE_BYTES = 64 << 10;

typedef struct
{
  const ArdTable *table;
  size_t n_columns;
  const bool *used;
  ArdPlainReading *reading;

  bool in_header;
  size_t row;
  size_t column;
  bool differs;
} Comparison;

/* libcsv's buffer is long enough to read past a short cell. */
static bool
is_number (ArdSpan cell, char decimal, double expected)
{
  double value;

  if (ard_numeral_read_short (cell, decimal, &value))
    return value == expected;
  while (cell.length > 0 && cell.text[cell.length - 1] == ' ')
    cell.length--;
  while (cell.length > 0 && cell.text[0] == ' ')
    cell = ard_span_after (cell, 1);
  return cell.length > 0
         && (ard_numeral_read_plain (cell, decimal, &value) & ARD_NUMERAL_NUMBER) != 0
         && value == expected;
}

static bool
cell_matches (Comparison *c, const char *cell, size_t length)
{
  const ArdColumn *column = c->table->columns[c->column];

  if (isnan (ard_column_number (column, c->row)))
    {
      if (ard_names_contain (c->reading->missing, cell))
        return true;
      if (!g_utf8_validate_len (cell, length, NULL))
        return false;
      c->reading->missing = ard_names_set (c->reading, c->reading->missing, cell, true);
      return ard_names_count (c->reading->missing) <= MOST_MARKS;
    }
  if (column->type == ARD_CATEGORICAL)
    return g_str_equal (cell, column->levels[column->codes[c->row]]);
  return is_number ((ArdSpan){ cell, length }, c->table->dialect.decimal, column->values[c->row]);
}

static void
on_cell (void *cell, size_t length, void *data)
{
  Comparison *c = data;

  if (c->column >= c->n_columns)
    c->reading->extra_cells = true;
  else if (c->in_header)
    c->reading->renamed |= !g_str_equal (cell, c->table->columns[c->column]->name);
  else if (!c->differs)
    c->differs =
        c->row >= c->table->n_rows || (c->used[c->column] && !cell_matches (c, cell, length));
  c->column++;
}

static void
on_row_end (int terminator, void *data)
{
  Comparison *c = data;

  c->differs |= c->column < c->n_columns && c->in_header;
  while (c->column < c->n_columns)
    on_cell ((char[16]){ "" }, 0, c);
  c->row += !c->in_header;
  c->column = 0;
  c->in_header = false;
}

static int
is_never_space (unsigned char character)
{
  return false;
}

static void
compare_source (Comparison *c, const ArdSource *source, struct csv_parser *parser)
{
  g_autofree char *piece = g_malloc (PIECE_BYTES);
  int skipped = 0;

  for (size_t offset = source->start; offset < source->length && !c->differs; offset += PIECE_BYTES)
    {
      size_t length = MIN (source->length - offset, PIECE_BYTES);
      size_t at = 0;

      if (!ard_source_read (source, offset, length, piece, NULL))
        {
          c->differs = true;
          return;
        }
      while (skipped < c->table->dialect.skip_lines && at < length)
        skipped += piece[at++] == '\n';
      csv_parse (parser, piece + at, length - at, on_cell, on_row_end, c);
    }
  csv_fini (parser, on_cell, on_row_end, c);
}

static void
compare_file (Comparison *c, const char *path)
{
  const ArdDialect *dialect = &c->table->dialect;
  g_autoptr (ArdSource) source = ard_source_open (path, dialect->encoding, SIZE_MAX, NULL, NULL);
  struct csv_parser parser;

  if (source == NULL)
    {
      c->differs = true;
      return;
    }
  c->in_header = dialect->header != ARD_HEADER_NO;
  csv_init (&parser, CSV_APPEND_NULL);
  csv_set_delim (&parser, dialect->delimiter);
  csv_set_space_func (&parser, is_never_space);
  csv_set_blk_size (&parser, PIECE_BYTES);
  compare_source (c, source, &parser);
  csv_free (&parser);
}

/* A mark is one for every column, so none may be some column's value. */
static bool
marks_hide_values (const Comparison *c)
{
  const char *const *marks = c->reading->missing;

  for (size_t j = 0; j < c->n_columns; j++)
    for (size_t i = 0; c->used[j] && i < c->table->columns[j]->n_levels; i++)
      if (ard_names_contain (marks, c->table->columns[j]->levels[i]))
        return true;
  return false;
}

static uint64_t
hash_question (const char *const *paths, size_t n_columns, const bool *used)
{
  uint64_t hash = ard_hash_text ((const char *)used, n_columns * sizeof *used);

  for (size_t i = 0; paths[i] != NULL; i++)
    {
      g_autofree char *version = ard_file_version (paths[i]);
      hash = ard_hash_mix (hash, version != NULL ? ard_hash_text (version, strlen (version)) : 0);
    }
  return hash;
}

const ArdPlainReading *
ard_plain_reading (const char *const *paths, const ArdTable *table, size_t n_columns,
                   const bool *used)
{
  static const char kind = 0;
  uint64_t question = hash_question (paths, n_columns, used);
  const ArdPlainReading *kept = ard_memo_find (table, &kind, question);

  if (kept != NULL)
    return kept;

  Comparison c = { table, n_columns, used, ard_new (ArdPlainReading) };
  c.reading->renamed = table->dialect.header == ARD_HEADER_NO;
  for (size_t i = 0; paths[i] != NULL && !c.differs; i++)
    compare_file (&c, paths[i]);
  c.reading->agrees = !c.differs && c.row == table->n_rows && !marks_hide_values (&c);
  return ard_memo_keep (table, &kind, question, c.reading);
}
