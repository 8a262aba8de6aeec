#include "base/text.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

static const ArdNumber dash = { "–" };

ArdNumber
ard_number_exact (double value)
{
  static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };
  ArdNumber number;

  for (size_t i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      g_ascii_formatd (number.text, sizeof number.text, formats[i], value + 0.0);
      if (g_ascii_strtod (number.text, NULL) == value)
        break;
    }
  return number;
}

static ArdNumber
print_significant (double value, int digits)
{
  ArdNumber number;

  g_snprintf (number.text, sizeof number.text, "%.*g", digits, value + 0.0);
  return number;
}

ArdNumber
ard_number_fixed (double value, int decimals)
{
  ArdNumber number;

  if (isnan (value))
    return dash;
  if (fabs (value) >= 1e15)
    return print_significant (value, 3);
  if (fabs (value) < 0.5 * pow (10, -decimals))
    value = 0;
  g_snprintf (number.text, sizeof number.text, "%.*f", decimals, value);
  return number;
}

ArdNumber
ard_number_short (double value, int digits)
{
  if (isnan (value))
    return dash;
  if (fabs (value) >= pow (10, digits) - 0.5 && fabs (value) < 1e9)
    return ard_number_fixed (value, 0);
  return print_significant (value, digits);
}

ArdNumber
ard_number_count (size_t count)
{
  ArdNumber number = { "" };
  char digits[24];
  int length = g_snprintf (digits, sizeof digits, "%zu", count);

  for (int i = 0; i < length; i++)
    {
      char digit[] = { digits[i], '\0' };
      if (i > 0 && (length - i) % 3 == 0)
        g_strlcat (number.text, C_ ("thousands separator", ","), sizeof number.text);
      g_strlcat (number.text, digit, sizeof number.text);
    }
  return number;
}

ArdNumber
ard_number_seconds (double seconds)
{
  ArdNumber number;

  if (seconds < 0.9995)
    g_snprintf (number.text, sizeof number.text, _ ("%s ms"),
                ard_number_fixed (MAX (seconds * 1000, 0.1), seconds < 0.00095).text);
  else
    g_snprintf (number.text, sizeof number.text, _ ("%s s"), ard_number_fixed (seconds, 1).text);
  return number;
}
