#include "learners/numeric/algebra.h"

#include "learners/numeric/vectors.h"

#include <cblas.h>
#include <lapack.h>
#include <pthread.h>
#include <string.h>

#define PANEL 96
#define STRIP 512
/* A diagonal entry so large that its column has no say in anything after it. */
#define SET_ASIDE 1e200

static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;

#define IN_TURN(call) (pthread_mutex_lock (&turn), (call), pthread_mutex_unlock (&turn))

void
ard_add_cross_product (const double *a, size_t n_a, const double *b, size_t n_b, size_t depth,
                       double *out, size_t stride)
{
  IN_TURN (cblas_dgemm (CblasColMajor, CblasTrans, CblasNoTrans, n_a, n_b, depth, 1, a, depth, b,
                        depth, 1, out, stride));
}

/* Factors a block of the diagonal, starting again each time that a column must be set aside. */
static void
factor_block (double *block, lapack_int size, lapack_int stride, const double *smallest)
{
  g_autofree double *original = g_new (double, (size_t)size *size);

  for (lapack_int j = 0; j < size; j++)
    memcpy (original + j * size, block + (size_t)j * stride, size * sizeof (double));
  for (lapack_int j = 0; j < size; j++)
    {
      lapack_int failed;

      IN_TURN (LAPACK_dpotrf ("L", &size, block, &stride, &failed));
      while (j < size && j + 1 != failed
             && block[(size_t)j * stride + j] * block[(size_t)j * stride + j] > smallest[j])
        j++;
      if (j == size)
        return;
      original[j * size + j] = SET_ASIDE;
      for (lapack_int c = 0; c < size; c++)
        memcpy (block + (size_t)c * stride, original + c * size, size * sizeof (double));
      if (j + 1 == size)
        IN_TURN (LAPACK_dpotrf ("L", &size, block, &stride, &failed));
    }
}

bool
ard_cholesky (ArdMatrix *a, double tolerance, ArdJob *job)
{
  size_t n = a->n_rows;

  for (size_t j = 0; j < n; j += PANEL)
    {
      size_t width = MIN (PANEL, n - j);
      double *panel = ard_matrix_column (a, j);
      double smallest[PANEL];

      for (size_t c = 0; c < width; c++)
        smallest[c] = tolerance * panel[c * n + j + c];
      for (size_t i = j; j > 0 && i < n && !ard_job_cancelled (job); i += STRIP)
        IN_TURN (cblas_dgemm (CblasColMajor, CblasNoTrans, CblasTrans, MIN (STRIP, n - i), width, j,
                              -1, a->data + i, n, a->data + j, n, 1, panel + i, n));
      if (ard_job_cancelled (job))
        return false;
      factor_block (panel + j, width, n, smallest);
      if (j + width < n)
        IN_TURN (cblas_dtrsm (CblasColMajor, CblasRight, CblasLower, CblasTrans, CblasNonUnit,
                              n - j - width, width, 1, panel + j, n, panel + j + width, n));
    }
  return true;
}

bool
ard_cholesky_set_aside (const ArdMatrix *factor, size_t column)
{
  double root = ard_matrix_column (factor, column)[column];
  return root * root > SET_ASIDE / 2;
}

static void
substitute (const ArdMatrix *factor, enum CBLAS_TRANSPOSE transpose, double *vector)
{
  IN_TURN (cblas_dtrsv (CblasColMajor, CblasLower, transpose, CblasNonUnit, factor->n_rows,
                        factor->data, factor->n_rows, vector, 1));
}

void
ard_cholesky_forward (const ArdMatrix *factor, double *vector)
{
  substitute (factor, CblasNoTrans, vector);
}

void
ard_cholesky_backward (const ArdMatrix *factor, double *vector)
{
  substitute (factor, CblasTrans, vector);
}

void
ard_cholesky_solve (const ArdMatrix *factor, double *vector)
{
  ard_cholesky_forward (factor, vector);
  ard_cholesky_backward (factor, vector);
}

void
ard_qr_add_rows (ArdMatrix *r, ArdMatrix *rows)
{
  lapack_int m = rows->n_rows, n = r->n_rows, block = MIN (n, 32), none = 0, failed;
  g_autofree double *work = g_new (double, 2 * r->n_rows * block);

  IN_TURN (LAPACK_dtpqrt (&m, &n, &none, &block, r->data, &n, rows->data, &m, work, &block,
                          work + r->n_rows * block, &failed));
}

bool
ard_solve_by_svd (ArdMatrix *a, const double *b, double ridge, double cutoff, double *x)
{
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  lapack_int m = a->n_rows, n = a->n_columns, rank = MIN (m, n), n_work = -1, failed;
  double *values = ard_array (scratch, double, rank);
  double *u = ard_array (scratch, double, a->n_rows *rank);
  double *vt = ard_array (scratch, double, a->n_columns *rank);
  lapack_int *integers = ard_array (scratch, lapack_int, 8 * rank);
  double wanted;

  IN_TURN (LAPACK_dgesdd ("S", &m, &n, a->data, &m, values, u, &m, vt, &rank, &wanted, &n_work,
                          integers, &failed));
  n_work = (lapack_int)wanted;
  double *work = ard_array_raw (scratch, double, n_work);
  IN_TURN (LAPACK_dgesdd ("S", &m, &n, a->data, &m, values, u, &m, vt, &rank, work, &n_work,
                          integers, &failed));
  if (failed != 0)
    return false;

  double *along = ard_array (scratch, double, rank);
  for (lapack_int s = 0; s < rank && values[s] > cutoff * values[0]; s++)
    along[s] = ard_dot (u + s * a->n_rows, b, a->n_rows) / (values[s] + ridge / values[s]);
  for (size_t j = 0; j < a->n_columns; j++)
    x[j] = ard_dot (vt + j * rank, along, rank);
  return true;
}

ARD_KERNEL (double, dot, (const double *a, const double *b, size_t count), (a, b, count))
{
  ArdDoubles even = { 0 }, odd = { 0 };
  size_t i = 0;

  for (; i + 2 * ARD_DOUBLES <= count; i += 2 * ARD_DOUBLES)
    {
      even += ard_doubles_at (a + i) * ard_doubles_at (b + i);
      odd += ard_doubles_at (a + i + ARD_DOUBLES) * ard_doubles_at (b + i + ARD_DOUBLES);
    }

  double sum = ard_doubles_sum (even + odd);
  for (; i < count; i++)
    sum += a[i] * b[i];
  return sum;
}

double
ard_dot (const double *a, const double *b, size_t count)
{
  return dot (a, b, count);
}

ARD_KERNEL (void, add_multiple, (double *sums, double factor, const double *values, size_t count),
            (sums, factor, values, count))
{
  size_t i = 0;

  for (; i + ARD_DOUBLES <= count; i += ARD_DOUBLES)
    ard_doubles_at (sums + i) += factor * ard_doubles_at (values + i);
  for (; i < count; i++)
    sums[i] += factor * values[i];
}

void
ard_add_multiple (double *sums, double factor, const double *values, size_t count)
{
  add_multiple (sums, factor, values, count);
}
