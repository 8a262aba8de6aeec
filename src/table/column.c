#include "table/column.h"

#include "base/pool.h"
#include "base/sort.h"

#include <string.h>

static void
summarize_numbers (ArdColumn *column)
{
  double min = INFINITY, max = -INFINITY, sum = 0;
  size_t n = 0;
  bool whole = true;
  for (size_t row = 0; row < column->n_rows; row++)
    {
      double x = column->values[row];
      if (isnan (x))
        continue;
      min = MIN (min, x);
      max = MAX (max, x);
      sum += x;
      n++;
      whole = whole && x == floor (x);
    }
  column->n_missing = column->n_rows - n;
  column->min = n ? min : (double)NAN;
  column->max = n ? max : (double)NAN;
  column->mean = n ? sum / (double)n : (double)NAN;
  column->whole = whole;
}

void
ard_column_summarize (ArdColumn *column)
{
  if (column->type == ARD_NUMERIC)
    summarize_numbers (column);
  else
    {
      column->min = column->max = column->mean = NAN;
      column->n_missing = 0;
      for (size_t row = 0; row < column->n_rows; row++)
        column->n_missing += column->codes[row] == ARD_MISSING;
    }
  if (column->n_missing == column->n_rows)
    column->kind = ARD_COLUMN_EMPTY;
}

static ArdColumn *
new_column (const char *name, ArdColumnType type, size_t n_rows)
{
  ArdColumn *column = ard_new (ArdColumn);

  column->name = ard_strdup (column, name);
  column->type = type;
  column->n_rows = n_rows;
  return column;
}

ArdColumn *
ard_column_new_numeric (const char *name, const double *values, size_t n_rows)
{
  ArdColumn *column = new_column (name, ARD_NUMERIC, n_rows);
  double *copy = ard_array_raw (column, double, n_rows);

  for (size_t row = 0; row < n_rows; row++)
    copy[row] = isfinite (values[row]) ? values[row] : (double)NAN;
  column->values = copy;
  ard_column_summarize (column);
  return column;
}

ArdColumn *
ard_column_new_categorical (const char *name, const int32_t *codes, size_t n_rows,
                            const char *const *levels, size_t n_levels)
{
  ArdColumn *column = new_column (name, ARD_CATEGORICAL, n_rows);
  const char **copies = ard_array (column, const char *, n_levels + 1);

  for (size_t i = 0; i < n_levels; i++)
    copies[i] = ard_strdup (column, levels[i]);
  column->codes = ard_memdup (column, codes, n_rows, sizeof *codes);
  column->levels = copies;
  column->n_levels = n_levels;
  ard_column_summarize (column);
  return column;
}

static ArdColumn *
numbers_to_levels (const ArdColumn *column)
{
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  double *sorted = ard_array_raw (scratch, double, column->n_rows);
  uint32_t *rows = ard_array_raw (scratch, uint32_t, column->n_rows);
  int32_t *codes = ard_array_raw (scratch, int32_t, column->n_rows);
  const char **levels = ard_array_raw (scratch, const char *, column->n_rows);
  size_t n = 0, n_levels = 0;
  for (size_t row = 0; row < column->n_rows; row++)
    {
      codes[row] = ARD_MISSING;
      if (!isnan (column->values[row]))
        {
          sorted[n] = column->values[row];
          rows[n++] = (uint32_t)row;
        }
    }
  ard_sort (sorted, rows, n);
  for (size_t i = 0; i < n; i++)
    {
      if (i == 0 || sorted[i] != sorted[i - 1])
        {
          ArdNumber number = ard_number_exact (sorted[i]);
          levels[n_levels++] = ard_strdup (scratch, number.text);
        }
      codes[rows[i]] = (int32_t)n_levels - 1;
    }
  return ard_column_new_categorical (column->name, codes, column->n_rows, levels, n_levels);
}

static ArdColumn *
levels_to_numbers (const ArdColumn *column)
{
  g_autofree double *values = g_new (double, column->n_rows);
  for (size_t row = 0; row < column->n_rows; row++)
    {
      char *end;
      const char *text = column->codes[row] < 0 ? "?" : column->levels[column->codes[row]];
      values[row] = g_ascii_strtod (text, &end);
      if (*end != '\0')
        values[row] = NAN;
    }
  return ard_column_new_numeric (column->name, values, column->n_rows);
}

const ArdColumn *
ard_column_as (const ArdColumn *column, ArdColumnType type)
{
  static const char kind = 0;
  if (column->type == type)
    return column;
  const ArdColumn *kept = ard_memo_find (column, &kind, 0);
  if (kept != NULL)
    return kept;
  return ard_memo_keep (column, &kind, 0,
                        type == ARD_NUMERIC ? levels_to_numbers (column)
                                            : numbers_to_levels (column));
}

size_t
ard_column_distinct (const ArdColumn *column, size_t limit)
{
  return ard_column_as (column, ARD_CATEGORICAL)->n_levels;
}

const char *
ard_column_cell (const ArdColumn *column, size_t row, ArdNumber *buffer)
{
  if (column->type == ARD_CATEGORICAL)
    return column->codes[row] == ARD_MISSING ? "" : column->levels[column->codes[row]];

  double value = column->values[row];
  if (isnan (value))
    return "";
  *buffer = ard_number_short (value, 15);
  return buffer->text;
}
