/* Reads the rows of stacked files into columns, on all cores. */
#pragma once

#include "table/draft.h"
#include "table/names.h"

/* Rows that do not fit the table. */
typedef enum
{
  ARD_ODD_SHORT,  /* padded */
  ARD_ODD_LONG,   /* cut */
  ARD_ODD_HEADER, /* left out, like the next */
  ARD_ODD_COMMENT,
  ARD_N_ODD,
} ArdOddRow;

typedef struct
{
  ArdSheet *sheet;
  size_t *positions; /* of each column of the table, or ARD_ABSENT */
  size_t width;      /* past the last of those */
  size_t n_rows;
} ArdStacked;

typedef struct
{
  ArdStacked *files;
  size_t n_files;
  ArdNames *names;
  ArdDraft *drafts; /* one for each name, all done */
  size_t n_rows;
  ArdSighting odd_rows[ARD_N_ODD];
  bool loose_names; /* the files spell some differently */
} ArdReading;
ARD_DEFINE_AUTOPTR (ArdReading)

/* The sheets must outlast the reading. On failure, @culprit is set if one of them is the cause. */
ArdReading *ard_read_sheets (ArdSheet *const *sheets, size_t n_sheets, const ArdDialect *dialect,
                             ArdJob *job, size_t *culprit, GError **error);
