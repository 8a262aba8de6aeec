/* Each style against the answers of its library, which make-expected.py stored. */
#include "base/random.h"
#include "learners/fixtures.h"

constexpr int LEVELS = 6;
constexpr int FEATURES = 3 + LEVELS;

static GKeyFile *expected;

static ArdSamples *
make_rows (size_t count, size_t n_classes, uint32_t seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autofree double *x = g_new0 (double, count * FEATURES);
  g_autofree double *y = g_new (double, count);

  for (size_t i = 0; i < count; i++)
    {
      double *row = x + i * FEATURES;
      uint32_t a = ard_random_upto (random, 29);
      uint32_t b = ard_random_upto (random, 29);
      uint32_t c = ard_random_upto (random, 99);
      uint32_t level = ard_random_upto (random, LEVELS - 1);
      double value = a / 10.0 + b % 7 / 4.0 + level % 3 / 2.0 + 2 * ard_random_uniform (random);

      row[0] = a;
      row[1] = b;
      row[2] = c;
      row[3 + level] = 1;
      y[i] = value;
      if (n_classes > 0)
        y[i] = n_classes == 2 ? value >= 3.5 : (value >= 3) + (value >= 4) + (value >= 6.2);
    }
  return test_samples (count, FEATURES, x, n_classes, y);
}

static void
assert_listed (const char *group, const char *key, const double *values, size_t count)
{
  size_t length;
  g_autofree double *listed = g_key_file_get_double_list (expected, group, key, &length, NULL);

  g_assert_cmpuint (length, ==, count);
  for (size_t i = 0; i < count; i++)
    g_assert_cmpfloat_with_epsilon (values[i], listed[i], 2e-5);
}

static void
test_case (const void *data)
{
  const char *group = data;
  g_autofree char *name = g_key_file_get_string (expected, group, "learner", NULL);
  const ArdLearner *learner = ard_learner_find (name);
  size_t n_classes = g_key_file_get_integer (expected, group, "classes", NULL);
  g_autoptr (ArdSamples) train = make_rows (900, n_classes, 1);
  g_autoptr (ArdSamples) test = make_rows (12, n_classes, 2);
  ArdFit fit = { train, test_values (learner->params, train->task, NULL) };
  double shares[FEATURES] = {};

  for (size_t p = 0; p < ard_params_count (learner->params); p++)
    if (g_key_file_has_key (expected, group, learner->params[p].name, NULL))
      fit.params.at[p] = g_key_file_get_double (expected, group, learner->params[p].name, NULL);

  g_autoptr (ArdModel) model = learner->fit (&fit, NULL);
  g_autoptr (ArdMatrix) scores = test_score (learner, model, n_classes, test->x);
  assert_listed (group, "scores", scores->data, scores->n_rows * scores->n_columns);
  learner->importance (model, shares);
  assert_listed (group, "importance", shares, FEATURES);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_autofree char *file =
      g_test_build_filename (G_TEST_DIST, "tests/learners/boosting/expected.ini", NULL);
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_assert_true (g_key_file_load_from_file (keys, file, G_KEY_FILE_NONE, NULL));
  expected = keys;

  g_auto (GStrv) groups = g_key_file_get_groups (keys, NULL);
  for (size_t i = 0; groups[i] != NULL; i++)
    {
      g_autofree char *path = g_strconcat ("/", groups[i], NULL);
      g_test_add_data_func (path, groups[i], test_case);
    }
  return g_test_run ();
}
