#include "plot/typeset.h"

#include <glib/gi18n.h>
#include <math.h>

static ArdNumber
with_minus (ArdNumber plain)
{
  ArdNumber number = { "" };

  for (const char *c = plain.text; *c != '\0'; c++)
    g_strlcat (number.text, *c == '-' ? "−" : (char[]){ *c, '\0' }, sizeof number.text);
  return number;
}

ArdNumber
ard_typeset_fixed (double value, int decimals)
{
  return with_minus (ard_number_fixed (value, decimals));
}

ArdNumber
ard_typeset_short (double value, int digits)
{
  return with_minus (ard_number_short (value, digits));
}

ArdNumber
ard_typeset_score (const ArdMetric *metric, double score)
{
  return with_minus (ard_metric_format (metric, score));
}

ArdNumber
ard_typeset_param (const ArdParam *param, double value)
{
  ArdNumber plain = ard_param_format (param, value);

  return ard_param_word (param, value) != NULL ? plain : with_minus (plain);
}

ArdNumber
ard_typeset_percent (double share, int decimals)
{
  ArdNumber digits = ard_typeset_fixed (100 * share, decimals), number = digits;

  if (!isnan (share))
    /* Translators: a percentage. */
    g_snprintf (number.text, sizeof number.text, _ ("%s%%"), digits.text);
  return number;
}
