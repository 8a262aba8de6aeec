#include "base/error.h"
#include "base/sort.h"
#include "learners/fixtures.h"
#include "learners/neighbours/search.h"

#include <math.h>
#include <string.h>

static void
assert_like_brute_force (const ArdMatrix *x, const ArdMatrix *queries, size_t k)
{
  g_autoptr (ArdNeighbours) found =
      ard_neighbours_find (ard_index_of (x, NULL), queries, 0, queries->n_rows, k, NULL);
  g_autofree double *distances = g_new (double, x->n_rows);
  g_autofree uint32_t *order = g_new (uint32_t, x->n_rows);

  for (size_t q = 0; q < queries->n_rows; q++)
    {
      for (size_t i = 0; i < x->n_rows; i++)
        {
          order[i] = i;
          distances[i] = 0;
          for (size_t j = 0; j < x->n_columns; j++)
            {
              double difference = ard_matrix_column (x, j)[i] - ard_matrix_column (queries, j)[q];
              distances[i] += difference * difference;
            }
        }
      ard_sort (distances, order, x->n_rows);
      g_assert_cmpmem (found->rows + q * k, k * sizeof *order, order, k * sizeof *order);
    }
}

static double
with_ties (double value)
{
  return round (value);
}

static double
with_outliers (double value)
{
  return round (pow (value, 9));
}

static double
mostly_zero (double value)
{
  return value > 1.9;
}

static void
test_exact (void)
{
  double (*const shapes[]) (double) = { fabs, with_ties, with_outliers, mostly_zero };
  static const size_t widths[] = { 2, 7, 41, 101, 300 };

  for (size_t s = 0; s < G_N_ELEMENTS (shapes); s++)
    for (size_t w = 0; w < G_N_ELEMENTS (widths); w++)
      {
        g_autoptr (ArdSamples) train = test_easy_samples (1200, widths[w], 0, 1);
        g_autoptr (ArdSamples) test = test_easy_samples (70, widths[w], 0, 2);

        for (size_t i = 0; i < 1200 * widths[w]; i++)
          train->x->data[i] = shapes[s](train->x->data[i]);
        for (size_t i = 0; i < 70 * widths[w]; i++)
          test->x->data[i] = shapes[s](test->x->data[i] * (i % 70 < 5 ? 2 : 1));
        ard_cpu_allow_wide (false);
        assert_like_brute_force (train->x, test->x, 5);
        ard_cpu_allow_wide (true);
        assert_like_brute_force (train->x, test->x, 5);
        assert_like_brute_force (train->x, test->x, w == 0 ? 1200 : 60);
      }
}

static void
test_lists_are_kept_across_k (void)
{
  static const double path[] = { 5, 3, 40, 6, 1, 41 };
  const ArdLearner *knn = ard_learner_find ("knn");
  g_autoptr (ArdSamples) train = test_easy_samples (300, 3, 4, 3);
  size_t bytes[G_N_ELEMENTS (path)];

  for (size_t i = 0; i < 900; i++)
    train->x->data[i] = with_ties (train->x->data[i]);

  g_autoptr (ArdMatrix) rows = test_copy_matrix (train->x);
  for (size_t i = 0; i < G_N_ELEMENTS (path); i++)
    {
      ArdFit fit = { train, test_values (knn->params, train->task, "n_neighbors", path[i], NULL) };
      g_autoptr (ArdMatrix) new_rows = test_copy_matrix (rows);
      g_autoptr (ArdMatrix) kept = test_fit_and_score (knn, &fit, rows);
      g_autoptr (ArdMatrix) fresh = test_fit_and_score (knn, &fit, new_rows);

      test_assert_identical (kept, fresh);
      bytes[i] = ard_object_bytes (rows);
    }
  g_assert_cmpuint (bytes[1], ==, bytes[0]);
  g_assert_cmpuint (bytes[2], >, bytes[1]);
  g_assert_cmpuint (bytes[5], ==, bytes[2]);
}

/* As when SMOTE's slider moves: the rows stay, and each step brings another training set. */
static void
test_kept_lists_are_bounded (void)
{
  const ArdLearner *knn = ard_learner_find ("knn");
  g_autoptr (ArdSamples) test = test_easy_samples (500000, 2, 0, 0);
  size_t bytes[4];

  for (size_t step = 0; step < G_N_ELEMENTS (bytes); step++)
    {
      g_autoptr (ArdSamples) train = test_samples (16, 2, (double[32]){ 0 }, 0, (double[16]){ 32 });
      ArdFit fit = { train, test_values (knn->params, train->task, "n_neighbors", 16.0, NULL) };
      g_autoptr (ArdMatrix) scores = test_fit_and_score (knn, &fit, test->x);

      g_assert_cmpfloat (scores->data[0], ==, 2);
      bytes[step] = ard_object_bytes (test->x);
    }
  g_assert_cmpuint (bytes[1], >, bytes[0]);
  g_assert_cmpuint (bytes[3], ==, bytes[2]);
}

static void
test_k_is_lowered (void)
{
  const ArdLearner *knn = ard_learner_find ("knn");
  g_autoptr (ArdSamples) train =
      test_samples (3, 1, (double[]){ 0, 1, 5 }, 0, (double[]){ 3, 6, 12 });
  g_autoptr (ArdModel) model =
      knn->fit (&(ArdFit){ train, test_values (knn->params, train->task, NULL) }, NULL);
  g_autoptr (ArdMatrix) scores = test_score (knn, model, 0, train->x);

  g_assert_cmpfloat (scores->data[0], ==, 7);
  g_assert_nonnull (strstr (model->notes->items[0].text, "lowered to 3"));
}

static void
test_votes_by_distance (void)
{
  const ArdLearner *knn = ard_learner_find ("knn");
  g_autoptr (ArdSamples) train =
      test_samples (3, 1, (double[]){ 0, 0, 3 }, 0, (double[]){ 2, 4, 8 });
  g_autoptr (ArdSamples) test = test_samples (2, 1, (double[]){ 0, 1 }, 0, (double[]){ 0, 0 });
  ArdFit fit = { train, test_values (knn->params, train->task, "weights", ARD_WORD (1), NULL) };
  g_autoptr (ArdMatrix) scores = test_fit_and_score (knn, &fit, test->x);

  g_assert_cmpfloat (scores->data[0], ==, (2 + 4) / 2.0);
  g_assert_cmpfloat (scores->data[1], ==, (2 + 4 + 8 / 2.0) / 2.5);
}

static void
test_limit (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_true (ard_neighbours_check (750000, 20, 5, NULL));
  g_assert_true (ard_neighbours_check (2000000, 2, 5, NULL));
  g_assert_false (ard_neighbours_check (5000000, 20, 5, &error));
  g_assert_error (error, ARD_ERROR, ARD_ERROR_LIMIT);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/neighbours/exact", test_exact);
  g_test_add_func ("/neighbours/limit", test_limit);
  g_test_add_func ("/knn/lists-kept-across-k", test_lists_are_kept_across_k);
  g_test_add_func ("/knn/kept-lists-bounded", test_kept_lists_are_bounded);
  g_test_add_func ("/knn/k-lowered", test_k_is_lowered);
  g_test_add_func ("/knn/by-distance", test_votes_by_distance);
  return g_test_run ();
}
