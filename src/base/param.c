#include "base/param.h"

#include "base/error.h"

#include <glib/gi18n.h>
#include <math.h>

size_t
ard_params_count (const ArdParam *params)
{
  size_t count = 0;

  while (params != NULL && params[count].name != NULL)
    count++;
  return count;
}

int
ard_params_find (const ArdParam *params, const char *name)
{
  for (int i = 0; params != NULL && params[i].name != NULL; i++)
    if (g_strcmp0 (params[i].name, name) == 0)
      return i;
  return -1;
}

int
ard_params_find_flag (const ArdParam *params, ArdParamFlags flag)
{
  for (int i = 0; params != NULL && params[i].name != NULL; i++)
    if (params[i].flags & flag)
      return i;
  return -1;
}

ArdValues
ard_values_unset (void)
{
  ArdValues values;

  for (size_t i = 0; i < ARD_MAX_PARAMS; i++)
    values.at[i] = NAN;
  return values;
}

bool
ard_values_resolve (const ArdParam *params, const ArdValues *given, ArdTask task,
                    ArdValues *resolved, GError **error)
{
  size_t count = ard_params_count (params);

  *resolved = (ArdValues){};
  for (size_t i = 0; i < count; i++)
    {
      const ArdParam *param = &params[i];
      double value = ard_param_effective (param, given->at[i], task);

      if (value != ard_param_default (param, task) && !ard_param_serves (param, value, task))
        return ard_fail (error, ARD_ERROR_INVALID,
                         task == ARD_REGRESSION ? _ ("“%s” cannot be “%s” for regression.")
                                                : _ ("“%s” cannot be “%s” for classification."),
                         param->name, ard_param_format (param, value).text);
      resolved->at[i] = value;
    }
  return true;
}

double
ard_param_default (const ArdParam *param, ArdTask task)
{
  return task == ARD_REGRESSION && param->regression_initial != 0 ? param->regression_initial
                                                                  : param->initial;
}

double
ard_param_effective (const ArdParam *param, double value, ArdTask task)
{
  return isnan (value) ? ard_param_default (param, task) : value;
}

bool
ard_param_serves (const ArdParam *param, double value, ArdTask task)
{
  const ArdWord *word = ard_param_word (param, value);

  return (param->only == 0 || param->only == task)
         && (word == NULL || word->only == 0 || word->only == task);
}

const ArdWord *
ard_param_word (const ArdParam *param, double value)
{
  return value < 0 ? &param->words[(size_t)(-1 - value)] : NULL;
}

bool
ard_param_accepts (const ArdParam *param, double number)
{
  if (param->type == ARD_PARAM_CHOICE
      || (param->type == ARD_PARAM_INTEGER && number != floor (number)))
    return false;
  return number <= param->max
         && (param->flags & ARD_PARAM_ABOVE_MIN ? number > param->min : number >= param->min);
}

char *
ard_param_describe_range (const ArdParam *param)
{
  GString *text = g_string_new (NULL);

  if (param->type != ARD_PARAM_CHOICE)
    g_string_printf (text,
                     param->type == ARD_PARAM_INTEGER     ? _ ("a whole number from %s to %s")
                     : param->flags & ARD_PARAM_ABOVE_MIN ? _ ("a number above %s, up to %s")
                                                          : _ ("a number from %s to %s"),
                     ard_number_exact (param->min).text, ard_number_exact (param->max).text);
  for (const ArdWord *word = param->words; word->label != NULL; word++)
    {
      if (text->len > 0)
        g_string_append (text, word[1].label != NULL ? ", " : _ (" or "));
      if (word->name != NULL)
        g_string_append_printf (text, "\"%s\"", word->name);
      else
        g_string_append (text, "null");
    }
  return g_string_free (text, FALSE);
}

ArdNumber
ard_param_format (const ArdParam *param, double value)
{
  const ArdWord *word = ard_param_word (param, value);
  ArdNumber number;

  if (word == NULL)
    return ard_number_short (value, 6);
  g_strlcpy (number.text, _ (word->label), sizeof number.text);
  return number;
}
