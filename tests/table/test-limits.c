/* What is refused, and how. */
#include "base/pool.h"
#include "table/reader.h"
#include "tables.h"

#include <glib/gstdio.h>
#include <sys/resource.h>
#include <unistd.h>

#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
constexpr bool SANITIZED = true;
#else
constexpr bool SANITIZED = false;
#endif

static void
refuse_bytes (const char *bytes, size_t length, const char *encoding, int code, const char *pattern)
{
  g_autoptr (GError) error = NULL;
  ArdDialect dialect = { encoding, .skip_lines = -1 };

  assert_refused (ard_import_bytes ("test.csv", bytes, length, &dialect, NULL, &error), &error,
                  code, pattern);
}

#define REFUSE(literal, encoding, code, pattern)                                                   \
  refuse_bytes (literal, sizeof (literal) - 1, encoding, code, pattern)

/* @start, then @count times @middle, then @end. */
static char *
repeat (const char *start, const char *middle, size_t count, const char *end)
{
  GString *text = g_string_new (start);
  size_t length = strlen (middle);
  size_t at = text->len;

  g_string_set_size (text, at + count * length);
  for (size_t i = 0; i < count * length; i++)
    text->str[at + i] = middle[i % length];
  return g_string_free (g_string_append (text, end), FALSE);
}

static void
refuse_repeated (const char *start, const char *middle, size_t count, const char *end, int code,
                 const char *pattern)
{
  g_autofree char *text = repeat (start, middle, count, end);
  refuse_bytes (text, strlen (text), NULL, code, pattern);
}

static void
test_not_tables (void)
{
  REFUSE ("", NULL, ARD_ERROR_FILE, "“test.csv” is empty.");
  REFUSE ("\xEF\xBB\xBF \r\n\n", NULL, ARD_ERROR_FILE, "*is empty*");
  REFUSE ("a,b\n", NULL, ARD_ERROR_FILE, "*no rows of data*");
  REFUSE ("PK\3\4\0\0[Content_Types].xml", NULL, ARD_ERROR_FILE, "*spreadsheet*save it as CSV*");
  REFUSE ("\xD0\xCF\x11\xE0\xA1\xB1", "Windows-1252", ARD_ERROR_FILE, "*spreadsheet*");
  REFUSE ("PK\3\4\0\0train.csv", NULL, ARD_ERROR_FILE, "*archive. Extract it*");
  REFUSE ("\x1F\x8B\x08\0", NULL, ARD_ERROR_FILE, "*archive*");
  REFUSE ("%PDF-1.7\n", NULL, ARD_ERROR_FILE, "*document*");
  REFUSE ("\n<!DOCTYPE html>\n<p>a,b", NULL, ARD_ERROR_FILE, "*web page*");
  REFUSE ("[\n {\"a\": 1, \"b\": 2}\n]", NULL, ARD_ERROR_FILE, "*JSON*");
  REFUSE ("% Iris\n@RELATION iris\n", NULL, ARD_ERROR_FILE, "*ARFF*");
  REFUSE ("\177ELF\2\1\1\0\0\0\x90\xFF", NULL, ARD_ERROR_FILE, "*binary*");
}

static void
test_bad_paths (void)
{
  g_autoptr (GError) error = NULL;
  const char *path = test_write_file ("absent.csv", NULL);
  g_autofree char *folder = g_path_get_dirname (path);

  assert_refused (try_path (path, NULL, &error), &error, ARD_ERROR_NOT_FOUND,
                  "*absent.csv*not found*");
  assert_refused (try_path (folder, NULL, &error), &error, ARD_ERROR_FILE, "*is a folder*");
}

static void
test_encodings (void)
{
  REFUSE ("a,b\r\n1,x\r\n2,\xE9\r\n", NULL, ARD_ERROR_ENCODING, "Line 3 of*UTF-8*");
  REFUSE ("a,b\n1,\xC3", NULL, ARD_ERROR_ENCODING, "Line 2 *");
  REFUSE ("a,b\n1,\xE9\n2,\x81\n", "Windows-1252", ARD_ERROR_ENCODING,
          "Line 3 of*not Windows-1252*");
  REFUSE ("a\0,\0b\0\n\0001\0,\0002\0", NULL, ARD_ERROR_ENCODING, "Line 1 *");
  REFUSE ("a,b\n1,2\n", "no such thing", ARD_ERROR_ENCODING, "*not the name of an encoding*");
  refuse_repeated ("a,b\n", "1,x\n", 100000, "2,\xE9\n3,\xE9\n", ARD_ERROR_ENCODING,
                   "Line 100002 *");
}

/* Rows of five bytes: the pieces that are converted cut some of their letters in two. */
static void
test_long_conversion (void)
{
  ArdDialect dialect = { "Shift_JIS", .skip_lines = -1 };
  g_autofree char *text = repeat ("tree\n", "\x96\xD8\x96\xD8\n", 300000, "");
  g_autofree char *cut = g_strconcat (text, "\x96", NULL);
  g_autoptr (ArdTable) table = read_text (text, dialect);
  g_autoptr (ArdJob) job = ard_job_new (NULL, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (table->n_rows, ==, 300000);
  g_assert_cmpstrv (table->columns[0]->levels, ((const char *[]){ "木木", NULL }));
  assert_refused (try_text (cut, dialect, &error), &error, ARD_ERROR_ENCODING, "Line 300002 *");
  ard_job_cancel (job);
  g_assert_null (ard_source_new ("test.csv", text, strlen (text), "Shift_JIS", job, &error));
  g_assert_error (error, ARD_ERROR, ARD_ERROR_CANCELLED);
}

static void
test_syntax (void)
{
  g_autoptr (GError) error = NULL;

  REFUSE ("a,b\n\"x,1\ny,2\n\"z, w\",3\n", NULL, ARD_ERROR_SYNTAX, "Line 2 *quotation mark*");
  refuse_repeated ("a,b\n", "1,\"x,\ny\"\n", 30000, "2,\"z\n3,z\n", ARD_ERROR_SYNTAX,
                   "Line 60002 *");
  assert_refused (try_text ("a,b\n1,2\n", (ArdDialect){ .skip_lines = 7 }, &error), &error,
                  ARD_ERROR_SYNTAX, "*Skip fewer*");
  assert_refused (try_text ("a,b\n1,2\n", (ArdDialect){ .delimiter = '"' }, &error), &error,
                  ARD_ERROR_INVALID, "*separator*");
}

static void
test_limits (void)
{
  g_autoptr (GError) error = NULL;
  const char *path = test_write_file ("huge.csv", "a,b\n");

  g_assert_no_errno (truncate (path, (off_t)ARD_MAX_FILE_BYTES + 1));
  assert_refused (try_path (path, NULL, &error), &error, ARD_ERROR_LIMIT, "*limit is 2 GB*");
  refuse_repeated ("a\n", "1\n", ARD_MAX_ROWS + 1, "", ARD_ERROR_LIMIT, "*10,000,000 rows*");
  refuse_repeated ("", "1,", ARD_MAX_COLUMNS, "1\n", ARD_ERROR_LIMIT, "*10,000 columns*");
  refuse_repeated ("a,b\n1,2\n", "1,", 100000, "1\n", ARD_ERROR_LIMIT, "Line 3 *10,000 columns*");
  refuse_repeated ("a,b\n1,\"", "x", ARD_MAX_CELL_BYTES + 1, "\"\n", ARD_ERROR_LIMIT,
                   "Line 2 *1 MB*");
}

static void
test_up_to_limits (void)
{
  g_autofree char *wide = repeat ("", "1,", ARD_MAX_COLUMNS - 1, "1\n");
  g_autofree char *long_cell = repeat ("a,b\n1,\"", "x", ARD_MAX_CELL_BYTES, "\"\n2,y\n");
  g_autoptr (ArdTable) columns = read_text (wide, ARD_DIALECT_FIND);
  g_autoptr (ArdTable) cell = read_text (long_cell, ARD_DIALECT_FIND);

  g_assert_cmpuint (columns->n_columns, ==, ARD_MAX_COLUMNS);
  g_assert_cmpuint (strlen (cell->columns[1]->levels[0]), ==, ARD_MAX_CELL_BYTES);
}

static void
test_cancel (void)
{
  g_autoptr (ArdJob) job = ard_job_new (NULL, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (ArdTable) table =
      ard_import_bytes ("test.csv", "a\n1\n", 4, &ARD_DIALECT_FIND, job, NULL);

  g_assert_cmpfloat (ard_job_progress (job), ==, 1);
  ard_job_cancel (job);
  assert_refused (ard_import_bytes ("test.csv", "a\n1\n", 4, &ARD_DIALECT_FIND, job, &error),
                  &error, ARD_ERROR_CANCELLED, "*");
}

/* Enough of them to be sorted in parts. 7919 is a prime, so each number comes once. */
static void
test_many_levels_are_sorted (void)
{
  const size_t count = 600000;
  g_autoptr (GString) text = g_string_new ("name\n");

  for (size_t row = 0; row < count; row++)
    g_string_append_printf (text, "n%06zu\n", row * 7919 % count);

  g_autoptr (ArdTable) table = read_text (text->str, ARD_DIALECT_FIND);
  g_assert_cmpuint (table->columns[0]->n_levels, ==, count);
  for (size_t row = 0; row < count; row++)
    g_assert_cmpuint (table->columns[0]->codes[row], ==, row * 7919 % count);
}

static void
test_cancel_sorting (void)
{
  g_autoptr (ArdJob) job = ard_job_new (NULL, NULL);
  ArdDictionary *dictionary = ard_dictionary_new (job);

  for (int i = 0; i < 50000; i++)
    {
      char text[16] = "";
      ArdSpan span = { text, (size_t)g_snprintf (text, sizeof text, "n%d", i) };

      if (i == 10000)
        ard_job_cancel (job);
      g_assert_cmpint (ard_dictionary_add (dictionary, ard_dictionary_key (span), span, 0), ==, i);
    }
  g_assert_null (ard_levels_new (&dictionary, 1, job));
  ard_dictionary_free (dictionary);
}

/* Sizes up a file of 300,000 rows, changes it, and only then reads it. Returns its rows, or 0. */
static size_t
read_after (void (*change) (const char *path), GError **error)
{
  g_autofree char *text = repeat ("a,b\n", "123,xyz\n", 300000, "");
  const char *path = test_write_file ("changing.csv", text);
  g_autoptr (ArdSource) source = ard_source_open (path, NULL, SIZE_MAX, NULL, NULL);
  g_autoptr (ArdSheet) sheet =
      ard_sheet_new (source, (ArdSheetOptions){ &ARD_DIALECT_FIND }, NULL, NULL);
  size_t culprit;

  change (path);

  g_autoptr (ArdReading) reading =
      ard_read_sheets (&sheet, 1, &ARD_DIALECT_FIND, NULL, &culprit, error);
  return reading != NULL ? reading->n_rows : 0;
}

static void
vanish (const char *path)
{
  g_assert_no_errno (g_remove (path));
}

static void
shrink (const char *path)
{
  g_assert_no_errno (truncate (path, 500000));
}

static void
gain_rows_in_place (const char *path)
{
  g_autofree char *text = repeat ("a,b\n", "1,x\n", 600000, "");
  FILE *file = fopen (path, "r+b");

  g_assert_nonnull (file);
  g_assert_cmpint (fputs (text, file), >=, 0);
  g_assert_no_errno (fclose (file));
}

static void
test_changing_file (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (read_after (vanish, NULL), ==, 300000);
  g_assert_cmpuint (read_after (shrink, &error), ==, 0);
  assert_refused (NULL, &error, ARD_ERROR_FILE, "*changed while*");
  g_assert_cmpuint (read_after (gain_rows_in_place, &error), ==, 0);
  assert_refused (NULL, &error, ARD_ERROR_FILE, "*changed while*");
}

/* The codes of these rows take 4 MB, and their texts far more. */
static void
test_many_texts (void)
{
  g_autoptr (GString) text = g_string_new ("name\n");
  g_autoptr (GError) error = NULL;
  struct rlimit usual;

  for (int row = 0; row < 1000000; row++)
    g_string_append_printf (text, "n%d\n", row);
  ard_pool_set_threads (1);
  g_assert_no_errno (getrlimit (RLIMIT_DATA, &usual));
  g_assert_no_errno (setrlimit (RLIMIT_DATA, &(struct rlimit){ 200 << 20, usual.rlim_max }));

  g_autoptr (ArdTable) table = try_text (text->str, ARD_DIALECT_FIND, &error);
  g_assert_no_errno (setrlimit (RLIMIT_DATA, &usual));
  assert_refused (table, &error, ARD_ERROR_LIMIT, "*memory*");
}

static void
test_many_texts_alone (void)
{
  if (SANITIZED)
    g_test_skip ("A sanitizer cannot run under a memory limit.");
  else if (g_test_subprocess ())
    test_many_texts ();
  else
    {
      g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
      g_test_trap_assert_passed ();
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/table/limits/not-tables", test_not_tables);
  g_test_add_func ("/table/limits/bad-paths", test_bad_paths);
  g_test_add_func ("/table/limits/encodings", test_encodings);
  g_test_add_func ("/table/limits/long-conversion", test_long_conversion);
  g_test_add_func ("/table/limits/syntax", test_syntax);
  g_test_add_func ("/table/limits/past", test_limits);
  g_test_add_func ("/table/limits/up-to", test_up_to_limits);
  g_test_add_func ("/table/limits/many-levels", test_many_levels_are_sorted);
  g_test_add_func ("/table/limits/cancel", test_cancel);
  g_test_add_func ("/table/limits/cancel-sorting", test_cancel_sorting);
  g_test_add_func ("/table/limits/changing-file", test_changing_file);
  g_test_add_func ("/table/limits/many-texts", test_many_texts_alone);
  return g_test_run ();
}
