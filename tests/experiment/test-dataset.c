/* Guesses, notes, refusals, and data with awkward classes or groups. */
#include "experiment/edit.h"
#include "experiment/experiment-file.h"
#include "experiment/report.h"
#include "support/experiments.h"
#include "support/support.h"

#include <string.h>

static ArdResults *
look_at (ArdExperiment *taken, GError **error)
{
  g_autoptr (ArdExperiment) experiment = taken;
  return ard_results_compute_data (&(ArdContext){}, experiment, error);
}

static ArdResults *
run (ArdExperiment *taken)
{
  g_autoptr (ArdExperiment) experiment = taken;
  return test_run (experiment);
}

static ArdExperiment *
on_hard_file (const char *name, const char *members)
{
  g_autofree char *relative = g_strdup_printf ("tests/table/files/%s.csv", name);
  return test_experiment_on (test_source_path (relative), members);
}

static void
test_guesses (void)
{
  static const struct
  {
    const char *file, *target;
    ArdTask task;
  } cases[] = {
    { "breast-cancer", "diagnosis", ARD_CLASSIFICATION },
    { "concrete", "compressive_strength", ARD_REGRESSION },
    { "credit", "Status", ARD_CLASSIFICATION },
    { "iris", "species", ARD_CLASSIFICATION },
    { "lending-club", "Class", ARD_CLASSIFICATION },
    { "olives", "area_name", ARD_CLASSIFICATION },
    { "penguins", "species", ARD_CLASSIFICATION },
    { "titanic", "survived", ARD_CLASSIFICATION },
    { "wine-white", "quality", ARD_CLASSIFICATION },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (ArdResults) results =
          look_at (test_experiment_on_example (cases[i].file, ""), NULL);

      g_assert_cmpstr (results->experiment->target, ==, cases[i].target);
      g_assert_cmpint (results->experiment->task, ==, cases[i].task);
      g_assert_cmpuint (results->n_models, ==, 4);
      g_assert_true ((test_find_note (results->notes, "gives the target away") != NULL)
                     == g_str_equal (cases[i].file, "olives"));
    }
}

static void
test_guesses_without_header (void)
{
  static const char *const cases[][2] = {
    { "1,14.2,1065\n1,13.2,1050\n2,12.3,520\n2,12.6,450\n3,12.8,630\n3,13.1,560\n", "column 1" },
    { "B,1,1,1\nR,1,2,3\nL,3,3,2\nR,2,1,3\nL,3,1,1\nB,2,2,2\n", "column 1" },
    { "left,y,n\nright,n,y\nleft,y,y\nright,n,n\nleft,y,n\nright,y,y\n", "column 1" },
    { "842,M,17.9,0.11\n917,M,20.5,0.08\n301,B,9.6,0.07\n558,B,11.4,0.17\n", "column 2" },
    { "male,19,0\nfemale,35,1\nmale,26,0\nfemale,47,1\nmale,52,1\n", "column 3" },
    { "0.06,6.5,24.5\n0.02,6.4,21.6\n0.03,7.1,34.7\n0.08,6.9,33.4\n", "column 3" },
    { "1,0,1\n0,1,1\n1,1,0\n0,0,0\n1,0,1\n", "column 3" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (ArdResults) results =
          look_at (test_experiment_on (test_write_file ("bare.csv", cases[i][0]), ""), NULL);

      g_assert_cmpstr (results->experiment->target, ==, cases[i][1]);
    }
}

static void
assert_remedy_works (const char *file, const char *words, const char *subject)
{
  g_autoptr (ArdResults) before = look_at (test_experiment_on_example (file, ""), NULL);
  const ArdNote *note = test_find_note (before->notes, words);
  ArdExperiment *mended = ard_experiment_copy (before->experiment);

  g_assert_nonnull (note);
  g_assert_cmpstr (note->subject, ==, subject);
  ard_experiment_apply_remedy (mended, note, 0);
  g_autoptr (ArdResults) after = look_at (mended, NULL);
  g_assert_null (test_find_note (after->notes, words));
}

static void
test_notes_and_remedies (void)
{
  assert_remedy_works ("olives", "gives the target away", "area");
  assert_remedy_works ("wine-white", "has 5 rows", "9");
  /* pandas: duplicated().sum() */
  assert_remedy_works ("wine-white", "Duplicates in all: 937", NULL);
}

static void
test_refusals (void)
{
  static const char *const cases[][3] = {
    { "x,y\n1,a\n2,a\n", "'target': 'y'", "only one class" },
    { "x,z,label\n1.5,3,a\n2.5,7,a\n", "", "“label” has only one class" },
    { "x,y\n1,a\n2,b\n", "'target': 'z'", "“z”" },
    { "x,y\n1,a\n2,b\n", "'ignore': ['w']", "“w”" },
    { "x,y\n1,a\n2,b\n", "'ignore': ['x']", "No column is left" },
    { "x,y\n1,a\n2,b\n", "'positive': 'c'", "“c”" },
    { "x,y\n1,a\n2,b\n", "'merge_classes': {'a': 'b'}", "only one class" },
    { "x,y\n1,a\n2,b\n", "'task': 'regression'", "needs numbers" },
    { "x,y\n1,a\n2,b\n", "'metric': 'r2'", "“r2”" },
    { "x,y\n1,a\n2,b\n", "'split': {'test_size': 0.9}", "none to train on" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (look_at (
          test_experiment_on (test_write_file ("data.csv", cases[i][0]), cases[i][1]), &error));
      if (strstr (error->message, cases[i][2]) == NULL)
        g_error ("%s gave: %s", cases[i][1], error->message);
    }
}

static void
test_too_many_classes (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (look_at (on_hard_file ("many-levels", "'target': 'code'"), &error));
  g_assert_nonnull (strstr (error->message, "3,000"));
}

static void
assert_all_ran (const ArdResults *results)
{
  for (size_t i = 0; i < results->n_models; i++)
    g_assert_cmpstr (results->models[i].status.error, ==, NULL);
}

static void
test_class_of_one_row (void)
{
  g_autoptr (ArdResults) results = run (on_hard_file ("one-row-class", ""));
  const ArdPredictions *test = results->models[0].outcome->test;

  assert_all_ran (results);
  g_assert_nonnull (test_find_note (results->notes, "“yew” has a single row"));
  for (size_t i = 0; i < test->count; i++)
    g_assert_cmpstr (results->study->dataset->classes[test->labels[i]], !=, "yew");
}

static void
test_missing_target (void)
{
  g_autoptr (ArdResults) results = run (on_hard_file ("missing-target", ""));

  g_assert_cmpuint (results->study->split.train->count + results->study->split.test->count, ==, 20);
  g_assert_cmpuint (results->study->dataset->n_classes, ==, 2);
  g_assert_nonnull (test_find_note (results->notes, "3 rows have no"));
}

/* Over these seeds, the one row on peat falls among the test rows several times. */
static void
test_unseen_category_and_group (void)
{
  size_t unseen = 0;

  for (uint32_t seed = 0; seed < 20; seed++)
    {
      ArdExperiment *experiment =
          on_hard_file ("unseen-category", "'models': [{'learner': 'logistic_regression'}, "
                                           "{'learner': 'naive_bayes', 'per_group': 'soil'}]");

      experiment->seed = seed;
      g_autoptr (ArdResults) results = run (experiment);
      assert_all_ran (results);
      unseen += test_find_note (results->models[1].outcome->notes, "“peat”") != NULL;
    }
  g_assert_cmpuint (unseen, >, 0);
}

static void
test_one_model_fails_alone (void)
{
  g_autoptr (ArdResults) results = run (test_experiment_on_example (
      "concrete",
      "'models': [{'learner': 'naive_bayes'}, {'learner': 'baseline'}, {'learner': 'knn', 'steps': "
      "[{'step': 'smote'}]}, {'learner': 'knn', 'per_group': 'nothing'}]"));

  g_assert_nonnull (strstr (results->models[0].status.error, "regression"));
  g_assert_nonnull (results->models[1].outcome);
  g_assert_nonnull (strstr (results->models[2].status.error, "SMOTE"));
  g_assert_nonnull (strstr (results->models[3].status.error, "“nothing”"));
}

static void
test_awkward_folds (void)
{
  g_autoptr (ArdResults) many = run (test_experiment_on_example (
      "iris", "'cross_validation': {'folds': 500}, 'models': [{'learner': 'baseline'}]"));
  g_autoptr (ArdResults) rare = run (test_experiment_on_example (
      "wine-white", "'cross_validation': {'folds': 10}, 'models': [{'learner': 'naive_bayes'}]"));

  g_assert_nonnull (strstr (many->models[0].status.error, "more folds (500) than rows"));
  g_assert_cmpuint (rare->models[0].outcome->cross_validation->done, ==, 10);
  g_assert_nonnull (test_find_note (rare->models[0].outcome->notes, "“9” has fewer rows"));
}

static void
test_vast_grid (void)
{
  ArdExperiment *experiment =
      test_experiment_on_example ("iris", "'models': [{'learner': 'decision_tree'}]");
  double values[100];

  for (size_t i = 0; i < 100; i++)
    values[i] = (double)i + 2;
  for (size_t param = 0; param < 3; param++)
    ard_experiment_set_axis (experiment, 1, param, values, 100);

  g_autoptr (ArdResults) results = run (experiment);
  g_assert_nonnull (strstr (results->models[0].status.error, "1,000,000 settings"));
}

static void
test_real_files_train (void)
{
  const char *index = test_external_path ("real-files/index.json");
  g_autoptr (JsonParser) parser = json_parser_new ();

  if (index == NULL)
    return;
  g_assert_true (json_parser_load_from_file (parser, index, NULL));

  g_autoptr (GList) entries =
      json_array_get_elements (json_node_get_array (json_parser_get_root (parser)));
  for (GList *item = entries; item != NULL; item = item->next)
    {
      JsonObject *entry = json_node_get_object (item->data);
      g_autofree char *relative =
          g_strconcat ("real-files/", json_object_get_string_member (entry, "file"), NULL);
      ArdExperiment *experiment = test_experiment_on (test_external_path (relative), "");

      experiment->data.import.dialect.encoding = json_object_get_string_member (entry, "encoding");
      experiment->target = json_object_get_string_member (entry, "target");
      g_autoptr (ArdResults) results = run (experiment);
      assert_all_ran (results);
      g_assert_cmpint (results->study->dataset->target, ==,
                       json_object_get_int_member (entry, "target_index"));
      g_assert_true (g_str_has_suffix (json_object_get_string_member (entry, "task"),
                                       ard_task_name (results->study->dataset->task)));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/dataset/guesses", test_guesses);
  g_test_add_func ("/dataset/guesses-without-header", test_guesses_without_header);
  g_test_add_func ("/dataset/notes-and-remedies", test_notes_and_remedies);
  g_test_add_func ("/dataset/refusals", test_refusals);
  g_test_add_func ("/dataset/too-many-classes", test_too_many_classes);
  g_test_add_func ("/dataset/class-of-one-row", test_class_of_one_row);
  g_test_add_func ("/dataset/missing-target", test_missing_target);
  g_test_add_func ("/dataset/unseen-category-and-group", test_unseen_category_and_group);
  g_test_add_func ("/dataset/one-model-fails-alone", test_one_model_fails_alone);
  g_test_add_func ("/dataset/awkward-folds", test_awkward_folds);
  g_test_add_func ("/dataset/vast-grid", test_vast_grid);
  g_test_add_func ("/dataset/real-files-train", test_real_files_train);
  return g_test_run ();
}
