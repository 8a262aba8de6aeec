/* Short vectors for the bodies of ARD_KERNEL functions. Every operation here is plain IEEE
 * arithmetic lane by lane, so it gives the same bits on any processor. */
#pragma once

#include "base/cpu.h"

#include <stdint.h>

/* These may point at any array of their items, aligned or not. */
#define ARD_VECTOR(bytes) __attribute__ ((vector_size (bytes), aligned (4), may_alias))
typedef double ArdDoubles ARD_VECTOR (32);
typedef int64_t ArdLongs ARD_VECTOR (32);
typedef uint64_t ArdBits ARD_VECTOR (32);
typedef float ArdFloats ARD_VECTOR (32);
typedef int32_t ArdInts ARD_VECTOR (32);

constexpr int ARD_DOUBLES = 4;
constexpr int ARD_FLOATS = 8;

/* The vector that starts at @items, to read or to assign to. */
#define ard_doubles_at(items) (*(ArdDoubles *)(items))
#define ard_floats_at(items) (*(ArdFloats *)(items))

/* Unrolls a short loop over vectors, so that they stay in registers. */
#define ARD_UNROLL _Pragma ("GCC unroll 20")

ARD_INLINE ArdDoubles
ard_doubles (double value)
{
  return (ArdDoubles){ value, value, value, value };
}

ARD_INLINE ArdFloats
ard_floats (float value)
{
  return (ArdFloats){ value, value, value, value, value, value, value, value };
}

ARD_INLINE ArdDoubles
ard_doubles_widen (const float *items)
{
  return (ArdDoubles){ items[0], items[1], items[2], items[3] };
}

/* @yes where the comparison @mask holds, and @no elsewhere. */
ARD_INLINE ArdDoubles
ard_doubles_select (ArdLongs mask, ArdDoubles yes, ArdDoubles no)
{
  return (ArdDoubles)((mask & (ArdLongs)yes) | (~mask & (ArdLongs)no));
}

ARD_INLINE ArdFloats
ard_floats_select (ArdInts mask, ArdFloats yes, ArdFloats no)
{
  return (ArdFloats)((mask & (ArdInts)yes) | (~mask & (ArdInts)no));
}

/* These give @b where @a is NaN. */
ARD_INLINE ArdDoubles
ard_doubles_max (ArdDoubles a, ArdDoubles b)
{
  return ard_doubles_select (a > b, a, b);
}

ARD_INLINE ArdFloats
ard_floats_max (ArdFloats a, ArdFloats b)
{
  return ard_floats_select (a > b, a, b);
}

ARD_INLINE ArdFloats
ard_floats_min (ArdFloats a, ArdFloats b)
{
  return ard_floats_select (a < b, a, b);
}

ARD_INLINE double
ard_doubles_sum (ArdDoubles v)
{
  return (v[0] + v[1]) + (v[2] + v[3]);
}

/* The same for four vectors at once, to the same bits. */
ARD_INLINE ArdDoubles
ard_doubles_sums (ArdDoubles a, ArdDoubles b, ArdDoubles c, ArdDoubles d)
{
  ArdDoubles ab = (ArdDoubles){ a[0], b[0], a[2], b[2] } + (ArdDoubles){ a[1], b[1], a[3], b[3] };
  ArdDoubles cd = (ArdDoubles){ c[0], d[0], c[2], d[2] } + (ArdDoubles){ c[1], d[1], c[3], d[3] };

  return (ArdDoubles){ ab[0], ab[1], cd[0], cd[1] } + (ArdDoubles){ ab[2], ab[3], cd[2], cd[3] };
}

/* eˣ for x ≤ 0, to the last digit or two; 0 below −708. With x = n ln 2 + r, it is 2ⁿ times the
 * Taylor series of eʳ. */
ARD_INLINE ArdDoubles
ard_doubles_exp (ArdDoubles x)
{
  const double rounder = 0x1.8p52;
  ArdDoubles shifted = x * 1.4426950408889634 + rounder;
  ArdDoubles n = shifted - rounder;
  ArdDoubles r = x - n * 0x1.62e42feep-1 - n * 0x1.a39ef35793c76p-33;
  ArdDoubles r2 = r * r;
  ArdDoubles r4 = r2 * r2;
  ArdDoubles low = (1.0 / 2 + r * (1.0 / 6)) + r2 * (1.0 / 24 + r * (1.0 / 120));
  ArdDoubles middle = (1.0 / 720 + r * (1.0 / 5040)) + r2 * (1.0 / 40320 + r * (1.0 / 362880));
  ArdDoubles high = (1.0 / 3628800 + r * (1.0 / 39916800)) + r2 * (1.0 / 479001600);
  ArdDoubles series = 1 + (r + r2 * (low + r4 * (middle + r4 * high)));

  return (ArdDoubles)(((ArdBits)series + ((ArdBits)shifted << 52)) & (ArdBits)(x > -708));
}

/* The same in single precision; 0 below −80. */
ARD_INLINE ArdFloats
ard_floats_exp (ArdFloats x)
{
  typedef uint32_t Bits ARD_VECTOR (32);
  const float rounder = 0x1.8p23F;
  ArdFloats shifted = x * 1.44269504F + rounder;
  ArdFloats n = shifted - rounder;
  ArdFloats r = x - n * 0.693359375F + n * 2.12194440e-4F;
  ArdFloats r2 = r * r;
  ArdFloats high = (1.0F / 24 + r * (1.0F / 120)) + r2 * (1.0F / 720 + r * (1.0F / 5040));
  ArdFloats series = 1 + (r + r2 * ((1.0F / 2 + r * (1.0F / 6)) + r2 * high));

  return (ArdFloats)(((Bits)series + ((Bits)shifted << 23)) & (Bits)(x > -80));
}

/* A number as 2ⁿ m with m near 1, where ln m is 2 artanh s. */
typedef struct
{
  ArdDoubles n, s;
} ArdReduced;

/* ln (1 + x), for finite x ≥ 0, is worked out in two halves. A loop over either keeps the processor
 * busier than one over both. */
ARD_INLINE ArdReduced
ard_log1p_begin (ArdDoubles x)
{
  ArdBits sum = (ArdBits)(1 + x);
  ArdBits exponent = (sum - (ArdBits)ard_doubles (0.7071067811865476)) >> 52;
  ArdDoubles m = (ArdDoubles)(sum - (exponent << 52));

  /* A small x has digits that the sum has lost. */
  return (ArdReduced){ (ArdDoubles)(exponent | (ArdBits)ard_doubles (0x1p52)) - 0x1p52,
                       ard_doubles_select (exponent == 0, x, m - 1) / (m + 1) };
}

ARD_INLINE ArdDoubles
ard_log1p_end (ArdReduced x)
{
  ArdDoubles s2 = x.s * x.s;
  ArdDoubles s4 = s2 * s2;
  ArdDoubles s8 = s4 * s4;
  ArdDoubles low = (2 + s2 * (2.0 / 3)) + s4 * (2.0 / 5 + s2 * (2.0 / 7));
  ArdDoubles middle = (2.0 / 9 + s2 * (2.0 / 11)) + s4 * (2.0 / 13 + s2 * (2.0 / 15));

  return x.n * 0.6931471805599453 + x.s * (low + s8 * (middle + s8 * (2.0 / 17 + s2 * (2.0 / 19))));
}
