/* A row whose quotation marks, if any, only enclose whole cells needs no parsing, and is cut at its
 * delimiters, which is several times quicker. libcsv reads the others: those with a mark or a line
 * end inside a cell. */
#include "table/records.h"

#include "base/error.h"
#include "table/byte-mask.h"
#include "table/import.h"

#include <csv.h>
#include <glib/gi18n.h>

/* Empty cells included, of which a spreadsheet may write its whole width. */
constexpr int MAX_CELLS_A_ROW = 4 * ARD_MAX_COLUMNS;

typedef struct
{
  ArdRecords *records;
  const ArdSource *source;
  ArdSyntax syntax;
  size_t length; /* of the text, which ends with a line end */
  uint32_t line;
  ArdRecord row;  /* the one being read */
  size_t written; /* where its next cell goes, once libcsv has unquoted it */
  bool row_ended; /* by libcsv */
} Splitter;

void
ard_records_clear (ArdRecords *records)
{
  g_free (records->text);
  g_free (records->cells);
  g_free (records->rows);
  *records = (ArdRecords){};
}

static void *
make_room (void *items, size_t *room, size_t needed, size_t size)
{
  if (needed <= *room)
    return items;
  *room = needed + needed / 2;
  return g_realloc_n (items, *room, size);
}

bool
ard_records_load (ArdRecords *records, const ArdSource *source, size_t offset, size_t length,
                  GError **error)
{
  const size_t padding = 2 * ARD_MASK_BYTES;

  records->n_cells = records->n_rows = 0;
  records->text = make_room (records->text, &records->text_room, length + padding, 1);
  memset (records->text + length, 0, padding);
  return ard_source_read (source, offset, length, records->text, error);
}

void
ard_records_double_quotes (ArdRecords *records, size_t length)
{
  const char *end = records->text + length;

  for (char *at = records->text; (at = memchr (at, '\\', (size_t)(end - at))) != NULL; at++)
    if (at[1] == '"')
      *at = '"';
}

/* libcsv takes a single delimiter. */
static void
turn_tabs_to_spaces (ArdRecords *records, size_t length)
{
  const char *end = records->text + length;

  for (char *at = records->text; (at = memchr (at, '\t', (size_t)(end - at))) != NULL; at++)
    *at = ' ';
}

bool
ard_fail_unclosed_quote (uint32_t line, GError **error)
{
  g_set_error_literal (error, ARD_QUOTE_ERROR, (int)line, "");
  return false;
}

bool
ard_fail_too_many_columns (const ArdSource *source, uint32_t line, GError **error)
{
  return ard_fail (error, ARD_ERROR_LIMIT,
                   _ ("Line %u of “%s” has more than %s columns, which is the limit."), line,
                   source->name, ard_number_count (ARD_MAX_COLUMNS).text);
}

static bool
check_cells (const Splitter *splitter, GError **error)
{
  const ArdRecords *records = splitter->records;

  for (size_t i = splitter->row.first; i < records->n_cells; i++)
    if (records->cells[i].length > ARD_MAX_CELL_BYTES)
      return ard_fail (error, ARD_ERROR_LIMIT,
                       _ ("Line %u of “%s” has a cell of more than 1 MB, which is the limit."),
                       splitter->row.line, splitter->source->name);
  return true;
}

static void
strip_quotes (ArdRecords *records, ArdCell *cell)
{
  ArdSpan span = ard_span_trim ((ArdSpan){ records->text + cell->start, cell->length });

  if (span.length >= 2 && span.text[0] == '"' && span.text[span.length - 1] == '"')
    *cell = (ArdCell){ (uint32_t)(span.text - records->text) + 1, (uint32_t)span.length - 2 };
}

/* Keeps the row just read unless it is blank, and begins another at @next. */
static bool
end_row (Splitter *splitter, size_t next, GError **error)
{
  ArdRecords *records = splitter->records;
  ArdRecord *row = &splitter->row;

  row->n_cells = (uint32_t)records->n_cells - row->first;
  if (row->n_cells > MAX_CELLS_A_ROW)
    return ard_fail_too_many_columns (splitter->source, row->line, error);
  if (next - row->offset > ARD_MAX_CELL_BYTES && !check_cells (splitter, error))
    return false;
  for (size_t i = row->first; splitter->syntax.quotes == ARD_QUOTES_LITERAL && i < records->n_cells;
       i++)
    strip_quotes (records, &records->cells[i]);

  records->rows = make_room (records->rows, &records->row_room, records->n_rows + 1, sizeof *row);
  records->rows[records->n_rows] = *row;
  if (ard_records_extent (records, records->n_rows) > 0)
    records->n_rows++;
  else
    records->n_cells = row->first;
  *row = (ArdRecord){ .first = (uint32_t)records->n_cells,
                      .line = splitter->line,
                      .offset = (uint32_t)next };
  return true;
}

static size_t
past_line_end (const char *text, size_t at)
{
  return at + 1 + (text[at] == '\r' && text[at + 1] == '\n');
}

/* Adds the cells that end at the bits of @ends, and returns where the next one starts. With
 * @quoted, some may be in quotation marks. */
ARD_INLINE uint32_t
cut_cells (ArdRecords *records, bool aligned, bool quoted, uint32_t start, uint32_t base,
           uint64_t ends)
{
  const char *text = records->text;
  ArdCell *cell = records->cells + records->n_cells;

  for (; ends != 0; ends &= ends - 1)
    {
      uint32_t end = base + (uint32_t)__builtin_ctzll (ends);
      uint32_t mark = quoted && text[start] == '"';

      *cell = (ArdCell){ start + mark, end - start - 2 * mark };
      cell += !aligned || end > start;
      start = end + 1;
    }
  records->n_cells = (size_t)(cell - records->cells);
  return start;
}

/* Cuts a row, and sets @next past it. False where the row is one for libcsv. */
static bool
cut_row (Splitter *splitter, size_t *next)
{
  ArdRecords *records = splitter->records;
  ArdSyntax syntax = splitter->syntax;
  uint32_t start = splitter->row.offset;
  uint64_t quoted = 0; /* the bytes between marks */
  uint64_t closing = 0;
  bool has_marks = false;

  for (uint32_t base = start;; base += ARD_MASK_BYTES)
    {
      const char *bytes = records->text + base;
      uint64_t breaks = ard_byte_mask (bytes, '\n') | ard_byte_mask (bytes, '\r');
      uint64_t stop = breaks & -breaks;
      uint64_t ends = (ard_byte_mask (bytes, syntax.delimiter) & (stop - 1)) | stop;
      uint64_t marks =
          syntax.quotes != ARD_QUOTES_LITERAL ? ard_byte_mask (bytes, '"') & (stop - 1) : 0;

      has_marks |= marks != 0;
      if (has_marks)
        {
          uint64_t after_closing = closing >> 63;

          quoted = ard_mask_between (marks, quoted >> 63);
          closing = marks & ~quoted;
          after_closing |= closing << 1;
          ends &= ~quoted;
          if ((marks & quoted & ~(ends << 1 | (start == base))) != 0 || (after_closing & ~ends) != 0
              || (stop & quoted) != 0)
            return false;
        }

      if (records->n_cells + ARD_MASK_BYTES > records->cell_room)
        records->cells = make_room (records->cells, &records->cell_room,
                                    records->n_cells + ARD_MASK_BYTES, sizeof (ArdCell));
      if (records->n_cells - splitter->row.first <= MAX_CELLS_A_ROW)
        start = has_marks ? cut_cells (records, syntax.aligned, true, start, base, ends)
                          : cut_cells (records, syntax.aligned, false, start, base, ends);
      if (stop != 0)
        {
          *next = past_line_end (records->text, base + (size_t)__builtin_ctzll (stop));
          return true;
        }
    }
}

/* Where the line after the one that holds @at begins. */
static size_t
next_line (const char *text, size_t at)
{
  uint64_t ends;

  while ((ends = ard_byte_mask (text + at, '\n') | ard_byte_mask (text + at, '\r')) == 0)
    at += ARD_MASK_BYTES;
  return past_line_end (text, at + (size_t)__builtin_ctzll (ends));
}

/* The cell is written over the text that it came from, which was at least as long. */
static void
on_cell (void *cell, size_t length, void *data)
{
  Splitter *splitter = data;
  ArdRecords *records = splitter->records;

  if ((cell == NULL && splitter->syntax.aligned)
      || records->n_cells - splitter->row.first > MAX_CELLS_A_ROW)
    return;
  if (cell != NULL)
    memcpy (records->text + splitter->written, cell, length);
  records->cells =
      make_room (records->cells, &records->cell_room, records->n_cells + 1, sizeof (ArdCell));
  records->cells[records->n_cells++] = (ArdCell){ (uint32_t)splitter->written, (uint32_t)length };
  splitter->written += length;
}

static void
on_row_end (int terminator, void *data)
{
  ((Splitter *)data)->row_ended = true;
}

/* Strict mode keeps a bad quotation mark from swallowing the next rows. It also stops at one inside
 * an unquoted cell, as in 6" pot, which is harmless and is passed leniently. */
static bool
parse_line (Splitter *splitter, struct csv_parser *parser, size_t at, size_t end)
{
  const char *text = splitter->records->text;

  while ((at += csv_parse (parser, text + at, end - at, on_cell, on_row_end, splitter)) < end)
    {
      if (parser->quoted || text[at] != '"')
        return false;
      csv_set_opts (parser, CSV_EMPTY_IS_NULL);
      csv_parse (parser, text + at++, 1, on_cell, on_row_end, splitter);
      csv_set_opts (parser, CSV_EMPTY_IS_NULL | CSV_STRICT);
    }
  return true;
}

/* Reads a row over as many lines as it takes. Sets @next past it, or to 0 if the text ends first.
 */
static bool
parse_row (Splitter *splitter, struct csv_parser *parser, size_t *next, GError **error)
{
  size_t at = splitter->row.offset;

  splitter->records->n_cells = splitter->row.first;
  splitter->written = at;
  for (splitter->row_ended = false; !splitter->row_ended && at < splitter->length; splitter->line++)
    {
      size_t end = next_line (splitter->records->text, at);

      if (!parse_line (splitter, parser, at, end))
        return ard_fail_unclosed_quote (splitter->row.line, error);
      at = end;
    }
  *next = splitter->row_ended ? at : 0;
  return true;
}

static bool
split (Splitter *splitter, struct csv_parser *parser, bool open, GError **error)
{
  while (splitter->row.offset < splitter->length)
    {
      size_t next = 0;

      if (cut_row (splitter, &next))
        splitter->line++;
      else if (!parse_row (splitter, parser, &next, error))
        return false;
      if (next == 0)
        return open || ard_fail_unclosed_quote (splitter->row.line, error);
      if (!end_row (splitter, next, error))
        return false;
    }
  return true;
}

bool
ard_records_read (ArdRecords *records, const ArdSource *source, ArdPiece piece, ArdSyntax syntax,
                  GError **error)
{
  Splitter splitter = { records, source, syntax, piece.length, piece.line, { .line = piece.line } };
  struct csv_parser parser;

  if (!ard_records_load (records, source, piece.offset, piece.length, error)
      || !ard_source_check_text (source, (ArdSpan){ records->text, piece.length }, piece.line,
                                 error))
    return false;
  if (syntax.quotes == ARD_QUOTES_ESCAPED)
    ard_records_double_quotes (records, piece.length);
  if (syntax.aligned && syntax.delimiter == ' ')
    turn_tabs_to_spaces (records, piece.length);
  if (piece.length > 0 && records->text[piece.length - 1] != '\n')
    records->text[splitter.length++] = '\n';

  csv_init (&parser, CSV_EMPTY_IS_NULL | CSV_STRICT);
  csv_set_delim (&parser, (unsigned char)syntax.delimiter);
  csv_set_blk_size (&parser, splitter.length + 1);

  bool done = split (&splitter, &parser, piece.open, error);
  csv_free (&parser);
  return done;
}

size_t
ard_records_filled (const ArdRecords *records, size_t row)
{
  size_t count = 0;

  for (size_t i = 0; i < records->rows[row].n_cells; i++)
    count += ard_records_cell (records, row, i).length > 0;
  return count;
}

size_t
ard_records_extent (const ArdRecords *records, size_t row)
{
  size_t extent = records->rows[row].n_cells;

  while (extent > 0 && ard_records_cell (records, row, extent - 1).length == 0)
    extent--;
  return extent;
}

bool
ard_records_is_comment (const ArdRecords *records, size_t row)
{
  ArdSpan cell = ard_records_cell (records, row, 0);
  return cell.length > 0 && cell.text[0] == '#';
}

size_t
ard_records_usual_width (const ArdRecords *records, size_t least, double *share)
{
  size_t widest = 0;
  size_t usual = 0;
  size_t total = 0;

  for (size_t row = 0; row < records->n_rows; row++)
    widest = MAX (widest, records->rows[row].n_cells);

  /* Where even the last row begins with #, that is how the data is, as with colours. */
  bool has_comments = records->n_rows > 0 && !ard_records_is_comment (records, records->n_rows - 1);
  g_autofree size_t *counts = g_new0 (size_t, widest + 1);

  for (size_t row = 0; row < records->n_rows; row++)
    if (!has_comments || !ard_records_is_comment (records, row))
      {
        counts[records->rows[row].n_cells]++;
        total++;
      }
  for (size_t width = least; width <= widest; width++)
    if (counts[width] > 0 && counts[width] >= counts[usual])
      usual = width;
  if (share != NULL)
    *share = (double)counts[usual] / (double)MAX (total, 1);
  return usual;
}
