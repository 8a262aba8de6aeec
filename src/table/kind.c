#include "table/kind.h"

/* Each level of a feature becomes a column of the model. */
constexpr int MOST_LEVELS = 100;
constexpr int FEW_LEVELS = 20;
constexpr int LEVELS_EXAMINED = 200;
constexpr int LONGEST_DATE = 48;

static bool
is_month (const char *word, size_t length)
{
  static const char *const months[] = {
    "january",   "february", "march",    "april",    "may",       "june",    "july",     "august",
    "september", "october",  "november", "december", "janvier",   "février", "mars",     "avril",
    "mai",       "juin",     "juillet",  "août",     "septembre", "octobre", "novembre", "décembre",
  };

  for (size_t i = 0; length >= 3 && i < G_N_ELEMENTS (months); i++)
    if (g_ascii_strncasecmp (months[i], word, length) == 0)
      return true;
  return false;
}

static bool
is_letter (char c)
{
  return g_ascii_isalpha (c) || (c & 0x80) != 0;
}

/* Writes a letter for each part of @cell: Y for four digits, d for one or two, n for other numbers,
 * M for a month and w for other words. Punctuation stays, as one space beside a word. */
static void
outline (ArdSpan cell, char *shape)
{
  size_t length = 0;

  for (size_t at = 0, end = 1; at < cell.length; at = end++)
    {
      char c = cell.text[at];

      if (g_ascii_isdigit (c))
        {
          while (end < cell.length && g_ascii_isdigit (cell.text[end]))
            end++;
          shape[length++] = (char)(end - at == 4 ? 'Y' : end - at <= 2 ? 'd' : 'n');
        }
      else if (is_letter (c))
        {
          while (end < cell.length && is_letter (cell.text[end]))
            end++;
          shape[length++] = is_month (cell.text + at, end - at) ? 'M' : 'w';
        }
      else if (strchr (" ,-/.", c) == NULL || (length > 0 && shape[length - 1] != ' '))
        shape[length++] = (char)(strchr (" ,-/.", c) != NULL ? ' ' : c);
    }
  shape[length] = '\0';
}

bool
ard_is_date (ArdSpan cell)
{
  /* Those that a time may follow, then those that stand alone. */
  static const char *const days[] = {
    "Y d d",  "d d Y",  "d M Y",   "M d Y", "Y M d", "d M d",
    "dw M Y", "M dw Y", "w d M Y", "w M d", "d:d",   "d d d d:d"
  };
  static const char *const others[] = { "M Y", "Y M", "M d", NULL };
  char shape[LONGEST_DATE + 1];

  if (cell.length < 4 || cell.length > LONGEST_DATE)
    return false;
  outline (cell, shape);
  for (size_t i = 0; i < G_N_ELEMENTS (days); i++)
    if (g_str_has_prefix (shape, days[i]))
      return true;

  /* These are also the shapes of 2024.5 and 1.2.3. */
  if (g_str_equal (shape, "Y d") || g_str_equal (shape, "d Y") || g_str_equal (shape, "d d d"))
    return memchr (cell.text, '/', cell.length) != NULL
           || (cell.length >= 7 && memchr (cell.text, '-', cell.length) != NULL)
           || (cell.length == 8 && cell.text[2] == '.' && cell.text[5] == '.');
  return g_strv_contains (others, shape);
}

/* In lower case. "PassengerId" and "passenger_id" have the same two. */
static GStrv
split_words (const char *name)
{
  g_autoptr (GString) spaced = g_string_new (NULL);

  for (const char *c = name; *c != '\0'; c++)
    {
      if (c > name && g_ascii_islower (c[-1]) && g_ascii_isupper (*c))
        g_string_append_c (spaced, ' ');
      if (is_letter (*c) || g_ascii_isdigit (*c))
        g_string_append_c (spaced, g_ascii_tolower (*c));
      else if (spaced->len > 0 && spaced->str[spaced->len - 1] != ' ')
        g_string_append_c (spaced, ' ');
    }
  return g_strsplit (g_strchomp (spaced->str), " ", -1);
}

/* "id", "PassengerId", "row number". */
static bool
names_identifier (const char *name)
{
  static const char *const ends[] = { "id",         "uid",         "uuid",      "guid",
                                      "identifier", "identifiant", "matricule", NULL };
  static const char *const wholes[] = {
    "row number",    "rownames",           "row names", "rowid",      "unnamed 0", "serial no",
    "serial number", "sample code number", "userid",    "customerid", NULL
  };
  g_auto (GStrv) words = split_words (name);
  g_autofree char *whole = g_strjoinv (" ", words);
  size_t count = g_strv_length (words);

  return count > 0
         && (g_strv_contains (ends, words[0]) || g_strv_contains (ends, words[count - 1])
             || g_strv_contains (wholes, whole));
}

bool
ard_names_code (const char *name)
{
  static const char *const codes[] = {
    "code",  "zip",    "zipcode",   "postcode",  "postal",      "cp",          "insee",
    "fips",  "phone",  "telephone", "téléphone", "tel",         "isbn",        "siret",
    "siren", "codgeo", "depcom",    "dep",       "departement", "département", NULL
  };
  g_auto (GStrv) words = split_words (name);

  for (size_t i = 0; words[i] != NULL; i++)
    if (g_strv_contains (codes, words[i]))
      return true;
  return names_identifier (name);
}

static bool
names_rows (const char *name)
{
  static const char *const names[] = { "#",  "index", "idx", "row",    "obs",   "no",
                                       "n°", "nr",    "num", "numéro", "ligne", NULL };
  g_autofree char *folded = ard_span_fold (ard_span (name));

  return g_strv_contains (names, folded);
}

/* Counting up from 0 or 1, and perhaps starting again now and then, as stacked files do. With
 * @gaps, some rows may have been filtered out. */
static bool
counts_rows (const ArdColumn *column, bool gaps)
{
  double previous = 0;
  size_t starts = 0;

  for (size_t row = 0; row < column->n_rows; row++)
    {
      double value = isnan (column->values[row]) ? previous + 1 : column->values[row];

      if (row == 0 || !(value == previous + 1 || (gaps && value > previous)))
        {
          if (value != 0 && value != 1)
            return false;
          starts++;
        }
      previous = value;
    }
  return starts == 1 || column->n_rows >= 100 * starts;
}

static bool
is_numeric_identifier (const ArdColumn *column, ArdStanding standing)
{
  size_t present = column->n_rows - column->n_missing;

  if (!column->whole || present < 2 || standing.n_columns < 2)
    return false;
  if (names_identifier (column->name))
    return ard_column_distinct (column, MIN (present / 2, MOST_LEVELS))
           > MIN (present / 2, MOST_LEVELS);
  if (!standing.first || 10 * column->n_missing > column->n_rows || standing.n_columns < 3)
    return false;
  if (standing.unnamed)
    return ard_column_distinct (column, present) == present || counts_rows (column, true);
  return names_rows (column->name) ? counts_rows (column, true)
                                   : present >= FEW_LEVELS && counts_rows (column, false);
}

static ArdColumnKind
find_text_kind (const ArdColumn *column)
{
  size_t present = column->n_rows - column->n_missing;
  size_t n_levels = column->n_levels;
  size_t examined = 0, dates = 0, phrases = 0;

  for (size_t i = 0; i < n_levels; i += n_levels / LEVELS_EXAMINED + 1, examined++)
    {
      dates += ard_is_date (ard_span (column->levels[i]));
      phrases += strchr (column->levels[i], ' ') != NULL;
    }
  if (5 * dates >= 4 * examined)
    return ARD_COLUMN_DATE;

  bool varied = 2 * n_levels > present;
  if (n_levels > 2 && (varied || n_levels > MOST_LEVELS) && names_identifier (column->name))
    return ARD_COLUMN_IDENTIFIER;
  if (n_levels == present && present >= FEW_LEVELS / 2)
    return 2 * phrases > examined ? ARD_COLUMN_FREE_TEXT : ARD_COLUMN_IDENTIFIER;
  return n_levels > (varied ? FEW_LEVELS : MOST_LEVELS) ? ARD_COLUMN_FREE_TEXT
                                                        : ARD_COLUMN_ORDINARY;
}

ArdColumnKind
ard_find_kind (const ArdColumn *column, ArdStanding standing)
{
  if (column->n_missing == column->n_rows)
    return ARD_COLUMN_EMPTY;
  if (column->type == ARD_CATEGORICAL)
    return find_text_kind (column);
  return is_numeric_identifier (column, standing) ? ARD_COLUMN_IDENTIFIER : ARD_COLUMN_ORDINARY;
}
