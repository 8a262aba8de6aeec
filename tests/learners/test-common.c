/* What every learner must do, for each task that it serves. */
#include "base/cpu.h"
#include "base/error.h"
#include "base/pool.h"
#include "learners/fixtures.h"

#include <math.h>

/* The defaults, with an ensemble cut to @size to keep the tests quick. */
static ArdFit
small_fit (const ArdLearner *learner, const ArdSamples *samples, double size)
{
  ArdFit fit = { samples, test_values (learner->params, samples->task, NULL), 42 };
  int grows = ard_params_find_flag (learner->params, ARD_PARAM_GROWS);

  if (grows >= 0)
    fit.params.at[grows] = size;
  return fit;
}

static void
assert_sound_scores (const ArdLearner *learner, const ArdMatrix *scores)
{
  test_assert_finite (scores);
  for (size_t i = 0; scores->n_columns > 1 && !learner->margins && i < scores->n_rows; i++)
    {
      double sum = 0;

      for (size_t k = 0; k < scores->n_columns; k++)
        {
          g_assert_cmpfloat (ard_matrix_column (scores, k)[i], >=, 0);
          sum += ard_matrix_column (scores, k)[i];
        }
      g_assert_cmpfloat_with_epsilon (sum, 1, 1e-9);
    }
}

static void
assert_sound_hooks (const ArdLearner *learner, const ArdModel *model, const ArdSamples *samples)
{
  size_t n_features = samples->x->n_columns;

  if (learner->importance != NULL)
    {
      g_autoptr (ArdMatrix) shares = ard_matrix_new (n_features, 1);

      learner->importance (model, shares->data);
      double total = ard_mean (shares->data, n_features) * (double)n_features;
      g_assert_true (total == 0 || fabs (total - 1) < 1e-9);
    }
  if (learner->coefficients != NULL)
    {
      const ArdMatrix *coefficients = learner->coefficients (model);

      g_assert_cmpuint (coefficients->n_rows, ==, n_features);
      g_assert_cmpuint (coefficients->n_columns, ==,
                        samples->n_classes > 2 ? samples->n_classes : 1);
      test_assert_finite (coefficients);
    }
  if (learner->diagram != NULL)
    {
      g_autoptr (ArdDiagram) diagram = learner->diagram (model, 0, samples);
      g_assert_cmpuint (diagram->n_nodes, >, 0);
    }
}

static void
check_fit (const ArdLearner *learner, const ArdFit *fit, const ArdMatrix *rows)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (ArdModel) model = learner->fit (fit, &error);
  g_assert_no_error (error);

  g_autoptr (ArdMatrix) scores = test_score (learner, model, fit->samples->n_classes, rows);
  assert_sound_scores (learner, scores);
  assert_sound_hooks (learner, model, fit->samples);
}

static void
test_descriptor (const void *data)
{
  const TestSubject *subject = data;
  const ArdLearner *learner = subject->descriptor;

  g_assert_true (ard_learner_find (learner->name) == learner);
  g_assert_cmpint (g_utf8_strlen (learner->title, -1), <=, 20);
  g_assert_true (g_str_has_suffix (learner->help, "."));
  g_assert_nonnull (learner->python.module);
  g_assert_nonnull (subject->n_classes > 0 ? learner->python.classifier
                                           : learner->python.regressor);
  test_assert_sound_params (learner->params, learner->tasks);
}

/* Accuracy, or R². */
static double
quality (const ArdLearner *learner, const ArdModel *model, const ArdSamples *test)
{
  size_t n_rows = test->x->n_rows;
  g_autoptr (ArdMatrix) scores = test_score (learner, model, test->n_classes, test->x);
  g_autofree int32_t *labels = g_new (int32_t, n_rows);
  double errors = 0;

  assert_sound_scores (learner, scores);
  if (test->task == ARD_REGRESSION)
    {
      for (size_t i = 0; i < n_rows; i++)
        errors += pow (scores->data[i] - test->values[i], 2);
      return 1
             - errors / (double)n_rows
                   / ard_variance (test->values, n_rows, ard_mean (test->values, n_rows));
    }
  if (learner->decide != NULL)
    learner->decide (model, scores, labels);
  else
    ard_matrix_argmax (scores, labels);
  for (size_t i = 0; i < n_rows; i++)
    errors += labels[i] != test->labels[i];
  return 1 - errors / (double)n_rows;
}

static void
test_learns (const void *data)
{
  const TestSubject *subject = data;
  const ArdLearner *learner = subject->descriptor;

  for (size_t n_classes = MIN (subject->n_classes, 2); n_classes <= subject->n_classes; n_classes++)
    {
      g_autoptr (ArdSamples) train = test_easy_samples (500, 3, n_classes, 1);
      g_autoptr (ArdSamples) test = test_easy_samples (300, 3, n_classes, 2);
      ArdFit fit = small_fit (learner, train, 40);
      g_autoptr (ArdModel) model = learner->fit (&fit, NULL);

      if (g_str_equal (learner->name, "baseline"))
        g_assert_cmpfloat_with_epsilon (quality (learner, model, test),
                                        n_classes > 0 ? 1.0 / n_classes : 0, 0.03);
      else
        g_assert_cmpfloat (quality (learner, model, test), >, 0.9);
      for (size_t i = 0; model->notes != NULL && i < model->notes->count; i++)
        g_assert_cmpint (model->notes->items[i].remedy, !=, ARD_REMEDY_SCALE);
    }
}

static void
check_awkward (const void *learner, ArdSamples *train, const ArdMatrix *rows)
{
  ArdFit fit = small_fit (learner, train, 5);
  check_fit (learner, &fit, rows);
}

static void
test_awkward_data (const void *data)
{
  const TestSubject *subject = data;
  test_on_awkward_data (subject->descriptor, subject->task, check_awkward);
}

static void
test_awkward_targets (const void *data)
{
  static const double factors[] = { 0, 1e-300, 1e300 };
  const TestSubject *subject = data;

  for (size_t f = 0; f < G_N_ELEMENTS (factors); f++)
    {
      g_autoptr (ArdSamples) train = test_easy_samples (60, 3, 0, 1);
      ArdFit fit = small_fit (subject->descriptor, train, 5);

      g_test_message ("a target times %g", factors[f]);
      for (size_t i = 0; i < train->x->n_rows; i++)
        ((double *)train->values)[i] *= factors[f];
      check_fit (subject->descriptor, &fit, train->x);
    }
}

static void
test_parameters (const void *data)
{
  const TestSubject *subject = data;
  const ArdLearner *learner = subject->descriptor;
  g_autoptr (ArdSamples) train = test_easy_samples (45, 3, subject->n_classes, 3);

  for (size_t p = 0; p < ard_params_count (learner->params); p++)
    {
      double values[ARD_MAX_WORDS + 2];
      size_t count = test_extremes (&learner->params[p], subject->task, values);

      for (size_t v = 0; v < count; v++)
        {
          ArdFit fit = small_fit (learner, train, 5);

          g_test_message ("%s = %g", learner->params[p].name, values[v]);
          fit.params.at[p] = values[v];
          check_fit (learner, &fit, train->x);
        }
    }
}

static ArdMatrix *
fresh_scores (const ArdLearner *learner, const ArdSamples *samples, const ArdMatrix *x, double size)
{
  g_autoptr (ArdSamples) train = test_copy_samples (samples);
  g_autoptr (ArdMatrix) rows = test_copy_matrix (x);
  ArdFit fit = small_fit (learner, train, size);

  return test_fit_and_score (learner, &fit, rows);
}

static void
check_determinism (const TestSubject *subject, size_t n_rows, size_t n_sparse)
{
  static const struct
  {
    unsigned threads;
    bool vectors, wide;
  } machines[] = { { 2, true, true }, { 7, true, false }, { 2, false, false } };
  g_autoptr (ArdSamples) train =
      test_easy_samples (n_rows, 5 + n_sparse, subject->n_classes > 0 ? 5 : 0, 4);

  for (size_t i = 5 * n_rows; i < (5 + n_sparse) * n_rows; i++)
    train->x->data[i] = train->x->data[i] > 2;
  ard_pool_set_threads (1);
  g_autoptr (ArdMatrix) expected = fresh_scores (subject->descriptor, train, train->x, 3);
  for (size_t m = 0; m < G_N_ELEMENTS (machines); m++)
    {
      g_test_message ("%u threads, vectors %d, wide %d", machines[m].threads, machines[m].vectors,
                      machines[m].wide);
      ard_pool_set_threads (machines[m].threads);
      ard_cpu_allow_vectors (machines[m].vectors);
      ard_cpu_allow_wide (machines[m].wide);

      g_autoptr (ArdMatrix) scores = fresh_scores (subject->descriptor, train, train->x, 3);
      test_assert_identical (scores, expected);
    }
  ard_pool_set_threads (0);
  ard_cpu_allow_vectors (true);
  ard_cpu_allow_wide (true);
}

static void
test_determinism (const void *data)
{
  check_determinism (data, 4501, 0);
  check_determinism (data, 1201, 40);
}

static void
test_rows_are_independent (const void *data)
{
  const TestSubject *subject = data;
  const ArdLearner *learner = subject->descriptor;
  g_autoptr (ArdSamples) train = test_easy_samples (200, 3, subject->n_classes, 6);
  ArdFit fit = small_fit (learner, train, 5);
  g_autoptr (ArdModel) model = learner->fit (&fit, NULL);
  g_autoptr (ArdMatrix) together = test_score (learner, model, train->n_classes, train->x);

  for (size_t i = 0; i < train->x->n_rows; i += 33)
    {
      g_autoptr (ArdMatrix) row = ard_matrix_new (1, train->x->n_columns);
      for (size_t j = 0; j < row->n_columns; j++)
        row->data[j] = ard_matrix_column (train->x, j)[i];

      g_autoptr (ArdMatrix) alone = test_score (learner, model, train->n_classes, row);
      for (size_t k = 0; k < alone->n_columns; k++)
        g_assert_cmpfloat (alone->data[k], ==, ard_matrix_column (together, k)[i]);
    }

  g_autoptr (ArdMatrix) no_rows = ard_matrix_new (0, train->x->n_columns);
  ard_unref (test_score (learner, model, train->n_classes, no_rows));
}

/* Stops at ever later moments. Whatever the stopped work left behind, the next is unharmed. */
static void
test_cancellation (const void *data)
{
  const TestSubject *subject = data;
  const ArdLearner *learner = subject->descriptor;
  g_autoptr (ArdSamples) original = test_easy_samples (600, 6, subject->n_classes, 7);
  g_autoptr (ArdMatrix) expected = fresh_scores (learner, original, original->x, 4);

  for (int64_t delay = -1; delay < 20000; delay = 3 * delay + 30)
    {
      g_autoptr (ArdSamples) train = test_copy_samples (original);
      g_autoptr (ArdJob) job = ard_job_new (NULL, NULL);
      g_autoptr (GError) error = NULL;
      ArdFit fit = small_fit (learner, train, 4);

      fit.job = job;
      ard_job_supersede (job, g_get_monotonic_time () + delay);
      g_autoptr (ArdModel) model = learner->fit (&fit, &error);
      g_autoptr (ArdMatrix) scores = ard_matrix_new (expected->n_rows, expected->n_columns);
      if (model == NULL || (delay < 0 && !g_str_equal (learner->name, "baseline")))
        g_assert_error (error, ARD_ERROR, ARD_ERROR_CANCELLED);
      else
        learner->predict (model, train->x, scores, job);

      fit.job = NULL;
      g_autoptr (ArdMatrix) again = model != NULL
                                        ? test_score (learner, model, train->n_classes, train->x)
                                        : test_fit_and_score (learner, &fit, train->x);
      test_assert_identical (again, expected);
    }
}

static void
test_growing (const void *data)
{
  static const double sizes[] = { 3, 8, 2, 8, 11 };
  const TestSubject *subject = data;
  const ArdLearner *learner = subject->descriptor;
  g_autoptr (ArdSamples) train = test_easy_samples (300, 5, subject->n_classes > 0 ? 6 : 0, 8);
  g_autoptr (ArdModel) previous = NULL;

  for (size_t s = 0; s < G_N_ELEMENTS (sizes); s++)
    {
      ArdFit fit = small_fit (learner, train, sizes[s]);
      g_autoptr (ArdModel) older = g_steal_pointer (&previous);

      fit.previous = older;
      previous = learner->fit (&fit, NULL);

      g_autoptr (ArdMatrix) grown = test_score (learner, previous, train->n_classes, train->x);
      g_autoptr (ArdMatrix) fresh = fresh_scores (learner, train, train->x, sizes[s]);
      test_assert_identical (grown, fresh);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (size_t i = 0; ard_learners[i] != NULL; i++)
    {
      const ArdLearner *learner = ard_learners[i];
      const char *name = learner->name;

      test_add_for_tasks (name, learner, learner->tasks, "descriptor", test_descriptor);
      test_add_for_tasks (name, learner, learner->tasks, "learns", test_learns);
      test_add_for_tasks (name, learner, learner->tasks, "awkward-data", test_awkward_data);
      test_add_for_tasks (name, learner, learner->tasks & ARD_REGRESSION, "awkward-targets",
                          test_awkward_targets);
      test_add_for_tasks (name, learner, learner->tasks, "determinism", test_determinism);
      test_add_for_tasks (name, learner, learner->tasks, "independent-rows",
                          test_rows_are_independent);
      test_add_for_tasks (name, learner, learner->tasks, "cancellation", test_cancellation);
      if (learner->params != NULL)
        test_add_for_tasks (name, learner, learner->tasks, "parameters", test_parameters);
      if (ard_params_find_flag (learner->params, ARD_PARAM_GROWS) >= 0)
        test_add_for_tasks (name, learner, learner->tasks, "growing", test_growing);
    }
  return g_test_run ();
}
