/* Whole experiments against scikit-learn's reports, each model held to its own promise. */
#include "base/cpu.h"
#include "base/pool.h"
#include "experiment/experiment-file.h"
#include "experiment/report.h"
#include "support/experiments.h"
#include "support/support.h"

#include <string.h>

/* Everything in @expected is in @found, with numbers within @tolerance. */
static void
assert_agrees (JsonNode *found, JsonNode *expected, double tolerance, const char *path)
{
  if (found == NULL || json_node_get_node_type (found) != json_node_get_node_type (expected))
    g_error ("%s is missing, or of another kind", path);

  if (JSON_NODE_HOLDS_OBJECT (expected))
    {
      g_autoptr (GList) keys = json_object_get_members (json_node_get_object (expected));
      for (GList *key = keys; key != NULL; key = key->next)
        {
          g_autofree char *inner = g_strconcat (path, ".", key->data, NULL);
          if (!g_str_has_suffix (key->data, "_seconds"))
            assert_agrees (json_object_get_member (json_node_get_object (found), key->data),
                           json_object_get_member (json_node_get_object (expected), key->data),
                           tolerance, inner);
        }
    }
  else if (JSON_NODE_HOLDS_ARRAY (expected))
    {
      JsonArray *items = json_node_get_array (expected);

      g_assert_cmpuint (json_array_get_length (json_node_get_array (found)), ==,
                        json_array_get_length (items));
      for (unsigned i = 0; i < json_array_get_length (items); i++)
        assert_agrees (json_array_get_element (json_node_get_array (found), i),
                       json_array_get_element (items, i), tolerance, path);
    }
  else if (json_node_get_value_type (expected) == G_TYPE_STRING)
    g_assert_cmpstr (json_node_get_string (found), ==, json_node_get_string (expected));
  else if (JSON_NODE_HOLDS_VALUE (expected)
           && !(fabs (json_node_get_double (found) - json_node_get_double (expected)) <= tolerance))
    g_error ("%s is %.12g, not %.12g", path, json_node_get_double (found),
             json_node_get_double (expected));
}

static JsonNode *
member (JsonNode *node, const char *key)
{
  return json_object_get_member (json_node_get_object (node), key);
}

static void
assert_test_score (JsonNode *found, JsonNode *expected, const char *metric, double tolerance)
{
  if (member (member (expected, "test"), metric) != NULL)
    assert_agrees (member (member (found, "test"), metric),
                   member (member (expected, "test"), metric), tolerance, metric);
}

static void
assert_keeps_promise (JsonNode *found, JsonNode *expected, ArdPromise promise)
{
  /* The weakest promise is about the mean over seeds, which tests/reference/compare.py checks.
   * One seed may stray further. */
  static const double tolerances[] = { [ARD_PROMISE_OPTIMUM] = 0.001,
                                       [ARD_PROMISE_ACCURACY] = 0.005,
                                       [ARD_PROMISE_ALGORITHM] = 0.03 };
  const char *name = json_node_get_string (member (expected, "name"));

  g_test_message ("%s", name);
  g_assert_null (member (found, "error"));
  if (promise <= ARD_PROMISE_ROUNDING)
    {
      assert_agrees (found, expected, promise == ARD_PROMISE_IDENTICAL ? 1e-12 : 1e-8, name);
      return;
    }
  if (member (expected, "search") != NULL)
    {
      JsonArray *candidates[] = {
        json_node_get_array (member (member (found, "search"), "candidates")),
        json_node_get_array (member (member (expected, "search"), "candidates"))
      };
      double best[] = { 0, 0 };

      g_assert_cmpuint (json_array_get_length (candidates[0]), ==,
                        json_array_get_length (candidates[1]));
      for (size_t side = 0; side < 2; side++)
        for (unsigned i = 0; i < json_array_get_length (candidates[side]); i++)
          best[side] =
              fmax (best[side], json_object_get_double_member (
                                    json_array_get_object_element (candidates[side], i), "score"));
      g_assert_cmpfloat_with_epsilon (best[0], best[1], tolerances[promise]);
      return;
    }
  assert_test_score (found, expected, "accuracy", tolerances[promise]);
  assert_test_score (found, expected, "r2", tolerances[promise]);
  if (promise == ARD_PROMISE_OPTIMUM)
    assert_test_score (found, expected, "roc_auc", tolerances[promise]);
}

static ArdResults *
run_lesson (const char *folder, const char *name)
{
  g_autofree char *path = g_strconcat (folder, "/", name, ARD_EXTENSION, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (ArdExperiment) experiment = ard_experiment_load (path, &error);
  g_autoptr (ArdCache) cache = ard_cache_new (ARD_CACHE_BYTES);

  g_assert_no_error (error);
  ArdResults *results = ard_results_compute (&(ArdContext){ cache }, experiment, &error);
  g_assert_no_error (error);
  return results;
}

static void
check_lesson (const char *folder, const char *name)
{
  static const char *const shared[] = { "task", "classes", "metric", "rows" };
  g_autofree char *path = g_strconcat (folder, "/expected/", name, ".json", NULL);
  g_autoptr (ArdResults) results = run_lesson (folder, name);
  g_autoptr (JsonNode) found = ard_report_json (results);
  g_autoptr (JsonParser) parser = json_parser_new ();

  g_assert_true (json_parser_load_from_file (parser, path, NULL));
  JsonNode *expected = json_parser_get_root (parser);
  for (size_t i = 0; i < G_N_ELEMENTS (shared); i++)
    assert_agrees (member (found, shared[i]), member (expected, shared[i]), 0, shared[i]);

  JsonArray *models = json_node_get_array (member (expected, "models"));
  g_assert_cmpuint (results->n_models, ==, json_array_get_length (models));
  for (unsigned i = 0; i < results->n_models; i++)
    assert_keeps_promise (
        json_array_get_element (json_node_get_array (member (found, "models")), i),
        json_array_get_element (models, i),
        ard_model_promise (results->models[i].model, results->study->dataset->task));
}

static void
test_own_lesson (const void *name)
{
  check_lesson (test_source_path ("tests/experiment/lessons"), name);
}

static void
test_course_lesson (const void *name)
{
  const char *folder = test_external_path ("lessons");

  if (folder != NULL)
    check_lesson (folder, name);
}

static char *
report_with (const char *name, unsigned threads, bool vectors)
{
  ard_pool_set_threads (threads);
  ard_cpu_allow_vectors (vectors);
  g_autoptr (ArdResults) results = run_lesson (test_source_path ("tests/experiment/lessons"), name);
  ard_pool_set_threads (0);
  ard_cpu_allow_vectors (true);
  return test_report_text (results);
}

static void
test_any_thread_count (const void *name)
{
  g_autofree char *one = report_with (name, 1, true);
  g_autofree char *two = report_with (name, 2, true);
  g_autofree char *seven = report_with (name, 7, true);

  g_assert_cmpstr (one, ==, two);
  g_assert_cmpstr (one, ==, seven);
}

static void
test_trees_without_vectors (void)
{
  g_autofree char *with = report_with ("credit-search", 2, true);
  g_autofree char *without = report_with ("credit-search", 2, false);

  g_assert_cmpstr (with, ==, without);
}

static void
add_tests (const char *group, const char *const *names, GTestDataFunc test)
{
  for (; *names != NULL; names++)
    {
      g_autofree char *path = g_strdup_printf ("/lessons/%s/%s", group, *names);
      g_test_add_data_func (path, *names, test);
    }
}

int
main (int argc, char **argv)
{
  static const char *const own[] = { "olive-variability", "concrete-regression", "credit-search",
                                     "penguins-groups",   "white-wine-merged",   NULL };
  static const char *const courses[] = { "credit-grid-search", "loans-rare-positives",
                                         "olive-variability",  "wine-boosting",
                                         "wine-classifiers",   "wine-per-colour",
                                         "wine-rare-classes",  "wine-regression",
                                         "wine-stratified",    NULL };

  g_test_init (&argc, &argv, NULL);
  add_tests ("own", own, test_own_lesson);
  add_tests ("threads", own + 1, test_any_thread_count);
  g_test_add_func ("/lessons/trees-without-vectors", test_trees_without_vectors);
  add_tests ("courses", courses, test_course_lesson);
  return g_test_run ();
}
