/* One typed column. It is an object, so tables can share it. */
#pragma once

#include "base/object.h"
#include "base/text.h"

#include <math.h>

constexpr int ARD_MISSING = -1;

typedef enum
{
  ARD_NUMERIC,
  ARD_CATEGORICAL,
} ArdColumnType;

/* Why a column is no feature unless the user asks. */
typedef enum
{
  ARD_COLUMN_ORDINARY,
  ARD_COLUMN_EMPTY,
  ARD_COLUMN_IDENTIFIER,
  ARD_COLUMN_FREE_TEXT,
  ARD_COLUMN_DATE,
} ArdColumnKind;

typedef struct
{
  const char *name; /* distinct within its table, never empty */
  ArdColumnType type;
  ArdColumnKind kind;
  size_t n_rows;
  size_t n_missing;

  /* Numeric columns. */
  const double *values;  /* finite, or NaN where missing */
  double min, max, mean; /* NaN where all are missing */
  bool whole;            /* every value is a whole number */

  /* Categorical columns. Every level occurs. They are sorted by value where all are numbers, and
   * otherwise by code point. */
  const int32_t *codes; /* into the levels, or ARD_MISSING */
  const char *const *levels;
  size_t n_levels;
  bool decimal_comma; /* how those levels that are numbers are written */
} ArdColumn;
ARD_DEFINE_AUTOPTR (ArdColumn)

/* Columns made in code. Both copy their arguments, and work out the statistics. The levels are
 * kept as they are given. */
ArdColumn *ard_column_new_numeric (const char *name, const double *values, size_t n_rows);
ArdColumn *ard_column_new_categorical (const char *name, const int32_t *codes, size_t n_rows,
                                       const char *const *levels, size_t n_levels);

/* For makers that fill in a column themselves: works out its statistics from its cells. */
void ard_column_summarize (ArdColumn *column);

/* @column itself where it has that type; otherwise converted once, and borrowed from it. Numbers
 * become levels spelt by ard_number_exact(); levels that are not numbers become missing. */
const ArdColumn *ard_column_as (const ArdColumn *column, ArdColumnType type);

/* The number of distinct values, missing apart; or any number above @limit, found early, where
 * there are more than that. */
size_t ard_column_distinct (const ArdColumn *column, size_t limit);

/* A cell for people, in their locale; empty where missing. The text is borrowed from the column or
 * from @buffer. */
const char *ard_column_cell (const ArdColumn *column, size_t row, ArdNumber *buffer);

/* A cell as a number: its value or its level's position, NaN where missing. */
static inline double
ard_column_number (const ArdColumn *column, size_t row)
{
  if (column->type == ARD_NUMERIC)
    return column->values[row];
  return column->codes[row] == ARD_MISSING ? (double)NAN : (double)column->codes[row];
}
