/* Real files, stacked files and previews. */
#include "tables.h"

#include <json-glib/json-glib.h>

static void
check_real_file (JsonArray *index, guint position, JsonNode *node, void *data)
{
  JsonObject *entry = json_node_get_object (node);
  g_autofree char *relative =
      g_strconcat ("real-files/", json_object_get_string_member (entry, "file"), NULL);
  const char *encoding = json_object_get_string_member (entry, "encoding");
  g_autoptr (ArdTable) table =
      read_path (test_external_path (relative), g_str_equal (encoding, "ascii") ? NULL : encoding);
  JsonArray *numeric = json_object_get_array_member (entry, "numeric_indexes");
  const ArdColumn *target = table->columns[json_object_get_int_member (entry, "target_index")];
  size_t n_levels = 0;

  g_assert_cmpuint (table->n_rows, ==, json_object_get_int_member (entry, "rows"));
  g_assert_cmpint (table->dialect.delimiter, ==,
                   json_object_get_string_member (entry, "delimiter")[0]);
  g_assert_cmpint (table->dialect.decimal, ==, json_object_get_string_member (entry, "decimal")[0]);
  g_assert_cmpint (table->dialect.header == ARD_HEADER_YES, ==,
                   json_object_get_boolean_member (entry, "has_header"));
  g_assert_cmpuint (target->n_missing, ==, json_object_get_int_member (entry, "target_missing"));
  if (!json_object_get_null_member (entry, "target"))
    g_assert_cmpstr (target->name, ==, json_object_get_string_member (entry, "target"));
  if (!json_object_get_null_member (entry, "target_classes"))
    g_assert_cmpuint (ard_column_distinct (target, 100), ==,
                      json_object_get_int_member (entry, "target_classes"));
  for (guint i = 0; i < json_array_get_length (numeric); i++)
    {
      const ArdColumn *column = table->columns[json_array_get_int_element (numeric, i)];

      g_assert_cmpint (column->type, ==, ARD_NUMERIC);
      g_assert_cmpint (column->kind, ==, ARD_COLUMN_ORDINARY);
    }
  for (size_t i = 0; i < table->n_columns; i++)
    n_levels += table->columns[i]->kind == ARD_COLUMN_ORDINARY ? table->columns[i]->n_levels : 0;
  g_assert_cmpuint (n_levels, <, 100);
}

static void
test_real_files (void)
{
  const char *path = test_external_path ("real-files/index.json");
  g_autoptr (JsonParser) parser = json_parser_new ();

  if (path == NULL)
    return;
  g_assert_true (json_parser_load_from_file (parser, path, NULL));
  json_array_foreach_element (json_node_get_array (json_parser_get_root (parser)), check_real_file,
                              NULL);
}

static void
test_examples (void)
{
  static const struct
  {
    const char *name;
    size_t n_rows, n_columns;
  } examples[] = {
    { "breast-cancer", 569, 31 }, { "concrete", 1030, 9 },      { "credit", 4454, 14 },
    { "iris", 150, 5 },           { "lending-club", 9857, 23 }, { "olives", 572, 11 },
    { "penguins", 344, 8 },       { "titanic", 1309, 5 },       { "wine-white", 4898, 12 },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (examples); i++)
    {
      g_autofree char *relative = g_strdup_printf ("data/examples/%s.csv", examples[i].name);
      g_autoptr (ArdTable) table = read_path (test_source_path (relative), NULL);

      g_assert_cmpuint (table->n_rows, ==, examples[i].n_rows);
      g_assert_cmpuint (table->n_columns, ==, examples[i].n_columns);
      for (size_t j = 0; j < table->n_columns; j++)
        g_assert_cmpint (table->columns[j]->kind, ==,
                         g_str_equal (table->columns[j]->name, "name") ? ARD_COLUMN_FREE_TEXT
                                                                       : ARD_COLUMN_ORDINARY);
    }
}

static ArdTable *
stack_paths (const char *first, const char *second, const char *const *values, GError **error)
{
  ArdImport import = { (const char *[]){ first, second, NULL }, ARD_DIALECT_FIND, "from", values };
  return ard_import (&import, NULL, error);
}

static void
test_wines (void)
{
  const char *red = test_external_path ("data/winequality-red.csv");

  if (red == NULL)
    return;

  g_autoptr (ArdTable) table = stack_paths (red, test_external_path ("data/winequality-white.csv"),
                                            (const char *[]){ "1", "0" }, NULL);
  g_assert_cmpuint (table->n_rows, ==, 6497);
  g_assert_cmpuint (table->n_columns, ==, 13);
  g_assert_cmpfloat_with_epsilon (column_named (table, "from")->mean, 1599.0 / 6497, 1e-12);
}

static void
test_stacking (void)
{
  const char *first = test_write_file ("first.csv", "net mass,kind\n1.5,x\n2,y\n");
  const char *second =
      test_write_file ("second.csv", "Title\nKind;net_mass;\nz;3,5;\nx;4;\nx;oops;\n");
  const char *other = test_write_file ("other.csv", "net mass,sort,size\n1,x,2\n");
  const char *const words[] = { "white", "red" };
  g_autoptr (GError) error = NULL;
  g_autoptr (ArdTable) named = stack_paths (first, second, words, NULL);
  g_autoptr (ArdTable) numbered = stack_paths (first, first, (const char *[]){ "1", "0" }, NULL);

  assert_cells (named, "net mass=1.5|2|3.5|4|_ kind:x|y|z|x|x from:white|white|red|red|red");
  g_assert_cmpstr (named->columns[2]->levels[0], ==, "red");
  assert_note (named, "*“oops” (line 5 of “second.csv”)*");
  assert_note (named, "*spell some column names differently*");
  assert_cells (numbered, "net mass=1.5|2|1.5|2 kind:x|y|x|y from=1|1|0|0");
  assert_refused (
      stack_paths (first, other, words, &error), &error, ARD_ERROR_FILE,
      "*Only “first.csv” has the column “kind”. Only “other.csv” has the columns “sort”, “size”.");
}

static void
test_preview (void)
{
  g_autoptr (GString) text = g_string_new ("Title\na;b\n");

  for (int row = 0; row < 400000; row++)
    g_string_append_printf (text, "%d,5;\"x\ny\"\n", row);
  g_string_append (text, "\xE9;z\n");

  const char *path = test_write_file ("long.csv", text->str);
  g_autoptr (ArdTable) table = ard_import_preview (path, &ARD_DIALECT_FIND, 2, NULL);
  g_autoptr (ArdTable) converted =
      ard_import_preview (path, &(ArdDialect){ "Windows-1252", .skip_lines = 1 }, 5000, NULL);

  assert_cells (table, "a=0.5|1.5 b:x\ny|x\ny");
  g_assert_cmpint (table->dialect.skip_lines, ==, 1);
  g_assert_cmpuint (converted->n_rows, ==, 5000);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/table/files/real", test_real_files);
  g_test_add_func ("/table/files/examples", test_examples);
  g_test_add_func ("/table/files/wines", test_wines);
  g_test_add_func ("/table/files/stacking", test_stacking);
  g_test_add_func ("/table/files/preview", test_preview);
  return g_test_run ();
}
