/* Typed columns of equal length. */
#pragma once

#include "base/notes.h"
#include "table/column.h"

/* How a file is written. In import options, each member may be left to be found. */
typedef enum
{
  ARD_HEADER_FIND,
  ARD_HEADER_YES,
  ARD_HEADER_NO,
} ArdHeader;

typedef struct
{
  const char *encoding; /* as iconv names it; NULL is UTF-8 */
  char delimiter;       /* 0: find it */
  char decimal;         /* '.' or ','; 0: find it */
  ArdHeader header;
  int skip_lines;             /* −1: find them */
  const char *const *missing; /* ending with NULL; NULL: the usual marks. Blank is always missing */
} ArdDialect;

#define ARD_DIALECT_FIND ((ArdDialect){ .skip_lines = -1 })

typedef struct
{
  size_t n_rows;
  size_t n_columns;
  const ArdColumn **columns;
  ArdDialect dialect;    /* as found in the first file */
  const ArdNotes *notes; /* never NULL */
} ArdTable;
ARD_DEFINE_AUTOPTR (ArdTable)

/* A table with no notes, whose maker fills in the columns, adopting or holding each. */
ArdTable *ard_table_new (size_t n_rows, size_t n_columns);

/* The position of the column of that name, or −1. */
ptrdiff_t ard_table_find (const ArdTable *table, const char *name);

/* A hash of the names and cells, the same on every computer, to notice that data has changed.
 * Worked out once. */
uint64_t ard_table_fingerprint (const ArdTable *table);
