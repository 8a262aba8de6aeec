#include "table/csv-writer.h"
#include "tables.h"

static void
test_statistics (void)
{
  g_autoptr (ArdColumn) column =
      ard_column_new_numeric ("x", (double[]){ 3, NAN, -1, 10, INFINITY, 4, 4 }, 7);
  g_autoptr (ArdColumn) huge = ard_column_new_numeric ("x", (double[]){ 1.5e308, 0.5, 1.5e308 }, 3);
  g_autoptr (ArdColumn) empty = ard_column_new_numeric ("x", (double[]){ NAN }, 1);

  g_assert_cmpuint (column->n_missing, ==, 2);
  g_assert_cmpfloat (column->min, ==, -1);
  g_assert_cmpfloat (column->max, ==, 10);
  g_assert_cmpfloat (column->mean, ==, 4);
  g_assert_true (column->whole);
  g_assert_cmpfloat_with_epsilon (huge->mean / 1e308, 1, 1e-15);
  g_assert_false (huge->whole);
  g_assert_true (isnan (empty->mean));
  g_assert_cmpint (empty->kind, ==, ARD_COLUMN_EMPTY);
}

static void
test_distinct (void)
{
  g_autofree double *values = g_new (double, 50000);

  for (int row = 0; row < 50000; row++)
    values[row] = row % 10 == 9 ? (double)NAN : row % 20000 * 0.25;
  values[20000] = -0.0;

  g_autoptr (ArdColumn) column = ard_column_new_numeric ("x", values, 50000);
  g_assert_cmpuint (ard_column_distinct (column, SIZE_MAX), ==, 18000);
  g_assert_cmpuint (ard_column_distinct (column, 18000), ==, 18000);
  g_assert_cmpuint (ard_column_distinct (column, 12), >, 12);
  g_assert_cmpuint (ard_column_distinct (column, 0), >, 0);
  g_assert_cmpstr (ard_column_as (column, ARD_CATEGORICAL)->levels[17999], ==, "4999.5");
}

static void
test_conversion (void)
{
  g_autoptr (ArdTable) table =
      read_text ("n;t\n10;1,5\n9;few\n;many\n0,5;some\n9;2\n", ARD_DIALECT_FIND);
  g_autoptr (ArdTable) swapped = ard_table_new (5, 2);
  ArdNumber buffer;

  swapped->columns[0] = ard_column_as (table->columns[0], ARD_CATEGORICAL);
  swapped->columns[1] = ard_column_as (table->columns[1], ARD_NUMERIC);
  assert_cells (swapped, "n:10|9|_|0.5|9 t=1.5|_|_|_|2");
  g_assert_cmpstrv (swapped->columns[0]->levels, ((const char *[]){ "0.5", "9", "10", NULL }));
  g_assert_true (ard_column_as (table->columns[0], ARD_CATEGORICAL) == swapped->columns[0]);
  g_assert_true (ard_column_as (table->columns[0], ARD_NUMERIC) == table->columns[0]);
  g_assert_cmpstr (ard_column_cell (table->columns[0], 3, &buffer), ==, "0.5");
  g_assert_cmpstr (ard_column_cell (table->columns[0], 2, &buffer), ==, "");
  g_assert_cmpstr (ard_column_cell (table->columns[1], 1, &buffer), ==, "few");
}

static uint64_t
fingerprint (const char *text)
{
  g_autoptr (ArdTable) table = read_text (text, ARD_DIALECT_FIND);
  return ard_table_fingerprint (table);
}

static void
test_fingerprint (void)
{
  static const char *const changed[] = { "a,c\n1,x\n2,y\n", "a,b\n2,x\n1,y\n",
                                         "a,b\n1,y\n2,x\n", "a,b\n1,x\n2,z\n",
                                         "a,b\n1,x\n,y\n",  "a,b\n1,x\n2,y\n2,y\n" };
  uint64_t first = fingerprint ("a,b\n1,x\n2,y\n");

  g_assert_cmpuint (fingerprint ("a;b\r\n1,0;\"x\"\r\n2;y"), ==, first);
  for (size_t i = 0; i < G_N_ELEMENTS (changed); i++)
    g_assert_cmpuint (fingerprint (changed[i]), !=, first);
}

static void
check_csv (const ArdTable *table, bool for_spreadsheet, const char *expected)
{
  g_autoptr (GBytes) bytes = ard_table_to_csv (table, for_spreadsheet);
  g_autofree char *text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  g_assert_cmpstr (text, ==, expected);
}

static void
test_writer (void)
{
  const char *plain = "@n,t\n-0.1,=1+1\n,-1\n3,\"a,\"\"b\"\"\"\n4,-1+2\n5,\n";
  g_autoptr (ArdTable) table = read_text (plain, ARD_DIALECT_FIND);

  check_csv (table, false, plain);
  check_csv (table, true, "'@n,t\n-0.1,'=1+1\n,-1\n3,\"a,\"\"b\"\"\"\n4,'-1+2\n5,\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/table/columns/statistics", test_statistics);
  g_test_add_func ("/table/columns/distinct", test_distinct);
  g_test_add_func ("/table/columns/conversion", test_conversion);
  g_test_add_func ("/table/columns/fingerprint", test_fingerprint);
  g_test_add_func ("/table/columns/writer", test_writer);
  return g_test_run ();
}
