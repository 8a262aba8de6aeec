#include "experiment/python/plain-reading.h"

#include "experiment/lists.h"

#include <csv.h>
#include <string.h>

#define MOST_MARKS 12

typedef struct
{
  const ArdTable *table;
  size_t n_columns;
  const bool *used;
  ArdPlainReading *reading;
  void *owner;

  bool in_header;
  size_t row;
  size_t column;
  bool differs;
} Comparison;

static bool
is_number (char *cell, char decimal, double expected)
{
  char *end;

  if (cell[strspn (cell, decimal == ',' ? "0123456789+-eE ," : "0123456789+-eE .")] != '\0')
    return false;
  return g_ascii_strtod (g_strchomp (g_strdelimit (cell, ",", '.')), &end) == expected
         && *end == '\0' && end != cell;
}

static bool
cell_matches (Comparison *c, char *cell)
{
  const ArdColumn *column = c->table->columns[c->column];

  if (isnan (ard_column_number (column, c->row)))
    {
      if (!ard_names_contain (c->reading->missing, cell))
        c->reading->missing = ard_names_set (c->owner, c->reading->missing, cell, true);
      return ard_names_count (c->reading->missing) <= MOST_MARKS;
    }
  if (column->type == ARD_CATEGORICAL)
    return g_str_equal (cell, column->levels[column->codes[c->row]]);
  return is_number (cell, c->table->dialect.decimal, column->values[c->row]);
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
    c->differs = c->row >= c->table->n_rows || (c->used[c->column] && !cell_matches (c, cell));
  c->column++;
}

static void
on_row_end (int terminator, void *data)
{
  Comparison *c = data;

  c->differs |= c->column < c->n_columns && c->in_header;
  while (c->column < c->n_columns)
    on_cell ((char[]){ "" }, 0, c);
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
compare_file (Comparison *c, const char *path)
{
  const ArdDialect *dialect = &c->table->dialect;
  g_autofree char *bytes = NULL;
  g_autofree char *text = NULL;
  struct csv_parser parser;
  size_t length;

  if (g_file_get_contents (path, &bytes, &length, NULL))
    text = g_convert (bytes, (gssize)length, "UTF-8",
                      dialect->encoding != NULL ? dialect->encoding : "UTF-8", NULL, NULL, NULL);

  const char *start = text != NULL && g_str_has_prefix (text, "\xEF\xBB\xBF") ? text + 3 : text;
  for (int line = 0; start != NULL && line < dialect->skip_lines; line++)
    if ((start = strchr (start, '\n')) != NULL)
      start++;
  if (start == NULL || csv_init (&parser, CSV_APPEND_NULL) != 0)
    {
      c->differs = true;
      return;
    }

  c->in_header = dialect->header != ARD_HEADER_NO;
  csv_set_delim (&parser, dialect->delimiter);
  csv_set_space_func (&parser, is_never_space);
  csv_set_blk_size (&parser, 1 << 16);
  csv_parse (&parser, start, strlen (start), on_cell, on_row_end, c);
  csv_fini (&parser, on_cell, on_row_end, c);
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

bool
ard_reads_plainly (const char *const *paths, const ArdTable *table, size_t n_columns,
                   const bool *used, ArdPlainReading *reading, void *owner)
{
  Comparison c = { table, n_columns, used, reading, owner };

  *reading = (ArdPlainReading){ .renamed = table->dialect.header == ARD_HEADER_NO };
  for (size_t i = 0; paths[i] != NULL && !c.differs; i++)
    compare_file (&c, paths[i]);
  return !c.differs && c.row == table->n_rows && !marks_hide_values (&c);
}
