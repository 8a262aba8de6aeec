/* Linear and logistic regression, against answers known from their definitions. */
#include "base/pool.h"
#include "learners/fixtures.h"
#include "learners/linear/dual.h"
#include "learners/numeric/anderson.h"
#include "learners/numeric/householder.h"

#include <math.h>
#include <string.h>

static ArdModel *
fit_default (const ArdSamples *samples, const ArdMatrix **coefficients)
{
  const ArdLearner *learner =
      ard_learner_find (samples->n_classes > 0 ? "logistic_regression" : "linear_regression");
  ArdModel *model =
      learner->fit (&(ArdFit){ samples, test_values (learner->params, samples->task, NULL) }, NULL);

  g_assert_null (model->notes);
  *coefficients = learner->coefficients (model);
  return model;
}

static void
assert_coefficients (const ArdSamples *samples, const double *expected, size_t count,
                     double tolerance)
{
  const ArdMatrix *coefficients;
  g_autoptr (ArdModel) model = fit_default (samples, &coefficients);

  for (size_t j = 0; j < count; j++)
    g_assert_cmpfloat_with_epsilon (coefficients->data[j], expected[j], tolerance);
}

/* y = 5 a, with the columns a and 2 a: of all u + 2 v = 5, the shortest is (1, 2). */
static void
test_shortest_answer (void)
{
  g_autoptr (ArdSamples) tall =
      test_samples (4, 2, (double[]){ 1, 2, 2, 4, 4, 8, 7, 14 }, 0, (double[]){ 5, 10, 20, 35 });
  assert_coefficients (tall, (double[]){ 1, 2 }, 2, 1e-12);

  /* The equal rows disagree, and are met halfway. */
  g_autoptr (ArdSamples) wide = test_samples (
      3, 4, (double[]){ 0, 0, 0, 3, 1, 2, 0, 3, 1, 2, 0, 3 }, 0, (double[]){ 0, 4, 6 });
  assert_coefficients (wide, (double[]){ 1, 2, 0, 0 }, 4, 1e-12);
}

/* The target is the small difference between two columns, which their products lose. */
static void
test_nearly_collinear (void)
{
  g_autoptr (ArdSamples) samples = test_easy_samples (3000, 2, 0, 1);
  double *a = ard_matrix_column (samples->x, 0), *b = ard_matrix_column (samples->x, 1);

  for (size_t i = 0; i < samples->x->n_rows; i++)
    {
      b[i] = a[i] + b[i] * 1e-7;
      ((double *)samples->values)[i] = b[i] - a[i];
    }
  assert_coefficients (samples, (double[]){ -1, 1 }, 2, 1e-7);
}

/* Beside two columns that are nearly equal, a third is exactly twice the first. Of all u + 2 w =
 * −1, the shortest is (−1/5, −2/5). The rest make several panels of reflections, or more than the
 * rows. */
static void
test_nearly_and_exactly_collinear (void)
{
  g_autoptr (ArdSamples) tall = test_easy_samples (1200, 40, 0, 1);
  g_autoptr (ArdSamples) wide = test_easy_samples (30, 40, 0, 1);
  ArdSamples *both[] = { tall, wide };

  memset (wide->x->data + 3 * wide->x->n_rows, 0, 37 * wide->x->n_rows * sizeof (double));
  for (size_t s = 0; s < G_N_ELEMENTS (both); s++)
    {
      size_t n = both[s]->x->n_rows;
      double *a = both[s]->x->data, *b = a + n, *c = b + n;

      for (size_t i = 0; i < n; i++)
        {
          b[i] = a[i] + b[i] * 1e-6;
          c[i] = 2 * a[i];
          ((double *)both[s]->values)[i] = b[i] - a[i];
        }
      assert_coefficients (both[s], (double[40]){ -0.2, 1, -0.4 }, 40, 1e-8);
    }
}

/* With A = u vᵀ, the answer is v (u · b) / (|u|² |v|² + ridge). */
static void
test_reflections_with_ridge (void)
{
  const double u[] = { 1, 2 }, v[] = { 2, -6, 3 };
  double entries[6], x[3];

  for (size_t e = 0; e < 6; e++)
    entries[e] = u[e % 2] * v[e / 2];
  ard_qr_solve (&(ArdMatrix){ 2, 3, entries }, (double[]){ 4, 3 }, 5, 1e-14, x, NULL);
  for (size_t j = 0; j < 3; j++)
    g_assert_cmpfloat_with_epsilon (x[j], v[j] * 10 / (5 * 49 + 5), 1e-15);
}

static void
test_units_do_not_matter (void)
{
  g_autoptr (ArdSamples) samples = test_easy_samples (100, 2, 0, 2);
  const ArdMatrix *coefficients;

  for (size_t i = 0; i < 100; i++)
    {
      ((double *)samples->values)[i] = 3 * samples->x->data[i] - samples->x->data[100 + i];
      samples->x->data[i] *= 1e200;
      samples->x->data[100 + i] *= 1e-200;
    }

  g_autoptr (ArdModel) model = fit_default (samples, &coefficients);
  g_assert_cmpfloat_with_epsilon (coefficients->data[0] * 1e200, 3, 1e-12);
  g_assert_cmpfloat_with_epsilon (coefficients->data[1] * 1e-200, -1, 1e-12);
}

/* Enough columns for BLAS, which is not safe to enter from two threads. */
static void
fit_many_columns (void *data, size_t index, unsigned slot)
{
  constexpr int N_ROWS = 600;
  constexpr int N_FEATURES = 400;
  g_autoptr (ArdSamples) samples = test_easy_samples (N_ROWS, N_FEATURES, 0, index);
  double expected[N_FEATURES] = { [0] = 2, [N_FEATURES - 1] = -1 };

  for (size_t i = 0; i < N_ROWS; i++)
    ((double *)samples->values)[i] =
        2 * samples->x->data[i] - ard_matrix_column (samples->x, N_FEATURES - 1)[i];
  assert_coefficients (samples, expected, N_FEATURES, 1e-10);
}

static void
test_fits_side_by_side (void)
{
  ard_pool_set_threads (4);
  ard_parallel_for (8, fit_many_columns, NULL);
  ard_pool_set_threads (0);
}

/* At the optimum with C = 1, each coefficient is Σ x (y − p), and each class's Σ (y − p) is 0. */
static void
assert_optimal (const ArdSamples *samples)
{
  const ArdMatrix *x = samples->x, *coefficients;
  g_autoptr (ArdModel) model = fit_default (samples, &coefficients);
  g_autoptr (ArdMatrix) p =
      test_score (ard_learner_find ("logistic_regression"), model, samples->n_classes, x);

  for (size_t output = 0; output < coefficients->n_columns; output++)
    for (size_t j = 0; j <= x->n_columns; j++)
      {
        size_t k = samples->n_classes == 2 ? 1 : output;
        double sum = 0;

        for (size_t i = 0; i < x->n_rows; i++)
          sum += (j < x->n_columns ? ard_matrix_column (x, j)[i] : 1)
                 * (((size_t)samples->labels[i] == k) - ard_matrix_column (p, k)[i]);
        g_assert_cmpfloat_with_epsilon (
            sum, j < x->n_columns ? ard_matrix_column (coefficients, output)[j] : 0,
            1e-3 * MAX ((double)x->n_rows / 1500, 1));
      }
}

static void
test_logistic_optimum (void)
{
  static const size_t shapes[][3] = { { 40, 2000, 3 }, { 250, 600, 2 }, { 400, 900, 3 },
                                      { 300, 500, 2 }, { 1500, 6, 26 }, { 2, 2, 2 } };

  for (size_t s = 0; s < G_N_ELEMENTS (shapes); s++)
    {
      g_autoptr (ArdSamples) samples =
          test_easy_samples (shapes[s][0], shapes[s][1], shapes[s][2], s);
      assert_optimal (samples);
    }
}

/* One row in five is of the second class. With balanced classes, each has half of the weight, so at
 * the optimum the mean errors of the two are equal. */
static void
test_logistic_wide_and_balanced (void)
{
  const ArdLearner *learner = ard_learner_find ("logistic_regression");
  g_autoptr (ArdSamples) samples = test_easy_samples (250, 600, 2, 1);
  double errors[2] = {};

  for (size_t i = 0; i < 250; i++)
    ((int32_t *)samples->labels)[i] = i % 5 == 0;

  ArdFit fit = { samples, test_values (learner->params, samples->task, "C", 0.001, "class_weight",
                                       ARD_BALANCED, NULL) };
  g_autoptr (ArdMatrix) p = test_fit_and_score (learner, &fit, samples->x);

  for (size_t i = 0; i < 250; i++)
    errors[i % 5 == 0] += ard_matrix_column (p, i % 5 != 0)[i];
  g_assert_cmpfloat_with_epsilon (errors[0] / 200, errors[1] / 50, 1e-5);
}

/* A constant feature has no say, however large; and tiny ones have none against the penalty. */
static void
test_logistic_wide_and_extreme (void)
{
  g_autoptr (ArdSamples) samples = test_easy_samples (200, 401, 2, 1);
  const ArdMatrix *coefficients;

  for (size_t i = 0; i < 200; i++)
    {
      ard_matrix_column (samples->x, 399)[i] *= 1e-300;
      ard_matrix_column (samples->x, 400)[i] = 1e300;
    }

  g_autoptr (ArdModel) model = fit_default (samples, &coefficients);
  test_assert_finite (coefficients);
  g_assert_cmpfloat (coefficients->data[0], <, -0.1);
  g_assert_cmpfloat (fabs (coefficients->data[399]), <, 1e-290);
  g_assert_cmpfloat (coefficients->data[400], ==, 0);
}

static bool
dual_converges (const ArdSamples *samples)
{
  ArdFit fit = { samples };
  g_autoptr (ArdLinearModel) model = ard_linear_model_new (samples->x->n_columns, 2);

  ard_linear_model_centre (model, samples->x, NULL, NULL);
  return ard_dual_fit (&fit, 1, (double[]){ 1, 1 }, model);
}

/* (u, v) → (3u + v − 4, 1 − 2v + u) drives every point away from (11/7, 6/7). Being linear in two
 * unknowns, it takes three steps. */
static void
test_anderson (void)
{
  g_autoptr (ArdAnderson) anderson = ard_anderson_new (2);
  double p[2] = {};

  for (int step = 0; step < 3; step++)
    ard_anderson_step (anderson, p, (double[]){ 2 * p[0] + p[1] - 4, 1 - 3 * p[1] + p[0] });
  g_assert_cmpfloat_with_epsilon (p[0], 11.0 / 7, 1e-12);
  g_assert_cmpfloat_with_epsilon (p[1], 6.0 / 7, 1e-12);
}

/* Each feature is the last plus a little, as in a spectrum, which the dual cannot cope with. */
static void
test_logistic_alike_rows (void)
{
  g_autoptr (ArdSamples) samples = test_easy_samples (200, 500, 2, 1);
  double *x = samples->x->data;

  g_assert_true (dual_converges (samples));
  for (size_t i = 200; i < (size_t)200 * 500; i++)
    x[i] = x[i - 200] + x[i] / 10;

  g_autoptr (ArdSamples) alike = test_copy_samples (samples);
  g_assert_false (dual_converges (alike));
  assert_optimal (alike);
}

/* These start from a sample of their rows, which misses every row of the last feature. */
static void
test_logistic_long_table (void)
{
  for (size_t n_classes = 2; n_classes <= 3; n_classes++)
    {
      g_autoptr (ArdSamples) samples = test_easy_samples (20000, 3, n_classes, 1);

      for (size_t i = 0; i < samples->x->n_rows; i++)
        ard_matrix_column (samples->x, 2)[i] = i >= 130 && i < 150 ? 40 : 0;
      assert_optimal (samples);
    }
}

/* An unscaled feature parts the classes, but for three rows that the sample misses. The optimum's
 * errors on the two classes are equal. */
static void
test_logistic_misleading_sample (void)
{
  const ArdLearner *learner = ard_learner_find ("logistic_regression");

  for (uint32_t seed = 0; seed < 12; seed++)
    {
      g_autoptr (ArdSamples) samples = test_easy_samples (9000, 2, 2, seed);
      int32_t *labels = (int32_t *)samples->labels;
      double *first = samples->x->data, errors[2] = {};
      const ArdMatrix *coefficients;

      for (size_t i = 0; i < 9000; i++)
        first[i] = (labels[i] * 10 + fmod (fabs (first[i]) * 100, 9)) * 1e5;
      for (size_t i = 130; i < 133; i++)
        labels[i] = !labels[i];

      g_autoptr (ArdModel) model = fit_default (samples, &coefficients);
      g_autoptr (ArdMatrix) p = test_score (learner, model, 2, samples->x);

      for (size_t i = 0; i < 9000; i++)
        errors[labels[i]] += ard_matrix_column (p, !labels[i])[i];
      g_assert_cmpfloat_with_epsilon (errors[0], errors[1], 1e-3);
    }
}

/* Two rows at ±v, of the two classes: the optimum is w = c v, where c = 2C / (1 + exp (c |v|²)).
 * The loss falls by orders of magnitude on the way. */
static void
test_logistic_separable (void)
{
  const ArdLearner *learner = ard_learner_find ("logistic_regression");
  const double freedom = 1e6;

  for (size_t width = 3; width <= 4; width++) /* the second is solved in the rows' span */
    {
      double rows[8] = { -1, -2, -3 };
      for (size_t j = 0; j < width; j++)
        rows[width + j] = -rows[j];

      g_autoptr (ArdSamples) samples = test_samples (2, width, rows, 2, (double[]){ 0, 1 });
      g_autoptr (ArdModel) model = learner->fit (
          &(ArdFit){ samples, test_values (learner->params, samples->task, "C", freedom, NULL) },
          NULL);
      const double *w = learner->coefficients (model)->data;

      g_assert_null (model->notes);
      g_assert_cmpfloat_with_epsilon (w[0], 2 * freedom / (1 + exp (14 * w[0])), 1e-4);
      g_assert_cmpfloat_with_epsilon (w[2], 3 * w[0], 1e-5);
    }
}

/* The powers of one column, unscaled, are beyond double precision. */
static void
test_logistic_gives_up (void)
{
  const ArdLearner *learner = ard_learner_find ("logistic_regression");
  g_autoptr (ArdSamples) samples = test_easy_samples (60, 16, 2, 0);

  for (size_t j = 0; j < 16; j++)
    for (size_t i = 0; i < 60; i++)
      ard_matrix_column (samples->x, j)[i] = pow ((double)i + 1, (double)j + 1);

  g_autoptr (ArdModel) model =
      learner->fit (&(ArdFit){ samples, test_values (learner->params, samples->task, NULL) }, NULL);
  g_autoptr (ArdMatrix) scores = test_score (learner, model, 2, samples->x);

  g_assert_nonnull (model->notes);
  g_assert_nonnull (strstr (model->notes->items[0].text, "before it converged"));
  test_assert_finite (scores);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/linear/shortest-answer", test_shortest_answer);
  g_test_add_func ("/linear/nearly-collinear", test_nearly_collinear);
  g_test_add_func ("/linear/nearly-and-exactly-collinear", test_nearly_and_exactly_collinear);
  g_test_add_func ("/linear/reflections-with-ridge", test_reflections_with_ridge);
  g_test_add_func ("/linear/units", test_units_do_not_matter);
  g_test_add_func ("/linear/side-by-side", test_fits_side_by_side);
  g_test_add_func ("/logistic/optimum", test_logistic_optimum);
  g_test_add_func ("/logistic/wide-and-balanced", test_logistic_wide_and_balanced);
  g_test_add_func ("/logistic/wide-and-extreme", test_logistic_wide_and_extreme);
  g_test_add_func ("/logistic/alike-rows", test_logistic_alike_rows);
  g_test_add_func ("/logistic/long-table", test_logistic_long_table);
  g_test_add_func ("/logistic/misleading-sample", test_logistic_misleading_sample);
  g_test_add_func ("/logistic/anderson", test_anderson);
  g_test_add_func ("/logistic/separable", test_logistic_separable);
  g_test_add_func ("/logistic/gives-up", test_logistic_gives_up);
  return g_test_run ();
}
