/* Rows that are the same in every column. */
#pragma once

#include "base/rows.h"
#include "table/table.h"

/* For each row of @table, the first row equal to it: itself, unless it is a duplicate. Borrowed
 * from @table. */
const ArdRows *ard_first_twins (const ArdTable *table);
