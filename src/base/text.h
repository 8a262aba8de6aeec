/* Numbers as text. */
#pragma once

#include <glib.h>

/* Returned by value, so that it can stand in an argument list: ard_number_exact (x).text. */
typedef struct
{
  char text[48];
} ArdNumber;

/* For files: the fewest digits that read back as @value, the same in every locale. */
ArdNumber ard_number_exact (double value);

/* For people, in their locale. NaN is a dash, and no zero is negative. */
ArdNumber ard_number_fixed (double value, int decimals); /* 0.523; exponents past 1e15 */
ArdNumber ard_number_short (double value, int digits);   /* significant digits; 12345 stays whole */
ArdNumber ard_number_count (size_t count);               /* 6,497 */
ArdNumber ard_number_seconds (double seconds);           /* 2 ms, 1.4 s */
