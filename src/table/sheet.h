/* One file, sized up and ready to be read: how it is written, its header, and where its data is. */
#pragma once

#include "table/chunks.h"
#include "table/decimal.h"
#include "table/layout.h"

typedef struct
{
  ArdQuotes quotes;
  uint32_t bad_line; /* where they were first found not to be doubled */
} ArdQuoting;

typedef struct
{
  const ArdSource *source;
  ArdSyntax syntax;
  uint32_t bad_quote_line;
  ArdDecimal decimal;
  ArdRecords head; /* its first rows */
  const ArdLayout *layout;
  size_t n_columns;
  size_t n_needed; /* the columns past these have no name, and nothing in the head */

  ArdChunk *chunks;
  size_t n_chunks;
  size_t n_rows;     /* at most */
  uint32_t end_line; /* rows from here on are no data */

  /* The lines that are left out. A title's count is of lines, blank ones included. */
  ArdSighting titles, units, footers;
} ArdSheet;
ARD_DEFINE_AUTOPTR (ArdSheet)

typedef struct
{
  const ArdDialect *dialect;
  ArdQuoting quoting;
  size_t preview_rows; /* or 0 for all */
} ArdSheetOptions;

ArdSheet *ard_sheet_new (const ArdSource *source, ArdSheetOptions options, ArdJob *job,
                         GError **error);

/* A column's name as typed; empty where it has none. */
ArdSpan ard_sheet_heading (const ArdSheet *sheet, size_t column);

/* Whether a row is the header once more, as where files were joined end to end. */
bool ard_sheet_is_header (const ArdSheet *sheet, const ArdRecords *records, size_t row);

/* Where the head gave no sign of the decimal mark, decides it from @piece. True if it changed. */
bool ard_sheet_revise_decimal (ArdSheet *sheet, ArdPiece piece);

/* Returns false. */
bool ard_fail_no_rows (const ArdSheet *sheet, GError **error);
