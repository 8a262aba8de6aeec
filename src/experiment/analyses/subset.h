/* Some of the rows, where all would be too many to draw or to work on. */
#pragma once

#include "base/rows.h"
#include "table/column.h"

/* @rows themselves where there are at most @max; otherwise @max of them, drawn at random from end
 * to end, in their order, and the same every time. */
ArdRows *ard_rows_sample (const ArdRows *rows, size_t max);

/* The cells of @column at @rows, with its name, its levels and its statistics. */
ArdColumn *ard_column_pick (const ArdColumn *column, const ArdRows *rows);
