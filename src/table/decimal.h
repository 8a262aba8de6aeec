/* The decimal mark of a file, decided by a vote of its cells. */
#pragma once

#include "table/records.h"
#include "table/tally.h"

typedef struct
{
  char mark;
  bool sure;         /* some cell can be read in no other way */
  ArdSighting doubt; /* otherwise, the cells such as 1,234 that the user should check */
} ArdDecimal;

ArdDecimal ard_find_decimal (const ArdRecords *records, size_t first_row, char delimiter);
