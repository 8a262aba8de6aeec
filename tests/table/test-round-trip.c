/* Any table, written in any dialect, reads back equal. */
#include "base/cpu.h"
#include "base/pool.h"
#include "table/csv-writer.h"
#include "tables.h"

/* Sorted by code point. */
static const char *const words[] = {
  "\"so\" so",
  "6\" pot",
  "<b>&</b>",
  "=1+1",
  "None",
  "a,b",
  "a;b",
  "a|b",
  "back\\slash",
  "cr\rcr",
  "elm",
  "long label number 1",
  "long label number 2",
  "oak",
  "tab\there",
  "two\nlines",
  "two\r\nmore",
  "two words",
  "été",
  "木",
};

typedef struct
{
  char delimiter;
  char decimal;
  bool quote_all;
  bool final_line_end;
  const char *line_end;
  const char *missing;
  const char *encoding;
} Style;

#define PICK(random, array) (array)[g_rand_int_range (random, 0, G_N_ELEMENTS (array))]

static bool
is_missing (GRand *random, size_t row, size_t column)
{
  return row > 0 && column > 0 && g_rand_int_range (random, 0, 10) == 0;
}

static ArdColumn *
random_numbers (GRand *random, const char *name, size_t position, size_t n_rows)
{
  static const double scales[] = { 1, 10, 1e4, 3, 7e30, 7e-30 };
  g_autofree double *values = g_new (double, n_rows);
  double scale = PICK (random, scales);

  for (size_t row = 0; row < n_rows; row++)
    values[row] = is_missing (random, row, position)
                      ? (double)NAN
                      : g_rand_int_range (random, -50000, 50000) / scale;
  return ard_column_new_numeric (name, values, n_rows);
}

static ArdColumn *
random_words (GRand *random, const char *name, size_t position, size_t n_rows)
{
  g_autofree int32_t *codes = g_new0 (int32_t, n_rows);
  const char *levels[G_N_ELEMENTS (words)];
  int32_t ranks[G_N_ELEMENTS (words)] = {};
  size_t n_levels = 0;

  for (size_t row = 0; row < n_rows; row++)
    {
      codes[row] = is_missing (random, row, position)
                       ? ARD_MISSING
                       : g_rand_int_range (random, 0, G_N_ELEMENTS (words));
      if (codes[row] != ARD_MISSING)
        ranks[codes[row]] = 1;
    }
  for (size_t i = 0; i < G_N_ELEMENTS (words); i++)
    if (ranks[i] == 1)
      {
        ranks[i] = (int32_t)n_levels;
        levels[n_levels++] = words[i];
      }
  for (size_t row = 0; row < n_rows; row++)
    codes[row] = codes[row] != ARD_MISSING ? ranks[codes[row]] : ARD_MISSING;
  return ard_column_new_categorical (name, codes, n_rows, levels, n_levels);
}

static ArdTable *
random_table (GRand *random, size_t n_rows)
{
  ArdTable *table = ard_table_new (n_rows, (size_t)g_rand_int_range (random, 2, 8));

  for (size_t i = 0; i < table->n_columns; i++)
    {
      const char *name = ard_printf (table, "%s %c", PICK (random, words), (char)('A' + i));
      table->columns[i] =
          ard_adopt (table, (g_rand_boolean (random) ? random_numbers : random_words) (random, name,
                                                                                       i, n_rows));
    }
  return table;
}

static Style
random_style (GRand *random)
{
  static const char delimiters[] = { ',', ';', '\t', '|' };
  static const char *const line_ends[] = { "\n", "\r\n", "\r" };
  static const char *const marks[] = { "", "NA", "?" };
  static const char *const encodings[] = { NULL, NULL, "UTF-16", "GB18030" };
  Style style = { PICK (random, delimiters) };

  style.decimal = g_rand_boolean (random) ? ',' : '.';
  style.quote_all = g_rand_boolean (random);
  style.final_line_end = g_rand_boolean (random);
  style.line_end = PICK (random, line_ends);
  style.missing = PICK (random, marks);
  style.encoding = PICK (random, encodings);
  return style;
}

/* A quotation mark within a cell is left bare where it can be. */
static void
write_cell (GString *out, const char *text, const Style *style)
{
  bool quoted = style->quote_all || text[0] == '"' || strchr (text, style->delimiter) != NULL
                || strpbrk (text, "\r\n") != NULL;

  g_string_append (out, quoted ? "\"" : "");
  for (; *text != '\0'; text++)
    g_string_append_len (out, quoted && *text == '"' ? "\"\"" : text,
                         quoted && *text == '"' ? 2 : 1);
  g_string_append (out, quoted ? "\"" : "");
  g_string_append_c (out, style->delimiter);
}

static GBytes *
write_table (const ArdTable *table, const Style *style)
{
  g_autoptr (GString) out = g_string_new (NULL);
  size_t length;

  for (size_t line = 0; line <= table->n_rows; line++)
    {
      for (size_t i = 0; i < table->n_columns; i++)
        {
          const ArdColumn *column = table->columns[i];
          char number[G_ASCII_DTOSTR_BUF_SIZE];

          if (line == 0)
            write_cell (out, column->name, style);
          else if (isnan (ard_column_number (column, line - 1)))
            write_cell (out, style->missing, style);
          else if (column->type == ARD_NUMERIC)
            write_cell (out,
                        g_strdelimit (g_ascii_formatd (number, sizeof number, "%.17g",
                                                       column->values[line - 1]),
                                      ".", style->decimal),
                        style);
          else
            write_cell (out, column->levels[column->codes[line - 1]], style);
        }
      g_string_truncate (out, out->len - 1);
      g_string_append (out, line < table->n_rows || style->final_line_end ? style->line_end : "");
    }

  char *bytes =
      g_convert (out->str, (gssize)out->len, style->encoding != NULL ? style->encoding : "UTF-8",
                 "UTF-8", NULL, &length, NULL);
  return g_bytes_new_take (bytes, length);
}

static ArdTable *
check_reading (const ArdTable *table, GBytes *bytes, ArdDialect dialect)
{
  g_autoptr (GError) error = NULL;
  ArdTable *read = ard_import_bytes ("test.csv", g_bytes_get_data (bytes, NULL),
                                     g_bytes_get_size (bytes), &dialect, NULL, &error);

  g_assert_no_error (error);
  assert_same_tables (table, read);
  g_assert_cmpuint (ard_table_fingerprint (table), ==, ard_table_fingerprint (read));
  return read;
}

static void
test_any_dialect (void)
{
  for (guint32 seed = 0; seed < (g_test_thorough () ? 20000 : 600); seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (ArdTable) table = random_table (random, (size_t)g_rand_int_range (random, 1, 40));
      Style style = random_style (random);
      g_autoptr (GBytes) bytes = write_table (table, &style);
      g_autoptr (GBytes) ours = ard_table_to_csv (table, false);

      g_test_message ("seed %u", seed);
      ard_unref (check_reading (
          table, bytes,
          (ArdDialect){ style.encoding, style.delimiter, style.decimal, ARD_HEADER_YES }));
      ard_unref (check_reading (table, ours, table->dialect));

      /* A few rows are enough to find the dialect. */
      if (table->n_rows >= 4)
        ard_unref (check_reading (table, bytes, (ArdDialect){ style.encoding, .skip_lines = -1 }));
    }
}

/* Many chunks, cut among quoted line ends. */
static void
test_any_threads (void)
{
  static const unsigned threads[] = { 1, 2, 7 };

  for (guint32 seed = 0; seed < 6; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (ArdTable) table = random_table (random, 20000);
      Style style = random_style (random);
      g_autoptr (GBytes) bytes = write_table (table, &style);
      g_autoptr (ArdNotes) notes = ard_notes_new ();

      for (size_t i = 0; i < G_N_ELEMENTS (threads); i++)
        {
          ard_pool_set_threads (threads[i]);
          ard_cpu_allow_vectors (i > 0);

          /* Notes with the same text are kept once, so no reading may bring a new one. */
          g_autoptr (ArdTable) read =
              check_reading (table, bytes, (ArdDialect){ style.encoding, .skip_lines = -1 });
          ard_notes_extend (notes, read->notes);
          g_assert_cmpuint (notes->count, ==, read->notes->count);
        }
    }
}

/* Enough distinct texts, with long common beginnings, for every path of the sort. */
static void
test_many_levels (void)
{
  g_autoptr (GString) text = g_string_new ("t,n\n");
  g_autofree char *prefix = g_strnfill (150, 'p');

  ard_pool_set_threads (3);
  for (int row = 0; row < 30000; row++)
    g_string_append_printf (text, "k%.*s%d,%d\n", row % 10000 % 16 * 10, prefix, row % 10000,
                            row % 10000);

  g_autoptr (ArdTable) table = read_text (text->str, ARD_DIALECT_FIND);
  const ArdColumn *column = table->columns[0];

  g_assert_cmpuint (column->n_levels, ==, 10000);
  for (size_t i = 1; i < column->n_levels; i++)
    g_assert_cmpint (strcmp (column->levels[i - 1], column->levels[i]), <, 0);
  for (size_t row = 0; row < table->n_rows; row++)
    {
      const char *level = column->levels[column->codes[row]];
      g_assert_cmpfloat (g_ascii_strtod (level + strspn (level, "kp"), NULL), ==,
                         table->columns[1]->values[row]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/table/round-trip/any-dialect", test_any_dialect);
  g_test_add_func ("/table/round-trip/any-threads", test_any_threads);
  g_test_add_func ("/table/round-trip/many-levels", test_many_levels);
  return g_test_run ();
}
