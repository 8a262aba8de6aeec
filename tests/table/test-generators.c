#include "table/csv-writer.h"
#include "table/generator.h"
#include "tables.h"

static double
cell (const ArdTable *table, size_t row, size_t column)
{
  return ard_column_number (table->columns[column], row);
}

static void
test_common (void)
{
  for (const ArdGenerator *const *each = ard_generators; *each != NULL; each++)
    {
      g_autoptr (ArdTable) small = (*each)->generate (50, 0.2, 7);
      g_autoptr (ArdTable) large = (*each)->generate (500, 0.2, 7);
      g_autoptr (ArdTable) other = (*each)->generate (50, 0.2, 8);
      g_autoptr (GBytes) csv = ard_table_to_csv (large, false);
      g_autoptr (ArdTable) read =
          ard_import_bytes ("test.csv", g_bytes_get_data (csv, NULL), g_bytes_get_size (csv),
                            &ARD_DIALECT_FIND, NULL, NULL);

      g_assert_true (ard_generator_find ((*each)->name) == *each);
      g_assert_cmpint (large->columns[large->n_columns - 1]->type == ARD_NUMERIC, ==,
                       (*each)->task == ARD_REGRESSION);
      for (size_t column = 0; column < small->n_columns; column++)
        for (size_t row = 0; row < small->n_rows; row++)
          g_assert_cmpfloat (cell (small, row, column), ==, cell (large, row, column));
      g_assert_cmpuint (ard_table_fingerprint (small), !=, ard_table_fingerprint (other));
      assert_same_tables (large, read);
    }
  g_assert_null (ard_generator_find ("spirals"));
}

static void
test_shapes_without_noise (void)
{
  g_autoptr (ArdTable) moons = ard_generator_find ("moons")->generate (100, 0, 1);
  g_autoptr (ArdTable) circles = ard_generator_find ("circles")->generate (100, 0, 1);
  g_autoptr (ArdTable) lines = ard_generator_find ("lines")->generate (100, 0, 1);

  for (size_t row = 0; row < 100; row++)
    {
      double second = cell (moons, row, 2);

      g_assert_cmpfloat_with_epsilon (
          hypot (cell (moons, row, 0) - second, cell (moons, row, 1) - second / 2), 1, 1e-5);
      g_assert_cmpfloat_with_epsilon (hypot (cell (circles, row, 0), cell (circles, row, 1)),
                                      cell (circles, row, 2) == 0 ? 1.5 : 0.7, 1e-5);
      g_assert_cmpfloat_with_epsilon (cell (lines, row, 2) - cell (lines, row, 0),
                                      cell (lines, row, 1) == 0 ? 4 : 0, 1e-5);
    }
}

static void
test_one_needle (void)
{
  g_autoptr (ArdTable) table = ard_generator_find ("needle")->generate (4000, 0.2, 1);
  size_t target = table->n_columns - 1;
  size_t informative = 0;

  for (size_t column = 0; column < target; column++)
    {
      double correlation = 0;

      for (size_t row = 0; row < table->n_rows; row++)
        correlation += cell (table, row, column) * (2 * cell (table, row, target) - 1) / 4000;
      g_assert_true (fabs (correlation) < 0.07 || correlation > 0.8);
      informative += correlation > 0.8;
    }
  g_assert_cmpuint (informative, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/table/generators/common", test_common);
  g_test_add_func ("/table/generators/shapes-without-noise", test_shapes_without_noise);
  g_test_add_func ("/table/generators/one-needle", test_one_needle);
  return g_test_run ();
}
