#include "table/csv-writer.h"

#include "base/error.h"
#include "base/files.h"
#include "base/pool.h"

#include <csv.h>
#include <string.h>

constexpr int CELLS_A_BLOCK = 20000;
constexpr int ROWS_SAMPLED = 100;

typedef struct
{
  const ArdTable *table;
  bool for_spreadsheet;
  size_t block;    /* rows */
  GBytes **blocks; /* the text of each */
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
append_row (GString *out, const Writer *writer, size_t row)
{
  const ArdTable *table = writer->table;

  for (size_t i = 0; i < table->n_columns; i++)
    {
      append_cell (out, writer, table->columns[i], row);
      g_string_append_c (out, i + 1 < table->n_columns ? ',' : '\n');
    }
}

static void
write_block (void *data, size_t begin, size_t end, unsigned slot)
{
  const Writer *writer = data;
  g_autoptr (GString) out = g_string_new (NULL);

  for (size_t row = begin; row < end; row++)
    append_row (out, writer, row);
  writer->blocks[begin / writer->block] = g_bytes_new (out->str, out->len);
}

GBytes *
ard_table_to_csv (const ArdTable *table, bool for_spreadsheet)
{
  size_t block = CELLS_A_BLOCK / (table->n_columns + 1) + 1;
  size_t n_blocks = (table->n_rows + block - 1) / block;
  g_autofree GBytes **blocks = g_new (GBytes *, n_blocks);
  g_autoptr (GString) header = g_string_new (NULL);

  for (size_t i = 0; i < table->n_columns; i++)
    {
      append_text (header, table->columns[i]->name, for_spreadsheet);
      g_string_append_c (header, i + 1 < table->n_columns ? ',' : '\n');
    }
  ard_parallel_blocks (table->n_rows, block, write_block,
                       &(Writer){ table, for_spreadsheet, block, blocks });

  size_t length = header->len;
  for (size_t i = 0; i < n_blocks; i++)
    length += g_bytes_get_size (blocks[i]);

  ArdScratch *owner = ard_scratch_new ();
  char *text = memcpy (ard_array_raw (owner, char, length), header->str, header->len);
  for (size_t i = 0, at = header->len; i < n_blocks; i++)
    {
      g_autoptr (GBytes) rows = blocks[i];

      memcpy (text + at, g_bytes_get_data (rows, NULL), g_bytes_get_size (rows));
      at += g_bytes_get_size (rows);
    }
  return g_bytes_new_with_free_func (text, length, (GDestroyNotify)ard_unref, owner);
}

static double
estimate_length (const ArdTable *table)
{
  g_autoptr (GString) sample = g_string_new (NULL);
  size_t step = table->n_rows / ROWS_SAMPLED + 1;

  for (size_t row = 0; row < table->n_rows; row += step)
    append_row (sample, &(Writer){ table }, row);
  return (double)sample->len * (double)step;
}

bool
ard_table_save_csv (const ArdTable *table, bool for_spreadsheet, const char *path, GError **error)
{
  /* The text is held twice: in blocks, then whole. */
  if (!ard_check_memory (2 * estimate_length (table), error))
    return false;

  g_autoptr (GBytes) csv = ard_table_to_csv (table, for_spreadsheet);
  return ard_write_file (path, g_bytes_get_data (csv, NULL), g_bytes_get_size (csv), error);
}
