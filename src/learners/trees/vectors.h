/* What the trees' kernels do with vectors: mostly, counting in eight whole numbers at a time. */
#pragma once

#include "learners/numeric/vectors.h"

#include <glib.h>
#include <stdint.h>
#include <string.h>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

constexpr int WIDTH = ARD_FLOATS;

typedef int32_t HalfInts ARD_VECTOR (16);

#define HALF_POSITIONS ((HalfInts){ 0, 1, 2, 3 })
#define POSITIONS ((ArdInts){ 0, 1, 2, 3, 4, 5, 6, 7 })
#define FLOATS(ints) __builtin_convertvector (ints, ArdFloats)
#define SHUFFLE(vector, ...) __builtin_shufflevector (vector, (ArdInts){}, __VA_ARGS__)

/* @count rounded up to whole vectors. */
ARD_INLINE size_t
padded (size_t count)
{
  return (count + WIDTH - 1) / WIDTH * WIDTH;
}

ARD_INLINE ArdInts
ints_all (int32_t value)
{
  return (ArdInts){} + value;
}

ARD_INLINE int32_t
int_at (const void *items, size_t size, size_t index)
{
  int32_t value;

  memcpy (&value, (const char *)items + index * size, sizeof value);
  return value;
}

/* The four bytes at each of eight items of @size bytes. */
ARD_INLINE ArdInts
ints_gather (const void *items, size_t size, const uint32_t *at)
{
  return (ArdInts){ int_at (items, size, at[0]), int_at (items, size, at[1]),
                    int_at (items, size, at[2]), int_at (items, size, at[3]),
                    int_at (items, size, at[4]), int_at (items, size, at[5]),
                    int_at (items, size, at[6]), int_at (items, size, at[7]) };
}

ARD_INLINE int32_t
ints_sum (ArdInts x)
{
  x += SHUFFLE (x, 4, 5, 6, 7, 0, 1, 2, 3);
  x += SHUFFLE (x, 2, 3, 0, 1, 6, 7, 4, 5);
  return (x + SHUFFLE (x, 1, 0, 3, 2, 5, 4, 7, 6))[0];
}

ARD_INLINE ArdInts
ints_last (ArdInts x)
{
  return SHUFFLE (x, 7, 7, 7, 7, 7, 7, 7, 7);
}

ARD_INLINE ArdInts
ints_running_sum (ArdInts x)
{
  x += SHUFFLE (x, 11, 0, 1, 2, 15, 4, 5, 6);
  x += SHUFFLE (x, 10, 11, 0, 1, 14, 15, 4, 5);

  ArdLongs lasts = (ArdLongs)SHUFFLE (x, 3, 3, 3, 3, 7, 7, 7, 7);
  return x + (ArdInts)__builtin_shufflevector (lasts, (ArdLongs){}, 4, 5, 0, 1);
}

/* GCC makes one instruction of this form. A loop over the lanes may be left scalar. */
ARD_INLINE ArdInts
ints_max (ArdInts a, ArdInts b)
{
  return (a & (a > b)) | (b & ~(a > b));
}

ARD_INLINE ArdInts
ints_min (ArdInts a, ArdInts b)
{
  return (a & (a < b)) | (b & ~(a < b));
}

ARD_INLINE int32_t
ints_largest (ArdInts x)
{
  x = ints_max (x, SHUFFLE (x, 4, 5, 6, 7, 0, 1, 2, 3));
  x = ints_max (x, SHUFFLE (x, 2, 3, 0, 1, 6, 7, 4, 5));
  return ints_max (x, SHUFFLE (x, 1, 0, 3, 2, 5, 4, 7, 6))[0];
}

/* Swaps the rows and columns of eight vectors. */
ARD_INLINE void
ints_transpose (ArdInts *x)
{
  ArdInts twos[WIDTH], fours[WIDTH];

  ARD_UNROLL
  for (size_t i = 0; i < WIDTH; i += 2)
    {
      twos[i] = __builtin_shufflevector (x[i], x[i + 1], 0, 8, 1, 9, 4, 12, 5, 13);
      twos[i + 1] = __builtin_shufflevector (x[i], x[i + 1], 2, 10, 3, 11, 6, 14, 7, 15);
    }
  ARD_UNROLL
  for (size_t i = 0; i < WIDTH / 2; i++)
    {
      const ArdInts *from = twos + i + (i & 2);

      fours[2 * i] = __builtin_shufflevector (from[0], from[2], 0, 1, 8, 9, 4, 5, 12, 13);
      fours[2 * i + 1] = __builtin_shufflevector (from[0], from[2], 2, 3, 10, 11, 6, 7, 14, 15);
    }
  ARD_UNROLL
  for (size_t i = 0; i < WIDTH / 2; i++)
    {
      x[i] = __builtin_shufflevector (fours[i], fours[i + 4], 0, 1, 2, 3, 8, 9, 10, 11);
      x[i + 4] = __builtin_shufflevector (fours[i], fours[i + 4], 4, 5, 6, 7, 12, 13, 14, 15);
    }
}

/* One bit for each result of a comparison. */
ARD_INLINE unsigned
ints_bits (ArdInts mask)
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

/* Four items, of which those past the first @count become 0. */
ARD_INLINE ArdDoubles
doubles_gather (const double *items, const uint32_t *at, size_t count)
{
  ArdDoubles x = { items[at[0]], items[at[1]], items[at[2]], items[at[3]] };
  return (ArdDoubles)((ArdLongs)x & ((ArdLongs){ 0, 1, 2, 3 } < (int64_t)count));
}

ARD_INLINE ArdDoubles
doubles_abs (ArdDoubles x)
{
  return (ArdDoubles)((ArdLongs)x & INT64_MAX);
}

/* The natural logarithm, to a float's precision. That of 0 is finite. */
ARD_INLINE ArdFloats
floats_log (ArdFloats x)
{
  const int32_t root_of_half = 0x3f3504f3;
  ArdInts shifted = (ArdInts)x - root_of_half;
  ArdFloats mantissa = (ArdFloats)((shifted & 0x7fffff) + root_of_half);
  ArdFloats s = (mantissa - 1) / (mantissa + 1);
  ArdFloats z = s * s;

  return FLOATS (shifted >> 23) * 0.69314718F
         + s * (2 + z * (0.66666777F + z * (0.39977574F + z * 0.29870937F)));
}
