/* What trees do where scikit-learn is no guide. */
#include "../fixtures.h"
#include "base/cpu.h"
#include "base/error.h"
#include "base/pool.h"
#include "learners/trees/abreast.h"
#include "learners/trees/model.h"

#include <float.h>

#define TREE ard_learner_find ("decision_tree")
#define FOREST ard_learner_find ("random_forest")
#define ADABOOST ard_learner_find ("adaboost")

#define FIT(learner, samples, ...)                                                                 \
  ((ArdFit){ samples, test_values ((learner)->params, (samples)->task, __VA_ARGS__), 7 })

/* Two classes that take turns along one feature, so that each row needs a leaf. */
static void
assert_told_apart (const double *values, size_t count)
{
  g_autofree double *answers = g_new (double, count);

  for (size_t i = 0; i < count; i++)
    answers[i] = (double)(i % 2);

  g_autoptr (ArdSamples) samples = test_samples (count, 1, values, 2, answers);
  ArdFit fit = FIT (TREE, samples, NULL);
  g_autoptr (ArdModel) model = TREE->fit (&fit, NULL);
  g_autoptr (ArdMatrix) scores = test_score (TREE, model, 2, samples->x);
  g_autoptr (ArdDiagram) diagram = TREE->diagram (model, 0, samples);

  g_assert_cmpmem (ard_matrix_column (scores, 1), count * sizeof (double), answers,
                   count * sizeof (double));
  g_assert_cmpuint (diagram->n_nodes, ==, 2 * count - 1);
  g_assert_cmpuint (diagram->nodes[0].n_rows, ==, count);
}

static void
test_any_scale (void)
{
  static const double extremes[] = { -DBL_MAX, -1e300,  -1e39, -FLT_MAX, -1,     0,
                                     1,        FLT_MAX, 1e39,  1e300,    DBL_MAX };
  static const double steps[] = { 1e-9, 1e-42, 1e-200, 1e37, 1e300 };
  double values[1500];

  assert_told_apart (extremes, G_N_ELEMENTS (extremes));
  for (size_t s = 0; s < G_N_ELEMENTS (steps); s++)
    {
      for (size_t i = 0; i < G_N_ELEMENTS (values); i++)
        values[i] = ((double)i - 700) * steps[s];
      assert_told_apart (values, 20);
      assert_told_apart (values, G_N_ELEMENTS (values));
    }
}

/* Each split peels off one row. */
static void
test_very_deep (void)
{
  double values[6000];

  for (size_t i = 0; i < G_N_ELEMENTS (values); i++)
    values[i] = (double)i;
  assert_told_apart (values, G_N_ELEMENTS (values));
}

static void
test_unrounded_thresholds (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (0);

  for (int i = 0; i < 3000; i++)
    {
      float low =
          i < 20 ? ldexpf (i % 2 ? 1 : -1, i - 10) : (float)g_rand_double_range (random, -9, 9);
      float high = low;

      for (int step = i % 4; step >= 0; step--)
        high = nextafterf (high, INFINITY);

      double threshold = low / 2.0 + high / 2.0;
      double limit = ard_unrounded_threshold (threshold);

      g_assert_cmpfloat ((float)limit, <=, threshold);
      g_assert_cmpfloat ((float)nextafter (limit, INFINITY), >, threshold);
    }
}

/* A target far from zero, with one wild value, is still learnt down to the last row. */
static void
test_targets_keep_precision (void)
{
  double values[300];
  double answers[300];

  for (size_t i = 0; i < G_N_ELEMENTS (values); i++)
    {
      values[i] = (double)i;
      answers[i] = i == 100 ? 1e30 : 1e9 + (double)(i * i % 17) * 1e-4;
    }

  g_autoptr (ArdSamples) samples = test_samples (G_N_ELEMENTS (values), 1, values, 0, answers);
  ArdFit fit = FIT (TREE, samples, NULL);
  g_autoptr (ArdMatrix) scores = test_fit_and_score (TREE, &fit, samples->x);

  g_assert_cmpmem (scores->data, sizeof answers, answers, sizeof answers);
}

/* Its branches are grown on copies of their rows, each of which must find its own leaf again. */
static void
test_large_table_is_learnt (void)
{
  g_autoptr (ArdSamples) numbers = test_easy_samples (160000, 2, 0, 1);
  g_autoptr (ArdSamples) classes = test_easy_samples (160000, 2, 3, 1);
  ArdFit fit = FIT (TREE, numbers, NULL);
  g_autoptr (ArdMatrix) values = test_fit_and_score (TREE, &fit, numbers->x);

  fit = FIT (TREE, classes, "class_weight", ARD_BALANCED, NULL);
  g_autoptr (ArdMatrix) shares = test_fit_and_score (TREE, &fit, classes->x);

  for (size_t i = 0; i < values->n_rows; i++)
    {
      g_assert_cmpfloat (values->data[i], ==, numbers->values[i]);
      g_assert_cmpfloat (ard_matrix_column (shares, classes->labels[i])[i], ==, 1);
    }
}

static void
assert_same_on (const ArdLearner *learner, ArdFit fit, const ArdMatrix *x)
{
  static const unsigned threads[] = { 2, 7, 1 };

  ard_pool_set_threads (1);
  g_autoptr (ArdMatrix) first = test_fit_and_score (learner, &fit, x);

  for (size_t i = 0; i < G_N_ELEMENTS (threads); i++)
    {
      ard_pool_set_threads (threads[i]);
      ard_cpu_allow_vectors (threads[i] > 1);

      g_autoptr (ArdMatrix) other = test_fit_and_score (learner, &fit, x);
      test_assert_identical (first, other);
    }
  ard_cpu_allow_vectors (true);
}

static void
assert_same_everywhere (const ArdLearner *learner, ArdFit fit)
{
  assert_same_on (learner, fit, fit.samples->x);
}

/* Large enough that threads share out both features and branches. */
static void
test_same_everywhere (void)
{
  g_autoptr (ArdSamples) classes = test_easy_samples (3000, 6, 30, 1);
  g_autoptr (ArdSamples) numbers = test_easy_samples (3000, 6, 0, 1);

  assert_same_everywhere (TREE, FIT (TREE, classes, NULL));
  assert_same_everywhere (TREE, FIT (TREE, classes, "criterion", ARD_WORD (ARD_ENTROPY), NULL));
  assert_same_everywhere (
      TREE, FIT (TREE, classes, "class_weight", ARD_BALANCED, "ccp_alpha", 1e-3, NULL));
  assert_same_everywhere (TREE, FIT (TREE, numbers, "max_features", 2.0, NULL));
  assert_same_everywhere (
      FOREST, FIT (FOREST, numbers, "n_estimators", 3.0, "min_samples_leaf", 4.0, NULL));
  assert_same_everywhere (ADABOOST, FIT (ADABOOST, classes, "n_estimators", 4.0, "max_depth", 12.0,
                                         "min_samples_leaf", 5.0, NULL));
}

/* Threads search the features of even the smallest nodes in groups, and most of those are tied. */
static void
test_wide_ties (void)
{
  g_autoptr (ArdSamples) classes = test_easy_samples (200, 1100, 9, 1);
  g_autoptr (ArdSamples) numbers = test_easy_samples (200, 1100, 0, 1);
  g_autoptr (ArdSamples) strangers = test_easy_samples (200, 1100, 9, 2);

  for (size_t i = 0; i < 200 * 1100; i++)
    classes->x->data[i] = round (classes->x->data[i]);
  assert_same_on (TREE, FIT (TREE, classes, NULL), strangers->x);
  assert_same_on (TREE, FIT (TREE, numbers, NULL), strangers->x);
}

/* Each feature has a twin, so every node is tied, and must wait for its draws. */
static void
test_twin_features (void)
{
  g_autoptr (ArdSamples) twins = test_easy_samples (3000, 12, 5, 1);
  g_autoptr (ArdSamples) strangers = test_easy_samples (500, 12, 5, 2);

  memcpy (ard_matrix_column (twins->x, 6), twins->x->data, 6 * twins->x->n_rows * sizeof (double));
  assert_same_on (TREE, FIT (TREE, twins, NULL), strangers->x);
}

/* A key has 19 bits for a rank. */
static void
test_long_table_is_not_abreast (void)
{
  ArdRanks ranks = { .n_rows = 500000 };
  ArdNode node = { .rules = &(ArdTreeRules){ .ranks = &ranks }, .n_rows = 10, .n_sums = 1 };

  g_assert_true (ard_abreast_pays (&node, 8));
  ranks.n_rows = (1 << 19) + 1;
  g_assert_false (ard_abreast_pays (&node, 8));
}

/* The limit counts rows, however unequal their weights have become. */
static void
test_weighted_leaves_keep_their_size (void)
{
  g_autoptr (ArdSamples) samples = test_easy_samples (2500, 3, 30, 2);
  ArdFit fit = FIT (ADABOOST, samples, "n_estimators", 12.0, "learning_rate", 2.0, "max_depth",
                    ARD_NO_DEPTH_LIMIT, "min_samples_leaf", 7.0, NULL);
  g_autoptr (ArdModel) model = ADABOOST->fit (&fit, NULL);

  for (size_t t = 0; t < 12; t++)
    {
      g_autoptr (ArdDiagram) diagram = ADABOOST->diagram (model, t, samples);
      size_t smallest = SIZE_MAX;

      for (size_t i = 0; i < diagram->n_nodes; i++)
        smallest = MIN (smallest, diagram->nodes[i].n_rows);
      g_assert_cmpuint (smallest, ==, 7);
    }
}

static void
test_growth (const void *name)
{
  static const double sizes[] = { 3, 8, 10, 2, 2, 10, 13, 9, 15 };
  const ArdLearner *learner = ard_learner_find (name);
  g_autoptr (ArdSamples) samples = test_easy_samples (1200, 4, 12, 3);
  g_autoptr (ArdModel) previous = NULL;

  for (size_t i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      ArdFit fit = FIT (learner, samples, "n_estimators", sizes[i], "max_depth", 3.0, NULL);
      g_autoptr (ArdMatrix) fresh = test_fit_and_score (learner, &fit, samples->x);

      fit.previous = previous;
      ArdModel *model = learner->fit (&fit, NULL);
      g_autoptr (ArdMatrix) grown = test_score (learner, model, samples->n_classes, samples->x);

      test_assert_identical (fresh, grown);
      g_assert_cmpuint (((ArdTreeModel *)model)->n_trees, ==, sizes[i]);
      if (previous != NULL)
        g_assert_true (((ArdTreeModel *)model)->trees[1] == ((ArdTreeModel *)previous)->trees[1]);
      ard_unref (previous);
      previous = model;
    }
}

static void
assert_stops_at_once (const double *values, const char *reason)
{
  g_autoptr (ArdSamples) samples = test_samples (4, 1, values, 2, (double[]){ 0, 0, 1, 1 });
  ArdFit fit = FIT (ADABOOST, samples, "n_estimators", 1.0, NULL);
  g_autoptr (ArdModel) first = ADABOOST->fit (&fit, NULL);

  fit = FIT (ADABOOST, samples, NULL);
  fit.previous = first;
  g_autoptr (ArdModel) model = ADABOOST->fit (&fit, NULL);

  g_assert_null (first->notes);
  g_assert_cmpuint (((ArdTreeModel *)model)->n_trees, ==, 1);
  g_assert_nonnull (strstr (model->notes->items[0].text, reason));
}

static void
test_boosting_stops (void)
{
  assert_stops_at_once ((double[]){ 1, 2, 3, 4 }, "no mistake");
  assert_stops_at_once ((double[]){ 1, 2, 1, 2 }, "chance");
}

static void
test_ranks_are_kept (void)
{
  g_autoptr (ArdSamples) samples = test_easy_samples (50, 3, 2, 0);
  g_autoptr (ArdJob) job = ard_job_new (NULL, NULL);

  ard_job_cancel (job);
  g_assert_null (ard_ranks_of (samples->x, job, NULL));

  const ArdRanks *ranks = ard_ranks_of (samples->x, NULL, NULL);
  g_assert_nonnull (ranks);
  g_assert_true (ard_ranks_of (samples->x, job, NULL) == ranks);
}

static void
test_too_large (void)
{
  g_autoptr (ArdSamples) samples = test_easy_samples (400000, 2, 0, 0);
  g_autoptr (GError) error = NULL;
  ArdFit fit = FIT (FOREST, samples, "n_estimators", 100000.0, NULL);

  g_assert_null (FOREST->fit (&fit, &error));
  g_assert_error (error, ARD_ERROR, ARD_ERROR_LIMIT);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/trees/any-scale", test_any_scale);
  g_test_add_func ("/trees/very-deep", test_very_deep);
  g_test_add_func ("/trees/unrounded-thresholds", test_unrounded_thresholds);
  g_test_add_func ("/trees/targets-keep-precision", test_targets_keep_precision);
  g_test_add_func ("/trees/large-table", test_large_table_is_learnt);
  g_test_add_func ("/trees/same-everywhere", test_same_everywhere);
  g_test_add_func ("/trees/wide-ties", test_wide_ties);
  g_test_add_func ("/trees/twin-features", test_twin_features);
  g_test_add_func ("/trees/long-table", test_long_table_is_not_abreast);
  g_test_add_func ("/trees/ranks-are-kept", test_ranks_are_kept);
  g_test_add_data_func ("/random_forest/growth", "random_forest", test_growth);
  g_test_add_func ("/random_forest/too-large", test_too_large);
  g_test_add_data_func ("/adaboost/growth", "adaboost", test_growth);
  g_test_add_func ("/adaboost/leaf-size", test_weighted_leaves_keep_their_size);
  g_test_add_func ("/adaboost/stops", test_boosting_stops);
  return g_test_run ();
}
