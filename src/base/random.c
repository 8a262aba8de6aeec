#include "base/random.h"

#include <math.h>

constexpr int BATCH = 256;

/* With as many bits as @max, which is not 0. */
static uint32_t
draw_bits (GRand *random, uint32_t max)
{
  return g_rand_int (random) & UINT32_MAX >> __builtin_clz (max);
}

uint32_t
ard_random_upto (GRand *random, uint32_t max)
{
  if (max == 0)
    return 0;

  uint32_t draw;
  do
    draw = draw_bits (random, max);
  while (draw > max);
  return draw;
}

double
ard_random_uniform (GRand *random)
{
  uint32_t high = g_rand_int (random) >> 5;
  uint32_t low = g_rand_int (random) >> 6;

  return (high * 0x1p26 + low) * 0x1p-53;
}

double
ard_random_normal (GRand *random)
{
  double radius = sqrt (-2 * log (1 - ard_random_uniform (random)));
  return radius * cos (2 * G_PI * ard_random_uniform (random));
}

/* The draws are those of ard_random_upto(). A batch is made without branching on which are refused,
 * and its swaps then wait for memory together. */
void
ard_random_shuffle (GRand *random, uint32_t *items, size_t count)
{
  while (count > 1)
    {
      uint32_t partners[BATCH];
      size_t n_drawn = 0;

      for (size_t wanted = MIN (BATCH, count - 1); n_drawn < wanted;)
        {
          uint32_t max = count - 1 - n_drawn;

          partners[n_drawn] = draw_bits (random, max);
          __builtin_prefetch (items + MIN (partners[n_drawn], max));
          n_drawn += partners[n_drawn] <= max;
        }
      for (size_t i = 0; i < n_drawn; i++)
        {
          uint32_t item = items[--count];

          items[count] = items[partners[i]];
          items[partners[i]] = item;
        }
    }
}
