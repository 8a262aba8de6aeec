/* Reading tables, and stating what they should hold. */
#pragma once

#include "base/error.h"
#include "support/support.h"
#include "table/import.h"

#include <string.h>

typedef struct
{
  const char *name;
  const char *text;  /* or NULL, for the file of that name */
  const char *cells; /* for assert_cells() */
  const char *note;  /* for assert_note() */
  const char *encoding;
} Case;

static inline void
add_cases (const char *folder, const Case *cases, size_t count, GTestDataFunc test)
{
  for (const Case *each = cases; each < cases + count; each++)
    {
      g_autofree char *name = g_strconcat (folder, each->name, NULL);
      g_test_add_data_func (name, each, test);
    }
}

static inline ArdTable *
try_text (const char *text, ArdDialect dialect, GError **error)
{
  return ard_import_bytes ("test.csv", text, strlen (text), &dialect, NULL, error);
}

static inline ArdTable *
read_text (const char *text, ArdDialect dialect)
{
  g_autoptr (GError) error = NULL;
  ArdTable *table = try_text (text, dialect, &error);

  g_assert_no_error (error);
  return table;
}

static inline ArdTable *
try_path (const char *path, const char *encoding, GError **error)
{
  ArdImport import = { (const char *[]){ path, NULL }, ARD_DIALECT_FIND };

  import.dialect.encoding = encoding;
  return ard_import (&import, NULL, error);
}

static inline ArdTable *
read_path (const char *path, const char *encoding)
{
  g_autoptr (GError) error = NULL;
  ArdTable *table = try_path (path, encoding, &error);

  g_assert_no_error (error);
  return table;
}

static inline const ArdColumn *
column_named (const ArdTable *table, const char *name)
{
  g_assert_cmpint (ard_table_find (table, name), >=, 0);
  return table->columns[ard_table_find (table, name)];
}

/* Columns as "mass=1.5|_|2 kind:a|b|_", with = for numbers, : for text and _ for missing. */
static inline void
assert_cells (const ArdTable *table, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (size_t i = 0; i < table->n_columns; i++)
    {
      const ArdColumn *column = table->columns[i];

      g_assert_cmpuint (column->n_rows, ==, table->n_rows);
      g_string_append_printf (text, "%s%s%c", i > 0 ? " " : "", column->name,
                              column->type == ARD_NUMERIC ? '=' : ':');
      for (size_t row = 0; row < table->n_rows; row++)
        {
          double value = ard_column_number (column, row);
          ArdNumber number = ard_number_exact (value);

          g_string_append (text, row > 0 ? "|" : "");
          g_string_append (text, isnan (value) ? "_"
                                 : column->type == ARD_NUMERIC
                                     ? number.text
                                     : column->levels[column->codes[row]]);
        }
    }
  g_assert_cmpstr (text->str, ==, expected);
}

/* Some note matches the glob @pattern; or with NULL, there is no note. */
static inline void
assert_note (const ArdTable *table, const char *pattern)
{
  for (size_t i = 0; i < table->notes->count; i++)
    {
      if (pattern != NULL && g_pattern_match_simple (pattern, table->notes->items[i].text))
        return;
      g_test_message ("note: %s", table->notes->items[i].text);
    }
  g_assert_cmpstr (pattern, ==, NULL);
  g_assert_cmpuint (table->notes->count, ==, 0);
}

/* The error has @code and a message that matches the glob @pattern. Clears it. */
static inline void
assert_refused (const ArdTable *table, GError **error, int code, const char *pattern)
{
  g_assert_null (table);
  g_assert_error (*error, ARD_ERROR, code);
  if (!g_pattern_match_simple (pattern, (*error)->message))
    g_assert_cmpstr ((*error)->message, ==, pattern);
  g_clear_error (error);
}

static inline void
assert_same_tables (const ArdTable *a, const ArdTable *b)
{
  g_assert_cmpuint (a->n_rows, ==, b->n_rows);
  g_assert_cmpuint (a->n_columns, ==, b->n_columns);
  for (size_t i = 0; i < a->n_columns; i++)
    {
      const ArdColumn *x = a->columns[i];
      const ArdColumn *y = b->columns[i];

      g_assert_cmpstr (x->name, ==, y->name);
      g_assert_cmpint (x->type, ==, y->type);
      g_assert_cmpuint (x->n_missing, ==, y->n_missing);
      g_assert_cmpuint (x->n_levels, ==, y->n_levels);
      for (size_t level = 0; level < x->n_levels; level++)
        g_assert_cmpstr (x->levels[level], ==, y->levels[level]);
      for (size_t row = 0; row < a->n_rows; row++)
        if (!isnan (ard_column_number (x, row)))
          g_assert_cmpfloat (ard_column_number (x, row), ==, ard_column_number (y, row));
    }
}
