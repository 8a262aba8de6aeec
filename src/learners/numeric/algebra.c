#include "learners/numeric/algebra.h"

#include "learners/numeric/vectors.h"

#include <cblas.h>
#include <math.h>
#include <pthread.h>

constexpr int PANEL = 64;
constexpr int STRIP = 512;
/* A diagonal entry so large that its column has no say in anything after it. */
constexpr double SET_ASIDE = 1e200;

/* Turns go in order of asking. With a plain mutex, a thread that makes call after call would take
 * it again before a waiting one had woken. */
static pthread_mutex_t queue = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t turn_ended = PTHREAD_COND_INITIALIZER;
static uint64_t n_asked, n_ended;

static void
wait_for_turn (void)
{
  pthread_mutex_lock (&queue);
  for (uint64_t ticket = n_asked++; ticket != n_ended;)
    pthread_cond_wait (&turn_ended, &queue);
  pthread_mutex_unlock (&queue);
}

static void
end_turn (void)
{
  pthread_mutex_lock (&queue);
  n_ended++;
  pthread_cond_broadcast (&turn_ended);
  pthread_mutex_unlock (&queue);
}

#define IN_TURN(call) (wait_for_turn (), (call), end_turn ())

/* Factors a block of the diagonal, column by column. */
static void
factor_block (double *block, size_t size, size_t stride, const double *smallest)
{
  for (size_t j = 0; j < size; j++)
    {
      double *column = block + j * stride;

      for (const double *earlier = block; earlier < column; earlier += stride)
        ard_add_multiple (column + j, -earlier[j], earlier + j, size - j);
      column[j] = sqrt (column[j] > MAX (smallest[j], 0) ? column[j] : SET_ASIDE);
      for (size_t i = j + 1; i < size; i++)
        column[i] /= column[j];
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

void
ard_cholesky_forward (const ArdMatrix *factor, double *vector)
{
  for (size_t j = 0; j < factor->n_rows; j++)
    {
      const double *column = ard_matrix_column (factor, j);

      vector[j] /= column[j];
      ard_add_multiple (vector + j + 1, -vector[j], column + j + 1, factor->n_rows - j - 1);
    }
}

void
ard_cholesky_backward (const ArdMatrix *factor, double *vector)
{
  for (size_t j = factor->n_rows; j-- > 0;)
    {
      const double *column = ard_matrix_column (factor, j);

      vector[j] -= ard_dot (column + j + 1, vector + j + 1, factor->n_rows - j - 1);
      vector[j] /= column[j];
    }
}

void
ard_cholesky_solve (const ArdMatrix *factor, double *vector)
{
  ard_cholesky_forward (factor, vector);
  ard_cholesky_backward (factor, vector);
}

ARD_KERNEL (double, dot, (const double *a, const double *b, size_t count), (a, b, count))
{
  ArdDoubles even = {}, odd = {};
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
