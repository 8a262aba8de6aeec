/* What every step must do, for each task that it serves. */
#include "base/cpu.h"
#include "base/error.h"
#include "base/pool.h"
#include "learners/fixtures.h"
#include "steps/columns.h"

static ArdFit
default_fit (const ArdStep *step, const ArdSamples *samples)
{
  ArdFit fit = { samples, test_values (step->params, samples->task, NULL), 42 };
  int kept = ard_params_find_flag (step->params, ARD_PARAM_FEATURES);

  if (kept >= 0)
    fit.params.at[kept] = 2;
  return fit;
}

/* Gives a resampler something to do. */
static void
unbalance (ArdSamples *samples)
{
  for (size_t i = samples->n_classes; samples->n_classes > 0 && i < samples->x->n_rows; i += 2)
    ((int32_t *)samples->labels)[i] = 0;
}

static void
check_fit (const ArdStep *step, const ArdFit *fit, const ArdMatrix *rows)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (ArdTransform) transform = step->fit (fit, &error);

  g_assert_no_error (error);
  g_assert_true ((step->apply == NULL) == (transform->resampled != NULL));
  if (step->apply == NULL)
    {
      g_assert_cmpuint (transform->resampled->x->n_columns, ==, rows->n_columns);
      g_assert_cmpuint (transform->resampled->n_classes, ==, fit->samples->n_classes);
      test_assert_finite (transform->resampled->x);
      return;
    }

  g_autoptr (ArdMatrix) result = step->apply (transform, rows);
  g_assert_cmpuint (result->n_rows, ==, rows->n_rows);
  g_assert_cmpuint (result->n_columns, >, 0);
  g_assert_cmpuint (result->n_columns, ==,
                    transform->kept != NULL ? transform->n_kept : rows->n_columns);
  test_assert_finite (result);
  if (step->rewrite != NULL)
    {
      g_autoptr (ArdMatrix) rewritten =
          ard_rewrite_in_place (transform, test_copy_matrix (rows), step->rewrite);
      test_assert_identical (rewritten, result);
    }
  for (size_t j = 0; transform->kept != NULL && j < transform->n_kept; j++)
    {
      size_t bytes = rows->n_rows * sizeof (double);

      g_assert_true (j == 0 || transform->kept[j] > transform->kept[j - 1]);
      g_assert_cmpmem (ard_matrix_column (result, j), bytes,
                       ard_matrix_column (rows, transform->kept[j]), bytes);
    }
}

static void
test_descriptor (const void *data)
{
  const TestSubject *subject = data;
  const ArdStep *step = subject->descriptor;

  g_assert_true (ard_step_find (step->name) == step);
  g_assert_cmpint (g_utf8_strlen (step->title, -1), <=, 20);
  g_assert_true (g_str_has_suffix (step->help, "."));
  g_assert_nonnull (subject->n_classes > 0 ? step->python.classifier : step->python.regressor);
  test_assert_sound_params (step->params, step->tasks);
}

static void
check_awkward (const void *step, ArdSamples *train, const ArdMatrix *rows)
{
  ArdFit fit = default_fit (step, train);

  unbalance (train);
  check_fit (step, &fit, rows);
}

static void
test_awkward_data (const void *data)
{
  const TestSubject *subject = data;
  test_on_awkward_data (subject->descriptor, subject->task, check_awkward);
}

static void
test_one_class (const void *data)
{
  const TestSubject *subject = data;
  g_autoptr (ArdSamples) train = test_easy_samples (20, 4, 1, 1);
  ArdFit fit = default_fit (subject->descriptor, train);

  check_fit (subject->descriptor, &fit, train->x);
}

static void
test_parameters (const void *data)
{
  const TestSubject *subject = data;
  const ArdStep *step = subject->descriptor;
  g_autoptr (ArdSamples) train = test_easy_samples (45, 4, subject->n_classes, 2);

  unbalance (train);
  for (size_t p = 0; p < ard_params_count (step->params); p++)
    {
      double values[ARD_MAX_WORDS + 2];

      for (size_t v = test_extremes (&step->params[p], subject->task, values); v-- > 0;)
        {
          ArdFit fit = default_fit (step, train);

          fit.params.at[p] = values[v];
          check_fit (step, &fit, train->x);
        }
    }
}

static void
test_determinism (const void *data)
{
  static const unsigned threads[] = { 1, 2, 7, 2 };
  const TestSubject *subject = data;
  const ArdStep *step = subject->descriptor;
  size_t n_rows = g_str_equal (step->name, "select_by_forest") ? 101 : 5003;
  g_autoptr (ArdMatrix) expected = NULL;

  for (size_t t = 0; t < G_N_ELEMENTS (threads); t++)
    {
      g_autoptr (ArdSamples) train = test_easy_samples (n_rows, 25, subject->n_classes, 3);
      ArdFit fit = default_fit (step, train);

      unbalance (train);
      ard_pool_set_threads (threads[t]);
      ard_cpu_allow_vectors (t + 1 < G_N_ELEMENTS (threads));

      g_autoptr (ArdMatrix) result = test_transform (step, &fit);
      if (expected != NULL)
        test_assert_identical (result, expected);
      else
        expected = g_steal_pointer (&result);
    }
  ard_pool_set_threads (0);
  ard_cpu_allow_vectors (true);
}

static void
test_cancellation (const void *data)
{
  const TestSubject *subject = data;
  const ArdStep *step = subject->descriptor;
  g_autoptr (ArdSamples) train = test_easy_samples (60, 4, subject->n_classes, 4);
  g_autoptr (ArdJob) job = ard_job_new (NULL, NULL);
  g_autoptr (GError) error = NULL;
  ArdFit fit = default_fit (step, train);

  unbalance (train);
  fit.job = job;
  ard_job_cancel (job);
  g_assert_null (step->fit (&fit, &error));
  g_assert_error (error, ARD_ERROR, ARD_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (size_t i = 0; ard_steps[i] != NULL; i++)
    {
      const ArdStep *step = ard_steps[i];

      test_add_for_tasks (step->name, step, step->tasks, "descriptor", test_descriptor);
      test_add_for_tasks (step->name, step, step->tasks, "awkward-data", test_awkward_data);
      test_add_for_tasks (step->name, step, step->tasks & ARD_CLASSIFICATION, "one-class",
                          test_one_class);
      test_add_for_tasks (step->name, step, step->tasks, "determinism", test_determinism);
      test_add_for_tasks (step->name, step, step->tasks, "cancellation", test_cancellation);
      if (step->params != NULL)
        test_add_for_tasks (step->name, step, step->tasks, "parameters", test_parameters);
    }
  return g_test_run ();
}
