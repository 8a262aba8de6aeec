#include "base/matrix.h"

#include "base/cpu.h"

/* Sums run in this many independent lanes, which vectorises and gives the same bits either way. */
constexpr int LANES = 8;

static ArdMatrix *
matrix_new (size_t n_rows, size_t n_columns, bool zero)
{
  ArdMatrix *matrix = ard_new (ArdMatrix);

  matrix->n_rows = n_rows;
  matrix->n_columns = n_columns;
  matrix->data = ard_alloc (matrix, n_rows * n_columns, sizeof (double), zero);
  return matrix;
}

ArdMatrix *
ard_matrix_new (size_t n_rows, size_t n_columns)
{
  return matrix_new (n_rows, n_columns, true);
}

ArdMatrix *
ard_matrix_new_raw (size_t n_rows, size_t n_columns)
{
  return matrix_new (n_rows, n_columns, false);
}

void
ard_matrix_argmax (const ArdMatrix *matrix, int32_t *columns)
{
  for (size_t i = 0; i < matrix->n_rows; i++)
    {
      int32_t best = 0;
      double largest = matrix->data[i];

      for (size_t j = 1; j < matrix->n_columns; j++)
        {
          double value = ard_matrix_column (matrix, j)[i];
          best = value > largest ? (int32_t)j : best;
          largest = value > largest ? value : largest;
        }
      columns[i] = best;
    }
}

/* The sum of the distances from @centre, or of their squares. */
ARD_INLINE double
sum_deviations (const double *values, size_t count, double centre, bool square)
{
  double lanes[LANES] = {};
  double sum = 0;
  size_t i = 0;

  for (; i + LANES <= count; i += LANES)
    for (size_t lane = 0; lane < LANES; lane++)
      lanes[lane] += (values[i + lane] - centre) * (square ? values[i + lane] - centre : 1);
  for (; i < count; i++)
    sum += (values[i] - centre) * (square ? values[i] - centre : 1);
  for (size_t lane = 0; lane < LANES; lane++)
    sum += lanes[lane];
  return sum;
}

ARD_KERNEL (double, sum_values, (const double *values, size_t count), (values, count))
{
  return sum_deviations (values, count, 0, false);
}

ARD_KERNEL (double, sum_squares, (const double *values, size_t count, double centre),
            (values, count, centre))
{
  return sum_deviations (values, count, centre, true);
}

double
ard_mean (const double *values, size_t count)
{
  return count > 0 ? sum_values (values, count) / count : 0;
}

double
ard_variance (const double *values, size_t count, double mean)
{
  return count > 0 ? sum_squares (values, count, mean) / count : 0;
}
