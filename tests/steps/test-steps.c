/* Each step's own edge cases. The comparison with scikit-learn is in learners/test-agreement.c. */
#include "base/sort.h"
#include "learners/fixtures.h"

#include <math.h>
#include <string.h>

static void
test_standard_scale (void)
{
  g_autoptr (ArdSamples) train = test_samples (
      2, 4, (double[]){ 1, 1e-300, -1e308, 0.1, 3, 3e-300, 1e308, 0.1 }, 0, (double[]){ 0, 0 });
  g_autoptr (ArdMatrix) x = test_transform (ard_step_find ("standard_scale"), &(ArdFit){ train });
  static const double expected[] = { -1, 1, -1, 1, -1, 1, 0, 0 };

  for (size_t i = 0; i < G_N_ELEMENTS (expected); i++)
    g_assert_cmpfloat_with_epsilon (x->data[i], expected[i], 1e-15);
}

/* Long columns: continuous, with ties, nearly all zero, sorted, and in step with any sample. */
static void
test_robust_scale (void)
{
  constexpr int N_ROWS = 20002;
  g_autoptr (ArdSamples) train = test_easy_samples (N_ROWS, 6, 0, 1);
  const ArdMatrix *raw = train->x;

  for (size_t i = 0; i < N_ROWS; i++)
    {
      ard_matrix_column (raw, 1)[i] = round (3 * ard_matrix_column (raw, 1)[i]);
      ard_matrix_column (raw, 2)[i] = ard_matrix_column (raw, 2)[i] > 2;
      ard_matrix_column (raw, 3)[i] = (double)i;
      ard_matrix_column (raw, 4)[i] = (double)(i % 2);
      ard_matrix_column (raw, 5)[i] = (double)(i % 3 * 100 + i % 13);
    }

  g_autoptr (ArdMatrix) x = test_transform (ard_step_find ("robust_scale"), &(ArdFit){ train });
  g_autoptr (ArdMatrix) copy = test_copy_matrix (raw);
  for (size_t j = 0; j < raw->n_columns; j++)
    {
      double *values = ard_matrix_column (copy, j);
      double median = ard_quantile (values, N_ROWS, 0.5);
      double range = ard_quantile (values, N_ROWS, 0.75) - ard_quantile (values, N_ROWS, 0.25);

      for (size_t i = 0; i < 50; i++)
        g_assert_cmpfloat (ard_matrix_column (x, j)[i], ==,
                           (ard_matrix_column (raw, j)[i] - median) / (range > 0 ? range : 1));
    }
}

static void
test_log1p (void)
{
  static const double values[] = {
    0, 1e-300, -1e-17, 1e-9, 0.41, -0.42, 1, -7, 12345.678, 1.7e308
  };
  g_autoptr (ArdSamples) train = test_samples (G_N_ELEMENTS (values), 1, values, 0, values);
  g_autoptr (ArdMatrix) x = test_transform (ard_step_find ("log1p"), &(ArdFit){ train });

  for (size_t i = 0; i < G_N_ELEMENTS (values); i++)
    {
      double expected = copysign (log1p (fabs (values[i])), values[i]);
      g_assert_cmpfloat (fabs (x->data[i] - expected), <=, 1e-15 * fabs (expected));
    }
}

static ArdTransform *
select_features (const char *name, const ArdSamples *samples, double k)
{
  const ArdStep *step = ard_step_find (name);
  return step->fit (&(ArdFit){ samples, test_values (step->params, samples->task, "k", k, NULL) },
                    NULL);
}

/* As in scikit-learn, the later of two equal features wins, and a constant one is last of all. */
static void
test_k_best_ties (void)
{
  static const double rows[] = { 1, 1, 1, 5, 2, 2, 2, 5, 4, 4, 2, 5, 6, 6, 1, 5 };
  g_autoptr (ArdSamples) train = test_samples (4, 4, rows, 2, (double[]){ 0, 0, 1, 1 });
  g_autoptr (ArdTransform) one = select_features ("select_k_best", train, 1);
  g_autoptr (ArdTransform) three = select_features ("select_k_best", train, 3);

  g_assert_cmpuint (one->kept[0], ==, 1);
  g_assert_cmpuint (three->kept[2], ==, 2);
  g_assert_null (three->notes);
}

static void
test_selections (void)
{
  static const char *const names[] = { "select_k_best", "select_by_forest" };

  for (size_t i = 0; i < 4; i++)
    {
      g_autoptr (ArdSamples) train = test_easy_samples (120, 6, i / 2 * 3, 2);
      g_autoptr (ArdTransform) two = select_features (names[i % 2], train, 2);
      g_autoptr (ArdTransform) too_many = select_features (names[i % 2], train, 7);

      g_assert_cmpuint (two->n_kept, ==, 2);
      g_assert_cmpuint (two->kept[1], ==, 1);
      g_assert_cmpuint (too_many->n_kept, ==, 6);
      g_assert_nonnull (strstr (too_many->notes->items[0].text, "only 6 features"));
    }
}

static void
test_smote_small_classes (void)
{
  const ArdStep *smote = ard_step_find ("smote");
  g_autoptr (ArdSamples) train = test_samples (8, 1, (double[]){ 0, 1, 2, 3, 4, 10, 12, 50 }, 3,
                                               (double[]){ 0, 0, 0, 0, 0, 1, 1, 2 });
  g_autoptr (ArdTransform) transform =
      smote->fit (&(ArdFit){ train, test_values (smote->params, train->task, NULL) }, NULL);
  const ArdSamples *more = transform->resampled;

  g_assert_cmpuint (more->x->n_rows, ==, 15);
  g_assert_cmpmem (more->x->data, 8 * sizeof (double), train->x->data, 8 * sizeof (double));
  for (size_t i = 8; i < 15; i++)
    {
      g_assert_cmpint (more->labels[i], ==, i < 11 ? 1 : 2);
      g_assert_true (i < 11 ? more->x->data[i] > 10 && more->x->data[i] < 12
                            : more->x->data[i] == 50);
    }
  g_assert_cmpuint (transform->notes->count, ==, 2);
  g_assert_nonnull (strstr (transform->notes->items[0].text, "neighbours to 1"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/steps/standard-scale", test_standard_scale);
  g_test_add_func ("/steps/robust-scale", test_robust_scale);
  g_test_add_func ("/steps/log1p", test_log1p);
  g_test_add_func ("/steps/k-best-ties", test_k_best_ties);
  g_test_add_func ("/steps/selections", test_selections);
  g_test_add_func ("/steps/smote-small-classes", test_smote_small_classes);
  return g_test_run ();
}
