/* A piece of a file, split into rows of cells. */
#pragma once

#include "table/source.h"

/* How a quotation mark inside a cell is written, in the order in which the ways are tried. */
typedef enum
{
  ARD_QUOTES_DOUBLED,
  ARD_QUOTES_ESCAPED, /* after a backslash, as by R's write.table */
  ARD_QUOTES_LITERAL, /* as it comes: marks protect no delimiter or line end */
} ArdQuotes;

typedef struct
{
  char delimiter;
  bool aligned; /* a run of delimiters counts as one; among spaces, so do tabs */
  ArdQuotes quotes;
} ArdSyntax;

static inline bool
ard_syntax_separates (ArdSyntax syntax, char c)
{
  return c == syntax.delimiter || (c == '\t' && syntax.aligned && syntax.delimiter == ' ');
}

/* A run of whole lines. */
typedef struct
{
  size_t offset;
  size_t length;
  uint32_t line; /* the first */
  bool open;     /* it may end inside a quoted cell, whose row is then left out */
} ArdPiece;

typedef struct
{
  uint32_t start;
  uint32_t length;
} ArdCell;

typedef struct
{
  uint32_t first; /* among the cells */
  uint32_t n_cells;
  uint32_t line;   /* on which it begins */
  uint32_t offset; /* in the piece */
} ArdRecord;

/* Zeroed, it is empty. It keeps its memory from one piece to the next. */
typedef struct
{
  char *text; /* with room to read 64 bytes past any cell */
  ArdCell *cells;
  ArdRecord *rows; /* rows with nothing in them are left out */
  size_t n_cells, n_rows;
  size_t text_room, cell_room, row_room;
} ArdRecords;

void ard_records_clear (ArdRecords *records);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ArdRecords, ard_records_clear)

/* Fills the text alone, unchecked, and follows it with zeros. */
bool ard_records_load (ArdRecords *records, const ArdSource *source, size_t offset, size_t length,
                       GError **error);

/* Rewrites the escaped quotation marks of the loaded text as doubled ones. */
void ard_records_double_quotes (ArdRecords *records, size_t length);

/* A misplaced quotation mark gives an ARD_QUOTE_ERROR. */
bool ard_records_read (ArdRecords *records, const ArdSource *source, ArdPiece piece,
                       ArdSyntax syntax, GError **error);

/* Errors whose code is the line of the mark. They do not leave the importer. */
#define ARD_QUOTE_ERROR (g_quark_from_static_string ("ard-quote-error"))

/* Both return false. */
bool ard_fail_unclosed_quote (uint32_t line, GError **error);
bool ard_fail_too_many_columns (const ArdSource *source, uint32_t line, GError **error);

/* A cell as typed; empty past the end of its row. */
static inline ArdSpan
ard_records_raw (const ArdRecords *records, size_t row, size_t column)
{
  const ArdRecord *record = &records->rows[row];
  ArdCell cell = column < record->n_cells ? records->cells[record->first + column] : (ArdCell){};

  return (ArdSpan){ records->text + cell.start, cell.length };
}

/* The same without surrounding spaces. */
static inline ArdSpan
ard_records_cell (const ArdRecords *records, size_t row, size_t column)
{
  return ard_span_trim (ard_records_raw (records, row, column));
}

/* How many cells of a row are not blank, and how far they reach. */
size_t ard_records_filled (const ArdRecords *records, size_t row);
size_t ard_records_extent (const ArdRecords *records, size_t row);

/* Whether a row's first cell begins with #. */
bool ard_records_is_comment (const ArdRecords *records, size_t row);

/* The commonest number of cells, of at least @least, among the rows that are no comments; or 0.
 * @share, unless NULL, receives the share of those rows that have it. */
size_t ard_records_usual_width (const ArdRecords *records, size_t least, double *share);
