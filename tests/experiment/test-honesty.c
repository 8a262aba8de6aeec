/* No test row reaches a model: the leaks that course notebooks are known for. */
#include "base/random.h"
#include "support/experiments.h"
#include "support/support.h"

constexpr int N_ROWS = 120;

/* Rows of a class y, a group, and @n_columns numbers with gaps, of which the first says something
 * about y if @signal is not 0. Rows that are @spoilt get wild values and a category of their own.
 */
static const char *
write_data (size_t n_columns, double signal, const bool *spoilt)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (11);
  g_autoptr (GString) csv = g_string_new ("y,group,soil");

  for (size_t j = 0; j < n_columns; j++)
    g_string_append_printf (csv, ",x%zu", j);
  for (size_t i = 0; i < N_ROWS; i++)
    {
      bool wild = spoilt != NULL && spoilt[i];
      bool yes = signal != 0 ? i % 3 == 0 : i % 2 == 0;

      g_string_append_printf (csv, "\n%s,%s,%s", yes ? "yes" : "no", i % 4 < 2 ? "east" : "west",
                              wild        ? "bog"
                              : i % 5 < 2 ? "clay"
                                          : "sand");
      for (size_t j = 0; j < n_columns; j++)
        {
          double value = ard_random_normal (random) + (j == 0 && yes ? signal : 0);
          g_string_append_printf (
              csv, ",%s",
              (i + j) % 17 == 0
                  ? ""
                  : ard_number_exact (round (value * (wild ? -1e6 : 1000)) / 1000).text);
        }
    }
  return test_write_file ("data.csv", csv->str);
}

static ArdResults *
run_on (const char *path, const char *models)
{
  g_autofree char *members =
      g_strdup_printf ("'target': 'y', 'cross_validation': {'folds': 5}, 'models': [%s]", models);
  g_autoptr (ArdExperiment) experiment = test_experiment_on (path, members);

  return test_run (experiment);
}

static void
assert_same_scores (const ArdPredictions *a, const ArdPredictions *b)
{
  g_assert_cmpmem (a->scores->data, a->count * a->n_classes * sizeof (double), b->scores->data,
                   b->count * b->n_classes * sizeof (double));
}

static void
test_test_rows_change_nothing (void)
{
  static const char models[] =
      "{'learner': 'logistic_regression', 'steps': [{'step': 'robust_scale'}, {'step': "
      "'select_k_best', 'k': 3}, {'step': 'smote'}]},"
      "{'learner': 'knn', 'steps': [{'step': 'standard_scale'}, {'step': 'select_by_forest', 'k': "
      "3}]},"
      "{'learner': 'gradient_boosting', 'params': {'n_estimators': 5}},"
      "{'learner': 'svm', 'search': {'grid': {'C': [0.1, 1, 10]}}}";
  g_autoptr (ArdResults) clean = run_on (write_data (6, 1.5, NULL), models);
  bool spoilt[N_ROWS] = { false };

  for (size_t i = 0; i < clean->study->split.test->count; i++)
    spoilt[clean->study->split.test->items[i]] = true;

  g_autoptr (ArdResults) changed = run_on (write_data (6, 1.5, spoilt), models);
  for (size_t i = 0; i < clean->n_models; i++)
    {
      const ArdOutcome *a = clean->models[i].outcome;
      const ArdOutcome *b = changed->models[i].outcome;

      assert_same_scores (a->train, b->train);
      g_assert_cmpmem (a->cross_validation->test, 5 * sizeof (double), b->cross_validation->test,
                       5 * sizeof (double));
      g_assert_cmpuint (a->test->count, ==, N_ROWS / 4);
      for (size_t c = 0; a->search != NULL && c < a->search->count; c++)
        g_assert_cmpfloat (a->search->candidates[c].score, ==, b->search->candidates[c].score);
    }
  g_assert_cmpfloat (clean->models[0].outcome->test->scores->data[0], !=,
                     changed->models[0].outcome->test->scores->data[0]);
}

/* Selected before the folds, these columns would cross-validate at about 0.85. */
static void
test_selecting_noise_scores_at_chance (void)
{
  g_autoptr (ArdResults) results =
      run_on (write_data (2000, 0, NULL),
              "{'learner': 'naive_bayes', 'steps': [{'step': 'select_k_best', 'k': 20}]}");

  g_assert_cmpfloat (results->models[0].outcome->train_score, >, 0.8);
  g_assert_cmpfloat_with_epsilon (results->models[0].outcome->cross_validation->mean, 0.5, 0.15);
}

static void
test_a_group_learns_from_its_own_rows (void)
{
  static const char model[] = "{'learner': 'logistic_regression', 'per_group': 'group'}";
  bool west[N_ROWS];
  double right = 0;

  for (size_t i = 0; i < N_ROWS; i++)
    west[i] = i % 4 >= 2;

  g_autoptr (ArdResults) clean = run_on (write_data (3, 1.5, NULL), model);
  g_autoptr (ArdResults) changed = run_on (write_data (3, 1.5, west), model);
  const ArdOutcome *a = clean->models[0].outcome;
  const ArdOutcome *b = changed->models[0].outcome;
  g_autoptr (ArdPredictions) east_before = ard_pipeline_group_predictions (a->pipeline, a->test, 0);
  g_autoptr (ArdPredictions) east_after = ard_pipeline_group_predictions (b->pipeline, b->test, 0);

  g_assert_cmpuint (east_before->count, >, 0);
  assert_same_scores (east_before, east_after);

  /* The score pools the rows, rather than averaging the groups. */
  for (int32_t group = 0; group < 2; group++)
    {
      g_autoptr (ArdPredictions) part =
          ard_pipeline_group_predictions (a->pipeline, a->test, group);
      right += clean->study->metric->measure (part) * (double)part->count;
    }
  g_assert_cmpfloat_with_epsilon (a->test_score, right / (double)a->test->count, 1e-12);
}

/* Class "b" is in the data but not in training, so its column is empty and "c" keeps its own. */
static void
test_score_columns_follow_classes (void)
{
  g_autoptr (ArdExperiment) experiment = test_experiment_on (
      test_write_file ("data.csv", "x,y\n1.5,a\n2.5,a\n8.5,c\n9.5,c\n5.5,b\n9.1,c\n"), "");
  g_autoptr (ArdDataset) dataset = ard_dataset_get (&(ArdContext){}, experiment, NULL);
  g_autoptr (ArdRows) train = ard_rows_new_range (4);
  ArdModelSpec model = ard_model_spec (ard_learner_find ("decision_tree"));
  g_autoptr (ArdPipeline) pipeline =
      ard_pipeline_fit (&(ArdContext){}, dataset, &model, 0, train, NULL, NULL);
  g_autoptr (ArdPredictions) all =
      ard_pipeline_predict (&(ArdContext){}, pipeline, dataset->rows, NULL);

  g_assert_cmpint (all->predicted[5], ==, 2);
  g_assert_cmpfloat (ard_matrix_column (all->scores, 2)[5], ==, 1);
  g_assert_cmpfloat (ard_matrix_column (all->scores, 1)[5], ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/honesty/test-rows-change-nothing", test_test_rows_change_nothing);
  g_test_add_func ("/honesty/selecting-noise", test_selecting_noise_scores_at_chance);
  g_test_add_func ("/honesty/a-group-learns-alone", test_a_group_learns_from_its_own_rows);
  g_test_add_func ("/honesty/score-columns", test_score_columns_follow_classes);
  return g_test_run ();
}
