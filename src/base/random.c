#include "base/random.h"

#include <math.h>

uint32_t
ard_random_upto (GRand *random, uint32_t max)
{
  if (max == 0)
    return 0;

  uint32_t mask = UINT32_MAX >> __builtin_clz (max);
  uint32_t draw;
  do
    draw = g_rand_int (random) & mask;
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

void
ard_random_shuffle (GRand *random, uint32_t *items, size_t count)
{
  for (size_t i = count; i-- > 1;)
    {
      uint32_t j = ard_random_upto (random, i);
      uint32_t item = items[i];

      items[i] = items[j];
      items[j] = item;
    }
}
