/* Expected values come from the scikit-learn call named above each test, on the files of
 * data/examples, with a quarter of the rows held out and random_state=42 throughout. */
#include "base/error.h"
#include "base/pool.h"
#include "experiment/analyses/boundary.h"
#include "experiment/analyses/close.h"
#include "experiment/analyses/importance.h"
#include "experiment/analyses/tuning.h"
#include "experiment/analyses/variability.h"
#include "support/experiments.h"

#define TREE(depth) "'models': [{'learner': 'decision_tree', 'params': {'max_depth': " #depth "}}]"
#define LINE "'models': [{'learner': 'linear_regression'}]"

static const ArdContext plain = { NULL };

static ArdResults *
run (const char *example, const char *members)
{
  g_autoptr (ArdExperiment) experiment = test_experiment_on_example (example, members);

  return test_run (experiment);
}

static void *
analyse (const ArdContext *context, const ArdResults *results, ArdRequest request)
{
  g_autoptr (GError) error = NULL;
  void *analysis = request.analyse (context, results->models[0].outcome, &request, &error);

  g_assert_no_error (error);
  return analysis;
}

static double
grid_x (const ArdBoundary *boundary, double steps)
{
  return boundary->x_min
         + steps * (boundary->x_max - boundary->x_min) / (double)(boundary->n_x - 1);
}

static void
test_column_switched_off (void)
{
  g_autoptr (ArdResults) sepals =
      run ("iris", "'ignore': ['petal_length', 'petal_width'], " TREE (2));
  g_autoptr (ArdResults) lengths =
      run ("iris", "'ignore': ['sepal_width', 'petal_width'], " TREE (2));
  g_autoptr (ArdBoundary) boundary =
      analyse (&plain, sepals, (ArdRequest){ ard_analyse_boundary, 0, { 0, 2 } });

  g_assert_cmpfloat (boundary->train_score, ==, lengths->models[0].outcome->train_score);
}

/* DecisionTreeClassifier (max_depth=2) on the sepals: along the top of the grid, it changes class
 * at 5.45 and 6.25. */
static void
test_regions (void)
{
  g_autoptr (ArdResults) results = run ("iris", TREE (2));
  g_autoptr (ArdBoundary) boundary =
      analyse (&plain, results, (ArdRequest){ ard_analyse_boundary, 0, { 0, 1 } });
  const ArdBoundaryLayer *layer = boundary->layers;
  size_t top = (boundary->n_y - 1) * boundary->n_x, found = 0;
  double step = grid_x (boundary, 1) - boundary->x_min;

  assert_close (&boundary->train_score, 0.803571428571);
  assert_close (&boundary->test_score, 0.684210526316);
  for (size_t i = 0; i + 1 < boundary->n_x; i++)
    if (layer->labels[top + i] != layer->labels[top + i + 1])
      {
        g_assert_cmpint (layer->labels[top + i], ==, found);
        g_assert_cmpfloat_with_epsilon (grid_x (boundary, (double)i + layer->cross_x[top + i]),
                                        found == 0 ? 5.45 : 6.25, step / 15);
        found++;
      }
  g_assert_cmpuint (found, ==, 2);
}

/* LinearRegression () on cement alone */
static void
test_curve (void)
{
  g_autoptr (ArdResults) results = run ("concrete", LINE);
  g_autoptr (ArdBoundary) boundary =
      analyse (&plain, results, (ArdRequest){ ard_analyse_boundary, 0, { 0, SIZE_MAX } });

  assert_close (&boundary->test_score, 0.252073674642);
  for (size_t i = 0; i < boundary->n_x; i++)
    assert_close (boundary->layers[0].values + i,
                  13.9065843417 + 0.0772086603127 * grid_x (boundary, (double)i));
}

/* Within each species the bill deepens as it lengthens, though over all of them it does not. */
static void
test_curve_for_each_group (void)
{
  g_autoptr (ArdResults) results =
      run ("penguins", "'target': 'bill_depth_mm', 'models': "
                       "[{'learner': 'linear_regression', 'per_group': 'species'}]");
  g_autoptr (ArdBoundary) boundary =
      analyse (&plain, results, (ArdRequest){ ard_analyse_boundary, 0, { 2, SIZE_MAX } });

  g_assert_cmpuint (boundary->n_layers, ==, 3);
  for (size_t g = 0; g < 3; g++)
    g_assert_cmpfloat (boundary->layers[g].values[boundary->n_x - 1], >,
                       boundary->layers[g].values[0] + 3);
}

static void
test_group_column_is_no_axis (void)
{
  g_autoptr (ArdResults) results =
      run ("penguins", "'target': 'species', 'models': "
                       "[{'learner': 'decision_tree', 'per_group': 'year'}]");
  g_autoptr (GError) error = NULL;
  g_autoptr (ArdBoundary) by_year =
      analyse (&plain, results, (ArdRequest){ ard_analyse_boundary, 0, { 2, 3 } });

  g_assert_cmpuint (by_year->n_layers, ==, 3);
  g_assert_null (ard_analyse_boundary (&plain, results->models[0].outcome,
                                       &(ArdRequest){ NULL, 0, { 2, 7 } }, &error));
  g_assert_error (error, ARD_ERROR, ARD_ERROR_INVALID);
}

/* DecisionTreeClassifier (max_depth=5): feature_importances_, and permutation_importance () */
static void
test_tree_importance (void)
{
  g_autoptr (ArdResults) results = run ("wine-white", TREE (5));
  const ArdPipeline *pipeline = results->models[0].outcome->pipeline;
  g_autoptr (ArdImportance) splits = ard_importance_of_splits (pipeline, pipeline->parts);

  g_assert_cmpstr (splits->names[1], ==, "volatile_acidity");
  assert_close (splits->values->data, 0.0401079687483, 0.207012358575, 0.0467564403183);
  for (unsigned threads = 1; threads <= 7; threads += 6)
    {
      ard_pool_set_threads (threads);
      g_autoptr (ArdImportance) shuffled =
          analyse (&plain, results, (ArdRequest){ ard_analyse_permutation });
      assert_close (shuffled->values->data, 0.0014693877551, 0.0336326530612, 0.00212244897959,
                    -0.000816326530612, 0.00310204081633, 0.0176326530612, 0, 0, -0.000489795918367,
                    0.00130612244898, 0.111673469388);
      assert_close (shuffled->spreads, 0.0027513958443, 0.00945530268445, 0.00142331394075);
    }
  ard_pool_set_threads (0);
}

/* LinearRegression (): coef_ * X.std (0), and permutation_importance () by the negated RMSE */
static void
test_linear_importance (void)
{
  g_autoptr (ArdResults) results = run ("concrete", "'metric': 'rmse', " LINE);
  const ArdPipeline *pipeline = results->models[0].outcome->pipeline;
  g_autoptr (ArdImportance) weights = ard_importance_of_coefficients (pipeline, pipeline->parts);
  g_autoptr (ArdImportance) shuffled =
      analyse (&plain, results, (ArdRequest){ ard_analyse_permutation });

  assert_close (weights->values->data, 13.1225973108, 9.73151279862, 5.42564554753, -2.4262475928);
  assert_close (shuffled->values->data, 8.87674433168, 5.48487902193, 3.40053105536,
                0.731699966598);
}

/* Seniority makes a loan safer, whichever class is called positive. */
static void
test_coefficients_follow_the_positive_class (void)
{
  for (int good = 0; good < 2; good++)
    {
      g_autofree char *members = g_strdup_printf ("'target': 'Status', 'positive': '%s', "
                                                  "'models': [{'learner': 'logistic_regression'}]",
                                                  good ? "good" : "bad");
      g_autoptr (ArdResults) results = run ("credit", members);
      const ArdPipeline *pipeline = results->models[0].outcome->pipeline;
      g_autoptr (ArdImportance) weights =
          ard_importance_of_coefficients (pipeline, pipeline->parts);

      g_assert_cmpstr (weights->names[0], ==, "Seniority");
      g_assert_cmpint (weights->values->data[0] > 0, ==, good);
    }
}

static void
assert_runs (const ArdRuns *runs, double mean, double median, double spread, double last)
{
  g_assert_cmpuint (runs->count, ==, 100);

  double found[] = { runs->mean, runs->median, runs->spread, runs->scores[99] };
  assert_close (found, mean, median, spread, last);
}

/* cross_validate () with StratifiedShuffleSplit (100), and RepeatedStratifiedKFold (5, 100); the
 * same whether or not the experiment asks for them itself. */
static void
test_variability (void)
{
  static const char *const experiments[] = {
    TREE (3),
    "'repeated_splits': 100, 'cross_validation': {'folds': 5, 'repeats': 100, 'rows': "
    "'all'}, " TREE (3),
  };

  for (size_t i = 0; i < G_N_ELEMENTS (experiments); i++)
    {
      g_autoptr (ArdResults) results = run ("iris", experiments[i]);
      g_autoptr (ArdVariability) found =
          analyse (&plain, results,
                   ard_variability_request (results->experiment, results->study->dataset, 0));

      assert_runs (&found->runs[ARD_RUNS_TRAIN], 0.975267857143, 0.973214285714, 0.00917994361616,
                   0.973214285714);
      assert_runs (&found->runs[ARD_RUNS_TEST], 0.941052631579, 0.947368421053, 0.0355253411172,
                   0.947368421053);
      assert_runs (&found->runs[ARD_RUNS_CROSS], 0.945733333333, 0.946666666667, 0.0125084860084,
                   0.94);
    }
}

/* The first repeat and a half of the outcome's folds make one run. */
static void
test_variability_so_far (void)
{
  g_autoptr (ArdResults) results =
      run ("iris", "'cross_validation': {'folds': 5, 'repeats': 3}, " TREE (3));
  ArdRequest request = ard_variability_request (results->experiment, results->study->dataset, 0);
  ArdOutcome partial = *results->models[0].outcome;
  ArdScores folds = *partial.cross_validation;

  folds.done = 8;
  partial.cross_validation = &folds;
  g_autoptr (ArdVariability) found = ard_variability_so_far (&partial, &request);
  g_assert_cmpuint (found->runs[ARD_RUNS_TEST].count, ==, 0);
  g_assert_cmpuint (found->runs[ARD_RUNS_CROSS].count, ==, 1);
  assert_close (found->runs[ARD_RUNS_CROSS].scores, 0.955335968379);
}

/* cross_val_score () with five shuffled, stratified folds of the training rows */
static void
test_default_folds (void)
{
  g_autoptr (ArdResults) results = run ("iris", TREE (3));
  g_autoptr (ArdScores) scores = analyse (&plain, results, ard_folds_request (results->experiment));

  assert_close (scores->test, 1, 0.913043478261, 0.909090909091, 1, 0.954545454545);
}

/* validation_curve () along max_depth, on the same folds. The slider's own value changes nothing.
 */
static void
test_tuning (void)
{
  g_autoptr (ArdCache) cache = ard_cache_new (ARD_CACHE_BYTES);
  ArdContext context = { cache };
  g_autoptr (ArdResults) guessed = run ("iris", TREE (3));
  g_autoptr (ArdResults) results = ard_results_compute (&context, guessed->experiment, NULL);
  size_t depth = ard_params_find (results->models[0].model->learner->params, "max_depth");
  g_autoptr (ArdExperiment) deeper = ard_experiment_copy (results->experiment);

  deeper->models[0].params.at[depth] = 7;
  g_autoptr (ArdResults) moved = ard_results_compute (&context, deeper, NULL);
  ArdRequest request = { ard_analyse_tuning, 0, { depth, 5 } };
  g_autoptr (ArdTuning) tuning = analyse (&context, results, request);
  const ArdSearch *curve = tuning->search;
  g_autoptr (ArdTuning) again = analyse (&context, moved, request);
  static const double train[] = { 0.674107365793, 0.971011235955, 0.9777278402,
                                  0.993333333333, 0.995555555556, 1 };
  static const double test[] = { 0.651778656126, 0.928853754941, 0.955335968379,
                                 0.937549407115, 0.946640316206, 0.937549407115 };

  ArdModelSpec pruned = deeper->models[0];

  pruned.params.at[ard_params_find (pruned.learner->params, "min_samples_leaf")] = 9;
  g_assert_true (again->search == curve);
  g_assert_true (ard_tuning_is_current (tuning, moved->study, deeper->models));
  g_assert_false (ard_tuning_is_current (tuning, moved->study, &pruned));
  g_assert_cmpuint (curve->count, >, 8);
  for (size_t i = 0; i < curve->count; i++)
    {
      double value = curve->candidates[i].params.at[depth];
      size_t known = value < 1 || value > 6 ? 5 : (size_t)value - 1;
      assert_close (&curve->candidates[i].train_score, train[known]);
      assert_close (&curve->candidates[i].score, test[known]);
    }
}

static void
test_cancelled (void)
{
  g_autoptr (ArdResults) results = run ("iris", TREE (3));
  g_autoptr (ArdJob) job = ard_job_new (NULL, NULL);
  const ArdRequest requests[] = {
    { ard_analyse_boundary, 0, { 0, 1 } },
    { ard_analyse_permutation },
    { ard_analyse_tuning, 0, { 0, 5 } },
    ard_folds_request (results->experiment),
    ard_variability_request (results->experiment, results->study->dataset, 0),
  };

  ard_job_cancel (job);
  for (size_t i = 0; i < G_N_ELEMENTS (requests); i++)
    {
      g_autoptr (GError) error = NULL;
      g_assert_null (requests[i].analyse (&(ArdContext){ NULL, job }, results->models[0].outcome,
                                          &requests[i], &error));
      g_assert_error (error, ARD_ERROR, ARD_ERROR_CANCELLED);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/boundary/regions", test_regions);
  g_test_add_func ("/boundary/a-column-switched-off", test_column_switched_off);
  g_test_add_func ("/boundary/curve", test_curve);
  g_test_add_func ("/boundary/curve-for-each-group", test_curve_for_each_group);
  g_test_add_func ("/boundary/group-column", test_group_column_is_no_axis);
  g_test_add_func ("/importance/tree", test_tree_importance);
  g_test_add_func ("/importance/linear", test_linear_importance);
  g_test_add_func ("/importance/positive-class", test_coefficients_follow_the_positive_class);
  g_test_add_func ("/variability/runs", test_variability);
  g_test_add_func ("/variability/so-far", test_variability_so_far);
  g_test_add_func ("/variability/default-folds", test_default_folds);
  g_test_add_func ("/tuning/curve", test_tuning);
  g_test_add_func ("/analyses/cancelled", test_cancelled);
  return g_test_run ();
}
