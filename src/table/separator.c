/* Each candidate splits the head of the file. The right one gives rows of equal width, and leaves
 * no other separator inside the cells. */
#include "table/separator.h"

#include "table/numeral.h"

constexpr int CELLS_EXAMINED = 2000;

/* On a tie, the one that is least likely to be part of a cell wins. */
static const ArdSyntax candidates[] = {
  { '\t' }, { ';' }, { '|' }, { ',' }, { ' ', .aligned = true }, { ' ' }
};

typedef struct
{
  double clean;   /* the share of cells that hold no separator or quotation mark */
  double numbers; /* the share that are numbers */
} Cells;

static bool
holds_any (ArdSpan span, const char *characters)
{
  for (; *characters != '\0'; characters++)
    if (memchr (span.text, *characters, span.length) != NULL)
      return true;
  return false;
}

/* From the last row up, away from any titles. */
static Cells
examine_cells (const ArdRecords *records)
{
  size_t total = 0, clean = 0, numbers = 0;

  for (size_t row = records->n_rows; row-- > 0 && total < CELLS_EXAMINED;)
    for (size_t i = 0; i < records->rows[row].n_cells; i++, total++)
      {
        ArdSpan cell = ard_records_cell (records, row, i);
        bool is_number = !holds_any (cell, " ") && ard_numeral_is_any (cell);

        numbers += is_number;
        clean += is_number || !holds_any (cell, "\t;|,\"");
      }
  return (Cells){ (double)clean / (double)MAX (total, 1),
                  (double)numbers / (double)MAX (total, 1) };
}

/* A name above numbers with decimal commas: "mass", "1,5", "12", "2,25". */
static bool
is_one_column_of_decimals (const ArdRecords *records)
{
  if (records->rows[0].n_cells > 1)
    return false;
  for (size_t row = 1; row < records->n_rows; row++)
    {
      ArdSpan whole = ard_records_raw (records, row, 0);
      ArdSpan fraction = ard_records_raw (records, row, 1);

      if (records->rows[row].n_cells > 2)
        return false;
      if (records->rows[row].n_cells == 2
          && (!ard_numeral_is_any (whole) || !ard_numeral_is_any (fraction)
              || holds_any (whole, ".") || holds_any (fraction, ".-")))
        return false;
    }
  return true;
}

/* Two numbers with several spaces between them. */
static bool
holds_columns (ArdSpan cell)
{
  const char *gap = g_strstr_len (cell.text, (gssize)cell.length, "  ");

  if (gap == NULL || gap == cell.text || !g_ascii_isdigit (gap[-1]))
    return false;

  ArdSpan rest = ard_span_trim (ard_span_after (cell, (size_t)(gap - cell.text)));
  return rest.length > 0 && (g_ascii_isdigit (rest.text[0]) || rest.text[0] == '-');
}

/* Numbers lined up with spaces, where a tab sets off only some of the columns. */
static bool
hides_columns (const ArdRecords *records)
{
  size_t count = 0;

  for (size_t row = 0; row < records->n_rows; row++)
    for (size_t i = 0; i < records->rows[row].n_cells; i++)
      count += holds_columns (ard_records_cell (records, row, i));
  return 2 * count > records->n_rows;
}

/* Some rows are too long, and all would fit but for their empty cells. */
static bool
has_doubled_separators (const ArdRecords *records)
{
  size_t width = ard_records_usual_width (records, 2, NULL);
  bool overflows = false;

  for (size_t row = 0; row < records->n_rows; row++)
    {
      if (ard_records_filled (records, row) != width)
        return false;
      overflows |= ard_records_extent (records, row) > width;
    }
  return overflows;
}

/* From 0, for a separator that does not make a table, to 1. */
static double
rate_rows (const ArdRecords *records, char delimiter, bool has_quotes)
{
  double share;
  size_t width = ard_records_usual_width (records, 2, &share);

  if (width == 0 || (delimiter == ',' && is_one_column_of_decimals (records)))
    return 0;

  /* Commas in some cells of a single column make no table; titles above a short one do not hide
   * it. */
  size_t n = records->n_rows;
  bool ends_as_table =
      n >= 2 && records->rows[n - 1].n_cells == width && records->rows[n - 2].n_cells == width;
  if (records->rows[0].n_cells == 1 && share <= 0.5 && !ends_as_table)
    return 0;

  Cells cells = examine_cells (records);
  double rating = share * (1 + cells.clean) / 2;

  if (delimiter != ' ')
    return delimiter == '\t' && hides_columns (records) ? rating / 2 : rating;

  /* Words have spaces between them too. */
  return share * (double)n >= 0.8 * (double)(n - 1) && (has_quotes || cells.numbers >= 0.2)
             ? 0.7 * rating
             : 0;
}

static double
rate (ArdRecords *records, const ArdSource *source, ArdPiece head, ArdSyntax syntax,
      bool has_quotes)
{
  if (ard_records_read (records, source, head, syntax, NULL))
    return rate_rows (records, syntax.delimiter, has_quotes);

  /* A fault in the file must not hand the choice to a separator that hides it. */
  while (syntax.quotes++ < ARD_QUOTES_LITERAL)
    if (ard_records_read (records, source, head, syntax, NULL))
      return 0.6 * rate_rows (records, syntax.delimiter, syntax.quotes == ARD_QUOTES_ESCAPED);
  return syntax.delimiter != ' ' ? 0.01 : 0;
}

void
ard_find_separator (const ArdSource *source, ArdPiece head, ArdSyntax *syntax)
{
  g_auto (ArdRecords) bytes = {};
  g_auto (ArdRecords) records = {};
  char given = syntax->delimiter;
  double best = 0;

  if (given == 0)
    syntax->delimiter = ',';
  if ((given != 0 && given != ' ')
      || !ard_records_load (&bytes, source, head.offset, head.length, NULL))
    return;

  ArdSpan text = { bytes.text, head.length };
  for (size_t i = 0; i < G_N_ELEMENTS (candidates); i++)
    {
      ArdSyntax candidate = candidates[i];

      if ((given != 0 && candidate.delimiter != given) || (candidate.delimiter == ' ' && best > 0.7)
          || memchr (text.text, candidate.delimiter, text.length) == NULL)
        continue;
      candidate.quotes = syntax->quotes;

      double rating =
          rate (&records, source, head, candidate, given != 0 || holds_any (text, "\""));
      if (rating > best)
        {
          best = rating;
          *syntax = candidate;
        }
    }

  if (syntax->delimiter == '\t' && ard_records_read (&records, source, head, *syntax, NULL))
    syntax->aligned = has_doubled_separators (&records);

  /* A single column keeps its commas. */
  if (best == 0 && given == 0 && holds_any (text, ","))
    syntax->delimiter = holds_any (text, ";") ? '\t' : ';';
}
