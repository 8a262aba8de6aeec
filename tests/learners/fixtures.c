#include "learners/fixtures.h"

#include "base/random.h"

#include <math.h>
#include <string.h>

static ArdSamples *
samples_new (ArdMatrix *x, size_t n_classes, const double *answers)
{
  ArdSamples *samples = ard_new (ArdSamples);
  int32_t *labels = ard_array (samples, int32_t, x->n_rows);

  *samples = (ArdSamples){ n_classes > 0 ? ARD_CLASSIFICATION : ARD_REGRESSION,
                           ard_adopt (samples, x), n_classes };
  for (size_t i = 0; n_classes > 0 && i < x->n_rows; i++)
    labels[i] = (int32_t)answers[i];
  if (n_classes > 0)
    samples->labels = labels;
  else
    samples->values = ard_memdup (samples, answers, x->n_rows, sizeof (double));
  return samples;
}

ArdSamples *
test_easy_samples (size_t n_rows, size_t n_features, size_t n_classes, uint32_t seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autofree double *answers = g_new0 (double, n_rows);
  ArdMatrix *x = ard_matrix_new_raw (n_rows, n_features);
  double *first = ard_matrix_column (x, 0), *second = ard_matrix_column (x, 1);

  for (size_t i = 0; i < n_rows * n_features; i++)
    x->data[i] = ard_random_normal (random);
  for (size_t i = 0; i < n_rows; i++)
    if (n_classes > 0)
      {
        answers[i] = (double)(i % n_classes);
        first[i] += 3 * cos (2 * G_PI * answers[i] / (double)n_classes);
        second[i] += 3 * sin (2 * G_PI * answers[i] / (double)n_classes);
      }
    else
      answers[i] = 10 + 2 * first[i] - second[i] + ard_random_normal (random) / 10;
  return samples_new (x, n_classes, answers);
}

ArdSamples *
test_samples (size_t n_rows, size_t n_features, const double *values, size_t n_classes,
              const double *answers)
{
  ArdMatrix *x = ard_matrix_new_raw (n_rows, n_features);

  for (size_t i = 0; i < n_rows * n_features; i++)
    ard_matrix_column (x, i % n_features)[i / n_features] = values[i];
  return samples_new (x, n_classes, answers);
}

ArdMatrix *
test_copy_matrix (const ArdMatrix *x)
{
  ArdMatrix *copy = ard_matrix_new_raw (x->n_rows, x->n_columns);

  memcpy (copy->data, x->data, x->n_rows * x->n_columns * sizeof (double));
  return copy;
}

ArdSamples *
test_copy_samples (const ArdSamples *samples)
{
  return ard_samples_with_features (samples, test_copy_matrix (samples->x));
}

/* Each column from @first to before @end becomes factor · x + offset. */
typedef struct
{
  const char *name;
  size_t n_rows; /* 0: one a class */
  size_t n_features, first, end;
  double factor, offset;
  bool rare; /* x is first made 0, or seldom 1 */
} Awkward;

static const Awkward awkward[] = {
  { "duplicate columns", 60, 4 },
  { "a constant column", 60, 4, 2, 3, 0, 0.1 },
  { "only constant columns", 60, 3, 0, 3, 0, 7 },
  { "only zeros", 60, 3, 0, 3, 0, 0 },
  { "a tiny column", 60, 4, 0, 1, 1e-300 },
  { "only tiny columns", 60, 3, 0, 3, 1e-300 },
  { "only subnormal columns", 60, 3, 0, 3, 1e-320 },
  { "a huge column", 60, 4, 0, 1, 1e300 },
  { "only huge columns", 60, 3, 0, 3, 1e300 },
  { "columns near the largest number", 60, 3, 0, 3, 2e307 },
  { "a huge constant column", 60, 4, 3, 4, 0, -1e300 },
  { "a column far from zero", 60, 4, 1, 2, 1, 1e12 },
  { "sparse columns", 60, 20, 2, 20, 1, 0, true },
  { "tiny sparse columns", 60, 20, 2, 20, 1e-300, 0, true },
  { "huge sparse columns", 60, 20, 2, 20, -1e300, 1e299, true },
  { "one row a class, or one row", 0, 3 },
  { "more columns than rows", 9, 150 },
  { "more columns than rows, one huge", 9, 20, 0, 1, 1e300 },
};

/* The rows of @x, then rows far outside them. */
static ArdMatrix *
with_strangers (const ArdMatrix *x)
{
  static const double strangers[] = { 0, 1, -1e-300, 1e300, -1e300 };
  ArdMatrix *rows = ard_matrix_new_raw (x->n_rows + G_N_ELEMENTS (strangers), x->n_columns);

  for (size_t j = 0; j < x->n_columns; j++)
    {
      memcpy (ard_matrix_column (rows, j), ard_matrix_column (x, j), x->n_rows * sizeof (double));
      memcpy (ard_matrix_column (rows, j) + x->n_rows, strangers, sizeof strangers);
    }
  return rows;
}

void
test_on_awkward_data (const void *descriptor, ArdTask task, TestCheckFunc check)
{
  for (size_t index = 0; index < G_N_ELEMENTS (awkward); index++)
    {
      const Awkward *kind = &awkward[index];
      size_t n_classes = task == ARD_CLASSIFICATION ? 2 + index % 2 : 0;
      size_t n_rows = kind->n_rows > 0 ? kind->n_rows : MAX (n_classes, 1);
      g_autoptr (ArdSamples) train = test_easy_samples (n_rows, kind->n_features, n_classes, index);
      double *values = train->x->data;

      for (size_t i = kind->first * n_rows; i < kind->end * n_rows; i++)
        values[i] = (kind->rare ? values[i] > 1.5 : values[i]) * kind->factor + kind->offset;
      if (index == 0)
        memcpy (values + 2 * n_rows, values, 2 * n_rows * sizeof (double));

      g_autoptr (ArdMatrix) rows = with_strangers (train->x);
      g_test_message ("%s", kind->name);
      check (descriptor, train, rows);
    }
}

ArdValues
test_values (const ArdParam *params, ArdTask task, ...)
{
  ArdValues given = ard_values_unset (), resolved;
  va_list arguments;

  va_start (arguments, task);
  for (const char *name; (name = va_arg (arguments, const char *)) != NULL;)
    {
      g_assert_cmpint (ard_params_find (params, name), >=, 0);
      given.at[ard_params_find (params, name)] = va_arg (arguments, double);
    }
  va_end (arguments);
  g_assert_true (ard_values_resolve (params, &given, task, &resolved, NULL));
  return resolved;
}

size_t
test_extremes (const ArdParam *param, ArdTask task, double values[ARD_MAX_WORDS + 2])
{
  size_t count = 0;

  if (param->type != ARD_PARAM_CHOICE && ard_param_serves (param, param->slider_min, task))
    {
      values[count++] = param->slider_min;
      values[count++] = param->slider_max;
    }
  for (int w = 0; param->words[w].label != NULL; w++)
    if (ard_param_serves (param, ARD_WORD (w), task))
      values[count++] = ARD_WORD (w);
  return count;
}

ArdMatrix *
test_score (const ArdLearner *learner, const ArdModel *model, size_t n_classes, const ArdMatrix *x)
{
  ArdMatrix *scores = ard_matrix_new (x->n_rows, MAX (n_classes, 1));

  learner->predict (model, x, scores, NULL);
  return scores;
}

ArdMatrix *
test_fit_and_score (const ArdLearner *learner, const ArdFit *fit, const ArdMatrix *x)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (ArdModel) model = learner->fit (fit, &error);

  g_assert_no_error (error);
  return test_score (learner, model, fit->samples->n_classes, x);
}

ArdMatrix *
test_transform (const ArdStep *step, const ArdFit *fit)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (ArdTransform) transform = step->fit (fit, &error);

  g_assert_no_error (error);
  return step->apply != NULL ? step->apply (transform, fit->samples->x)
                             : ard_ref (transform->resampled->x);
}

static void
assert_sound_default (const ArdParam *param, ArdTask task)
{
  double value = ard_param_default (param, task);
  const ArdWord *word = ard_param_word (param, value);

  g_assert_true (word != NULL ? word->label != NULL : ard_param_accepts (param, value));
  g_assert_true (ard_param_serves (param, value, task));
}

void
test_assert_sound_params (const ArdParam *params, ArdTask tasks)
{
  g_assert_cmpuint (ard_params_count (params), <=, ARD_MAX_PARAMS);
  for (size_t p = 0; p < ard_params_count (params); p++)
    {
      const ArdParam *param = &params[p];

      g_test_message ("%s", param->name);
      g_assert_cmpint (ard_params_find (params, param->name), ==, p);
      g_assert_cmpint (g_utf8_strlen (param->label, -1), <=, 24);
      g_assert_true (g_str_has_suffix (param->help, "."));
      if (p > 0 && (param->flags & ARD_PARAM_MAIN))
        g_assert_true (params[p - 1].flags & ARD_PARAM_MAIN);
      for (ArdTask task = ARD_CLASSIFICATION; task <= ARD_REGRESSION; task++)
        if ((tasks & task) && (param->only == 0 || param->only == task))
          assert_sound_default (param, task);
      if (param->type == ARD_PARAM_CHOICE)
        {
          g_assert_nonnull (param->words[1].label);
          continue;
        }
      g_assert_cmpfloat (param->min, >=, 0);
      g_assert_cmpfloat (param->slider_min, <, param->slider_max);
      g_assert_true (ard_param_accepts (param, param->slider_min));
      g_assert_true (ard_param_accepts (param, param->slider_max));
      g_assert_true (param->slider_min > 0 || !(param->flags & ARD_PARAM_LOG));
    }
}

void
test_assert_finite (const ArdMatrix *matrix)
{
  for (size_t i = 0; i < matrix->n_rows * matrix->n_columns; i++)
    g_assert_true (isfinite (matrix->data[i]));
}

void
test_assert_identical (const ArdMatrix *a, const ArdMatrix *b)
{
  g_assert_cmpmem (a->data, a->n_rows * a->n_columns * sizeof (double), b->data,
                   b->n_rows * b->n_columns * sizeof (double));
}

void
test_add_for_tasks (const char *name, const void *descriptor, ArdTask tasks, const char *check,
                    GTestDataFunc func)
{
  for (ArdTask task = ARD_CLASSIFICATION; task <= ARD_REGRESSION; task++)
    if (tasks & task)
      {
        TestSubject subject = { descriptor, task, task == ARD_CLASSIFICATION ? 3 : 0 };
        g_autofree char *path = g_strdup_printf (
            "/%s/%s/%s", name, task == ARD_CLASSIFICATION ? "classes" : "numbers", check);

        g_test_add_data_func_full (path, g_memdup2 (&subject, sizeof subject), func, g_free);
      }
}
