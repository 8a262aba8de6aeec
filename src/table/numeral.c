#include "table/numeral.h"

#include <math.h>

constexpr uint64_t EXACT_LIMIT = UINT64_C (1) << 53; /* of the whole numbers that a double holds */
constexpr int MAX_DIGITS = 19;                       /* that 64 bits hold */
constexpr int MAX_POWER_OF_FIVE = 27;                /* that 63 bits hold */
constexpr int MAX_DRESSED_BYTES = 64;

const double ard_powers_of_ten[23] = { 1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                       1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22 };

static const uint64_t powers_of_five[(MAX_POWER_OF_FIVE + 3) / 2] = {
  1,      5,       25,      125,      625,       3125,       15625,     78125,
  390625, 1953125, 9765625, 48828125, 244140625, 1220703125, 6103515625
};

/* Appends the digits at @at to @mantissa, which may wrap, and returns their end. */
ARD_INLINE const char *
take_digits (const char *at, const char *end, uint64_t *mantissa)
{
  for (; end - at >= 8; at += 8)
    {
      uint64_t digits = ard_load_word (at) ^ ARD_EACH_BYTE ('0');
      if (ard_digits_flaws (digits) != 0)
        break;
      *mantissa = *mantissa * 100000000 + ard_digits_value (digits);
    }
  for (; at < end && (unsigned)(*at - '0') < 10; at++)
    *mantissa = *mantissa * 10 + (unsigned)(*at - '0');
  return at;
}

/* Reads the whole of "e-12". */
static bool
take_exponent (const char *at, const char *end, int64_t *exponent)
{
  if (end - at < 2 || (*at != 'e' && *at != 'E'))
    return false;

  const char *digits = at + 1 + (at[1] == '-' || at[1] == '+');
  uint64_t size = 0;

  if (digits == end || end - digits > 9 || take_digits (digits, end, &size) != end)
    return false;
  *exponent += at[1] == '-' ? -(int64_t)size : (int64_t)size;
  return true;
}

/* @mantissa × 10^@exponent where one rounding gives it; otherwise NaN. */
static double
scale_exactly (uint64_t mantissa, int64_t exponent)
{
  if (mantissa <= EXACT_LIMIT && exponent >= -22 && exponent <= 22)
    return exponent < 0 ? (double)mantissa / ard_powers_of_ten[-exponent]
                        : (double)mantissa * ard_powers_of_ten[exponent];
#ifdef __SIZEOF_INT128__
  /* The 17 digits that programs write. Dividing by the power of five in whole numbers gives at
   * least 62 bits, and a last bit set for any remainder makes them round as the true quotient. */
  if (mantissa > 0 && exponent <= 0 && exponent >= -MAX_POWER_OF_FIVE)
    {
      uint64_t divisor = powers_of_five[-exponent / 2] * powers_of_five[(1 - exponent) / 2];

      int shift = MAX (__builtin_clzll (mantissa) + 62 - __builtin_clzll (divisor), 0);
      unsigned __int128 dividend = (unsigned __int128)mantissa << shift;
      uint64_t quotient = (uint64_t)(dividend / divisor);
      uint64_t bits = (uint64_t)(DBL_MAX_EXP - 1 + exponent - shift) << (DBL_MANT_DIG - 1);
      double power_of_two;

      memcpy (&power_of_two, &bits, sizeof bits);
      return (double)(quotient | (quotient * divisor != (uint64_t)dividend)) * power_of_two;
    }
#endif
  return NAN;
}

static double
read_with_strtod (const char *start, const char *end)
{
  g_autofree char *copy = g_strndup (start, (size_t)(end - start));
  return g_ascii_strtod (g_strdelimit (copy, ",", '.'), NULL);
}

ArdNumeral
ard_numeral_read_plain (ArdSpan span, char decimal, double *value)
{
  const char *end = span.text + span.length;
  const char *start = span.text + (span.text[0] == '-' || span.text[0] == '+');
  uint64_t mantissa = 0;
  const char *at = take_digits (start, end, &mantissa);
  ptrdiff_t n_digits = at - start;
  bool whole = at == end;
  int64_t exponent = 0;

  if (!whole && *at == decimal)
    {
      const char *fraction = at + 1;
      at = take_digits (fraction, end, &mantissa);
      exponent = fraction - at;
      n_digits += at - fraction;
    }
  if (n_digits == 0 || (at < end && !take_exponent (at, end, &exponent)))
    return 0;

  for (const char *c = start; n_digits > MAX_DIGITS && (*c == '0' || *c == decimal); c++)
    n_digits -= *c == '0';

  double size = n_digits <= MAX_DIGITS ? scale_exactly (mantissa, exponent) : (double)NAN;
  if (isnan (size))
    size = read_with_strtod (start, end);
  if (isinf (size) && !whole)
    return ARD_NUMERAL_INFINITE;
  if (isinf (size))
    return 0;
  *value = copysign (size, 0.5 - (span.text[0] == '-'));
  return ARD_NUMERAL_NUMBER | (whole && *start == '0' && n_digits > 1 ? ARD_NUMERAL_PADDED : 0)
         | (whole && size >= (double)EXACT_LIMIT ? ARD_NUMERAL_LONG : 0);
}

/* What may stand around the digits. */
typedef struct
{
  unsigned signs, symbols, brackets;
  bool negative;
  bool trailing; /* the minus */
} Dress;

static bool
add_to_dress (Dress *dress, gunichar c, bool before)
{
  if (before && (c == '-' || c == '+' || c == U'−' || c == U'–'))
    {
      dress->signs++;
      dress->negative = c != '+';
    }
  else if (c == '-') /* 12.50-, as some accounting programs write it */
    {
      dress->signs++;
      dress->trailing = dress->negative = true;
    }
  else if (c == (before ? '(' : ')'))
    dress->brackets += before ? 1 : 0x100;
  else if (g_unichar_type (c) == G_UNICODE_CURRENCY_SYMBOL || (!before && c == '%'))
    dress->symbols++;
  else
    return g_unichar_isspace (c);
  return true;
}

/* Narrows @span to its digits. As accountants write it, (12.50) is negative. */
static bool
undress (ArdSpan *span, Dress *dress)
{
  const char *start = span->text;
  const char *end = start + span->length;

  while (start < end && add_to_dress (dress, g_utf8_get_char (start), true))
    start = g_utf8_next_char (start);
  while (start < end && add_to_dress (dress, g_utf8_get_char (g_utf8_prev_char (end)), false))
    end = g_utf8_prev_char (end);
  if (dress->brackets == 0x101)
    {
      dress->signs++;
      dress->negative = true;
    }
  else if (dress->brackets != 0)
    return false;
  *span = (ArdSpan){ start, (size_t)(end - start) };
  return start < end && dress->signs <= 1 && dress->symbols <= 1;
}

static bool
separates_thousands (gunichar c, char decimal)
{
  return c == (gunichar)ard_other_decimal (decimal) || c == '\'' || c == U'’'
         || g_unichar_type (c) == G_UNICODE_SPACE_SEPARATOR;
}

/* Copies @span to @digits without its thousands separators, and returns the new length, or 0 where
 * they are out of place. Between commas, India has groups of two. */
static size_t
ungroup (ArdSpan span, char decimal, char *digits)
{
  const char *at = span.text;
  const char *end = at + span.length;
  gunichar separator = 0;
  size_t length = 0;
  size_t group = 0;

  for (; at < end && *at != decimal; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);

      if (g_ascii_isdigit (*at))
        {
          digits[length++] = *at;
          group++;
          continue;
        }
      if (!separates_thousands (c, decimal))
        break;
      if (separator == 0 ? group < 1 || group > 3 || digits[0] == '0'
                         : c != separator || (group != 3 && (group != 2 || c != ',')))
        return 0;
      separator = c;
      group = 0;
    }
  if (separator != 0 && group != 3)
    return 0;
  memcpy (digits + length, at, (size_t)(end - at));
  return length + (size_t)(end - at);
}

static bool
is_infinity (ArdSpan span)
{
  static const char *const spellings[] = { "inf", "Inf", "INF", "infinity", "Infinity", "∞", NULL };
  return ard_span_among (span, spellings);
}

/* East Asian keyboards type the ASCII characters at full width. */
static ArdSpan
narrow (ArdSpan span, char *buffer)
{
  size_t length = 0;

  for (const char *at = span.text; at < span.text + span.length; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);
      length += (size_t)g_unichar_to_utf8 (c >= U'！' && c <= U'～' ? c - U'！' + '!' : c,
                                           buffer + length);
    }
  return (ArdSpan){ buffer, length };
}

static ArdNumeral
read_dressed (ArdSpan span, char decimal, double *value)
{
  char narrowed[MAX_DRESSED_BYTES];
  char digits[MAX_DRESSED_BYTES];
  Dress dress = {};

  if (span.length > sizeof digits)
    return 0;
  if (memchr (span.text, 0xEF, span.length) != NULL)
    span = narrow (span, narrowed);
  if (!undress (&span, &dress))
    return 0;
  if (is_infinity (span))
    return ARD_NUMERAL_INFINITE;

  size_t length = ungroup (span, decimal, digits);
  ArdNumeral found =
      length > 0 ? ard_numeral_read_plain ((ArdSpan){ digits, length }, decimal, value) : 0;

  if ((found & ARD_NUMERAL_NUMBER) == 0)
    return found;
  if (dress.negative)
    *value = -*value;
  return ARD_NUMERAL_NUMBER | (length < span.length ? ARD_NUMERAL_GROUPED : 0)
         | (dress.symbols + dress.brackets > 0 || dress.trailing ? ARD_NUMERAL_SYMBOL : 0);
}

ArdNumeral
ard_numeral_read (ArdSpan span, char decimal, double *value)
{
  if (span.length == 0)
    return 0;
  if (g_ascii_isalpha (span.text[0]))
    return is_infinity (span) ? ARD_NUMERAL_INFINITE : 0;

  ArdNumeral found = ard_numeral_read_plain (span, decimal, value);
  return found != 0 ? found : read_dressed (span, decimal, value);
}

bool
ard_numeral_is_any (ArdSpan span)
{
  double value;
  return ard_numeral_read (span, '.', &value) != 0 || ard_numeral_read (span, ',', &value) != 0;
}
