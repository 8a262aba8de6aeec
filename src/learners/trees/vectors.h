/* Eight numbers at a time, in the compiler's portable notation. Inside an ARD_KERNEL these become
 * AVX2 instructions or baseline ones, with the same results. */
#pragma once

#include "base/cpu.h"

#include <stddef.h>
#include <stdint.h>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

#define WIDTH 8

typedef int32_t Ints __attribute__ ((vector_size (4 * WIDTH), aligned (4), may_alias));
typedef float Floats __attribute__ ((vector_size (4 * WIDTH), aligned (4), may_alias));

#define POSITIONS ((Ints){ 0, 1, 2, 3, 4, 5, 6, 7 })
#define FLOATS(ints) __builtin_convertvector(ints, Floats)
#define SHUFFLE(vector, ...) __builtin_shufflevector (vector, (Ints){ 0 }, __VA_ARGS__)

/* @count rounded up to whole vectors. */
ARD_INLINE size_t
padded (size_t count)
{
  return (count + WIDTH - 1) / WIDTH * WIDTH;
}

ARD_INLINE Ints
ints_all (int32_t value)
{
  return (Ints){ 0 } + value;
}

ARD_INLINE Ints
ints_last (Ints x)
{
  return SHUFFLE (x, 7, 7, 7, 7, 7, 7, 7, 7);
}

ARD_INLINE Ints
ints_running_sum (Ints x)
{
  x += SHUFFLE (x, 11, 0, 1, 2, 15, 4, 5, 6);
  x += SHUFFLE (x, 10, 11, 0, 1, 14, 15, 4, 5);
  return x + (SHUFFLE (x, 3, 3, 3, 3, 3, 3, 3, 3) & (Ints){ 0, 0, 0, 0, -1, -1, -1, -1 });
}

ARD_INLINE Ints
ints_max (Ints a, Ints b)
{
  Ints larger;

  for (int i = 0; i < WIDTH; i++)
    larger[i] = a[i] > b[i] ? a[i] : b[i];
  return larger;
}

ARD_INLINE int32_t
ints_largest (Ints x)
{
  x = ints_max (x, SHUFFLE (x, 4, 5, 6, 7, 0, 1, 2, 3));
  x = ints_max (x, SHUFFLE (x, 2, 3, 0, 1, 6, 7, 4, 5));
  return ints_max (x, SHUFFLE (x, 1, 0, 3, 2, 5, 4, 7, 6))[0];
}

/* One bit for each result of a comparison. */
ARD_INLINE unsigned
ints_bits (Ints mask)
{
#ifdef __SSE__
  return _mm_movemask_ps ((__m128)SHUFFLE (mask, 0, 1, 2, 3))
         | _mm_movemask_ps ((__m128)SHUFFLE (mask, 4, 5, 6, 7)) << 4;
#else
  unsigned bits = 0;

  for (int i = 0; i < WIDTH; i++)
    bits |= mask[i] & 1U << i;
  return bits;
#endif
}

/* The natural logarithm, to a float's precision. That of 0 is finite. */
ARD_INLINE Floats
floats_log (Floats x)
{
  const int32_t root_of_half = 0x3f3504f3;
  Ints shifted = (Ints)x - root_of_half;
  Floats mantissa = (Floats)((shifted & 0x7fffff) + root_of_half);
  Floats s = (mantissa - 1) / (mantissa + 1);
  Floats z = s * s;

  return FLOATS (shifted >> 23) * 0.69314718F
         + s * (2 + z * (0.66666777F + z * (0.39977574F + z * 0.29870937F)));
}
