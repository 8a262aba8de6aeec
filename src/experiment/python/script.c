#include "experiment/python/script.h"

#include <string.h>

constexpr int LINE_WIDTH = 88;

static bool
is_whole_number (const char *text)
{
  gint64 number;

  return g_ascii_string_to_signed (text, 10, -1000000000, 1000000000, &number, NULL)
         && g_str_equal (ard_number_exact ((double)number).text, text);
}

static ArdLabelStyle
label_style (const ArdDataset *dataset)
{
  bool numeric = dataset->source->columns[dataset->target]->type == ARD_NUMERIC
                 || dataset->table->columns[dataset->target]->type == ARD_NUMERIC;
  bool whole = true;
  bool by_code_point = true;

  for (size_t k = 0; k < dataset->n_classes; k++)
    {
      whole &= is_whole_number (dataset->classes[k]);
      by_code_point &= k == 0 || strcmp (dataset->classes[k - 1], dataset->classes[k]) < 0;
    }
  if (numeric)
    return whole ? ARD_LABELS_WHOLE : ARD_LABELS_NUMBERED;
  return by_code_point ? ARD_LABELS_AS_READ : ARD_LABELS_NUMBERED;
}

static void
free_string (void *string)
{
  g_string_free (string, TRUE);
}

ArdScript *
ard_script_new (const ArdResults *results, const char *folder)
{
  ArdScript *script = ard_new (ArdScript);

  ard_hold (script, results);
  script->experiment = results->experiment;
  script->study = results->study;
  script->dataset = results->study->dataset;
  script->folder = ard_strdup (script, folder);
  script->labels = label_style (script->dataset);
  script->body = ard_attach (script, g_string_new (NULL), free_string, 0);
  script->imports = ard_attach (script, g_hash_table_new (g_str_hash, g_str_equal),
                                (GDestroyNotify)g_hash_table_unref, 0);
  return script;
}

/* The standard library first; in each block, plain imports before those of names. */
static int
import_rank (const char *entry)
{
  bool standard = g_str_equal (entry, "import json") || g_str_equal (entry, "import sys")
                  || g_str_has_prefix (entry, "pathlib ");
  return 2 * !standard + !g_str_has_prefix (entry, "import ");
}

static int
compare_imports (const void *a, const void *b)
{
  int difference = import_rank (a) - import_rank (b);
  return difference != 0 ? difference : strcmp (a, b);
}

char *
ard_script_finish (const ArdScript *script, const char *heading)
{
  g_autoptr (GList) entries =
      g_list_sort (g_hash_table_get_keys (script->imports), compare_imports);
  GString *text = g_string_new (heading);

  for (GList *entry = entries; entry != NULL; entry = entry->next)
    {
      const char *line = entry->data;
      const char *before = entry->prev != NULL ? entry->prev->data : NULL;
      int length = (int)strcspn (line, " ");

      if (before == NULL || import_rank (before) / 2 != import_rank (line) / 2)
        g_string_append_c (text, '\n');
      if (g_str_has_prefix (line, "import "))
        g_string_append_printf (text, "\n%s", line);
      else if (before != NULL && strncmp (before, line, length + 1) == 0)
        g_string_append_printf (text, ",%s", line + length);
      else
        g_string_append_printf (text, "\nfrom %.*s import%s", length, line, line + length);
    }
  g_string_append_printf (text, "\n\n%s", script->body->str);
  g_string_replace (text, "\n\n\n\n", "\n\n\n", 0);
  return g_string_free (text, FALSE);
}

void
ard_script_line (ArdScript *script, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_string_append_vprintf (script->body, format, arguments);
  va_end (arguments);
  g_string_append_c (script->body, '\n');
}

void
ard_script_comment (ArdScript *script, const char *sentence)
{
  ard_script_line (script, "\n# %s", sentence);
}

const char *
ard_script_use (ArdScript *script, const char *module, const char *name)
{
  ard_script_import (script, ard_printf (script, "%s %s", module, name));
  return name;
}

void
ard_script_import (ArdScript *script, const char *statement)
{
  g_hash_table_add (script->imports, (char *)statement);
}

const char *
ard_script_string (ArdScript *script, const char *text)
{
  GString *literal = ard_attach (script, g_string_new ("\""), free_string, 0);

  for (const char *p = text; *p != '\0';)
    {
      gunichar character = g_utf8_get_char_validated (p, -1);

      if (character >= (gunichar)-2)
        {
          /* Python's spelling of a byte of a file name that is not UTF-8. */
          g_string_append_printf (literal, "\\udc%02x", (unsigned char)*p++);
          continue;
        }
      if (character == '"' || character == '\\')
        g_string_append_printf (literal, "\\%c", (char)character);
      else if (character == '\t' || character == '\n')
        g_string_append (literal, character == '\t' ? "\\t" : "\\n");
      else if (character == ' ' || g_unichar_isgraph (character))
        g_string_append_unichar (literal, character);
      else
        g_string_append_printf (literal, character > 0xFFFF ? "\\U%08x" : "\\u%04x", character);
      p = g_utf8_next_char (p);
    }
  return g_string_append_c (literal, '"')->str;
}

const char *
ard_script_whole (ArdScript *script, size_t number)
{
  return ard_printf (script, "%zu", number);
}

const char *
ard_script_class (ArdScript *script, size_t k)
{
  const char *name = script->dataset->classes[k];

  if (script->labels == ARD_LABELS_NUMBERED)
    return ard_script_whole (script, k);
  return script->labels == ARD_LABELS_WHOLE ? name : ard_script_string (script, name);
}

GPtrArray *
ard_script_list (ArdScript *script)
{
  return ard_attach (script, g_ptr_array_new (), (GDestroyNotify)g_ptr_array_unref, 0);
}

void
ard_script_add (GPtrArray *list, const char *expression)
{
  g_ptr_array_add (list, (char *)expression);
}

const char *
ard_script_join (ArdScript *script, const char *open, const GPtrArray *items, const char *close,
                 int indent)
{
  GString *text = ard_attach (script, g_string_new (open), free_string, 0);
  size_t total = indent + strlen (open) + strlen (close);
  bool small = items->len > 6;
  size_t column = LINE_WIDTH;

  for (size_t i = 0; i < items->len; i++)
    {
      total +=
          strlen (items->pdata[i]) + 2 + (strchr (items->pdata[i], '\n') != NULL ? LINE_WIDTH : 0);
      small &= strlen (items->pdata[i]) < 30 && strchr (items->pdata[i], '=') == NULL;
    }

  for (size_t i = 0; i < items->len; i++)
    {
      const char *item = items->pdata[i];

      if (total <= LINE_WIDTH)
        g_string_append_printf (text, i > 0 ? ", %s" : "%s", item);
      else if (small && column + strlen (item) + 2 <= LINE_WIDTH)
        g_string_append_printf (text, " %s,", item);
      else
        {
          g_string_append_printf (text, "\n%*s%s,", indent + 4, "", item);
          column = indent + 3;
        }
      column += strlen (item) + 2;
    }
  if (total > LINE_WIDTH && items->len > 0)
    g_string_append_printf (text, "\n%*s", indent, "");
  return g_string_append (text, close)->str;
}
