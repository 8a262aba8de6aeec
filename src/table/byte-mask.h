/* Finding a byte in 64 at once. */
#pragma once

#include "base/cpu.h"

#include <stddef.h>
#include <stdint.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

constexpr int ARD_MASK_BYTES = 64;

/* Bit i is set where @bytes[i] is @wanted. */
ARD_INLINE uint64_t
ard_byte_mask (const char *bytes, char wanted)
{
  uint64_t mask = 0;

#ifdef __SSE2__
#pragma GCC unroll 4
  for (size_t i = 0; i < ARD_MASK_BYTES; i += 16)
    {
      __m128i block = _mm_loadu_si128 ((const __m128i *)(bytes + i));
      mask |= (uint64_t)_mm_movemask_epi8 (_mm_cmpeq_epi8 (block, _mm_set1_epi8 (wanted))) << i;
    }
#else
  for (size_t i = 0; i < ARD_MASK_BYTES; i++)
    mask |= (uint64_t)(bytes[i] == wanted) << i;
#endif
  return mask;
}

/* The bits from the first of @marks up to the second, from the third up to the fourth, and so on.
 * Where the bytes begin @within such a pair, the others. */
ARD_INLINE uint64_t
ard_mask_between (uint64_t marks, bool within)
{
#pragma GCC unroll 6
  for (unsigned shift = 1; shift < ARD_MASK_BYTES; shift *= 2)
    marks ^= marks << shift;
  return within ? ~marks : marks;
}
