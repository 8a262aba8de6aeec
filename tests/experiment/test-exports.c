/* What the CSV files and the Python script hold. */
#include "experiment/python.h"
#include "experiment/report.h"
#include "support/experiments.h"
#include "support/support.h"

#include <math.h>
#include <string.h>
#include <utime.h>

#define ROWS "x,y\n1.5,a\n2.5,a\n3.5,a\n4.5,a\n5.5,b\n6.5,b\n7.5,b\n"

static ArdResults *
run_on (const char *path)
{
  g_autoptr (ArdExperiment) experiment = test_experiment_on (
      path, "'models': [{'learner': 'decision_tree'}, {'learner': 'baseline', 'name': 'Mine'}]");
  return test_run (experiment);
}

static void
test_models_have_their_titles (void)
{
  g_autoptr (ArdResults) results = run_on (test_write_file ("rows.csv", ROWS "8.5,b\n"));
  g_autoptr (ArdTable) predictions = ard_predictions_table (results);
  g_autoptr (ArdTable) scores = ard_scoreboard_table (results);

  g_assert_cmpstr (predictions->columns[3]->name, ==, "Tree");
  g_assert_cmpstr (predictions->columns[4]->name, ==, "Tree: a");
  g_assert_cmpstrv (scores->columns[0]->levels, ((const char *[]){ "Tree", "Mine", NULL }));
}

static void
test_script_on_show_travels (void)
{
  g_autoptr (ArdResults) results = run_on (test_write_file ("rows.csv", ROWS "8.5,b\n"));
  g_autofree char *shown = ard_python_script (results, NULL);
  g_autofree char *printed = ard_python_absolute_script (results);

  g_assert_nonnull (strstr (shown, "\"rows.csv\""));
  g_assert_nonnull (strstr (printed, "/rows.csv\""));
}

static void
test_changed_file_needs_a_copy (void)
{
  const char *path = test_write_file ("rows.csv", ROWS "8.5,b\n");
  g_autoptr (ArdResults) results = run_on (path);

  g_assert_null (ard_python_data_path (results, "/"));
  test_write_file ("rows.csv", ROWS "9.5,b\n");
  g_assert_no_errno (utime (path, &(struct utimbuf){ 1, 1 }));

  g_autofree char *copy = ard_python_data_path (results, "/");
  g_assert_nonnull (copy);
}

static void
assert_written_as_by_printf (double value)
{
  g_autofree char *expected = NULL;

  for (int digits = 15; expected == NULL || g_ascii_strtod (expected, NULL) != value; digits++)
    {
      g_free (expected);
      expected = g_strdup_printf ("%.*g", digits, value);
    }
  g_assert_cmpstr (ard_number_exact (value).text, ==, expected);
}

static void
assert_neighbours_written_as_by_printf (double value)
{
  assert_written_as_by_printf (nextafter (value, 0));
  assert_written_as_by_printf (value);
  assert_written_as_by_printf (nextafter (value, 2 * value));
}

static void
test_numbers_are_exact (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  g_assert_cmpstr (ard_number_exact (-0.0).text, ==, "0");
  for (int power = -20; power < 60; power++)
    {
      assert_neighbours_written_as_by_printf (ldexp (1, power));
      assert_neighbours_written_as_by_printf (-pow (10, power));
    }
  for (int i = 0; i < (g_test_thorough () ? 5000000 : 20000); i++)
    {
      assert_written_as_by_printf (
          ldexp (g_rand_double_range (random, -1, 1), g_rand_int_range (random, -16, 54)));
      assert_neighbours_written_as_by_printf (g_rand_int_range (random, 1, 1000000)
                                              / pow (10, g_rand_int_range (random, 0, 10)));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/exports/models-have-their-titles", test_models_have_their_titles);
  g_test_add_func ("/exports/script-on-show-travels", test_script_on_show_travels);
  g_test_add_func ("/exports/changed-file-needs-a-copy", test_changed_file_needs_a_copy);
  g_test_add_func ("/exports/numbers-are-exact", test_numbers_are_exact);
  return g_test_run ();
}
