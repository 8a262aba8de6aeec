/* A quick first pass over a file, which cuts it between rows so that threads can share it out, and
 * counts the rows so that each chunk can be read straight into its place in the columns. */
#pragma once

#include "base/job.h"
#include "table/records.h"

constexpr size_t ARD_MAX_ROW_BYTES = 64 << 20;

typedef struct
{
  ArdPiece piece;
  size_t n_rows; /* at most: some may prove blank, or no data */
} ArdChunk;

/* An array of ArdChunk, of about @size bytes each, that covers @body. Stops early once it has more
 * than @enough_rows. */
GArray *ard_cut_chunks (const ArdSource *source, ArdPiece body, ArdSyntax syntax, size_t size,
                        size_t enough_rows, ArdJob *job, GError **error);

/* Returns false. */
bool ard_fail_long_row (const ArdSource *source, uint32_t line, GError **error);
