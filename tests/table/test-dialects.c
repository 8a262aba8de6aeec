/* Small files, one for each kind of thing that people and programs do to a table. */
#include "tables.h"

#define CLEAN "a=1|2.5|4 b:x|y|x"

static const Case cases[] = {
  { "tabs", "a\tb\n1\tx\n2.5\ty\n4\tx\n", CLEAN },
  { "bars", "a|b\n1|x\n2.5|y\n4|x", CLEAN },
  { "line-ends", "a,b\r1,x\r\n2.5,y\n\n  \n4,x\r\n,\r\n", CLEAN },
  { "spaces", " a , \"b\" \n1,\u00A0x\n 2.5 ,\" y \"\n4, x\n", CLEAN },
  { "trailing-separator", "a,b,\n1,x,\n2.5,y,\n4,x,\n", CLEAN },
  { "trailing-separator-in-rows", "a,b\n1,x,\n2.5,y,\n4,x,\n", CLEAN },
  { "aligned", "  a    b\n  1    x\n2.5    y\n  4    x\n", CLEAN },
  { "spaces-then-tab",
    "18.0   8   70\t\"ford torino\"\n15.5   4   ?\t\"amc\"\n16.0   6   71\t\"amc\"\n",
    "column 1=18|15.5|16 column 2=8|4|6 column 3=70|_|71 column 4:ford torino|amc|amc",
    "*no names*" },
  { "doubled-tab", "a\tb\n1\tx\n2.5\t\ty\n4\tx\n", CLEAN },
  { "empty-between-tabs", "a\tb\tc\n1\t\tx\n2\t3\ty\t\n4\t5\tx\n", "a=1|2|4 b=_|3|5 c:x|y|x" },
  { "footnote-with-comma", "a,b,c\n1,2,x\n3,4,y\n5,6,x\n7,8,y\n\nMeasured twice, by hand\n",
    "a=1|3|5|7 b=2|4|6|8 c:x|y|x|y", "1 row at the end*(line 7)*" },
  { "insee", "CODGEO;t\n01001;1,5\n01002;nd\n2A004;ns\n75056;2\n",
    "CODGEO:01001|01002|2A004|75056 t=1.5|_|_|2", "*kept as text*" },
  { "marks-in-two-columns", "n,a,b\n1,x,NA\n2,NA,u\n3,y,NA\n", "n=1|2|3 a:x|_|y b:_|u|_",
    "In 2 columns of text, 3 cells*“NA” in “a” (line 3)*" },
  { "sep-line", "sep=:\na:b\n1:x\n2.5:y\n4:x\n", CLEAN, "1 line above*" },
  { "padded-title", "Survey,\n,\na,b\n1,x\n2.5,y\n4,x\n", CLEAN, "2 lines above*(line 3)*" },
  { "export-details", "By,Ann\n12,May\n\na,b\n1,x\n2.5,y\n4,x\n", CLEAN, "3 lines above*" },
  { "code-fence", "```csv\na,b\n1,x\n2.5,y\n4,x\n```\n", CLEAN, "*at the end*(line 6)*" },
  { "units", "a,b\n(kg),\n1,x\n2.5,y\n4,x\n", CLEAN, "*units*(line 2)*" },
  { "dashes", "a,b\n-,-\n1,x\n2.5,y\n4,x\n", CLEAN, "*units*(line 2)*" },
  { "repeated-header", "a,b\n1,x\na,b\n2.5,y\n4,x\n", CLEAN, "*repeats the header*(line 3)*" },
  { "comment", "a,b\n1,x\n# checked\n2.5,y\n4,x\n", CLEAN, "*comment*(line 3)*" },
  { "numpy-header", "# a,b\n1,x\n2.5,y\n4,x\n", CLEAN },
  { "total", "n,a\nx,1\ny,3\nTotal,4\n\nSource: census,\n", "n:x|y a=1|3", "2 rows at the end*" },
  { "label-like-total", "n,a\naverage,1\ngood,3\naverage,4\n", "n:average|good|average a=1|3|4" },
  { "group-names", "Size,,Kind\nh,w,k\n1,2,x\n3,4,y\n", "h=1|3 w=2|4 k:x|y", "1 line above*" },
  { "r-table", "\"a\" \"b\"\n\"1\" 1,5 \"x y\"\n\"2\" NA \"z\"\n\"3\" 4 \"z\"\n",
    "column 1=1|2|3 a=1.5|_|4 b:x y|z|z", "*as R writes it*" },
  { "r-escapes", "\"a\" \"b\"\n\"p\" \"a \\\"b\\\" c\" 2\n\"q\" \"x\" 3\n",
    "column 1:p|q a:a \"b\" c|x b=2|3", "*as R writes it*" },
  { "short-header", "a,b\n1,2,x\n1,4,y\n5,6,x\n", "a=1|1|5 b=2|4|6 column 3:x|y|x",
    "*fewer names*" },
  { "unquoted-marks", "k\tt\nx\t\"Hey\ny\tso \"so\"\nx\tbye\n", "k:x|y|x t:\"Hey|so \"so\"|bye",
    "*quotation mark (line 2)*" },
  { "commas-in-text", "n;c\nDoe, J;P\nRoe, R;L\n", "n:Doe, J|Roe, R c:P|L" },
  { "no-header-semicolons", "1,9;11,5\n2,6;13,1\n", "column 1=1.9|2.6 column 2=11.5|13.1",
    "*no names*" },
  { "no-header-text", "p,x\ne,x\ne,b\np,y\n", "column 1:p|e|e|p column 2:x|x|b|y", "*no names*" },
  { "years", "c,2019,2020\nFR,1,2\nDE,5,4\n", "c:FR|DE 2019=1|5 2020=2|4" },
  { "numbered-header", "0,1,2\n0.5,7,3\n0.1,2,9\n", "0=0.5|0.1 1=7|2 2=3|9" },
  { "first-row-missing", "a,b,c\nNA,,u\n3,4,v\n4,5,w\n", "a=_|3|4 b=_|4|5 c:u|v|w" },
  { "hash-in-data", "#,c\n1,#fff\n2,#000\n", "#=1|2 c:#fff|#000" },
  { "one-column-decimals", "m\n1,5\n12\n2,25\n3,5\n", "m=1.5|12|2.25|3.5" },
  { "one-column-text", "c\nNew York\nParis, France\nRome\n", "c:New York|Paris, France|Rome" },
  { "quoted-decimal-commas", "a,b\n\"1,5\",x\n\"2,250\",y\n", "a=1.5|2.25 b:x|y" },
  { "thousands-points", "a;b\n1.204,5;x\n2.000;y\n", "a=1204.5|2000 b:x|y", "*thousands*" },
  { "either-mark", "a;b\n1,234;x\n2,345;y\n", "a=1.234|2.345 b:x|y", "*two ways*comma*" },
  { "either-mark-quoted", "a,b\n\"1,234\",x\n7,y\n", "a=1234|7 b:x|y", "*two ways*point*" },
  { "column-with-other-mark", "a;b;c\n48.85;1,5;2,5\n45.7;2,5;3,5\n",
    "a=48.85|45.7 b=1.5|2.5 c=2.5|3.5", "“a”*mark of its own*" },
  { "money", "a;b\n1 204,50 €;x\n(3,5 €);y\n", "a=1204.5|-3.5 b:x|y", "*signs*(line 2)*" },
  { "strays", "a,b\n12 kg,x\n3,y\n#DIV/0!,x\n5,y\n6,x\n", "a=_|3|_|5|6 b:x|y|x|y|x",
    "*2 cells*“12 kg” (line 2)*" },
  { "scale-with-words", "a\n0\n1\n3+\n2\n3+\n0\n1\n3+\n0\n1\n2\n0\n1\n1\n1\n1\n",
    "a:0|1|3+|2|3+|0|1|3+|0|1|2|0|1|1|1|1", "*read as text*“3+” (line 4)*" },
  { "none-is-a-value", "a,b\n1,None\n2,unknown\n3,-\n", "a=1|2|3 b:None|unknown|-" },
  { "postcodes", "zip,n\n01234,01\n75001,02\n", "zip:01234|75001 n=1|2", "*kept as text*" },
  { "case", "a,b\n1,Yes\n2,no\n3,YES\n4,Yes\n", "a=1|2|3|4 b:Yes|no|Yes|Yes",
    "*“YES” (line 4) became “Yes”*" },
  { "genotypes", "a,b\n1,AA\n2,Aa\n3,aa\n4,AA\n", "a=1|2|3|4 b:AA|Aa|aa|AA", "*kept apart*" },
  { "accents", "a,b\n1,e\u0301\n2,\u00E9\n", "a=1|2 b:\u00E9|\u00E9" },
  { "lines-after-quotes", "a,b\n1,\"x\r\ny\"\n2,z,9\n3,z\n", "a=1|2|3 b:x\r\ny|z|z",
    "*“9”*(line 4)*" },
};

static void
test_case (const void *data)
{
  const Case *expected = data;
  g_autoptr (ArdTable) table = read_text (expected->text, ARD_DIALECT_FIND);

  assert_cells (table, expected->cells);
  assert_note (table, expected->note);
}

static void
check_options (const char *text, ArdDialect dialect, const char *cells)
{
  g_autoptr (ArdTable) table = read_text (text, dialect);

  assert_cells (table, cells);
  assert_note (table, NULL);
}

static void
test_options (void)
{
  const char *const none[] = { NULL };
  const char *const codes[] = { "-999", "none", NULL };

  check_options ("z,n\nEU,1\nNA,\n", (ArdDialect){ .missing = none }, "z:EU|NA n=1|_");
  check_options ("z,n\nnone,1\nNA,-999\nEU,-999.0\n", (ArdDialect){ .missing = codes },
                 "z:_|NA|EU n=1|_|_");
  check_options ("1,2\n3,4\n", (ArdDialect){ .header = ARD_HEADER_YES }, "1=3 2=4");
  check_options ("a,b\nc,d\n", (ArdDialect){ .header = ARD_HEADER_NO },
                 "column 1:a|c column 2:b|d");
  check_options ("a;b,c\nx;y,z\n", (ArdDialect){ .delimiter = ',' }, "a;b:x;y c:z");
  check_options ("a,b\n\"1,234\",x\n", (ArdDialect){ .decimal = ',' }, "a=1.234 b:x");
  check_options ("x,y\r\n\r\n\"1,2\ra,b\n3,4\n", (ArdDialect){ .skip_lines = 3 }, "a=3 b=4");
}

/* The kind of a first column of @n_rows cells, made by @format from 1 up to @n_values and again. */
static ArdColumnKind
kind_of (const char *name, const char *format, int n_values, int n_rows)
{
  g_autoptr (GString) text = g_string_new (name);

  g_string_append (text, ";x;y\n");
  for (int row = 0; row < n_rows; row++)
    {
      g_string_append_printf (text, format, row % n_values + 1);
      g_string_append_printf (text, ";%d;%d\n", row % 7, row % 2);
    }

  g_autoptr (ArdTable) table = read_text (text->str, ARD_DIALECT_FIND);
  return table->columns[0]->kind;
}

static void
test_kinds (void)
{
  static const char *const dates[] = { "2024-01-%02d",
                                       "%d/3/2024",
                                       "%02d.03.24",
                                       "%d Mar 2024",
                                       "March %d, 2024",
                                       "%d févr. 2024",
                                       "2024-03-%02dT10:00:00Z",
                                       "%d:30:00" };

  for (size_t i = 0; i < G_N_ELEMENTS (dates); i++)
    g_assert_cmpint (kind_of ("when", dates[i], 23, 100), ==, ARD_COLUMN_DATE);
  g_assert_cmpint (kind_of ("ages", "%d0-99", 5, 100), ==, ARD_COLUMN_ORDINARY);
  g_assert_cmpint (kind_of ("", "%d", 5, 5), ==, ARD_COLUMN_IDENTIFIER);
  g_assert_cmpint (kind_of ("n", "%d", 50, 50), ==, ARD_COLUMN_IDENTIFIER);
  g_assert_cmpint (kind_of ("customerID", "%d07", 45, 50), ==, ARD_COLUMN_IDENTIFIER);
  g_assert_cmpint (kind_of ("shop_id", "%d", 4, 50), ==, ARD_COLUMN_ORDINARY);
  g_assert_cmpint (kind_of ("acid", "%d07", 50, 50), ==, ARD_COLUMN_ORDINARY);
  g_assert_cmpint (kind_of ("dose", "%d", 6, 6), ==, ARD_COLUMN_ORDINARY);
  g_assert_cmpint (kind_of ("state", "S%d", 50, 2000), ==, ARD_COLUMN_ORDINARY);
  g_assert_cmpint (kind_of ("cabin", "C%d", 60, 90), ==, ARD_COLUMN_FREE_TEXT);
  g_assert_cmpint (kind_of ("town", "T%d", 300, 2000), ==, ARD_COLUMN_FREE_TEXT);
}

/* Far past the rows from which the types and the decimal mark are first guessed. */
static void
test_late_surprises (void)
{
  g_autoptr (GString) text = g_string_new ("whole;turns text;turns numbers\n");

  for (int row = 0; row < 30000; row++)
    g_string_append_printf (text, "%d%s;%s0%d;%s%d\n", row % 90, row == 29000 ? ",5" : "",
                            row < 15000 ? "" : "k", row % 2, row < 100 ? "about " : "", row % 50);

  g_autoptr (ArdTable) table = read_text (text->str, ARD_DIALECT_FIND);
  g_assert_cmpint (table->dialect.decimal, ==, ',');
  g_assert_cmpfloat (table->columns[0]->values[29000], ==, 20.5);
  g_assert_cmpstrv (table->columns[1]->levels,
                    ((const char *[]){ "00", "01", "k00", "k01", NULL }));
  g_assert_cmpint (table->columns[2]->type, ==, ARD_NUMERIC);
  g_assert_cmpuint (table->columns[2]->n_missing, ==, 100);
  assert_note (table, "“turns text”*15,000 cells*“k00” (line 15002)*");
}

static void
test_row_numbers_with_a_hole (void)
{
  g_autoptr (GString) text = g_string_new ("n,a,b\n1,5,x\n,6,y\n");

  for (int row = 3; row <= 30; row++)
    g_string_append_printf (text, "%d,%d,x\n", row, row % 7);

  g_autoptr (ArdTable) table = read_text (text->str, ARD_DIALECT_FIND);
  g_assert_cmpint (table->columns[0]->kind, ==, ARD_COLUMN_IDENTIFIER);
}

static void
test_notes_are_few (void)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (int row = 0; row < 12; row++)
    for (int column = 0; column < 300; column++)
      g_string_append_printf (text,
                              row == 0                 ? "c%d%c"
                              : row == 5 && column > 0 ? "w%d%c"
                                                       : "%d%c",
                              row == 0 ? column : row * column % 17, column < 299 ? ',' : '\n');

  g_autoptr (ArdTable) table = read_text (text->str, ARD_DIALECT_FIND);
  g_assert_cmpuint (table->notes->count, ==, 5);
  assert_note (table, "295 more columns*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_cases ("/table/dialects/", cases, G_N_ELEMENTS (cases), test_case);
  g_test_add_func ("/table/dialects/options", test_options);
  g_test_add_func ("/table/dialects/kinds", test_kinds);
  g_test_add_func ("/table/dialects/late-surprises", test_late_surprises);
  g_test_add_func ("/table/dialects/notes-are-few", test_notes_are_few);
  g_test_add_func ("/table/dialects/row-numbers-with-a-hole", test_row_numbers_with_a_hole);
  return g_test_run ();
}
