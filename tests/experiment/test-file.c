#include "base/error.h"
#include "base/files.h"
#include "experiment/edit.h"
#include "experiment/experiment-file.h"
#include "support/experiments.h"
#include "support/support.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static ArdExperiment *
load (const char *path)
{
  g_autoptr (GError) error = NULL;
  ArdExperiment *experiment = ard_experiment_load (path, &error);

  g_assert_no_error (error);
  return experiment;
}

/* The files of format 1 are written by hand, and must open whole in every later version. */
static void
test_format_1_opens_whole (const void *relative)
{
  const char *path = test_source_path (relative);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (ArdExperiment) experiment = load (path);
  g_autoptr (ArdExperiment) copy = ard_experiment_copy (experiment);
  g_autofree char *text = ard_experiment_to_json (copy, folder);
  g_autoptr (JsonNode) written = json_from_string (text, NULL);
  g_autoptr (JsonParser) parser = json_parser_new ();

  g_assert_true (json_parser_load_from_file (parser, path, NULL));
  if (!json_node_equal (written, json_parser_get_root (parser)))
    g_error ("it was written back as %s", text);

  g_autoptr (ArdResults) results = test_run (experiment);
  g_assert_cmpuint (results->study->dataset->n_classes, ==, 2);
  for (size_t i = 0; i < results->n_models; i++)
    g_assert_cmpstr (results->models[i].status.error, ==, NULL);
}

static void
test_errors_name_their_cause (void)
{
  static const char *const cases[][2] = {
    { "", "empty" },
    { "[1]", "not an Ardoise experiment" },
    { "{'format': 1,\n'data': {", "stops too soon, at line 2" },
    { "{'format': 1, /* ' */ 'data': []}", "mistake on line 1 " },
    { "{'format': 1,\n'seed': 2\n'data': []}", "mistake on line 2 " },
    { "{'format': 1,\n'target: 'a',\n'seed': 2\n}", "mistake on line 2 " },
    { "{'format': 1,\n\n'target': '\xE9'}", "mistake on line 3 " },
    { "{'format': 1,\n\n“seed”: 1}", "mistake on line 3 " },
    { "{'format': 1,\n'data': {'files': ['C:\\Data']}}", "mistake on line 2 " },
    { "{'format': 1}\n{'seed': 2}", "line 2" },
    { "@'models': 'knn'", "a list, in square brackets" },
    { "{'data': {'files': ['a']}}", "“format” is missing" },
    { "{'format': 2, 'novelty': 1}", "format 2" },
    { "{'format': 1}", "“data” is missing" },
    { "{'format': 1, 'data': {'files': []}}", "data.files" },
    { "{'format': 1, 'data': {'files': ['a'], 'delimiter': ';;'}}", "data.delimiter" },
    { "{'format': 1, 'data': {'files': ['a'], 'source_column': {'name': 'n', 'values': [1, 2]}}}",
      "one value for each file" },
    { "{'format': 1, 'data': {'generator': {'name': 'suns'}}}", "moons" },
    { "@'sede': 1", "“sede”" },
    { "@'seed': -1", "“seed” must be a whole number from 0 to 4294967295" },
    { "@'seed': 1.5", "“seed”" },
    { "@'split': {'test_size': 1}", "split.test_size" },
    { "@'metric': 'luck'", "luck" },
    { "@'types': {'x': 'text'}", "types.x" },
    { "@'cross_validation': {'folds': 1}", "cross_validation.folds" },
    { "@'models': [{}]", "“models[0].learner” is missing" },
    { "@'models': [{'learner': 'oracle'}]", "oracle" },
    { "@'models': [{'learner': 'knn', 'params': {'k': 1}}]", "n_neighbors" },
    { "@'models': [{'learner': 'decision_tree', 'params': {'max_depth': 0}}]",
      "models[0].params.max_depth" },
    { "@'models': [{'learner': 'knn', 'steps': [{'step': 'smote', 'k': 1}]}]", "steps[0].k" },
    { "@'models': [{'learner': 'knn', 'search': {'grid': {'n_neighbors': []}}}]",
      "grid.n_neighbors" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *json =
          *cases[i][0] == '@'
              ? g_strdup_printf ("{'format': 1, 'data': {'files': ['a']}, %s}", cases[i][0] + 1)
              : g_strdup (cases[i][0]);
      g_autoptr (GError) error = NULL;

      g_assert_null (
          ard_experiment_parse (g_strdelimit (json, "'", '"'), strlen (json), "/", &error));
      if (strstr (error->message, cases[i][1]) == NULL)
        g_error ("%s gave: %s", json, error->message);
    }
}

static double
random_value (GRand *random, const ArdParam *param)
{
  double value = g_rand_double_range (random, param->slider_min, param->slider_max);

  if (param->words[0].label != NULL && (param->type == ARD_PARAM_CHOICE || g_rand_boolean (random)))
    return ARD_WORD (0);
  return param->type == ARD_PARAM_INTEGER ? ceil (value) : value;
}

static void
test_save_then_open_is_identity (void)
{
  static const char *const names[] = { "a\"b\\c", "line\nbreak\t", "<b>&amp;",
                                       "名前 é",  "\x01",          "=1+1" };
  const char *path = test_write_file ("saved.ardoise", NULL);
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  g_autoptr (ArdExperiment) experiment =
      test_experiment_on (test_write_file ("données.csv", NULL), "");

  experiment->test_size = g_rand_double (random) * 0.9;
  for (size_t n = 0; ard_learners[n] != NULL; n++)
    {
      ArdModelSpec model = ard_model_spec (ard_learners[n]);

      model.name = names[n % G_N_ELEMENTS (names)];
      for (size_t i = 0; i < ard_params_count (model.learner->params); i++)
        model.params.at[i] = random_value (random, &model.learner->params[i]);
      ard_experiment_add_model (experiment, model);
    }
  g_assert_true (ard_experiment_save (experiment, NULL, path, NULL));

  g_autoptr (ArdExperiment) opened = load (path);
  g_assert_cmpstr (opened->data.import.paths[0], ==, experiment->data.import.paths[0]);
  g_assert_cmpfloat (opened->test_size, ==, experiment->test_size);
  g_assert_cmpuint (opened->n_models, ==, experiment->n_models);
  for (size_t n = 0; n < opened->n_models; n++)
    {
      g_assert_cmpstr (opened->models[n].name, ==, experiment->models[n].name);
      g_assert_cmpuint (opened->models[n].n_steps, ==, experiment->models[n].n_steps);
      for (size_t i = 0; i < ard_params_count (opened->models[n].learner->params); i++)
        g_assert_cmpfloat (opened->models[n].params.at[i], ==, experiment->models[n].params.at[i]);
    }
}

static void
test_relative_paths (void)
{
  static const char *const cases[][3] = {
    { "/a/b/c.csv", "/a/b", "c.csv" },
    { "/a/b/c.csv", "/a/bb", "../b/c.csv" },
    { "/a/b/c.csv", "/", "a/b/c.csv" },
    { "/c.csv", "/a/b", "../../c.csv" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *relative = ard_path_relative (cases[i][0], cases[i][1]);
      g_assert_cmpstr (relative, ==, cases[i][2]);
    }
}

static void
assert_file_holds (const char *path, const char *expected)
{
  g_autofree char *contents = NULL;

  g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));
  g_assert_cmpstr (contents, ==, expected);
}

/* A cap on the size of files stands for a full disk. */
static void
test_failed_save_keeps_old_file (void)
{
  const char *path = test_write_file ("lesson.ardoise", "the old file");
  g_autoptr (ArdExperiment) experiment = test_experiment_on_example ("iris", "");
  g_autoptr (GError) error = NULL;
  struct rlimit before;

  signal (SIGXFSZ, SIG_IGN);
  getrlimit (RLIMIT_FSIZE, &before);
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 40, before.rlim_max });
  bool saved = ard_experiment_save (experiment, NULL, path, &error);
  setrlimit (RLIMIT_FSIZE, &before);

  g_assert_false (saved);
  g_assert_nonnull (strstr (error->message, "lesson.ardoise”"));
  assert_file_holds (path, "the old file");
}

static void
test_data_is_never_overwritten (void)
{
  const char *data = test_write_file ("data.csv", "x,y\n1,a\n");
  const char *link = test_write_file ("link.ardoise", NULL);
  g_autoptr (ArdExperiment) experiment = test_experiment_on (data, "");

  g_assert_cmpint (symlink (data, link), ==, 0);
  g_assert_false (ard_experiment_save (experiment, NULL, link, NULL));
  assert_file_holds (data, "x,y\n1,a\n");
}

static void
test_changed_data_is_pointed_out (void)
{
  const char *data = test_write_file ("data.csv", "x,z,y\n1,5,a\n2,5,b\n3,7,a\n4,8,b\n");
  const char *path = test_write_file ("saved.ardoise", NULL);
  g_autoptr (ArdExperiment) experiment = test_experiment_on (data, "'ignore': ['z'], 'models': []");
  g_autoptr (ArdResults) first = test_run (experiment);

  g_assert_true (
      ard_experiment_save (first->experiment, first->study->dataset->source, path, NULL));
  g_autoptr (ArdExperiment) opened = load (path);
  g_autoptr (ArdResults) same = test_run (opened);
  g_assert_null (test_find_note (same->notes, "has changed"));

  test_write_file ("data.csv", "x,y\n1,a\n2,b\n3,a\n9,b\n");
  g_autoptr (ArdResults) changed = test_run (opened);
  g_assert_nonnull (test_find_note (changed->notes, "has changed"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/file/format-1/every-key", "tests/experiment/files/every-key.ardoise",
                        test_format_1_opens_whole);
  g_test_add_data_func ("/file/format-1/generated", "tests/experiment/files/generated.ardoise",
                        test_format_1_opens_whole);
  g_test_add_func ("/file/errors-name-their-cause", test_errors_name_their_cause);
  g_test_add_func ("/file/save-then-open", test_save_then_open_is_identity);
  g_test_add_func ("/file/relative-paths", test_relative_paths);
  g_test_add_func ("/file/failed-save", test_failed_save_keeps_old_file);
  g_test_add_func ("/file/data-is-never-overwritten", test_data_is_never_overwritten);
  g_test_add_func ("/file/changed-data", test_changed_data_is_pointed_out);
  return g_test_run ();
}
