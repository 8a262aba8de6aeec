/* CSV files, as people save them, to a table. */
#pragma once

#include "base/job.h"
#include "table/table.h"

constexpr size_t ARD_MAX_FILE_BYTES = (size_t)2 << 30;
constexpr int ARD_MAX_ROWS = 10000000;
constexpr int ARD_MAX_COLUMNS = 10000;
constexpr size_t ARD_MAX_CELL_BYTES = 1 << 20;

typedef struct
{
  const char *const *paths; /* ending with NULL. Several are stacked, columns matched by name */
  ArdDialect dialect;
  /* A last column that tells the files apart, or NULL. Its values, one a file, make it numeric
   * where they all are numbers. */
  const char *source_name;
  const char *const *source_values;
} ArdImport;

/* Reports progress to @job. Errors name the file and, where there is one, the line. */
ArdTable *ard_import (const ArdImport *import, ArdJob *job, GError **error);

/* The first rows of a file, about @n_rows of them, at once whatever its size. */
ArdTable *ard_import_preview (const char *path, const ArdDialect *dialect, size_t n_rows,
                              GError **error);

/* The same reader on bytes in memory, which messages call @name. */
ArdTable *ard_import_bytes (const char *name, const char *bytes, size_t length,
                            const ArdDialect *dialect, ArdJob *job, GError **error);

/* The marks read as missing unless the dialect lists its own, ending with NULL. */
extern const char *const ard_usual_missing_marks[];
