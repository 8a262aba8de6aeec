/* What the three boosting learners promise beyond the checks common to all learners. */
#include "base/cpu.h"
#include "base/error.h"
#include "base/pool.h"
#include "learners/boosting/ensemble.h"
#include "learners/fixtures.h"

#include <math.h>

/* Does nothing where @learner has no such parameter. */
static void
set (ArdFit *fit, const ArdLearner *learner, const char *name, double value)
{
  int place = ard_params_find (learner->params, name);

  if (place >= 0)
    fit->params.at[place] = value;
}

static ArdFit
fit_of (const ArdLearner *learner, const ArdSamples *samples, double n_rounds)
{
  return (ArdFit){ samples,
                   test_values (learner->params, samples->task, "n_estimators", n_rounds, NULL),
                   7 };
}

static ArdMatrix *
fresh_scores (const ArdLearner *learner, ArdFit fit, const ArdMatrix *x)
{
  g_autoptr (ArdSamples) train = test_copy_samples (fit.samples);
  g_autoptr (ArdMatrix) rows = test_copy_matrix (x);

  fit.samples = train;
  fit.previous = NULL;
  return test_fit_and_score (learner, &fit, rows);
}

static void
assert_scores_are_fresh (const ArdLearner *learner, const ArdFit *fit, const ArdModel *model,
                         const ArdMatrix *x)
{
  g_autoptr (ArdMatrix) scores = test_score (learner, model, fit->samples->n_classes, x);
  g_autoptr (ArdMatrix) fresh = fresh_scores (learner, *fit, x);

  test_assert_identical (scores, fresh);
}

static void
test_resuming (const void *data)
{
  static const size_t sizes[] = { 1, 2, 6, 3, 9, 9, 4, 12 };
  const TestSubject *subject = data;
  const ArdLearner *learner = subject->descriptor;
  g_autoptr (ArdSamples) train = test_easy_samples (400, 6, subject->n_classes, 1);
  g_autoptr (ArdSamples) test = test_easy_samples (150, 6, subject->n_classes, 2);
  g_autoptr (ArdEnsemble) model = NULL;

  for (size_t s = 0; s < G_N_ELEMENTS (sizes); s++)
    {
      g_autoptr (ArdEnsemble) previous = g_steal_pointer (&model);
      ArdFit fit = fit_of (learner, train, (double)sizes[s]);

      set (&fit, learner, "subsample", 0.6);
      set (&fit, learner, "colsample_bytree", 0.5);
      fit.previous = (const ArdModel *)previous;
      model = (ArdEnsemble *)learner->fit (&fit, NULL);
      assert_scores_are_fresh (learner, &fit, &model->base, test->x);
      assert_scores_are_fresh (learner, &fit, &model->base, train->x);

      size_t bytes = 0;
      for (size_t r = 0; r < sizes[s]; r++)
        {
          g_assert_true (s == 0 || r >= sizes[s - 1] || model->rounds[r] == previous->rounds[r]);
          bytes += ard_object_bytes (model->rounds[r]);
        }
      g_assert_cmpuint (ard_object_bytes (model), >, bytes);
    }
}

static void
assert_same_on_any_machine (const ArdLearner *learner, const ArdFit *fit, unsigned many_threads)
{
  ard_pool_set_threads (1);
  g_autoptr (ArdMatrix) expected = fresh_scores (learner, *fit, fit->samples->x);

  for (int vectors = 0; vectors < 2; vectors++)
    {
      ard_pool_set_threads (vectors ? many_threads : 2);
      ard_cpu_allow_vectors (vectors);

      g_autoptr (ArdMatrix) scores = test_fit_and_score (learner, fit, fit->samples->x);
      test_assert_identical (scores, expected);
    }
  ard_pool_set_threads (0);
}

/* Enough rows for threads to share one node, and enough leaves for trees to be walked. */
static void
test_large_trees (const void *data)
{
  const ArdLearner *learner = data;
  g_autoptr (ArdSamples) train = test_easy_samples (50000, 10, 2, 3);
  ArdFit fit = fit_of (learner, train, 2);

  set (&fit, learner, "max_depth", 14);
  set (&fit, learner, "num_leaves", 200);
  set (&fit, learner, "subsample", 0.9);
  assert_same_on_any_machine (learner, &fit, 7);
}

/* Each of many threads may keep only a few of these histograms, and counts the others again. */
static void
test_short_of_histograms (void)
{
  const ArdLearner *learner = ard_learner_find ("lightgbm_style");
  g_autoptr (ArdSamples) train = test_easy_samples (1200, 600, 0, 4);
  ArdFit fit = fit_of (learner, train, 1);

  assert_same_on_any_machine (learner, &fit, ARD_MAX_THREADS);
}

/* The mean squared error from @first on. */
static double
training_error (const ArdLearner *learner, const ArdFit *fit, size_t first)
{
  g_autoptr (ArdMatrix) scores = test_fit_and_score (learner, fit, fit->samples->x);
  double sum = 0;

  for (size_t i = first; i < scores->n_rows; i++)
    sum += pow (scores->data[i] - fit->samples->values[i], 2);
  return sum / (double)(scores->n_rows - first);
}

/* The target's variance is 5 before it is scaled. */
static void
test_targets_of_any_scale (const void *data)
{
  static const double changes[][2] = {
    { 1e-9, 0 }, { 1e12, 0 }, { 1e-100, 0 }, { 1e100, 0 }, { 1, 1e12 }
  };
  const ArdLearner *learner = data;
  g_autoptr (ArdSamples) plain = test_easy_samples (500, 3, 0, 5);
  ArdFit fit = fit_of (learner, plain, 40);
  double expected = training_error (learner, &fit, 0);

  g_assert_cmpfloat (expected, <, 0.25);
  for (size_t c = 0; c < G_N_ELEMENTS (changes); c++)
    {
      g_autoptr (ArdSamples) train = test_easy_samples (500, 3, 0, 5);

      for (size_t i = 0; i < 500; i++)
        ((double *)train->values)[i] = plain->values[i] * changes[c][0] + changes[c][1];
      fit.samples = train;
      g_assert_cmpfloat_with_epsilon (training_error (learner, &fit, 0) / pow (changes[c][0], 2),
                                      expected, expected / 5);
    }
}

/* A few targets are a trillion times the rest, and the rest are still learnt. */
static void
test_heavy_tail (const void *data)
{
  const ArdLearner *learner = data;
  g_autoptr (ArdSamples) train = test_easy_samples (600, 3, 0, 6);
  ArdFit fit = fit_of (learner, train, 120);

  for (size_t i = 0; i < 600; i++)
    ard_matrix_column (train->x, 2)[i] = i < 25;
  for (size_t i = 0; i < 25; i++)
    ((double *)train->values)[i] = 1e13;
  set (&fit, learner, "learning_rate", 0.5);
  g_assert_cmpfloat (training_error (learner, &fit, 25), <, 0.1);
}

static void
test_saturated_classes (const void *data)
{
  const ArdLearner *learner = data;

  for (size_t n_classes = 2; n_classes <= 3; n_classes++)
    {
      g_autoptr (ArdSamples) train = test_easy_samples (150, 2, n_classes, 7);
      ArdFit fit = fit_of (learner, train, 150);

      set (&fit, learner, "learning_rate", 10);
      set (&fit, learner, "min_child_weight", 0);
      set (&fit, learner, "reg_lambda", 0);

      g_autoptr (ArdMatrix) scores = test_fit_and_score (learner, &fit, train->x);
      test_assert_finite (scores);
      g_assert_cmpfloat_with_epsilon (ard_mean (scores->data, 150 * n_classes),
                                      1 / (double)n_classes, 1e-9);
    }
}

/* No first split gains anything here, and scikit-learn makes one all the same. */
static void
test_exclusive_or (void)
{
  const ArdLearner *learner = ard_learner_find ("gradient_boosting");
  g_autoptr (ArdSamples) train =
      test_samples (4, 2, (double[]){ 0, 0, 0, 1, 1, 0, 1, 1 }, 0, (double[]){ 0, 1, 1, 0 });
  ArdFit fit = fit_of (learner, train, 1);

  set (&fit, learner, "learning_rate", 1);
  g_assert_cmpfloat (training_error (learner, &fit, 0), <, 1e-15);
}

/* One full tree at full rate answers exactly the rows that it saw, and no other. */
static void
test_subsample (void)
{
  const ArdLearner *learner = ard_learner_find ("gradient_boosting");
  g_autoptr (ArdSamples) train = test_easy_samples (200, 3, 0, 8);
  ArdFit fit = fit_of (learner, train, 1);
  unsigned times_seen[200] = {};

  set (&fit, learner, "learning_rate", 1);
  set (&fit, learner, "max_depth", ARD_WORD (0));
  set (&fit, learner, "subsample", 0.3);
  for (fit.seed = 0; fit.seed < 60; fit.seed++)
    {
      g_autoptr (ArdMatrix) scores = test_fit_and_score (learner, &fit, train->x);
      unsigned count = 0;

      for (size_t i = 0; i < 200; i++)
        if (fabs (scores->data[i] - train->values[i]) < 1e-6)
          {
            times_seen[i]++;
            count++;
          }
      g_assert_cmpuint (count, ==, 60);
    }
  for (size_t i = 0; i < 200; i++)
    g_assert_true (times_seen[i] >= 4 && times_seen[i] <= 34);
}

static void
test_column_share (void)
{
  const ArdLearner *learner = ard_learner_find ("xgboost_style");
  g_autoptr (ArdSamples) train = test_easy_samples (300, 10, 0, 9);
  ArdFit fit = fit_of (learner, train, 40);
  unsigned all = 0;

  set (&fit, learner, "colsample_bytree", 0.3);
  g_autoptr (ArdEnsemble) model = (ArdEnsemble *)learner->fit (&fit, NULL);
  for (size_t r = 0; r < model->n_rounds; r++)
    {
      const ArdBoostTree *tree = model->rounds[r]->trees;
      unsigned used = 0;

      for (size_t n = 0; n < tree->n_nodes; n++)
        used |= ard_boost_tree_is_leaf (tree, n) ? 0 : 1U << tree->nodes[n].feature;
      g_assert_cmpint (__builtin_popcount (used), <=, 3);
      all |= used;
    }
  g_assert_cmpuint (all, ==, 1023);
}

static void
test_too_large_is_refused (void)
{
  const ArdLearner *learner = ard_learner_find ("gradient_boosting");
  g_autoptr (ArdSamples) train = test_easy_samples (50000, 2, 200, 10);
  g_autoptr (GError) error = NULL;
  ArdFit fit = fit_of (learner, train, 100000);

  set (&fit, learner, "max_depth", ARD_WORD (0));
  g_assert_null (learner->fit (&fit, &error));
  g_assert_error (error, ARD_ERROR, ARD_ERROR_LIMIT);
}

static void
add (const ArdLearner *learner, const char *check, GTestDataFunc func)
{
  g_autofree char *path = g_strdup_printf ("/%s/%s", learner->name, check);
  g_test_add_data_func (path, learner, func);
}

/* A step at each of four neighbouring values of a thousand, which quantiles would lump together. */
static void
test_every_threshold (void)
{
  const ArdLearner *learner = ard_learner_find ("gradient_boosting");
  double x[1000][2], y[1000];

  for (size_t step = 764; step < 768; step++)
    {
      double shares[2] = {};

      for (size_t i = 0; i < 1000; i++)
        {
          x[i][0] = (double)(i * 37 % 600);
          x[i][1] = (double)i;
          y[i] = i >= step;
        }

      g_autoptr (ArdSamples) train = test_samples (1000, 2, x[0], 0, y);
      ArdFit fit = fit_of (learner, train, 1);
      set (&fit, learner, "learning_rate", 1);
      set (&fit, learner, "max_depth", 1);

      g_autoptr (ArdModel) model = learner->fit (&fit, NULL);
      g_autoptr (ArdMatrix) rows = test_copy_matrix (train->x);
      g_autoptr (ArdMatrix) scores = test_score (learner, model, 0, rows);
      for (size_t i = 0; i < 1000; i++)
        g_assert_cmpfloat_with_epsilon (scores->data[i], y[i], 1e-5);
      learner->importance (model, shares);
      g_assert_cmpfloat (shares[1], ==, 1);
    }
}

int
main (int argc, char **argv)
{
  static const char *const names[] = { "gradient_boosting", "xgboost_style", "lightgbm_style" };

  g_test_init (&argc, &argv, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS (names); i++)
    {
      const ArdLearner *learner = ard_learner_find (names[i]);

      test_add_for_tasks (names[i], learner, learner->tasks, "resuming", test_resuming);
      add (learner, "large-trees", test_large_trees);
      add (learner, "any-scale", test_targets_of_any_scale);
      add (learner, "heavy-tail", test_heavy_tail);
      add (learner, "saturated-classes", test_saturated_classes);
    }
  g_test_add_func ("/boosting/exclusive-or", test_exclusive_or);
  g_test_add_func ("/boosting/every-threshold", test_every_threshold);
  g_test_add_func ("/boosting/subsample", test_subsample);
  g_test_add_func ("/boosting/column-share", test_column_share);
  g_test_add_func ("/boosting/too-large", test_too_large_is_refused);
  g_test_add_func ("/boosting/short-of-histograms", test_short_of_histograms);
  return g_test_run ();
}
