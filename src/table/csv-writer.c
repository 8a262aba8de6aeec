#include "table/csv-writer.h"

#include "base/pool.h"

#include <csv.h>
#include <string.h>

#define CELLS_A_BLOCK 20000

typedef struct
{
  const ArdTable *table;
  bool for_spreadsheet;
  size_t block;     /* rows */
  GString **blocks; /* the text of each */
} Writer;

/* A signed number, such as the class −1, is no formula. */
static bool
is_formula (const char *text)
{
  char *end;

  if (text[0] == '\t' || text[0] == '\r')
    return true;
  text += strspn (text, " \n");
  if (text[0] != '+' && text[0] != '-')
    return text[0] == '=' || text[0] == '@';
  g_ascii_strtod (text, &end);
  return !g_ascii_isdigit (text[1]) || *end != '\0';
}

/* Other separators are quoted too, since a spreadsheet in another locale would split on them. */
static void
append_text (GString *out, const char *text, bool for_spreadsheet)
{
  g_autofree char *guarded =
      for_spreadsheet && is_formula (text) ? g_strconcat ("'", text, NULL) : NULL;

  if (guarded != NULL)
    text = guarded;

  size_t length = strlen (text);
  if (length > 0 && strpbrk (text, ",;|\t\"\r\n#") == NULL && text[0] != ' '
      && text[length - 1] != ' ')
    {
      g_string_append_len (out, text, (gssize)length);
      return;
    }

  size_t start = out->len;
  size_t size = csv_write (NULL, 0, text, length);
  g_string_set_size (out, start + size);
  csv_write (out->str + start, size, text, length);
}

static void
append_cell (GString *out, const Writer *writer, const ArdColumn *column, size_t row)
{
  if (isnan (ard_column_number (column, row)))
    {
      /* A row with nothing in it would be skipped when read. */
      if (writer->table->n_columns == 1)
        g_string_append (out, "NA");
    }
  else if (column->type == ARD_NUMERIC)
    {
      ArdNumber number = ard_number_exact (column->values[row]);
      g_string_append (out, number.text);
    }
  else
    append_text (out, column->levels[column->codes[row]], writer->for_spreadsheet);
}

static void
write_block (void *data, size_t begin, size_t end, unsigned slot)
{
  const Writer *writer = data;
  const ArdTable *table = writer->table;
  GString *out = g_string_new (NULL);

  for (size_t row = begin; row < end; row++)
    for (size_t i = 0; i < table->n_columns; i++)
      {
        append_cell (out, writer, table->columns[i], row);
        g_string_append_c (out, i + 1 < table->n_columns ? ',' : '\n');
      }
  writer->blocks[begin / writer->block] = out;
}

GBytes *
ard_table_to_csv (const ArdTable *table, bool for_spreadsheet)
{
  size_t block = CELLS_A_BLOCK / (table->n_columns + 1) + 1;
  size_t n_blocks = (table->n_rows + block - 1) / block;
  g_autofree GString **blocks = g_new (GString *, n_blocks);
  GString *out = g_string_new (NULL);

  for (size_t i = 0; i < table->n_columns; i++)
    {
      append_text (out, table->columns[i]->name, for_spreadsheet);
      g_string_append_c (out, i + 1 < table->n_columns ? ',' : '\n');
    }
  ard_parallel_blocks (table->n_rows, block, write_block,
                       &(Writer){ table, for_spreadsheet, block, blocks });
  for (size_t i = 0; i < n_blocks; i++)
    {
      g_string_append_len (out, blocks[i]->str, (gssize)blocks[i]->len);
      g_string_free (blocks[i], TRUE);
    }
  return g_string_free_to_bytes (out);
}
