#include "base/cpu.h"
#include "base/random.h"
#include "learners/boosting/bins.h"

#include <float.h>
#include <math.h>

static const ArdBinRule rules[] = { ARD_BINS_HALFWAY, ARD_BINS_BELOW_NEXT, ARD_BINS_OF_THREE };

static void
assert_codes_follow_edges (const ArdBinned *binned, const ArdMatrix *x, size_t feature)
{
  const ArdFeatureBins *bins = &binned->binning->features[feature];

  for (size_t i = 0; i < x->n_rows; i++)
    {
      unsigned code = ard_binned_column (binned, feature)[i];
      double value = ard_matrix_column (x, feature)[i];

      g_assert_cmpuint (code, <, bins->n_bins);
      g_assert_cmpfloat (value, <=, bins->edges[code]);
      g_assert_true (code == 0 || value > bins->edges[code - 1]);
    }
}

static void
test_few_values_have_a_bin_each (void)
{
  static const unsigned counts[] = { 1, 2, 3, 8, 9, 16, 17, 100, 255, 256 };

  for (size_t pass = 0; pass < 2 * G_N_ELEMENTS (rules); pass++)
    {
      g_autoptr (ArdMatrix) x = ard_matrix_new (2500, G_N_ELEMENTS (counts));

      ard_cpu_allow_vectors (pass % 2 == 1);
      for (size_t j = 0; j < x->n_columns; j++)
        for (size_t i = 0; i < x->n_rows; i++)
          ard_matrix_column (x, j)[i] = 0.1 * (double)(i % counts[j]) - 3;

      const ArdBinned *binned = ard_binned_of (x, rules[pass / 2], NULL);
      g_assert_true (binned == ard_binned_of (x, rules[pass / 2], NULL));
      for (size_t j = 0; j < x->n_columns; j++)
        for (size_t i = 0; i < x->n_rows; i++)
          g_assert_cmpuint (ard_binned_column (binned, j)[i], ==, i % counts[j]);
    }
}

/* The codes of a column's slices add up to the rank of its value. */
static void
test_slices_keep_every_threshold (void)
{
  static const unsigned counts[] = { 257, 2, 511, 512, 1021, 1022 };
  static const unsigned expected_slices[] = { 2, 1, 2, 3, 4, 1 };
  g_autoptr (ArdMatrix) x = ard_matrix_new (2500, G_N_ELEMENTS (counts));
  size_t first = 0;

  for (size_t j = 0; j < x->n_columns; j++)
    for (size_t i = 0; i < x->n_rows; i++)
      ard_matrix_column (x, j)[i] = 0.1 * (double)(i % counts[j]) - 3;

  const ArdBinned *binned = ard_binned_of (x, ARD_BINS_HALFWAY, NULL);
  g_assert_cmpuint (binned->binning->n_features, ==, 13);
  for (size_t j = 0; j < x->n_columns - 1; first += expected_slices[j++])
    for (size_t i = 0; i < x->n_rows; i++)
      {
        unsigned rank = 0;

        for (size_t slice = first; slice < first + expected_slices[j]; slice++)
          {
            g_assert_cmpuint (binned->binning->features[slice].column, ==, j);
            rank += ard_binned_column (binned, slice)[i];
          }
        g_assert_cmpuint (rank, ==, i % counts[j]);
      }
  g_assert_cmpuint (ard_binned_of (x, ARD_BINS_BELOW_NEXT, NULL)->binning->n_features, ==, 6);
}

static void
test_extreme_neighbours_stay_apart (void)
{
  const double values[] = { -DBL_MAX, -5e-324, 0, 5e-324, 1, nextafter (1, 2), 1 + 2 * DBL_EPSILON,
                            DBL_MAX };

  for (size_t r = 0; r < G_N_ELEMENTS (rules); r++)
    {
      g_autoptr (ArdMatrix) x = ard_matrix_new (3 * G_N_ELEMENTS (values), 1);

      for (size_t i = 0; i < x->n_rows; i++)
        x->data[i] = values[i / 3];
      x->data[6] = -0.0;
      for (size_t i = 0; i < x->n_rows; i++)
        g_assert_cmpuint (ard_binned_of (x, rules[r], NULL)->codes[i], ==, i / 3);
    }
}

/* Columns: a heavy tail; half zeros; a pattern whose period could fool a regular sample; one 1. */
static void
test_many_rows (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (ArdMatrix) x = ard_matrix_new (4 * 24576, 4);

  for (size_t i = 0; i < x->n_rows; i++)
    {
      ard_matrix_column (x, 0)[i] = exp (10 * ard_random_normal (random));
      ard_matrix_column (x, 1)[i] = i % 2 == 0 ? 0 : ard_random_normal (random);
      ard_matrix_column (x, 2)[i] = (double)(i % 4) + ard_random_uniform (random);
    }
  ard_matrix_column (x, 3)[77777] = 1;

  const ArdBinned *binned = ard_binned_of (x, ARD_BINS_HALFWAY, NULL);
  for (size_t j = 0; j < 3; j++)
    {
      size_t sizes[ARD_MAX_BINS] = {};

      assert_codes_follow_edges (binned, x, j);
      for (size_t i = 0; i < x->n_rows; i++)
        sizes[ard_binned_column (binned, j)[i]] += ard_matrix_column (x, j)[i] != 0;
      for (size_t b = 0; b < ARD_MAX_BINS; b++)
        g_assert_cmpuint (sizes[b], <, x->n_rows / (j == 1 ? 256 : 128));
    }
  g_assert_cmpuint (ard_binned_column (binned, 3)[77777], ==, 1);
}

static void
test_categories_are_bundled (void)
{
  g_autoptr (ArdMatrix) x = ard_matrix_new (600, 3 + 300);

  for (size_t i = 0; i < x->n_rows; i++)
    {
      ard_matrix_column (x, i % 3)[i] = 1;
      ard_matrix_column (x, 3 + i / 2)[i] = 1;
    }

  const ArdBinned *binned = ard_binned_of (x, ARD_BINS_HALFWAY, NULL);
  for (size_t j = 0; j < x->n_columns; j++)
    g_assert_cmpuint (binned->bundles[j], ==, j < 3 ? 0 : j < 3 + 255 ? 3 : 3 + 255);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/bins/few-values", test_few_values_have_a_bin_each);
  g_test_add_func ("/bins/slices", test_slices_keep_every_threshold);
  g_test_add_func ("/bins/extreme-neighbours", test_extreme_neighbours_stay_apart);
  g_test_add_func ("/bins/many-rows", test_many_rows);
  g_test_add_func ("/bins/bundles", test_categories_are_bundled);
  return g_test_run ();
}
