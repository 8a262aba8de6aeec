#include "base/random.h"
#include "base/sort.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>

/* The values are those of numpy.random.RandomState (42). */
static void
test_random_is_numpy (void)
{
  static const uint32_t permutation[] = { 8, 1, 5, 0, 7, 2, 9, 4, 3, 6 };
  uint32_t items[] = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9 };
  g_autoptr (GRand) random = g_rand_new_with_seed (42);

  ard_random_shuffle (random, items, 10);
  g_assert_cmpmem (items, sizeof items, permutation, sizeof permutation);
  g_rand_set_seed (random, 42);
  g_assert_cmpfloat (ard_random_uniform (random), ==, 0.3745401188473625);
}

static void
test_sort_is_stable (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (size_t count = 1; count < 50000; count = count * 3 + 1)
    {
      g_autofree double *given = g_new (double, count);
      g_autofree double *values = g_new (double, count);
      g_autofree uint32_t *order = g_new (uint32_t, count);

      for (size_t i = 0; i < count; i++)
        {
          given[i] = values[i] =
              i % 3 ? ldexp (ard_random_normal (random), (int)(i % 900)) : (double)(i % 7) - 3;
          order[i] = i;
        }
      ard_sort (values, order, count);
      for (size_t i = 0; i < count; i++)
        {
          g_assert_cmpfloat (values[i], ==, given[order[i]]);
          g_assert_true (i == 0 || values[i - 1] < values[i]
                         || (values[i - 1] == values[i] && order[i - 1] < order[i]));
        }
    }
}

static void
test_quantile (void)
{
  double values[1000];

  for (size_t i = 0; i < 1000; i++)
    values[i] = (double)(i * 617 % 1000);
  g_assert_cmpfloat (ard_quantile (values, 1000, 0.5), ==, 499.5);
  g_assert_cmpfloat (ard_quantile (values, 1000, 0.25), ==, 249.75);
  g_assert_cmpfloat (ard_quantile (values, 1000, 1), ==, 999);
}

static void
test_text (void)
{
  g_assert_cmpstr (ard_number_exact (0.1).text, ==, "0.1");
  g_assert_cmpstr (ard_number_exact (0.1 + 0.2).text, ==, "0.30000000000000004");
  g_assert_cmpstr (ard_number_fixed (-0.0001, 3).text, ==, "0.000");
  g_assert_cmpstr (ard_number_short (12345.6, 3).text, ==, "12346");
  g_assert_cmpstr (ard_number_count (1234567).text, ==, "1,234,567");
  g_assert_cmpstr (ard_number_seconds (0.0421).text, ==, "42 ms");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/random/is-numpy", test_random_is_numpy);
  g_test_add_func ("/sort/is-stable", test_sort_is_stable);
  g_test_add_func ("/sort/quantile", test_quantile);
  g_test_add_func ("/text/numbers", test_text);
  return g_test_run ();
}
