/* The coordinates are L, where LLᵀ = XXᵀ + blur. Coefficients w on them are Xᵀa on the features,
 * where Lᵀa = w, and the two differ on the training rows by blur · a. */
#include "learners/linear/row-span.h"

#include "base/pool.h"
#include "learners/numeric/algebra.h"

#include <math.h>
#include <string.h>

constexpr int MOST_ROWS = 4000;
constexpr int LIFTED_CELLS = 50000; /* by a thread at a time */
/* As a share of the largest squared length. */
constexpr double BLUR = 1e-13;
/* The most that the blur may add to a row's output. */
constexpr double NEGLIGIBLE = 2e-6;

ArdRowSpan *
ard_row_span_new (const ArdMatrix *x, ArdJob *job)
{
  g_autoptr (ArdRowSpan) span = ard_new (ArdRowSpan);
  size_t n = x->n_rows;

  if (2 * n > x->n_columns || n > MOST_ROWS || !ard_centred_init (&span->centred, x, job, NULL)
      || fabs (log10 (span->centred.unit)) > 50)
    return NULL;

  ArdMatrix *factor = ard_adopt (span, ard_centred_row_products (&span->centred));
  for (size_t j = 0; j < n && !ard_job_cancelled (job); j++)
    {
      double *column = ard_matrix_column (factor, j);

      for (size_t i = j; i < n; i++)
        column[i] /= span->centred.unit * span->centred.unit;
      span->blur = MAX (span->blur, BLUR * column[j]);
    }
  for (size_t j = 0; j < n; j++)
    ard_matrix_column (factor, j)[j] += span->blur;
  if (!ard_cholesky (factor, 0, job))
    return NULL;
  for (size_t j = 0; j < n; j++)
    {
      if (ard_cholesky_set_aside (factor, j))
        return NULL;
      memset (ard_matrix_column (factor, j), 0, j * sizeof (double));
    }
  span->coordinates = factor;
  return g_steal_pointer (&span);
}

typedef struct
{
  const ArdCentred *centred;
  const ArdMatrix *shares;
  ArdMatrix *coefficients;
} Lifting;

static void
lift_features (void *data, size_t begin, size_t end, unsigned slot)
{
  const Lifting *lifting = data;
  size_t n = lifting->shares->n_rows;
  g_autofree double *feature = g_new (double, n);

  for (size_t j = begin; j < end && !ard_job_cancelled (lifting->centred->job); j++)
    {
      ard_centred_read (lifting->centred, j, 0, n, feature);
      for (size_t k = 0; k < lifting->shares->n_columns; k++)
        ard_matrix_column (lifting->coefficients, k)[j] =
            ard_dot (feature, ard_matrix_column (lifting->shares, k), n) / lifting->centred->unit;
    }
}

bool
ard_row_span_lift (const ArdRowSpan *span, ArdMatrix *in_span, ArdMatrix *coefficients)
{
  const ArdCentred *centred = &span->centred;
  size_t n = in_span->n_rows;

  for (size_t k = 0; k < in_span->n_columns && !ard_job_cancelled (centred->job); k++)
    {
      double *shares = ard_matrix_column (in_span, k);

      ard_cholesky_backward (span->coordinates, shares);
      for (size_t i = 0; i < n; i++)
        if (!(fabs (shares[i]) * span->blur <= NEGLIGIBLE))
          return false;
    }
  ard_parallel_blocks (coefficients->n_rows, LIFTED_CELLS / (n + 1) + 1, lift_features,
                       &(Lifting){ centred, in_span, coefficients });
  return true;
}
