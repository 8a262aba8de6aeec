/* Columns of numbers that are read where they lie, a few rows at a time. Work that passes over its
 * rows once or twice, in any order, is done sooner so than a matrix of them is made. */
#pragma once

#include "base/matrix.h"
#include "base/rows.h"

constexpr int ARD_LENS_GROUP = 4;

/* Numbers; or, without those, 1 where a code is the level and 0 elsewhere. */
typedef struct
{
  const double *values;
  bool gaps; /* some are NaN, which reads as the next */
  double filling;
  const int32_t *codes;
  int32_t level;
} ArdLensColumn;

/* It borrows the arrays of its columns, and its rows. */
typedef struct
{
  size_t n_rows;
  size_t n_columns;
  const uint32_t *rows; /* their places in those arrays, or NULL for the first @n_rows */
  ArdLensColumn *columns;
} ArdLens;
ARD_DEFINE_AUTOPTR (ArdLens)

/* Of the first @n_rows, with columns for the caller to fill. */
ArdLens *ard_lens_new (size_t n_rows, size_t n_columns);
/* The columns of @x and then, unless it is NULL, @last. */
ArdLens *ard_lens_of_matrix (const ArdMatrix *x, const double *last);

/* @count rows of column @j from @begin: where they lie if that will do, and else in @buffer. */
const double *ard_lens_read (const ArdLens *lens, size_t j, size_t begin, size_t count,
                             double *buffer);
/* Copies @count rows from @begin of a group of columns to @out, one column after another, and asks
 * for the memory of the rows @ahead of those. That is quicker than one by one, where it can be
 * done: it returns false unless the lens picks rows, and the columns hold numbers. */
bool ard_lens_copy_group (const ArdLens *lens, const size_t group[ARD_LENS_GROUP], size_t begin,
                          size_t count, size_t ahead, double *out);
/* Asks for the memory of some rising rows that will soon be read, if they lie close together. */
void ard_lens_prefetch (const ArdLens *lens, size_t j, size_t begin, size_t count);

/* Copies the whole of column @j to @out, which is returned. */
double *ard_lens_copy_column (const ArdLens *lens, size_t j, double *out);
/* A copy of the first @n_columns. */
ArdMatrix *ard_lens_copy (const ArdLens *lens, size_t n_columns);
/* A copy of at most @n_rows, evenly spaced. */
ArdMatrix *ard_lens_sample (const ArdLens *lens, size_t n_rows);
