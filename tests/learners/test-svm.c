#include "base/error.h"
#include "learners/fixtures.h"
#include "learners/svm/likeness.h"
#include "learners/svm/smo.h"

#include <math.h>
#include <string.h>

#define LINEAR ARD_WORD (ARD_KERNEL_LINEAR)

/* The widest margin between 1 and 3 has its decision at x − 2. */
static void
test_widest_margin (void)
{
  const ArdLearner *svm = ard_learner_find ("svm");
  g_autoptr (ArdSamples) train =
      test_samples (4, 1, (double[]){ 0, 1, 3, 7 }, 2, (double[]){ 0, 0, 1, 1 });
  g_autoptr (ArdMatrix) scores = test_fit_and_score (
      svm, &(ArdFit){ train, test_values (svm->params, train->task, "kernel", LINEAR, NULL) },
      train->x);

  for (size_t i = 0; i < 4; i++)
    {
      g_assert_cmpfloat_with_epsilon (ard_matrix_column (scores, 1)[i], train->x->data[i] - 2,
                                      1e-5);
      g_assert_cmpfloat (scores->data[i], ==, -ard_matrix_column (scores, 1)[i]);
    }
}

/* Amounts that are mostly 0, where 100,000 must be told from 100,003. */
static void
test_large_rare_values (void)
{
  constexpr int N_ROWS = 64;
  constexpr int N_FEATURES = 10;
  const ArdLearner *svm = ard_learner_find ("svm");
  g_autoptr (ArdSamples) train = test_easy_samples (N_ROWS, N_FEATURES, 2, 1);

  for (size_t i = 0; i < (size_t)N_ROWS * N_FEATURES; i++)
    train->x->data[i] = i < 2 ? 100000 + 3 * (double)i : 0;

  g_autoptr (ArdMatrix) scores = test_fit_and_score (
      svm,
      &(ArdFit){ train, test_values (svm->params, train->task, "gamma", 1.0, "C", 100.0, NULL) },
      train->x);
  g_assert_cmpfloat (scores->data[0], >, 0.99);
  g_assert_cmpfloat (scores->data[1], <, -0.99);
}

/* The first two rows against the first bundle. */
static void
assert_rbf_by_definition (const ArdMatrix *x, double gamma, bool subtracted)
{
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  const ArdKernel *kernel =
      ard_adopt (scratch, ard_kernel_new (ARD_KERNEL_RBF, gamma, 0, x, NULL, NULL));
  float *points = ard_array (scratch, float, 2 * kernel->width);
  float *bundle = ard_array (scratch, float, kernel->width * ARD_BUNDLE);
  float found[2][ARD_BUNDLE];

  g_assert_cmpint (kernel->n_subtracted > 0, ==, subtracted);
  ard_kernel_place_points (kernel, x->data, x->n_rows, 2, points);
  ard_kernel_place_bundle (kernel, x->data, x->n_rows, ARD_BUNDLE, bundle);
  ard_kernel_compare (kernel, (const float *[]){ points, points + kernel->width }, 2, bundle, 1,
                      (float *[]){ found[0], found[1] });
  for (size_t a = 0; a < 2; a++)
    for (size_t b = 0; b < ARD_BUNDLE; b++)
      {
        double sum = 0;

        for (size_t j = 0; j < x->n_columns; j++)
          sum += pow (ard_matrix_column (x, j)[a] - ard_matrix_column (x, j)[b], 2);
        g_assert_cmpfloat_with_epsilon (found[a][b], exp (-gamma * sum), 1e-5);
      }
}

/* Dot products stand for distances only while no point lies far out. */
static void
test_many_features (void)
{
  g_autoptr (ArdSamples) tame = test_easy_samples (20000, 70, 0, 1);

  for (size_t j = 60; j < 70; j++)
    for (size_t i = 0; i < 20000; i++)
      ard_matrix_column (tame->x, j)[i] = i % 10 == j - 60;
  assert_rbf_by_definition (tame->x, 0.01, false);
  assert_rbf_by_definition (tame->x, 1, true);

  g_autoptr (ArdMatrix) wild = test_copy_matrix (tame->x);
  wild->data[0] = 1200;
  wild->data[1] = 1201;
  assert_rbf_by_definition (wild, 0.01, true);

  /* No single coordinate of these two rows is far out. */
  for (size_t j = 0; j < 60; j++)
    for (size_t i = 0; i < 2; i++)
      ard_matrix_column (tame->x, j)[i] += 100;
  assert_rbf_by_definition (tame->x, 0.01, true);
}

static void
test_tied_votes (void)
{
  g_autoptr (ArdSamples) scores =
      test_samples (2, 3, (double[]){ 0.8, 1.0, 1.2, -0.2, 1.3, 1.7 }, 0, (double[]){ 0, 0 });
  int32_t labels[2];

  ard_learner_find ("svm")->decide (NULL, scores->x, labels);
  g_assert_cmpint (labels[0], ==, 0);
  g_assert_cmpint (labels[1], ==, 2);
}

static double
rbf (const float *u, const float *v, size_t n_features)
{
  double sum = 0;

  for (size_t j = 0; j < n_features; j++)
    sum += (double)(u[j] - v[j]) * (u[j] - v[j]);
  return exp (-sum);
}

/* The conditions of Karush, Kuhn and Tucker, on classes that overlap. */
static void
assert_optimal (size_t count, size_t n_features, double cost)
{
  g_autoptr (ArdSamples) samples = test_easy_samples (count, n_features, 0, 1);
  const ArdKernel *kernel =
      ard_adopt (samples, ard_kernel_new (ARD_KERNEL_RBF, -1, 0, samples->x, NULL, NULL));
  float *points = ard_array (samples, float, count * kernel->width);
  uint32_t *members = ard_array (samples, uint32_t, count);
  double *coefficients = ard_array (samples, double, count);
  double bias;

  for (size_t i = 0; i < count / 2; i++)
    samples->x->data[i] += 2;
  ard_kernel_place_points (kernel, samples->x->data, count, count, points);
  for (size_t i = 0; i < count; i++)
    members[i] = i;

  g_autoptr (ArdKernelCache) cache = ard_kernel_cache_new (kernel, points, members, count, NULL);
  g_assert_true (
      ard_smo_solve (cache, count / 2, (double[]){ cost, cost }, coefficients, &bias, NULL));
  g_assert_cmpfloat_with_epsilon (ard_mean (coefficients, count), 0, 1e-12);
  for (size_t i = 0; i < count; i += 7)
    {
      double y = i < count / 2 ? 1 : -1, decision = bias;

      for (size_t other = 0; other < count; other++)
        decision += coefficients[other]
                    * rbf (points + i * kernel->width, points + other * kernel->width, n_features);
      g_assert_true (y * coefficients[i] >= 0 && y * coefficients[i] <= cost);
      g_assert_true (y * coefficients[i] == cost || y * decision > 1 - 2e-3);
      g_assert_true (coefficients[i] == 0 || y * decision < 1 + 2e-3);
    }
}

static void
test_optimum (void)
{
  assert_optimal (500, 2, 30);  /* shrinks within a cache that holds everything */
  assert_optimal (2500, 3, 10); /* too large for its cache */
  assert_optimal (151, 300, 1); /* fills its cache in bulk */
}

static void
test_gives_up_with_a_note (void)
{
  const ArdLearner *svm = ard_learner_find ("svm");
  g_autoptr (ArdSamples) train =
      test_samples (4, 1, (double[]){ 0, 1e3, 2e3, 3e3 }, 2, (double[]){ 0, 1, 0, 1 });
  g_autoptr (ArdModel) model = svm->fit (
      &(ArdFit){ train, test_values (svm->params, train->task, "kernel", LINEAR, "C", 1e3, NULL) },
      NULL);

  g_assert_nonnull (model->notes);
  g_assert_cmpint (model->notes->items[0].remedy, ==, ARD_REMEDY_SCALE);
}

static void
test_refuses_a_million_rows (void)
{
  const ArdLearner *svm = ard_learner_find ("svm");
  ArdSamples samples = { ARD_CLASSIFICATION, &(ArdMatrix){ 1000000, 20 }, 2 };
  g_autoptr (GError) error = NULL;

  g_assert_null (
      svm->fit (&(ArdFit){ &samples, test_values (svm->params, samples.task, NULL) }, &error));
  g_assert_error (error, ARD_ERROR, ARD_ERROR_LIMIT);
  g_assert_nonnull (strstr (error->message, ard_number_count (200000).text));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/svm/widest-margin", test_widest_margin);
  g_test_add_func ("/svm/large-rare-values", test_large_rare_values);
  g_test_add_func ("/svm/many-features", test_many_features);
  g_test_add_func ("/svm/tied-votes", test_tied_votes);
  g_test_add_func ("/svm/optimum", test_optimum);
  g_test_add_func ("/svm/gives-up", test_gives_up_with_a_note);
  g_test_add_func ("/svm/limit", test_refuses_a_million_rows);
  return g_test_run ();
}
