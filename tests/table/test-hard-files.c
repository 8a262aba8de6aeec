/* Each file has a trait that other tools get wrong. */
#include "tables.h"

static const Case cases[] = {
  { "decimal-comma", NULL, "sucre=1.9|24|2.6 alcool=11.5|12.25|13 type:sec|doux|sec" },
  { "three-decimals", NULL, "densite=0.997|1.002|0.991 acide=1.125|3.5|2 type:a|b|a" },
  { "thousands", NULL,
    "shop name:Old Mill|New Quay|Top Lane return rate=4|11|7 net sales=1204300|98750|2000015",
    "*net sales*thousands*line 2*" },
  { "bom", NULL, "mass, g=12|15 kind:a|b" },
  { "windows-1252", NULL, "prix (€)=12|9 région:Rhône|cœur d’Alsace", NULL, "Windows-1252" },
  { "utf-16", NULL, "âge=19|22 note=_|11.5 réussi:oui|non", NULL, "UTF-16" },
  { "title-rows", NULL, "height=2.1|3.4|2.8 girth=30|41|35 kind:pear|plum|pear",
    "3 lines*skipped*" },
  { "no-header", NULL, "column 1=4.4|6.1|4.9 column 2=1.2|2.3|1.1 column 3:oak|elm|oak",
    "*no names*" },
  { "ragged", NULL, "a=1|3|5|7 b=2|4|6|8 kind:x|y|_|x", "*“9” was left out (line 5)*" },
  { "duplicate-headers", NULL, "mass=1|5 mass_3=2|6 mass_2=3|7 column 4=4|8 kind:a|b", "*mass_3*" },
  { "missing-marks", NULL, "dose=1.5|_|_|2.5|_|_|_|3.5 kind:a|b|a|b|a|b|a|b" },
  { "na-category", NULL, "zone:EU|_|AS|_ sales=4|7|5|9", "*zone*missing*“NA” (line 3)*" },
  { "long-ids", NULL,
    "id:730000000000000001|730000000000000002|730000000000000003|730000000000000004 "
    "count=3100000000|5200000000|12|40 kind:a|a|b|b",
    "“id” was kept as text*" },
  { "quotes", NULL, "note:the \"long\" one|two\nlines|6\" pot size=1|2|3 kind:a|b|a" },
  { "quote-then-text", NULL, "name:\"Red\" oak|elm|ash|yew size=1|2|3|4",
    "*quotation mark (line 2)*" },
  { "infinite", NULL, "ratio=1|_|3|_ big=1e+300|-1e+300|2e+300|5 all_inf=_|_|_|_ y=1|2|3|4",
    "*ratio*“inf” (line 3)*" },
  { "tied-scores", NULL, "truth=1|0|1|0|1|0|0|0 score=0.8|0.8|0.8|0.4|0.4|0.4|0.1|0.1" },
};

static const char *
path_of (const char *name)
{
  g_autofree char *relative = g_strdup_printf ("tests/table/files/%s.csv", name);
  return test_source_path (relative);
}

static void
test_case (const void *data)
{
  const Case *expected = data;
  g_autoptr (ArdTable) table = read_path (path_of (expected->name), expected->encoding);
  g_autoptr (GError) error = NULL;

  assert_cells (table, expected->cells);
  assert_note (table, expected->note);

  /* What was found, given back as options, reads the same. */
  g_autoptr (ArdTable) again = ard_import (
      &(ArdImport){ (const char *[]){ path_of (expected->name), NULL }, table->dialect }, NULL,
      &error);
  g_assert_no_error (error);
  assert_same_tables (table, again);
  if (expected->encoding != NULL)
    assert_refused (try_path (path_of (expected->name), NULL, &error), &error, ARD_ERROR_ENCODING,
                    "Line 1 of*UTF-8*");
}

/* These are hard for the layers above; here they need only be read whole. */
static void
test_shapes (void)
{
  static const struct
  {
    const char *name;
    size_t n_rows, n_columns, n_classes, n_missing;
  } shapes[] = {
    { "one-row-class", 25, 3, 3, 0 },   { "smote-few", 33, 3, 2, 0 },
    { "unseen-category", 20, 4, 2, 0 }, { "missing-target", 23, 3, 2, 3 },
    { "positive-class", 20, 2, 2, 0 },  { "many-levels", 3000, 3, 2, 0 },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (shapes); i++)
    {
      g_autoptr (ArdTable) table = read_path (path_of (shapes[i].name), NULL);
      const ArdColumn *last = table->columns[table->n_columns - 1];

      g_assert_cmpuint (table->n_rows, ==, shapes[i].n_rows);
      g_assert_cmpuint (table->n_columns, ==, shapes[i].n_columns);
      g_assert_cmpuint (last->n_levels, ==, shapes[i].n_classes);
      g_assert_cmpuint (last->n_missing, ==, shapes[i].n_missing);
      assert_note (table, NULL);
    }
}

static void
test_no_features (void)
{
  g_autoptr (ArdTable) ids = read_path (path_of ("long-ids"), NULL);
  g_autoptr (ArdTable) codes = read_path (path_of ("many-levels"), NULL);
  g_autoptr (ArdTable) infinite = read_path (path_of ("infinite"), NULL);

  g_assert_cmpint (column_named (ids, "id")->kind, ==, ARD_COLUMN_IDENTIFIER);
  g_assert_cmpint (column_named (ids, "count")->kind, ==, ARD_COLUMN_ORDINARY);
  g_assert_cmpint (column_named (codes, "code")->kind, ==, ARD_COLUMN_IDENTIFIER);
  g_assert_cmpuint (column_named (codes, "code")->n_levels, ==, 3000);
  g_assert_cmpint (column_named (infinite, "all_inf")->kind, ==, ARD_COLUMN_EMPTY);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_cases ("/table/hard-files/", cases, G_N_ELEMENTS (cases), test_case);
  g_test_add_func ("/table/hard-files/shapes", test_shapes);
  g_test_add_func ("/table/hard-files/no-features", test_no_features);
  return g_test_run ();
}
