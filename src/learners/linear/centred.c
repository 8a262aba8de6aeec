#include "learners/linear/centred.h"

#include "base/cpu.h"
#include "learners/numeric/algebra.h"

/* The features that are centred and multiplied at a time. */
#define DEPTH 128

bool
ard_centred_init (ArdCentred *centred, const ArdMatrix *x, ArdJob *job, GError **error)
{
  const ArdSpread *spreads = ard_column_spreads (x, job, error);
  double widest = 0;

  if (spreads == NULL)
    return false;
  for (size_t j = 0; j < x->n_columns; j++)
    widest = MAX (widest, spreads[j].deviation);
  *centred = (ArdCentred){ x, spreads, ard_unit_for (widest), job };
  return true;
}

ARD_KERNEL (void, centre,
            (const double *restrict values, size_t count, double unit, double mean,
             double *restrict out),
            (values, count, unit, mean, out))
{
  for (size_t i = 0; i < count; i++)
    out[i] = values[i] * unit - mean * unit;
}

void
ard_centred_read (const ArdCentred *centred, size_t j, size_t begin, size_t count, double *out)
{
  ArdSpread spread = centred->spreads[j];

  centre (ard_matrix_column (centred->x, j) + begin, count,
          spread.deviation > 0 ? centred->unit : 0, spread.mean, out);
}

ArdMatrix *
ard_centred_row_products (const ArdCentred *centred)
{
  size_t n_rows = centred->x->n_rows, n_columns = centred->x->n_columns;
  ArdMatrix *products = ard_matrix_new (n_rows, n_rows);
  g_autoptr (ArdMatrix) some = ard_matrix_new_raw (n_rows, DEPTH);

  for (size_t first = 0; first < n_columns && !ard_job_cancelled (centred->job); first += DEPTH)
    {
      some->n_columns = MIN (DEPTH, n_columns - first);
      for (size_t j = 0; j < some->n_columns; j++)
        ard_centred_read (centred, first + j, 0, n_rows, ard_matrix_column (some, j));
      ard_add_row_products (some, products, centred->job);
    }
  return products;
}
