/* Random draws that depend on their place alone (this seed, that round, that class), so that any
 * round can be fitted on any thread, at any time, with the same result. */
#pragma once

#include <stdint.h>

/* Draw @index of the stream named @seed, which may in turn name a stream: SplitMix64. */
static inline uint64_t
ard_chance (uint64_t seed, uint64_t index)
{
  uint64_t bits = seed + (index + 1) * UINT64_C (0x9e3779b97f4a7c15);

  bits = (bits ^ (bits >> 30)) * UINT64_C (0xbf58476d1ce4e5b9);
  bits = (bits ^ (bits >> 27)) * UINT64_C (0x94d049bb133111eb);
  return bits ^ (bits >> 31);
}

/* The same, brought below @limit. */
static inline uint32_t
ard_chance_below (uint64_t seed, uint64_t index, uint32_t limit)
{
  return (uint32_t)(((ard_chance (seed, index) >> 32) * limit) >> 32);
}
