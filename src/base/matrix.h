/* A matrix of doubles, stored column by column: a feature, or a class's scores, is contiguous. */
#pragma once

#include "base/object.h"

typedef struct
{
  size_t n_rows;
  size_t n_columns;
  double *data;
} ArdMatrix;
ARD_DEFINE_AUTOPTR (ArdMatrix)

ArdMatrix *ard_matrix_new (size_t n_rows, size_t n_columns);     /* of zeros */
ArdMatrix *ard_matrix_new_raw (size_t n_rows, size_t n_columns); /* for the caller to fill */

static inline double *
ard_matrix_column (const ArdMatrix *matrix, size_t column)
{
  return matrix->data + column * matrix->n_rows;
}

/* For each row, the first column that holds its largest value. */
void ard_matrix_argmax (const ArdMatrix *matrix, int32_t *columns);

/* The mean and the population variance of @count values; 0 for none. */
double ard_mean (const double *values, size_t count);
double ard_variance (const double *values, size_t count, double mean);
