/* A sorting network (Batcher, 1968) that orders eight lists at once, one in each lane of an array
 * of vectors. It works on blocks of eight vectors, which fit in the processor's registers. */
#pragma once

#include "learners/trees/vectors.h"

ARD_INLINE void
exchange (ArdInts *low, ArdInts *high)
{
  ArdInts a = *low, b = *high;

  *low = ints_min (a, b);
  *high = ints_max (a, b);
}

ARD_INLINE void
sort_block (ArdInts *block)
{
  static const uint8_t pairs[][2] = { { 0, 2 }, { 1, 3 }, { 4, 6 }, { 5, 7 }, { 0, 4 },
                                      { 1, 5 }, { 2, 6 }, { 3, 7 }, { 0, 1 }, { 2, 3 },
                                      { 4, 5 }, { 6, 7 }, { 2, 4 }, { 3, 5 }, { 1, 4 },
                                      { 3, 6 }, { 1, 2 }, { 3, 4 }, { 5, 6 } };

  ARD_UNROLL
  for (size_t i = 0; i < G_N_ELEMENTS (pairs); i++)
    exchange (block + pairs[i][0], block + pairs[i][1]);
}

/* The same for a block that rises and then falls, or a rotation of one. */
ARD_INLINE void
sort_bitonic_block (ArdInts *block)
{
  ARD_UNROLL
  for (size_t gap = WIDTH / 2; gap > 0; gap /= 2)
    {
      ARD_UNROLL
      for (size_t i = 0; i < WIDTH; i++)
        if ((i & gap) == 0)
          exchange (block + i, block + i + gap);
    }
}

/* Orders the block at @high against the one that runs from @low, in steps of 1 or −1. */
ARD_INLINE void
exchange_blocks (ArdInts *low, int step, ArdInts *high)
{
  ARD_UNROLL
  for (int i = 0; i < WIDTH; i++)
    exchange (low + step * i, high + i);
}

/* Merges the sorted blocks that hold @count vectors. Up to a power of two, the missing blocks stand
 * for the largest number, which no exchange would move. */
ARD_INLINE void
merge_blocks (ArdInts *items, size_t count)
{
  for (size_t run = WIDTH; run < count; run *= 2)
    {
      for (size_t high = run; high < count; high = (high + WIDTH) | run)
        exchange_blocks (items + (high ^ (2 * run - 1)), -1, items + high);
      for (size_t gap = run / 2; gap >= WIDTH; gap /= 2)
        for (size_t high = gap; high < count; high = (high + WIDTH) | gap)
          exchange_blocks (items + high - gap, 1, items + high);
      for (size_t i = 0; i < count; i += WIDTH)
        sort_bitonic_block (items + i);
    }
}
