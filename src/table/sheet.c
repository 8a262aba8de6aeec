#include "table/sheet.h"

#include "base/error.h"
#include "table/import.h"
#include "table/separator.h"

#include <glib/gi18n.h>

constexpr size_t FIRST_HEAD_BYTES = 32 << 10;
constexpr size_t AMPLE_HEAD_BYTES = 2 << 20;
constexpr int HEAD_ROWS = 30;
/* A chunk fits in the processor's cache, but has enough rows for each column to be worth a visit.
 */
constexpr size_t CHUNK_BYTES = 128 << 10;
constexpr size_t MOST_CHUNK_BYTES = 4 << 20;
constexpr int CHUNK_ROWS = 48;

static void
advance (ArdPiece *piece, size_t bytes, uint32_t line)
{
  *piece = (ArdPiece){ piece->offset + bytes, piece->length - bytes, line, piece->open };
}

static bool
skip_lines (ArdSheet *sheet, ArdPiece *rest, int count, GError **error)
{
  ArdSyntax lines = { ',', .quotes = ARD_QUOTES_LITERAL };
  uint32_t line = rest->line + (uint32_t)count;
  g_autoptr (GArray) chunks =
      ard_cut_chunks (sheet->source, *rest, lines, FIRST_HEAD_BYTES, (size_t)count, NULL, error);

  if (chunks == NULL)
    return false;
  for (size_t i = chunks->len; i-- > 0;)
    {
      ArdPiece piece = g_array_index (chunks, ArdChunk, i).piece;
      size_t at = 0;

      if (piece.line > line)
        continue;
      if (!ard_records_load (&sheet->head, sheet->source, piece.offset, piece.length, error))
        return false;
      for (const char *text = sheet->head.text; at < piece.length && piece.line < line; at++)
        piece.line += text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n');
      advance (rest, piece.offset + at - rest->offset, line);
      break;
    }
  return true;
}

/* Excel's "sep=;" on the first line. Returns the separator, or 0. */
static char
read_sep_line (ArdSheet *sheet, ArdPiece rest)
{
  if (!ard_records_load (&sheet->head, sheet->source, rest.offset, MIN (rest.length, 8), NULL))
    return 0;

  const char *text = sheet->head.text + (sheet->head.text[0] == '"');
  if (g_ascii_strncasecmp (text, "sep=", 4) != 0 || text[4] == '"'
      || !(g_ascii_ispunct (text[4]) || text[4] == '\t' || text[4] == ' '))
    return 0;
  return text[4];
}

/* The whole lines among the first @size bytes of @rest. */
static bool
cut_head (ArdSheet *sheet, ArdPiece rest, size_t size, ArdPiece *head, GError **error)
{
  *head = rest;
  if (rest.length <= size && !rest.open)
    return true;

  size_t length = MIN (size, rest.length);
  if (!ard_records_load (&sheet->head, sheet->source, rest.offset, length, error))
    return false;
  while (length > 0 && sheet->head.text[length - 1] != '\n' && sheet->head.text[length - 1] != '\r')
    length--;
  head->length = length;
  head->open = true;
  return true;
}

static bool
read_head (ArdSheet *sheet, ArdPiece rest, size_t n_rows, ArdPiece *head, GError **error)
{
  const ArdSyntax given = sheet->syntax;

  for (size_t size = FIRST_HEAD_BYTES;; size = MIN (4 * size, ARD_MAX_ROW_BYTES))
    {
      if (!cut_head (sheet, rest, size, head, error))
        return false;
      sheet->syntax = given;
      ard_find_separator (sheet->source, *head, &sheet->syntax);
      if (!ard_records_read (&sheet->head, sheet->source, *head, sheet->syntax, error))
        return false;
      if (size >= rest.length || sheet->head.n_rows >= (size < AMPLE_HEAD_BYTES ? n_rows : 3))
        return true;
      if (size >= ARD_MAX_ROW_BYTES)
        return sheet->head.n_rows > 1
               || ard_fail_long_row (sheet->source, rest.line + (uint32_t)sheet->head.n_rows,
                                     error);
    }
}

/* Notes rows @begin to @end of @records as left out. */
static ArdSighting
sight_rows (const ArdRecords *records, size_t begin, size_t end)
{
  ArdSighting sighting = {};
  size_t column = 0;

  if (begin >= end)
    return sighting;
  while (ard_records_cell (records, begin, column).length == 0)
    column++;
  ard_sighting_add (&sighting, ard_records_cell (records, begin, column), records->rows[begin].line,
                    end - begin);
  return sighting;
}

ArdSpan
ard_sheet_heading (const ArdSheet *sheet, size_t column)
{
  const ArdLayout *layout = sheet->layout;

  if (!layout->has_header || column < layout->row_names)
    return ard_span ("");

  /* NumPy writes its header as a comment. */
  ArdSpan cell = ard_records_cell (&sheet->head, layout->first, column - layout->row_names);
  if (column == 0 && layout->numeric[0] && cell.length > 2 && memcmp (cell.text, "# ", 2) == 0
      && memchr (cell.text + 2, ' ', cell.length - 2) == NULL)
    return ard_span_trim (ard_span_after (cell, 2));
  return cell;
}

bool
ard_sheet_is_header (const ArdSheet *sheet, const ArdRecords *records, size_t row)
{
  size_t header = sheet->layout->first;
  bool has_word = false;

  if (!sheet->layout->has_header)
    return false;
  for (size_t i = 0; i < sheet->head.rows[header].n_cells; i++)
    {
      ArdSpan name = ard_records_cell (&sheet->head, header, i);

      if (!ard_span_equal (name, ard_records_cell (records, row, i)))
        return false;
      has_word |= name.length > 0 && !g_ascii_isdigit (name.text[0]);
    }
  return has_word;
}

static bool
count_columns (ArdSheet *sheet, GError **error)
{
  const ArdRecords *head = &sheet->head;
  const ArdLayout *layout = sheet->layout;
  size_t needed = 1;

  if (layout->has_header)
    needed = ard_records_extent (head, layout->first) + layout->row_names;

  /* A header of more cells than all the data is trusted, and so is data that is all wider. */
  size_t width = layout->width;
  if (layout->has_header && head->n_rows - layout->data < 3 && !layout->row_names)
    width = head->rows[layout->first].n_cells;
  for (size_t row = layout->data; row < head->n_rows && needed < width; row++)
    needed = MAX (needed, MIN (ard_records_extent (head, row), width));
  if (needed > ARD_MAX_COLUMNS)
    return ard_fail_too_many_columns (sheet->source, head->rows[layout->first].line, error);
  sheet->n_needed = needed;
  sheet->n_columns = CLAMP (width, needed, ARD_MAX_COLUMNS);
  return true;
}

bool
ard_fail_no_rows (const ArdSheet *sheet, GError **error)
{
  return ard_fail (error, ARD_ERROR_FILE, _ ("“%s” has a header, but no rows of data."),
                   sheet->source->name);
}

/* Reads the head, and narrows @rest to the data. */
static bool
find_data (ArdSheet *sheet, ArdPiece *rest, ArdSheetOptions options, GError **error)
{
  const ArdDialect *dialect = options.dialect;
  const char *name = sheet->source->name;
  const ArdRecords *rows = &sheet->head;
  char declared = read_sep_line (sheet, *rest);
  int skipped = dialect->skip_lines >= 0 ? dialect->skip_lines : declared != 0;
  ArdPiece head;

  sheet->syntax = (ArdSyntax){ (char)(dialect->delimiter != 0 ? dialect->delimiter : declared),
                               .quotes = options.quoting.quotes };
  if ((skipped > 0 && !skip_lines (sheet, rest, skipped, error))
      || !read_head (sheet, *rest, HEAD_ROWS + options.preview_rows, &head, error))
    return false;
  if (rows->n_rows == 0 && dialect->skip_lines > 0)
    return ard_fail (error, ARD_ERROR_SYNTAX,
                     _ ("Nothing is left of “%s” after line %d. Skip fewer lines."), name, skipped);
  if (rows->n_rows == 0)
    return ard_fail (error, ARD_ERROR_FILE, _ ("“%s” is empty."), name);

  const ArdLayout *layout =
      ard_adopt (sheet, ard_find_layout (rows, dialect->header, dialect->skip_lines < 0));
  sheet->layout = layout;
  if (!count_columns (sheet, error))
    return false;
  if (layout->data == rows->n_rows)
    return ard_fail_no_rows (sheet, error);

  sheet->titles = sight_rows (rows, 0, layout->first);
  sheet->titles.count = rows->rows[layout->first].line - 1;
  sheet->units = sight_rows (rows, layout->first + 1, layout->data);
  if (options.preview_rows > 0 && layout->data + options.preview_rows < rows->n_rows)
    sheet->end_line = rows->rows[layout->data + options.preview_rows].line;
  if (options.preview_rows > 0)
    *rest = head;
  advance (rest, rows->rows[layout->data].offset, rows->rows[layout->data].line);
  return true;
}

static bool
cut_data (ArdSheet *sheet, ArdPiece data, ArdJob *job, GError **error)
{
  const ArdRecords *head = &sheet->head;
  size_t row_bytes = head->rows[head->n_rows - 1].offset / head->n_rows;
  size_t size = CLAMP (CHUNK_ROWS * row_bytes, CHUNK_BYTES, MOST_CHUNK_BYTES);
  GArray *chunks =
      ard_cut_chunks (sheet->source, data, sheet->syntax, size, ARD_MAX_ROWS, job, error);

  if (chunks == NULL)
    return false;
  sheet->n_chunks = chunks->len;
  sheet->chunks = ard_attach (sheet, g_array_free (chunks, FALSE), g_free, 0);
  for (size_t i = 0; i < sheet->n_chunks; i++)
    sheet->n_rows += sheet->chunks[i].n_rows;
  return true;
}

/* A fault in these rows is left for the reading to find, which reports the first of all. */
static void
find_footer (ArdSheet *sheet)
{
  g_auto (ArdRecords) tail = {};
  ArdPiece piece = sheet->chunks[sheet->n_chunks - 1].piece;

  if (sheet->n_chunks > 1)
    {
      size_t last = piece.length;
      piece = sheet->chunks[sheet->n_chunks - 2].piece;
      piece.length += last;
    }
  if (!ard_records_read (&tail, sheet->source, piece, sheet->syntax, NULL))
    return;
  sheet->footers = sight_rows (&tail, ard_find_footer (&tail, sheet->layout), tail.n_rows);
  if (sheet->footers.count > 0)
    sheet->end_line = ARD_PLACE_LINE (sheet->footers.place);
}

static void
clear_head (void *head)
{
  ard_records_clear (head);
}

ArdSheet *
ard_sheet_new (const ArdSource *source, ArdSheetOptions options, ArdJob *job, GError **error)
{
  g_autoptr (ArdSheet) sheet = ard_new (ArdSheet);
  ArdPiece data = { source->start, source->length - source->start, 1, source->truncated };

  sheet->source = ard_hold (sheet, source);
  sheet->end_line = UINT32_MAX;
  sheet->bad_quote_line = options.quoting.bad_line;
  ard_attach (sheet, &sheet->head, clear_head, 0);
  if (!find_data (sheet, &data, options, error) || !cut_data (sheet, data, job, error))
    return NULL;
  if (options.dialect->decimal != 0)
    sheet->decimal = (ArdDecimal){ options.dialect->decimal, true };
  else
    sheet->decimal = ard_find_decimal (&sheet->head, sheet->layout->data, sheet->syntax.delimiter);
  if (!data.open && sheet->end_line == UINT32_MAX && sheet->n_chunks > 0)
    find_footer (sheet);
  return g_steal_pointer (&sheet);
}

bool
ard_sheet_revise_decimal (ArdSheet *sheet, ArdPiece piece)
{
  g_auto (ArdRecords) records = {};
  ArdDecimal old = sheet->decimal;

  if (old.sure || !ard_records_read (&records, sheet->source, piece, sheet->syntax, NULL))
    return false;

  ArdDecimal found = ard_find_decimal (&records, 0, sheet->syntax.delimiter);
  if (found.sure || old.doubt.count == 0)
    sheet->decimal = found;
  return sheet->decimal.mark != old.mark;
}
