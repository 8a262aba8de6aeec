#include "table/import.h"

#include "base/error.h"

#include <csv.h>
#include <glib/gi18n.h>
#include <string.h>

const char *const ard_usual_missing_marks[] = { "NA",  "N/A",  "n/a",  "#N/A", "NaN",
                                                "nan", "NULL", "null", "?",    NULL };

typedef struct
{
  GPtrArray *rows;
  GPtrArray *row;
  char delimiter;
} Cells;

static void
on_cell (void *text, size_t length, void *data)
{
  Cells *cells = data;
  if (cells->row == NULL)
    cells->row = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (cells->row, g_strndup (length ? text : "", length));
}

static void
on_row (int end, void *data)
{
  Cells *cells = data;
  g_ptr_array_add (cells->rows, g_steal_pointer (&cells->row));
}

static int
compare_texts (const void *a, const void *b)
{
  return strcmp (*(const char *const *)a, *(const char *const *)b);
}

static ArdColumn *
make_column (const char *name, const char **texts, size_t n_rows)
{
  g_autofree double *values = g_new (double, n_rows);
  g_autofree int32_t *codes = g_new (int32_t, n_rows);
  g_autoptr (GHashTable) set = g_hash_table_new (g_str_hash, g_str_equal);
  bool numeric = true;
  for (size_t row = 0; row < n_rows; row++)
    {
      char *end;
      values[row] = NAN;
      if (texts[row][0] == '\0' || g_strv_contains (ard_usual_missing_marks, texts[row]))
        continue;
      g_hash_table_add (set, (void *)texts[row]);
      values[row] = g_ascii_strtod (texts[row], &end);
      numeric = numeric && *end == '\0';
    }
  if (numeric)
    return ard_column_new_numeric (name, values, n_rows);
  guint n_levels;
  g_autofree const char **levels = (const char **)g_hash_table_get_keys_as_array (set, &n_levels);
  qsort (levels, n_levels, sizeof *levels, compare_texts);
  for (size_t row = 0; row < n_rows; row++)
    {
      const char **found = bsearch (&texts[row], levels, n_levels, sizeof *levels, compare_texts);
      codes[row] = found != NULL ? (int32_t)(found - levels) : ARD_MISSING;
    }
  ArdColumn *column = ard_column_new_categorical (name, codes, n_rows, levels, n_levels);
  if (n_levels > 100)
    column->kind = ARD_COLUMN_FREE_TEXT;
  return column;
}

static void
parse (Cells *cells, const char *bytes, size_t length)
{
  struct csv_parser parser;
  const char *end = memchr (bytes, '\n', length);
  cells->delimiter = end != NULL && memchr (bytes, ';', (size_t)(end - bytes)) ? ';' : ',';
  csv_init (&parser, 0);
  csv_set_delim (&parser, (unsigned char)cells->delimiter);
  csv_parse (&parser, bytes, length, on_cell, on_row, cells);
  csv_fini (&parser, on_cell, on_row, cells);
  csv_free (&parser);
}

static ArdTable *
make_table (const Cells *cells, GError **error)
{
  if (cells->rows->len < 2)
    return ard_fail_null (error, ARD_ERROR_FILE, _ ("The file is empty."));
  const GPtrArray *header = cells->rows->pdata[0];
  ArdTable *table = ard_table_new (cells->rows->len - 1, header->len);
  const char **texts = ard_array (table, const char *, table->n_rows);
  table->dialect.delimiter = cells->delimiter;
  for (size_t i = 0; i < table->n_columns; i++)
    {
      const char *name = header->pdata[i];
      for (size_t row = 0; row < table->n_rows; row++)
        {
          const GPtrArray *line = cells->rows->pdata[row + 1];
          texts[row] = i < line->len ? line->pdata[i] : "";
        }
      table->columns[i] =
          ard_adopt (table, make_column (name[0] ? name : ard_printf (table, "column %zu", i + 1),
                                         texts, table->n_rows));
    }
  return table;
}

ArdTable *
ard_import (const ArdImport *import, ArdJob *job, GError **error)
{
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func ((GDestroyNotify)g_ptr_array_unref);
  Cells cells = { rows };
  for (size_t i = 0; import->paths[i] != NULL; i++)
    {
      g_autofree char *bytes = NULL;
      size_t length;
      guint first = rows->len;
      if (!g_file_get_contents (import->paths[i], &bytes, &length, NULL))
        return ard_fail_null (error, ARD_ERROR_NOT_FOUND, _ ("“%s” was not found."),
                              import->paths[i]);
      parse (&cells, bytes, length);
      for (guint row = first; import->source_name != NULL && row < rows->len; row++)
        g_ptr_array_add (rows->pdata[row],
                         g_strdup (row == 0 ? import->source_name : import->source_values[i]));
      if (i > 0 && first < rows->len)
        g_ptr_array_remove_index (rows, first);
    }
  return make_table (&cells, error);
}

ArdTable *
ard_import_preview (const char *path, const ArdDialect *dialect, size_t n_rows, GError **error)
{
  return ard_import (&(ArdImport){ (const char *[]){ path, NULL }, *dialect }, NULL, error);
}

ArdTable *
ard_import_bytes (const char *name, const char *bytes, size_t length, const ArdDialect *dialect,
                  ArdJob *job, GError **error)
{
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func ((GDestroyNotify)g_ptr_array_unref);
  Cells cells = { rows };
  parse (&cells, bytes, length);
  return make_table (&cells, error);
}
