/* Telling the columns that a model should not learn from. */
#pragma once

#include "table/column.h"
#include "table/span.h"

/* A date or a time of day, in any of the usual orders. */
bool ard_is_date (ArdSpan cell);

/* A name such as "id", "zip code" or "phone": its digits are no quantity. */
bool ard_names_code (const char *name);

/* Where a column stands in its table. */
typedef struct
{
  bool unnamed; /* the header has a blank for it */
  bool first;
  size_t n_columns;
} ArdStanding;

ArdColumnKind ard_find_kind (const ArdColumn *column, ArdStanding standing);
