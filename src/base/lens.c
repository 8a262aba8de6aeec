#include "base/lens.h"

#include "base/cpu.h"
#include "base/pool.h"

#include <math.h>
#include <string.h>

constexpr int CACHE_LINE = 64;

ArdLens *
ard_lens_new (size_t n_rows, size_t n_columns)
{
  ArdLens *lens = ard_new (ArdLens);

  *lens = (ArdLens){ n_rows, n_columns, NULL, ard_array_raw (lens, ArdLensColumn, n_columns) };
  return lens;
}

ArdLens *
ard_lens_of_matrix (const ArdMatrix *x, const double *last)
{
  ArdLens *lens = ard_lens_new (x->n_rows, x->n_columns + (last != NULL));

  for (size_t j = 0; j < lens->n_columns; j++)
    lens->columns[j] = (ArdLensColumn){ j < x->n_columns ? ard_matrix_column (x, j) : last };
  return lens;
}

ARD_KERNEL (void, fill_gaps, (const double *values, size_t count, double filling, double *out),
            (values, count, filling, out))
{
  for (size_t i = 0; i < count; i++)
    out[i] = isnan (values[i]) ? filling : values[i];
}

ARD_KERNEL (void, mark_level,
            (const ArdLensColumn *column, const uint32_t *rows, size_t begin, size_t count,
             double *restrict out),
            (column, rows, begin, count, out))
{
  static const double marks[] = { 0, 1 }; /* a conversion would be compiled to a branch */
  const int32_t *codes = column->codes;
  int32_t level = column->level;

  if (rows == NULL)
    for (size_t i = 0; i < count; i++)
      out[i] = codes[begin + i] == level;
  else
    for (size_t i = 0; i < count; i++)
      out[i] = marks[codes[rows[begin + i]] == level];
}

const double *
ard_lens_read (const ArdLens *lens, size_t j, size_t begin, size_t count, double *buffer)
{
  const ArdLensColumn *column = &lens->columns[j];

  if (column->values == NULL)
    {
      mark_level (column, lens->rows, begin, count, buffer);
      return buffer;
    }

  const double *values = lens->rows != NULL
                             ? ard_rows_gather (&(ArdRows){ count, (uint32_t *)lens->rows + begin },
                                                column->values, buffer)
                             : column->values + begin;
  if (!column->gaps)
    return values;
  fill_gaps (values, count, column->filling, buffer);
  return buffer;
}

typedef double Four __attribute__ ((vector_size (4 * sizeof (double)), aligned (sizeof (double))));

/* Each row's place is read once for the whole group. @count is a multiple of four. */
ARD_KERNEL (void, gather_group,
            (const double *const *columns, const uint32_t *rows, size_t count, size_t ahead,
             double *restrict out),
            (columns, rows, count, ahead, out))
{
  for (size_t i = 0; i < count; i += 4)
    {
#pragma GCC unroll 4
      for (size_t j = 0; j < ARD_LENS_GROUP; j++)
        {
          const double *values = columns[j];

          __builtin_prefetch (values + rows[i + ahead], 0, 2);
          *(Four *)(out + j * count + i) = (Four){ values[rows[i]], values[rows[i + 1]],
                                                   values[rows[i + 2]], values[rows[i + 3]] };
        }
    }
}

bool
ard_lens_copy_group (const ArdLens *lens, const size_t group[ARD_LENS_GROUP], size_t begin,
                     size_t count, size_t ahead, double *out)
{
  const double *columns[ARD_LENS_GROUP];

  for (size_t j = 0; j < ARD_LENS_GROUP; j++)
    {
      columns[j] = lens->columns[group[j]].values;
      if (columns[j] == NULL || lens->rows == NULL || count % 4 != 0)
        return false;
    }
  gather_group (columns, lens->rows + begin, count, MIN (ahead, lens->n_rows - begin - count), out);
  for (size_t j = 0; j < ARD_LENS_GROUP; j++)
    if (lens->columns[group[j]].gaps)
      fill_gaps (out + j * count, count, lens->columns[group[j]].filling, out + j * count);
  return true;
}

void
ard_lens_prefetch (const ArdLens *lens, size_t j, size_t begin, size_t count)
{
  if (begin + count > lens->n_rows)
    return;

  const ArdLensColumn *column = &lens->columns[j];
  const char *cells =
      column->values != NULL ? (const char *)column->values : (const char *)column->codes;
  size_t size = column->values != NULL ? sizeof *column->values : sizeof *column->codes;
  size_t first = size * (lens->rows != NULL ? lens->rows[begin] : begin);
  size_t last = size * (lens->rows != NULL ? lens->rows[begin + count - 1] : begin + count - 1);

  if (last - first <= count * CACHE_LINE)
    for (size_t at = first; at <= last; at += CACHE_LINE)
      __builtin_prefetch (cells + at, 0, 2);
}

double *
ard_lens_copy_column (const ArdLens *lens, size_t j, double *out)
{
  const double *values = ard_lens_read (lens, j, 0, lens->n_rows, out);

  return values == out ? out : memcpy (out, values, lens->n_rows * sizeof *out);
}

typedef struct
{
  const ArdLens *lens;
  ArdMatrix *copy;
} Copying;

static void
copy_column (void *data, size_t j, unsigned slot)
{
  const Copying *copying = data;
  ard_lens_copy_column (copying->lens, j, ard_matrix_column (copying->copy, j));
}

ArdMatrix *
ard_lens_copy (const ArdLens *lens, size_t n_columns)
{
  Copying copying = { lens, ard_matrix_new_raw (lens->n_rows, n_columns) };

  ard_parallel_for_sized (n_columns, lens->n_rows * n_columns, copy_column, &copying);
  return copying.copy;
}

ArdMatrix *
ard_lens_sample (const ArdLens *lens, size_t n_rows)
{
  size_t count = MIN (n_rows, lens->n_rows);
  g_autofree uint32_t *rows = g_new (uint32_t, count);

  for (size_t i = 0; i < count; i++)
    {
      size_t row = i * lens->n_rows / count;
      rows[i] = lens->rows != NULL ? lens->rows[row] : row;
    }
  return ard_lens_copy (&(ArdLens){ count, lens->n_columns, rows, lens->columns }, lens->n_columns);
}
