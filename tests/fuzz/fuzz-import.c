/* Any bytes give a sound table or a message. Each input is read with the dialect left to be found,
 * and again with options drawn from its last byte. */
#include "base/error.h"
#include "base/pool.h"
#include "fuzz.h"
#include "table/csv-writer.h"
#include "table/import.h"

static void
check_text (const char *text)
{
  g_assert_true (text[0] != '\0' && g_utf8_validate (text, -1, NULL));
}

static void
check_column (const ArdColumn *column)
{
  g_autofree bool *occurs = g_new0 (bool, column->n_levels + 1);
  size_t n_missing = 0;

  check_text (column->name);
  for (size_t row = 0; row < column->n_rows; row++)
    {
      double value = ard_column_number (column, row);

      if (isnan (value))
        n_missing++;
      else if (column->type == ARD_NUMERIC)
        g_assert_true (isfinite (value) && value >= column->min && value <= column->max);
      else
        {
          g_assert_cmpuint (column->codes[row], <, column->n_levels);
          occurs[column->codes[row]] = true;
        }
    }
  g_assert_cmpuint (n_missing, ==, column->n_missing);
  for (size_t i = 0; i < column->n_levels; i++)
    {
      check_text (column->levels[i]);
      g_assert_true (occurs[i]);
    }
}

static void
check_import (const uint8_t *data, size_t size, ArdDialect dialect)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (ArdTable) table =
      ard_import_bytes ("input", (const char *)data, size, &dialect, NULL, &error);

  if (table == NULL)
    {
      g_assert_true (error != NULL && error->domain == ARD_ERROR);
      check_text (error->message);

      /* That would mean that the first pass and the second disagree about the rows. */
      g_assert_null (strstr (error->message, "changed while"));
      return;
    }
  g_assert_true (error == NULL && table->n_rows > 0 && table->n_columns > 0);
  for (size_t i = 0; i < table->n_columns; i++)
    {
      const ArdColumn *column = table->columns[i];

      g_assert_cmpuint (column->n_rows, ==, table->n_rows);
      g_assert_cmpint (ard_table_find (table, column->name), ==, i);
      check_column (column);
      check_column (
          ard_column_as (column, column->type == ARD_NUMERIC ? ARD_CATEGORICAL : ARD_NUMERIC));
    }
  for (size_t i = 0; i < table->notes->count; i++)
    check_text (table->notes->items[i].text);
  g_bytes_unref (ard_table_to_csv (table, true));
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  static const char *const encodings[] = { NULL, NULL, "Windows-1252", "UTF-16" };
  static const char *const marks[] = { "-999", "x", "", NULL };
  unsigned options = size > 0 ? data[size - 1] : 0;

  ard_pool_set_threads (1);
  check_import (data, size, ARD_DIALECT_FIND);
  check_import (data, size,
                (ArdDialect){
                    .encoding = encodings[options >> 6],
                    .delimiter = "\0, \t"[options & 3],
                    .decimal = "\0.,"[options % 3],
                    .header = (ArdHeader)((options >> 2) % 3),
                    .skip_lines = (int)(options >> 4 & 3) - 1,
                    .missing = options % 5 == 0 ? marks : NULL,
                });
  return 0;
}
