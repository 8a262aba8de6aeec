#include "cli/text-table.h"

#include <string.h>

struct ArdTextTable
{
  const char *alignments;
  size_t n_columns;
  size_t *widths;
  GPtrArray *cells;
};

char *
ard_text_for_terminal (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *plain = g_string_new (NULL);

  for (const char *p = valid; *p != '\0'; p = g_utf8_next_char (p))
    g_string_append_unichar (plain,
                             g_unichar_iscntrl (g_utf8_get_char (p)) ? ' ' : g_utf8_get_char (p));
  return g_string_free (plain, FALSE);
}

static size_t
width_of (const char *text)
{
  size_t width = 0;

  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p))
    width += g_unichar_iszerowidth (g_utf8_get_char (p))
                 ? 0
                 : 1 + g_unichar_iswide (g_utf8_get_char (p));
  return width;
}

ArdTextTable *
ard_text_table_new (const char *alignments)
{
  ArdTextTable *table = ard_new (ArdTextTable);

  table->alignments = ard_strdup (table, alignments);
  table->n_columns = strlen (alignments);
  table->widths = ard_array (table, size_t, table->n_columns);
  table->cells = ard_attach (table, g_ptr_array_new_with_free_func (g_free),
                             (GDestroyNotify)g_ptr_array_unref, 0);
  return table;
}

void
ard_text_table_add (ArdTextTable *table, const char *text)
{
  size_t *width = &table->widths[table->cells->len % table->n_columns];
  char *cell = ard_text_for_terminal (text);

  *width = MAX (*width, width_of (cell));
  g_ptr_array_add (table->cells, cell);
}

void
ard_text_table_print (const ArdTextTable *table)
{
  g_autoptr (GString) line = g_string_new (NULL);

  for (size_t i = 0; i < table->cells->len; i++)
    {
      size_t column = i % table->n_columns;
      const char *cell = table->cells->pdata[i];
      int padding = (int)(table->widths[column] - width_of (cell));
      bool right = table->alignments[column] == 'r';

      g_string_append_printf (line, "%*s%s%*s  ", right ? padding : 0, "", cell,
                              right ? 0 : padding, "");
      if (column + 1 == table->n_columns)
        {
          g_print ("%s\n", g_strchomp (line->str));
          g_string_truncate (line, 0);
        }
    }
}
