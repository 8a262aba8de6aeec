#include "app/panels/param-values.h"

#include <glib/gi18n.h>
#include <string.h>

static bool
same_word (const char *typed, const char *word)
{
  g_autofree char *first = g_utf8_casefold (typed, -1);
  g_autofree char *second = g_utf8_casefold (word, -1);

  return g_str_equal (first, second);
}

bool
ard_param_parse (const ArdParam *param, ArdTask task, const char *text, double *value)
{
  g_autofree char *typed = g_strstrip (g_strdup (text));
  char *end;

  for (int i = 0; param->words[i].label != NULL; i++)
    if (same_word (typed, _ (param->words[i].label))
        || same_word (typed, param->words[i].name != NULL ? param->words[i].name : "None"))
      {
        *value = ARD_WORD (i);
        return ard_param_serves (param, *value, task);
      }

  /* In a count, "1,000" is no way to write 1. */
  if (param->type != ARD_PARAM_INTEGER)
    g_strdelimit (typed, ",", '.');
  *value = g_ascii_strtod (typed, &end);
  return end != typed && *end == '\0' && ard_param_accepts (param, *value);
}

char *
ard_param_hint (const ArdParam *param)
{
  ArdNumber low = ard_number_short (param->min, 6), high = ard_number_short (param->max, 6);

  if (param->type == ARD_PARAM_CHOICE)
    {
      double words[ARD_MAX_WORDS];
      size_t count = 0;

      for (; param->words[count].label != NULL; count++)
        words[count] = ARD_WORD ((double)count);
      g_autofree char *list = ard_param_format_list (param, words, count);
      return g_strdup_printf (_ ("The choices are: %s."), list);
    }
  if (param->type == ARD_PARAM_INTEGER)
    return g_strdup_printf (_ ("Type a whole number from %s to %s."), low.text, high.text);
  if (param->flags & ARD_PARAM_ABOVE_MIN)
    return g_strdup_printf (_ ("Type a number above %s, up to %s."), low.text, high.text);
  return g_strdup_printf (_ ("Type a number from %s to %s."), low.text, high.text);
}

static bool
comma_is_decimal (void)
{
  return strchr (ard_number_fixed (0.5, 1).text, ',') != NULL;
}

char *
ard_param_format_list (const ArdParam *param, const double *values, size_t count)
{
  GString *text = g_string_new (NULL);

  for (size_t i = 0; i < count; i++)
    {
      if (i > 0)
        g_string_append (text, comma_is_decimal () ? " ; " : ", ");
      g_string_append (text, ard_param_format (param, values[i]).text);
    }
  return g_string_free (text, FALSE);
}

static void
add_once (GArray *values, double value)
{
  for (unsigned i = 0; i < values->len; i++)
    if (g_array_index (values, double, i) == value)
      return;
  g_array_append_val (values, value);
}

/* An item is one value, which may have spaces in it, or several with spaces between. */
static bool
parse_item (const ArdParam *param, ArdTask task, const char *item, GArray *values)
{
  g_auto (GStrv) parts = g_strsplit (item, " ", -1);
  double value;

  if (ard_param_parse (param, task, item, &value))
    {
      add_once (values, value);
      return true;
    }
  for (char **part = parts; *part != NULL; part++)
    if (ard_param_parse (param, task, *part, &value))
      add_once (values, value);
    else if (**part != '\0')
      return false;
  return true;
}

GArray *
ard_param_parse_list (const ArdParam *param, ArdTask task, const char *text)
{
  bool commas_separate = param->type != ARD_PARAM_REAL || !comma_is_decimal ();
  g_auto (GStrv) items = g_strsplit_set (text, commas_separate ? ",;" : ";", -1);
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (double));

  for (char **item = items; *item != NULL; item++)
    if (!parse_item (param, task, *item, values))
      return NULL;
  return values->len > 0 ? g_steal_pointer (&values) : NULL;
}
