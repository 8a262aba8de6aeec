/* Numbers as people write them. Each is read as the nearest double, exactly as by strtod(). */
#pragma once

#include "base/cpu.h"
#include "table/hash.h"
#include "table/span.h"

/* What a text was found to be; 0 is no number. */
typedef enum
{
  ARD_NUMERAL_NUMBER = 1 << 0,   /* a finite number, in one or more of the ways that follow */
  ARD_NUMERAL_GROUPED = 1 << 1,  /* 1,204,300 */
  ARD_NUMERAL_SYMBOL = 1 << 2,   /* 4%, $12, (12.50) */
  ARD_NUMERAL_PADDED = 1 << 3,   /* 007 */
  ARD_NUMERAL_LONG = 1 << 4,     /* a whole number with more digits than a double holds */
  ARD_NUMERAL_INFINITE = 1 << 5, /* inf, 1e999: this flag alone */
} ArdNumeral;

/* @span has no spaces at its ends. @value is set only where it is a number. */
ArdNumeral ard_numeral_read (ArdSpan span, char decimal, double *value);

/* The same for a sign, digits, a decimal mark and an exponent alone. @span is not empty, and need
 * not be UTF-8. */
ArdNumeral ard_numeral_read_plain (ArdSpan span, char decimal, double *value);

/* Whether it is a finite number, written in any way. */
static inline bool
ard_numeral_value (ArdSpan span, char decimal, double *value)
{
  return (ard_numeral_read (span, decimal, value) & ARD_NUMERAL_NUMBER) != 0;
}

/* Whether @span is a number with one decimal mark or the other. */
bool ard_numeral_is_any (ArdSpan span);

static inline char
ard_other_decimal (char decimal)
{
  return decimal == ',' ? '.' : ',';
}

/* The powers of ten that a double holds exactly. */
extern const double ard_powers_of_ten[23];

#define ARD_EACH_BYTE(byte) (UINT64_C (0x0101010101010101) * (byte))

/* The top bit of each byte of @digits that is above 9, and perhaps of those that follow it. */
ARD_INLINE uint64_t
ard_digits_flaws (uint64_t digits)
{
  return ((digits + ARD_EACH_BYTE (0x76)) | digits) & ARD_EACH_BYTE (0x80);
}

/* The number whose eight digits are the bytes of @digits, the lowest byte first. */
ARD_INLINE uint32_t
ard_digits_value (uint64_t digits)
{
  digits = (digits * 10 + (digits >> 8)) & 0x00FF00FF00FF00FFU;
  digits = (digits * 100 + (digits >> 16)) & 0x0000FFFF0000FFFFU;
  return (uint32_t)(digits * 10000 + (digits >> 32));
}

/* The commonest case, all at once: perhaps a minus, then up to eight digits and decimal mark.
 * False for anything else. Nine bytes must be readable at @span, whatever its length. */
ARD_INLINE bool
ard_numeral_read_short (ArdSpan span, char decimal, double *value)
{
  static const double signs[] = { 1, -1 };
  bool negative = span.text[0] == '-';
  ArdSpan body = ard_span_after (span, negative);

  if (body.length - 1 >= 8)
    return false;

  uint64_t digits = (ard_load_word (body.text) ^ ARD_EACH_BYTE ('0')) << (64 - 8 * body.length);
  uint64_t flaws = ard_digits_flaws (digits);
  unsigned decimals = 0;

  if (flaws != 0)
    {
      uint64_t before = (flaws >> 7) - 1;

      decimals = (unsigned)__builtin_clzll (flaws) / 8;
      if ((flaws & (flaws - 1)) != 0 || body.text[body.length - 1 - decimals] != decimal
          || body.length == 1)
        return false;
      digits = (digits & before) << 8 | (digits & ~before << 8);
    }
  else if ((body.text[0] == '0') & (body.length > 1))
    return false;
  *value = ard_digits_value (digits) / ard_powers_of_ten[decimals] * signs[negative];
  return true;
}
