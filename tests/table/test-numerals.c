/* The reference for plain numbers is the C library's strtod(). */
#include "table/numeral.h"

#include <math.h>

static void
check_exact (const char *text)
{
  char padded[128] = "";
  double expected = g_ascii_strtod (text, NULL);
  double value = NAN;
  ArdSpan span = { padded, g_strlcpy (padded, text, sizeof padded) };

  /* Digits that follow the cell are none of its own. */
  g_strlcat (padded, "123456789", sizeof padded);
  g_assert_true (ard_numeral_read (span, '.', &value) & ARD_NUMERAL_NUMBER);
  if (value != expected || (ard_numeral_read_short (span, '.', &value) && value != expected))
    g_error ("%s was read as %a, not %a", text, value, expected);
}

static void
test_edges (void)
{
  static const char *const texts[] = {
    "0",
    "-0",
    "+1",
    ".5",
    "5.",
    "-.0000001",
    "99999999",
    "9007199254740992",
    "9007199254740993",
    "9007199254740995",
    "4503599627370496.5",
    "4503599627370497.5",
    "9999999999999999999",
    "18446744073709551616",
    "1e22",
    "1e23",
    "1E-27",
    "1e-28",
    "4.9e-324",
    "1e-400",
    "1.7976931348623157e308",
    "0.000000000000000000000000000000001234",
    "0.30000000000000004",
    "1.00000000000000011102230246251565404236316680908203125",
    "00000000000000000000000",
    "0e999",
  };

  for (size_t i = 0; i < G_N_ELEMENTS (texts); i++)
    check_exact (texts[i]);
}

static void
test_random (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = 0; i < 200000; i++)
    {
      int n_digits = g_rand_int_range (random, 1, 22);
      int point = g_rand_int_range (random, 0, n_digits + 3);

      g_string_assign (text, g_rand_boolean (random) ? "-" : "");
      for (int digit = 0; digit < n_digits; digit++)
        {
          g_string_append (text, digit == point ? "." : "");
          g_string_append_c (text, (char)g_rand_int_range (random, '0', '9' + 1));
        }
      if (i % 4 == 0)
        g_string_append_printf (text, "e%d", g_rand_int_range (random, -30, 30));
      check_exact (text->str);
    }
}

static void
test_dressed (void)
{
  static const struct
  {
    const char *text;
    char decimal;
    double value;
  } cases[] = {
    { "1,204,300.5", '.', 1204300.5 },
    { "1.204.300,5", ',', 1204300.5 },
    { "1\u202F204,5\u00A0€", ',', 1204.5 },
    { "1'204.5", '.', 1204.5 },
    { "12,04,300", '.', 1204300 },
    { "-$12.5", '.', -12.5 },
    { "$-12.5", '.', -12.5 },
    { "($1,200)", '.', -1200 },
    { "12.5-", '.', -12.5 },
    { "\u22123", '.', -3 },
    { "4 %", '.', 4 },
    { "1,5E-3", ',', 0.0015 },
    { "１２．５", '.', 12.5 },
  };
  double value;

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_assert_true (ard_numeral_read (ard_span (cases[i].text), cases[i].decimal, &value)
                     & ARD_NUMERAL_NUMBER);
      g_assert_cmpfloat (value, ==, cases[i].value);
    }
}

static void
test_not_numbers (void)
{
  static const char *const texts[] = {
    "",      "-",     ".",        "-.",    "e5",    "1e",     "1e+", "0x1A", "nan",   "inf",
    "1e999", "1.2.3", "1,5",      "0,997", "12,34", "1,2345", "--1", "1-2",  "12 kg", "(1",
    "$",     "$1%",   "06 12 34", "1_000", "3+",    "1/2",    "1:2", "1é",
  };
  double value;

  for (size_t i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      char padded[32] = "";
      ArdSpan span = { padded, g_strlcpy (padded, texts[i], sizeof padded) };

      g_assert_false (ard_numeral_read (span, '.', &value) & ARD_NUMERAL_NUMBER);
      g_assert_false (ard_numeral_read_short (span, '.', &value));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/table/numerals/edges", test_edges);
  g_test_add_func ("/table/numerals/random", test_random);
  g_test_add_func ("/table/numerals/dressed", test_dressed);
  g_test_add_func ("/table/numerals/not-numbers", test_not_numbers);
  return g_test_run ();
}
