#include "learners/linear/null-space.h"

#include "learners/numeric/algebra.h"

#include <math.h>

struct ArdNullSpace
{
  ArdMatrix *basis;
  ArdMatrix *factor; /* of the basis's own products */
};

/* Fills @vector with the combination of columns that cancels column @c, which was set aside. */
static void
find_null_vector (const ArdMatrix *factor, size_t c, const double *scales, double *vector)
{
  double largest = 0;

  vector[c] = ard_matrix_column (factor, c)[c];
  ard_cholesky_backward (factor, vector);
  for (size_t i = 0; i <= c; i++)
    {
      vector[i] = fabs (vector[i]) < 1e-11 ? 0 : vector[i] / (scales != NULL ? scales[i] : 1);
      largest = MAX (largest, fabs (vector[i]));
    }
  for (size_t i = 0; i <= c; i++)
    vector[i] /= largest;
}

ArdNullSpace *
ard_null_space_new (const ArdMatrix *factor, const double *scales, ArdJob *job)
{
  ArdNullSpace *space = ard_new (ArdNullSpace);
  size_t size = factor->n_rows, count = 0;

  for (size_t c = 0; c < size; c++)
    count += ard_cholesky_set_aside (factor, c);
  space->basis = ard_adopt (space, ard_matrix_new (size, count));
  space->factor = ard_adopt (space, ard_matrix_new (count, count));
  for (size_t c = 0, v = 0; c < size && !ard_job_cancelled (job); c++)
    if (ard_cholesky_set_aside (factor, c))
      {
        double *vector = ard_matrix_column (space->basis, v);

        find_null_vector (factor, c, scales, vector);
        for (size_t u = 0; u <= v; u++)
          ard_matrix_column (space->factor, u)[v] =
              ard_dot (ard_matrix_column (space->basis, u), vector, c + 1);
        v++;
      }
  ard_cholesky (space->factor, 1e-14, job);
  return space;
}

/* Twice, for the rounding of the first time. */
void
ard_null_space_remove (const ArdNullSpace *space, double *vector)
{
  const ArdMatrix *basis = space->basis;
  g_autofree double *along = g_new (double, basis->n_columns + 1);

  for (int pass = 0; pass < 2 && basis->n_columns > 0; pass++)
    {
      for (size_t v = 0; v < basis->n_columns; v++)
        along[v] = ard_dot (ard_matrix_column (basis, v), vector, basis->n_rows);
      ard_cholesky_solve (space->factor, along);
      for (size_t v = 0; v < basis->n_columns; v++)
        ard_add_multiple (vector, -along[v], ard_matrix_column (basis, v), basis->n_rows);
    }
}
