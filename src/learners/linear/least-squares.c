/* The normal equations, over the features or over the rows, whichever are fewer, are solved by
 * Cholesky and refined against the data. That is fast, and exact unless some column is very nearly
 * but not quite a combination of others. The refinement tells, and singular values then decide. */
#include "learners/linear/least-squares.h"

#include "base/error.h"
#include "learners/linear/design.h"
#include "learners/numeric/algebra.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define DEPENDENT 1e-9
#define MAX_REFINEMENTS 6
/* At the answer: the slope along any column, and the last change to the predictions. */
#define SOLVED 1e-12
#define SETTLED 1e-10

typedef struct
{
  const ArdMatrix *x;
  const ArdSpread *spreads;
  double unit; /* brings the widest feature near 1 */
  const double *y;
  double ridge;
  double *coefficients;
  ArdJob *job;
} Problem;

/* The directions in which a singular system leaves its solution free. */
typedef struct
{
  ArdMatrix *basis;
  ArdMatrix *factor; /* of the basis's own products */
} NullSpace;
ARD_DEFINE_AUTOPTR (NullSpace)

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

/* For solutions whose entries are divided by @scales, unless that is NULL. */
static NullSpace *
null_space_new (const ArdMatrix *factor, const double *scales, ArdJob *job)
{
  NullSpace *space = ard_new (NullSpace);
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

/* Takes from @vector its part in the null space; twice, for the rounding of the first time. */
static void
null_space_remove (const NullSpace *space, double *vector)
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

static double
find_residuals (void *data, size_t tile, double *scores)
{
  const Problem *problem = data;
  size_t count = MIN (ARD_TILE, problem->x->n_rows - tile * ARD_TILE);

  ard_add_multiple (scores, -1, problem->y + tile * ARD_TILE, count);
  memset (scores + count, 0, (ARD_TILE - count) * sizeof (double));
  return 0;
}

/* (ZᵀZ + ridge) w = Zᵀy. False where that was not solved to the last digits. */
static bool
solve_over_features (Problem *problem, const ArdDesign *design)
{
  size_t size = design->n_columns;
  g_autoptr (ArdMatrix) factor = ard_matrix_new_raw (size, size);
  double *weights = ard_array (factor, double, size);
  double *step = ard_array (factor, double, size);
  double *scales = ard_array (factor, double, size);

  ard_design_gram (design, NULL, factor->data, size, problem->job);
  for (size_t c = 0; c < size && !ard_job_cancelled (problem->job); c++)
    {
      ard_matrix_column (factor, c)[c] += design->columns[c].penalty;
      scales[c] = design->columns[c].scale;
    }
  if (!ard_cholesky (factor, DEPENDENT, problem->job))
    return false;

  g_autoptr (NullSpace) null_space = null_space_new (factor, scales, problem->job);
  for (int pass = 0; pass < MAX_REFINEMENTS && !ard_job_cancelled (problem->job); pass++)
    {
      double steepest = 0;

      ard_design_sweep (design, weights, 1, 0, find_residuals, problem, step, problem->job);
      for (size_t c = 0; c < size; c++)
        {
          step[c] += design->columns[c].penalty * weights[c];
          steepest = isnan (step[c]) ? INFINITY : MAX (steepest, fabs (step[c]));
        }
      ard_cholesky_forward (factor, step);
      double change = sqrt (ard_dot (step, step, size) / (double)design->n_rows);
      ard_cholesky_backward (factor, step);
      for (size_t c = 0; c < size; c++)
        step[c] /= scales[c];
      null_space_remove (null_space, step);
      for (size_t c = 0; c < size; c++)
        weights[c] -= step[c] * scales[c];
      if (steepest <= SOLVED * (double)design->n_rows && change <= SETTLED)
        {
          ard_design_coefficients (design, weights, problem->coefficients);
          return true;
        }
    }
  return false;
}

/* Copies @count rows of feature @j from @begin, centred and in the problem's unit. */
static void
read_feature (const Problem *problem, size_t j, size_t begin, size_t count, double *out)
{
  const double *values = ard_matrix_column (problem->x, j) + begin;
  double unit = problem->spreads[j].deviation > 0 ? problem->unit : 0;
  double mean = problem->spreads[j].mean * unit;

  for (size_t i = 0; i < count; i++)
    out[i] = values[i] * unit - mean;
}

static ArdMatrix *
read_features (const Problem *problem)
{
  ArdMatrix *centred = ard_matrix_new_raw (problem->x->n_rows, problem->x->n_columns);

  for (size_t j = 0; j < centred->n_columns && !ard_job_cancelled (problem->job); j++)
    read_feature (problem, j, 0, centred->n_rows, ard_matrix_column (centred, j));
  return centred;
}

static double
ridge_in_unit (const Problem *problem)
{
  return MIN (problem->ridge * problem->unit * problem->unit, 1e150);
}

/* The lower triangle of XXᵀ + ridge. */
static ArdMatrix *
row_products (const ArdMatrix *x, double ridge, ArdJob *job)
{
  ArdMatrix *products = ard_matrix_new (x->n_rows, x->n_rows);
  g_autofree double *tile = g_new (double, x->n_rows *ARD_TILE);

  for (size_t first = 0; first < x->n_columns && !ard_job_cancelled (job); first += ARD_TILE)
    {
      for (size_t i = 0; i < x->n_rows; i++)
        for (size_t j = 0; j < ARD_TILE; j++)
          tile[i * ARD_TILE + j] =
              first + j < x->n_columns ? ard_matrix_column (x, first + j)[i] : 0;
      ard_tile_add_symmetric (tile, tile, x->n_rows, products->data, x->n_rows, job);
    }
  for (size_t i = 0; i < x->n_rows; i++)
    ard_matrix_column (products, i)[i] += ridge;
  return products;
}

/* (XXᵀ + ridge) a = y, and the coefficients are Xᵀa. False as above. */
static bool
solve_over_rows (const Problem *problem)
{
  double ridge = ridge_in_unit (problem);
  g_autoptr (ArdMatrix) x = read_features (problem);
  g_autoptr (ArdMatrix) factor = row_products (x, ridge, problem->job);
  if (!ard_cholesky (factor, DEPENDENT, problem->job))
    return false;

  g_autoptr (NullSpace) null_space = null_space_new (factor, NULL, problem->job);
  size_t n = x->n_rows;
  double *residuals = ard_memdup (factor, problem->y, n, sizeof (double));
  double *step = ard_array (factor, double, n);
  double *weights = ard_array (factor, double, x->n_columns);
  for (int pass = 0; pass < MAX_REFINEMENTS; pass++)
    {
      bool solved = true;

      memcpy (step, residuals, n * sizeof (double));
      null_space_remove (null_space, step);
      ard_cholesky_solve (factor, step);
      ard_add_multiple (residuals, -ridge, step, n);
      for (size_t j = 0; j < x->n_columns && !ard_job_cancelled (problem->job); j++)
        {
          double change = ard_dot (ard_matrix_column (x, j), step, n);
          weights[j] += change;
          ard_add_multiple (residuals, -change, ard_matrix_column (x, j), n);
        }
      for (size_t j = 0; j < x->n_columns && solved && !ard_job_cancelled (problem->job); j++)
        solved = fabs (ard_dot (ard_matrix_column (x, j), residuals, n))
                 <= SOLVED * (double)n * problem->spreads[j].deviation * problem->unit;
      if (solved)
        {
          ard_add_multiple (problem->coefficients, problem->unit, weights, x->n_columns);
          return true;
        }
    }
  return false;
}

/* R of the QR factorisation of [X y], which has the same answer in as many rows as columns. */
static ArdMatrix *
reduce_rows (const Problem *problem)
{
  const ArdMatrix *x = problem->x;
  size_t width = x->n_columns + 1;
  size_t height = CLAMP (50000000 / (width * width), 16, 1024);
  ArdMatrix *r = ard_matrix_new (width, width);

  for (size_t begin = 0; begin < x->n_rows && !ard_job_cancelled (problem->job); begin += height)
    {
      g_autoptr (ArdMatrix) rows = ard_matrix_new_raw (MIN (height, x->n_rows - begin), width);

      for (size_t j = 0; j < x->n_columns; j++)
        read_feature (problem, j, begin, rows->n_rows, ard_matrix_column (rows, j));
      memcpy (ard_matrix_column (rows, x->n_columns), problem->y + begin,
              rows->n_rows * sizeof (double));
      ard_qr_add_rows (r, rows);
    }
  return r;
}

static bool
solve_by_singular_values (const Problem *problem, GError **error)
{
  const ArdMatrix *x = problem->x;
  bool tall = x->n_rows > x->n_columns;
  g_autoptr (ArdMatrix) reduced = tall ? reduce_rows (problem) : read_features (problem);
  ArdMatrix features = { reduced->n_rows, x->n_columns, reduced->data };
  const double *y = tall ? ard_matrix_column (reduced, x->n_columns) : problem->y;
  double cutoff = DBL_EPSILON * (double)MAX (x->n_rows, x->n_columns);

  if (!ard_job_check (problem->job, error))
    return false;
  if (!ard_solve_by_svd (&features, y, ridge_in_unit (problem), cutoff, problem->coefficients))
    return ard_fail (error, ARD_ERROR_INVALID,
                     _ ("Least squares found no answer for these features. Scale them first."));
  for (size_t j = 0; j < x->n_columns; j++)
    problem->coefficients[j] *= problem->unit;
  return true;
}

bool
ard_least_squares (const ArdMatrix *x, const double *y, double ridge, double *coefficients,
                   ArdJob *job, GError **error)
{
  double side = (double)MIN (x->n_rows, x->n_columns);
  Problem problem = { x, ard_column_spreads (x, job, error), 1, y, ridge, coefficients, job };
  double widest = 0;
  bool solved;

  if (problem.spreads == NULL
      || !ard_check_memory (8 * side * (2 * side + (double)x->n_columns), error))
    return false;
  for (size_t j = 0; j < x->n_columns; j++)
    widest = MAX (widest, problem.spreads[j].deviation);
  problem.unit = ard_unit_for (widest);

  if (x->n_rows > x->n_columns)
    {
      g_autoptr (ArdDesign) design = ard_design_new (x, ridge, false, job, error);
      if (design == NULL)
        return false;
      solved = solve_over_features (&problem, design);
    }
  else
    solved = solve_over_rows (&problem);
  return ard_job_check (job, error) && (solved || solve_by_singular_values (&problem, error));
}
