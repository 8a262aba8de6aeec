/* The surest sign of a header is a word above a column of numbers. Where there are no numbers, it
 * is a first row whose words do not come back below. */
#include "table/layout.h"

#include "table/import.h"
#include "table/kind.h"
#include "table/numeral.h"
#include "table/tally.h"

constexpr int MOST_TITLES = 100;
constexpr int ROWS_PROFILED = 24;
constexpr int ROWS_SEARCHED = 1000;
constexpr int MOST_FOOTERS = 10;

typedef enum
{
  NOTHING,
  NUMBER,
  WORD,
} Content;

typedef struct
{
  const ArdRecords *rows;
  size_t width;
  size_t filled;    /* the most cells that a row of data fills */
  bool last_filled; /* some row of data fills its last cell */
  const bool *numeric;
} Profile;

/* What a row has in the numeric columns. */
typedef struct
{
  size_t numbers;
  size_t words;
} Evidence;

static Content
content_of (ArdSpan cell)
{
  if (cell.length == 0 || ard_span_among (cell, ard_usual_missing_marks) || ard_is_void (cell))
    return NOTHING;
  return ard_numeral_is_any (cell) || ard_is_date (cell) ? NUMBER : WORD;
}

/* From rows far enough down to be data. */
static Profile
make_profile (void *owner, const ArdRecords *rows)
{
  Profile profile = { rows, ard_records_usual_width (rows, 2, NULL) };
  size_t begin = MIN (rows->n_rows / 2, MOST_TITLES);
  size_t end = MIN (rows->n_rows, begin + ROWS_PROFILED);

  profile.width = MAX (profile.width, 1);
  for (size_t row = begin; row < end; row++)
    {
      profile.filled = MAX (profile.filled, MIN (ard_records_filled (rows, row), profile.width));
      profile.last_filled |= ard_records_cell (rows, row, profile.width - 1).length > 0;
    }

  bool *numeric = ard_array (owner, bool, profile.width);
  for (size_t column = 0; column < profile.width; column++)
    {
      size_t counts[3] = {};

      for (size_t row = begin; row < end; row++)
        if (2 * rows->rows[row].n_cells > profile.width)
          counts[content_of (ard_records_cell (rows, row, column))]++;
      numeric[column] = counts[NUMBER] > 0 && counts[NUMBER] >= counts[WORD];
    }
  profile.numeric = numeric;
  return profile;
}

static bool
is_one_short (const Profile *profile, size_t row)
{
  return profile->last_filled && profile->rows->rows[row].n_cells + 1 == profile->width;
}

/* Beside numbers, "12 kg" is a slip and no name. */
static Evidence
weigh (const Profile *profile, size_t row)
{
  Evidence evidence = {};
  size_t slips = 0;

  for (size_t column = 0; column < MIN (profile->width, profile->rows->rows[row].n_cells); column++)
    if (profile->numeric[column])
      {
        ArdSpan cell = ard_records_cell (profile->rows, row, column);
        Content content = content_of (cell);

        evidence.numbers += content == NUMBER;
        evidence.words += content == WORD;
        slips += content == WORD && g_ascii_isdigit (cell.text[0]);
      }
  if (evidence.numbers > 0)
    evidence.words -= slips;
  return evidence;
}

/* Filled cells, and the blank corner that a header has above row names. */
static size_t
breadth (const Profile *profile, size_t row)
{
  return ard_records_filled (profile->rows, row)
         + (ard_records_cell (profile->rows, row, 0).length == 0);
}

static bool
is_narrow (const Profile *profile, size_t row)
{
  return 2 * breadth (profile, row) <= profile->filled;
}

static bool
is_remark (const Profile *profile, size_t row)
{
  return ard_records_is_comment (profile->rows, row)
         && profile->rows->rows[row].n_cells != profile->width;
}

static bool
is_title (const Profile *profile, size_t row)
{
  bool is_short = 2 * profile->rows->rows[row].n_cells <= profile->width;
  return is_remark (profile, row)
         || (is_narrow (profile, row) && (is_short || weigh (profile, row).numbers == 0));
}

static bool
names_numbers (const Profile *profile, size_t row)
{
  Evidence evidence = weigh (profile, row);

  if (is_remark (profile, row) || (is_narrow (profile, row) && breadth (profile, row) < 2))
    return false;
  if (evidence.numbers == 0 && is_one_short (profile, row) && profile->numeric[profile->width - 1])
    return true;
  return evidence.words > 0 && evidence.words >= evidence.numbers;
}

static bool
follows_gap (const ArdRecords *rows, size_t row)
{
  return row > 0 && row < rows->n_rows && rows->rows[row].line > rows->rows[row - 1].line + 1;
}

/* The number of values in a row if they only rise, as years or wavelengths do; otherwise 0. */
static size_t
count_rising (const Profile *profile, size_t row, double *first, double *last)
{
  size_t count = 0;
  double value;

  for (size_t column = 0; row < profile->rows->n_rows && column < profile->width; column++)
    if (profile->numeric[column]
        && ard_numeral_value (ard_records_cell (profile->rows, row, column), '.', &value))
      {
        if (count > 0 && value <= *last)
          return 0;
        if (count++ == 0)
          *first = value;
        *last = value;
      }
  return count;
}

static bool
are_years (double first, double last)
{
  return first >= 1800 && last <= 2100 && first == floor (first) && last == floor (last);
}

/* Columns named by numbers: years, 0 1 2 as pandas has it, or a long rising series. */
static bool
is_series (const Profile *profile, size_t row)
{
  double first = 0, last = 0, next_first = 0, next_last = 0;
  size_t count = count_rising (profile, row, &first, &last);
  bool next_rises = count_rising (profile, row + 1, &next_first, &next_last) > 0;

  if (count < 2 || row + 1 == profile->rows->n_rows)
    return false;
  if (are_years (first, last))
    return !next_rises || !are_years (next_first, next_last);
  if (first == 0 && last == (double)count - 1 && count >= 3)
    return !next_rises || next_first != floor (next_first);
  return !next_rises && (count >= 10 || (weigh (profile, row).words > 0 && count >= 3));
}

static bool
recurs (const ArdRecords *rows, size_t row, size_t column)
{
  ArdSpan cell = ard_records_cell (rows, row, column);

  for (size_t other = 0; other < MIN (rows->n_rows, ROWS_SEARCHED); other++)
    if (other != row && ard_span_equal (cell, ard_records_cell (rows, other, column)))
      return true;
  return false;
}

/* Whether half the cells of a row come back in their columns. A few rows that are the same
 * throughout are a repeated header, and do not count. */
static bool
row_recurs (const Profile *profile, size_t row)
{
  const ArdRecords *rows = profile->rows;
  size_t width = MIN (rows->rows[row].n_cells, 64);
  size_t end = MIN (rows->n_rows, ROWS_SEARCHED);
  uint64_t filled = 0, recurring = 0;
  size_t copies = 0;

  for (size_t column = 0; column < width; column++)
    filled |= (uint64_t)(ard_records_cell (rows, row, column).length > 0) << column;
  for (size_t other = row + 1; other < end; other++)
    {
      uint64_t same = 0;

      for (size_t column = 0; column < width; column++)
        same |= (uint64_t)ard_span_equal (ard_records_cell (rows, row, column),
                                          ard_records_cell (rows, other, column))
                << column;
      if ((same & filled) == filled)
        copies++;
      else
        recurring |= same & filled;
    }
  return (copies > 0 && 5 * copies >= end)
         || 2 * __builtin_popcountll (recurring) >= __builtin_popcountll (filled);
}

static bool
is_header (const Profile *profile, size_t row)
{
  if (names_numbers (profile, row) || is_series (profile, row))
    return true;
  if (weigh (profile, row).numbers > 0)
    return false;

  /* A row with every number missing is data. */
  for (size_t column = 0; column < profile->width; column++)
    if (profile->numeric[column] && ard_records_cell (profile->rows, row, column).length > 0)
      return false;
  return !row_recurs (profile, row);
}

static bool
is_data (const Profile *profile, size_t row)
{
  Evidence evidence = weigh (profile, row);

  if (evidence.numbers <= evidence.words || is_title (profile, row))
    return false;

  /* "Exported,2024-01-31", above a wider header. */
  for (size_t next = row + 1; next < MIN (row + 4, profile->rows->n_rows); next++)
    if (names_numbers (profile, next) && breadth (profile, next) > breadth (profile, row)
        && weigh (profile, next).numbers == 0)
      return false;
  return true;
}

/* Details of an export may be as wide as the table, but an empty line sets them apart. */
static size_t
skip_preamble (const Profile *profile)
{
  const ArdRecords *rows = profile->rows;
  size_t n_data = 0;

  for (size_t row = 1; row + 1 < MIN (rows->n_rows, MOST_TITLES) && n_data <= 3; row++)
    {
      if (follows_gap (rows, row) && !follows_gap (rows, row + 1) && names_numbers (profile, row)
          && weigh (profile, row).numbers == 0
          && breadth (profile, row) >= MAX (profile->filled, breadth (profile, 0))
          && !recurs (rows, row, 0))
        return row;
      n_data += is_data (profile, row);
    }
  return 0;
}

/* The header is the broadest row of names above the data, and a comment only for want of better. */
static size_t
find_first_row (const Profile *profile)
{
  const ArdRecords *rows = profile->rows;
  size_t start = skip_preamble (profile);
  size_t end = MIN (rows->n_rows, MOST_TITLES);
  size_t best = end, best_score = 0;
  size_t row = start;

  for (; row < end && !is_data (profile, row); row++)
    {
      size_t score = 2 * MIN (breadth (profile, row) + is_one_short (profile, row), profile->width)
                     - ard_records_is_comment (rows, row);

      if (score > best_score && names_numbers (profile, row))
        {
          best = row;
          best_score = score;
        }
    }
  if (row < end && is_series (profile, row)
      && (best == end || breadth (profile, row) > breadth (profile, best)))
    return row;
  if (best < end)
    return best;
  for (row = start; row < end; row++)
    if (!is_title (profile, row))
      return row;
  return start;
}

static bool
is_rule (ArdSpan cell)
{
  size_t i = 0;

  while (i < cell.length && strchr ("-=:+ ", cell.text[i]) != NULL)
    i++;
  return i == cell.length;
}

/* Units, or a line of dashes: words of its own above the numbers, and little above the text. */
static bool
is_units (const Profile *profile, size_t row)
{
  size_t units = 0, others = 0, rules = 0;

  for (size_t column = 0; column < profile->width; column++)
    {
      ArdSpan cell = ard_records_cell (profile->rows, row, column);

      rules += cell.length > 0 && is_rule (cell);
      if (is_rule (cell) || cell.text[0] == '(' || cell.text[0] == '[')
        units += profile->numeric[column] && content_of (cell) == WORD;
      else if (profile->numeric[column])
        units += content_of (cell) == WORD && !g_ascii_isdigit (cell.text[0])
                 && !recurs (profile->rows, row, column);
      else if (recurs (profile->rows, row, column))
        return false;
      else
        others++;
    }
  return weigh (profile, row).numbers == 0
         && (units > (others > 0) || rules == ard_records_filled (profile->rows, row))
         && profile->width > 1;
}

/* R never gives two rows the same name. */
static bool
has_row_names (const Profile *profile, size_t header)
{
  const ArdRecords *rows = profile->rows;

  for (size_t row = header + 1; row < MIN (rows->n_rows, header + ROWS_PROFILED); row++)
    if (rows->rows[row].n_cells != profile->width || recurs (rows, row, 0))
      return false;
  return true;
}

ArdLayout *
ard_find_layout (const ArdRecords *head, ArdHeader header, bool find_titles)
{
  ArdLayout *layout = ard_new (ArdLayout);
  Profile profile = make_profile (layout, head);

  layout->width = profile.width;
  layout->numeric = profile.numeric;
  layout->first = find_titles ? find_first_row (&profile) : 0;
  layout->has_header =
      header == ARD_HEADER_FIND ? is_header (&profile, layout->first) : header == ARD_HEADER_YES;
  layout->data = layout->first + layout->has_header;
  if (!layout->has_header)
    return layout;
  layout->row_names =
      is_one_short (&profile, layout->first) && has_row_names (&profile, layout->first);
  while (layout->data + 1 < head->n_rows && layout->data < layout->first + 3
         && is_units (&profile, layout->data))
    layout->data++;
  return layout;
}

static bool
is_total (const ArdRecords *tail, size_t row, const ArdLayout *layout)
{
  static const char *const labels[] = { "total",   "totals", "grand total",   "sum",   "mean",
                                        "average", "totaux", "total général", "somme", "moyenne",
                                        "summe",   "gesamt", "totale",        NULL };
  size_t column = 0;
  size_t numbers = 0;

  while (ard_records_cell (tail, row, column).length == 0)
    column++;
  for (size_t i = column + 1; i < layout->width; i++)
    numbers += layout->numeric[i];

  g_autofree char *label = ard_span_fold (ard_records_cell (tail, row, column));
  g_strchomp (g_strdelimit (label, ":", ' '));
  if (numbers == 0 || recurs (tail, row, column))
    return false;
  return g_strv_contains (labels, label)
         || (layout->numeric[column] && g_str_has_prefix (label, "total"));
}

/* A word alone in a row of full width may be a name whose data is missing. */
static bool
is_footnote (const ArdRecords *tail, size_t row, const ArdLayout *layout)
{
  ArdSpan cell = ard_records_cell (tail, row, 0);
  size_t n_cells = tail->rows[row].n_cells;

  if (layout->width == 1 || content_of (cell) != WORD)
    return false;
  if (n_cells == 1 || (ard_records_is_comment (tail, row) && n_cells < layout->width))
    return true;

  bool set_apart = follows_gap (tail, row) && !follows_gap (tail, row - 1);
  if (2 * n_cells <= layout->width && set_apart)
    return true;

  /* A sentence that its own commas have cut. */
  if (layout->numeric[0] && n_cells < layout->width
      && (set_apart || g_strstr_len (cell.text, (gssize)cell.length, ": ") != NULL))
    return true;
  return ard_records_extent (tail, row) == 1
         && (layout->numeric[0]
             || ((set_apart || memchr (cell.text, ':', cell.length) != NULL)
                 && !recurs (tail, row, 0)));
}

size_t
ard_find_footer (const ArdRecords *tail, const ArdLayout *layout)
{
  size_t row = tail->n_rows;

  while (row > 1 && tail->n_rows - row < MOST_FOOTERS
         && (is_total (tail, row - 1, layout) || is_footnote (tail, row - 1, layout)))
    row--;
  return row;
}
