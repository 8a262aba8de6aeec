/* Learners and steps against the answers of scikit-learn, which make-expected.py stored. */
#include "learners/fixtures.h"
#include "support/support.h"
#include "table/import.h"

#include <json-glib/json-glib.h>

/* Of every @step-th row, each third is for testing. */
static size_t
pick_rows (size_t n_rows, size_t step, bool testing, size_t *rows)
{
  size_t count = 0;

  for (size_t i = 0; i < n_rows; i += step)
    if ((i / step % 3 == 0) == testing)
      rows[count++] = i;
  return count;
}

static ArdMatrix *
read_features (const ArdTable *table, size_t target, const size_t *rows, size_t count)
{
  size_t width = 0;

  for (size_t c = 0; c < table->n_columns; c++)
    width += c != target ? MAX (table->columns[c]->n_levels, 1) : 0;

  ArdMatrix *x = ard_matrix_new (count, width);
  for (size_t c = 0, j = 0; c < table->n_columns; c++)
    {
      const ArdColumn *column = table->columns[c];

      for (size_t i = 0; c != target && i < count; i++)
        if (column->type == ARD_NUMERIC)
          ard_matrix_column (x, j)[i] = column->values[rows[i]];
        else
          ard_matrix_column (x, j + column->codes[rows[i]])[i] = 1;
      j += c != target ? MAX (column->n_levels, 1) : 0;
    }
  return x;
}

/* Numbers the classes that occur in @rows. */
static void
read_labels (ArdSamples *samples, const ArdColumn *column, const size_t *rows)
{
  size_t count = samples->x->n_rows;
  int32_t *labels = ard_array (samples, int32_t, count);

  for (size_t level = 0; level < column->n_levels; level++)
    {
      bool seen = false;

      for (size_t i = 0; i < count; i++)
        if ((size_t)column->codes[rows[i]] == level)
          {
            labels[i] = (int32_t)samples->n_classes;
            seen = true;
          }
      samples->n_classes += seen;
    }
  samples->task = ARD_CLASSIFICATION;
  samples->labels = labels;
}

static ArdSamples *
load (JsonObject *entry, ArdMatrix **test)
{
  g_autofree char *file =
      g_strdup_printf ("data/examples/%s.csv", json_object_get_string_member (entry, "file"));
  ArdImport import = { (const char *[]){ test_source_path (file), NULL }, ARD_DIALECT_FIND };
  g_autoptr (ArdTable) table = ard_import (&import, NULL, NULL);
  size_t target = ard_table_find (table, json_object_get_string_member (entry, "target"));
  size_t step = json_object_get_int_member (entry, "step");
  g_autofree size_t *rows = g_new0 (size_t, table->n_rows);
  *test = read_features (table, target, rows, pick_rows (table->n_rows, step, true, rows));

  ArdSamples *samples = ard_new (ArdSamples);
  size_t count = pick_rows (table->n_rows, step, false, rows);
  double *values = ard_array (samples, double, count);
  *samples =
      (ArdSamples){ ARD_REGRESSION, ard_adopt (samples, read_features (table, target, rows, count)),
                    .values = values };
  if (json_object_get_boolean_member (entry, "classify"))
    read_labels (samples, ard_column_as (table->columns[target], ARD_CATEGORICAL), rows);
  else
    for (size_t i = 0; i < count; i++)
      values[i] = table->columns[target]->values[rows[i]];
  return samples;
}

static void
standardise (ArdSamples **train, ArdMatrix **test)
{
  const ArdStep *step = ard_step_find ("standard_scale");
  g_autoptr (ArdSamples) raw_train = *train;
  g_autoptr (ArdMatrix) raw_test = *test;
  g_autoptr (ArdTransform) scaling = step->fit (&(ArdFit){ raw_train }, NULL);

  *train = ard_samples_with_features (raw_train, step->apply (scaling, raw_train->x));
  *test = step->apply (scaling, raw_test);
}

static ArdValues
read_values (JsonObject *given, const ArdParam *params, ArdTask task)
{
  ArdValues values = test_values (params, task, NULL);

  for (size_t p = 0; p < ard_params_count (params); p++)
    {
      JsonNode *node = json_object_get_member (given, params[p].name);

      if (node != NULL && json_node_get_value_type (node) != G_TYPE_STRING)
        values.at[p] = json_node_get_double (node);
      else if (node != NULL)
        for (int w = 0; params[p].words[w].label != NULL; w++)
          if (g_strcmp0 (params[p].words[w].name, json_node_get_string (node)) == 0)
            values.at[p] = ARD_WORD (w);
    }
  return values;
}

static void
assert_near (double value, double expected, double tolerance)
{
  g_assert_cmpfloat (fabs (value - expected), <=, tolerance + 1e-12 * fabs (expected));
}

static void
assert_expected (const ArdMatrix *result, JsonObject *entry)
{
  JsonArray *rows = json_object_get_array_member (entry, "rows");
  JsonArray *values = json_object_get_array_member (entry, "values");
  JsonArray *sums = json_object_get_array_member (entry, "sums");
  double tolerance = json_object_get_double_member (entry, "tolerance");
  size_t n_stored = json_array_get_length (rows);

  g_assert_cmpuint (result->n_rows, ==, json_array_get_int_element (rows, n_stored - 1) + 1);
  g_assert_cmpuint (result->n_columns, ==, json_array_get_length (sums));
  for (size_t j = 0; j < result->n_columns; j++)
    {
      const double *column = ard_matrix_column (result, j);

      for (size_t r = 0; r < n_stored; r++)
        assert_near (column[json_array_get_int_element (rows, r)],
                     json_array_get_double_element (json_array_get_array_element (values, r), j),
                     tolerance);
      assert_near (ard_mean (column, result->n_rows),
                   json_array_get_double_element (sums, j) / (double)result->n_rows, tolerance);
    }
}

static void
test_case (const void *data)
{
  JsonObject *entry = (JsonObject *)data;
  const ArdLearner *learner = ard_learner_find (json_object_get_string_member (entry, "name"));
  const ArdStep *step = ard_step_find (json_object_get_string_member (entry, "name"));
  g_autoptr (ArdMatrix) test = NULL;
  g_autoptr (ArdSamples) train = load (entry, &test);

  if (json_object_get_boolean_member (entry, "scaled"))
    standardise (&train, &test);

  ArdFit fit = { train,
                 read_values (json_object_get_object_member (entry, "params"),
                              learner != NULL ? learner->params : step->params, train->task),
                 42 };
  g_autoptr (ArdMatrix) result =
      learner != NULL ? test_fit_and_score (learner, &fit, test) : test_transform (step, &fit);
  assert_expected (result, entry);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autofree char *file = g_test_build_filename (G_TEST_DIST, "tests/learners/expected.json", NULL);
  g_assert_true (json_parser_load_from_file (parser, file, NULL));

  JsonArray *cases = json_node_get_array (json_parser_get_root (parser));
  for (unsigned i = 0; i < json_array_get_length (cases); i++)
    {
      JsonObject *entry = json_array_get_object_element (cases, i);
      g_autofree char *path =
          g_strdup_printf ("/%s/%s-%u", json_object_get_string_member (entry, "name"),
                           json_object_get_string_member (entry, "file"), i);

      g_test_add_data_func (path, entry, test_case);
    }
  return g_test_run ();
}
