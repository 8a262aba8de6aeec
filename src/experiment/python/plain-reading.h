/* Whether a reader with no judgement of its own, such as pandas, finds the table that we found. */
#pragma once

#include "table/table.h"

typedef struct
{
  bool agrees;

  /* What that reader must be told beside the dialect. */
  bool renamed;               /* the header is absent, or does not hold our names */
  bool extra_cells;           /* some rows are longer than the table */
  const char *const *missing; /* the cells, as typed, that stand for a missing value */
} ArdPlainReading;

/* Reads @paths again, and compares them with the first @n_columns of @table where they are @used.
 * The answer is borrowed from @table, which remembers it for as long as the files are unchanged. */
const ArdPlainReading *ard_plain_reading (const char *const *paths, const ArdTable *table,
                                          size_t n_columns, const bool *used);
