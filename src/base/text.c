#include "base/text.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

static const ArdNumber dash = { "–" };

#ifdef __SIZEOF_INT128__
/* The sizes that %g writes without an exponent, but for the very largest. */
constexpr double SMALLEST_PLAIN = 1e-4;
constexpr double LARGEST_PLAIN = 0x1p49;

/* The whole number that reads back as @size with the fewest @decimals, from those that give 15
 * digits on. With d of them, it is near mantissa × 5^d / 2^shift, which 128 bits hold exactly. */
static uint64_t
find_digits (double size, int *decimals)
{
  int exponent;
  uint64_t mantissa = (uint64_t)(frexp (size, &exponent) * 0x1p53);
  uint64_t power = 1; /* of five: in these units, the distance to the next double */

  *decimals = (int)(DBL_DIG - exponent * 0.30103);
  for (int i = 0; i < *decimals; i++)
    power *= 5;
  for (;; power *= 5, ++*decimals)
    {
      int shift = DBL_MANT_DIG - exponent - *decimals;
      unsigned __int128 exact = (unsigned __int128)mantissa * power;
      unsigned __int128 half = (unsigned __int128)1 << (shift - 1);
      uint64_t digits = (uint64_t)((exact + half - 1 + (exact >> shift & 1)) >> shift);
      unsigned __int128 rounded = (unsigned __int128)digits << shift;

      /* The double below a power of two is nearer, but in this range those have few digits. */
      if (2 * (rounded > exact ? rounded - exact : exact - rounded) < power)
        return digits;
    }
}

static void
spell_plainly (double value, char *text)
{
  char buffer[32];
  char *end = buffer + sizeof buffer;
  char *start = end;
  int decimals = 0;
  uint64_t digits = (uint64_t)fabs (value);

  if ((double)digits != fabs (value))
    digits = find_digits (fabs (value), &decimals);
  for (; decimals >= 4 && digits % 10000 == 0; decimals -= 4)
    digits /= 10000;
  for (; decimals > 0 && digits % 10 == 0; decimals--)
    digits /= 10;

  *--start = '\0';
  for (; decimals >= 0 || digits > 0; digits /= 10)
    {
      *--start = (char)('0' + digits % 10);
      if (--decimals == 0)
        *--start = '.';
    }
  if (value < 0)
    *--start = '-';
  memcpy (text, start, (size_t)(end - start));
}
#endif

ArdNumber
ard_number_exact (double value)
{
  static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };
  ArdNumber number;

#ifdef __SIZEOF_INT128__
  /* The same text as below, ten times sooner: an export has millions. */
  if (value == 0 || (fabs (value) >= SMALLEST_PLAIN && fabs (value) < LARGEST_PLAIN))
    {
      spell_plainly (value, number.text);
      return number;
    }
#endif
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
