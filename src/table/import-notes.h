/* Telling the user all that reading left out, filled in or retyped. */
#pragma once

#include "table/reader.h"

/* Gives @table its notes, a few of each sort at most. Its first columns are the drafts of @reading,
 * up to @n_drafts. */
void ard_explain_reading (ArdTable *table, const ArdReading *reading, size_t n_drafts,
                          const ArdDialect *dialect);
