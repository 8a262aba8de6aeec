/* The normal equations, over the features or over the rows, whichever are fewer, are solved by
 * Cholesky and refined against the data. That is fast, and exact unless some column is very nearly
 * but not quite a combination of others. The refinement tells, and a QR factorisation then decides.
 */
#include "learners/linear/least-squares.h"

#include "base/error.h"
#include "learners/linear/centred.h"
#include "learners/linear/design.h"
#include "learners/numeric/algebra.h"
#include "learners/numeric/householder.h"

#include <math.h>
#include <string.h>

#define DEPENDENT 1e-9
/* The first answer loses at most about this factor of its precision where it is not refined. */
#define WELL_CONDITIONED 1e3
#define QR_ROWS 512
#define MAX_REFINEMENTS 6
/* At the answer: the slope along any column, and the last change to the predictions. */
#define SOLVED 1e-12
#define SETTLED 1e-10

typedef struct
{
  const ArdMatrix *x;
  ArdCentred centred;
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

/* Judges by the trace of the inverse, where that costs less than a pass over the rows. The columns
 * of Z have a squared length of at most @n_rows. */
static bool
needs_refining (const ArdMatrix *factor, size_t n_rows)
{
  size_t size = factor->n_rows;
  g_autofree double *column = g_new (double, size);
  double trace = 0;

  if (size * size > n_rows || size > 256)
    return true;
  for (size_t c = 0; c < size; c++)
    {
      if (ard_cholesky_set_aside (factor, c))
        return true;
      memset (column, 0, size * sizeof *column);
      column[c] = 1;
      ard_cholesky_forward (factor, column);
      trace += ard_dot (column, column, size);
    }
  return !(trace * (double)n_rows <= WELL_CONDITIONED);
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

  ard_design_normal_equations (design, problem->y, factor, step, problem->job);
  for (size_t c = 0; c < size && !ard_job_cancelled (problem->job); c++)
    {
      ard_matrix_column (factor, c)[c] += design->columns[c].penalty;
      scales[c] = design->columns[c].scale;
      step[c] = -step[c]; /* the slope at weights of 0 */
    }
  if (!ard_cholesky (factor, DEPENDENT, problem->job))
    return false;

  g_autoptr (NullSpace) null_space = null_space_new (factor, scales, problem->job);
  bool refine = needs_refining (factor, design->n_rows);
  for (int pass = 0; pass < MAX_REFINEMENTS && !ard_job_cancelled (problem->job); pass++)
    {
      double steepest = 0;

      if (pass > 0)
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
      if (!refine || (steepest <= SOLVED * (double)design->n_rows && change <= SETTLED))
        {
          ard_design_coefficients (design, weights, problem->coefficients);
          return true;
        }
    }
  return false;
}

static ArdMatrix *
read_features (const Problem *problem)
{
  ArdMatrix *centred = ard_matrix_new_raw (problem->x->n_rows, problem->x->n_columns);

  for (size_t j = 0; j < centred->n_columns && !ard_job_cancelled (problem->job); j++)
    ard_centred_read (&problem->centred, j, 0, centred->n_rows, ard_matrix_column (centred, j));
  return centred;
}

static double
ridge_in_unit (const Problem *problem)
{
  return MIN (problem->ridge * problem->centred.unit * problem->centred.unit, 1e150);
}

/* Adds Xᵀ @step to the @weights, and takes what that predicts from the @residuals. Returns the
 * steepest slope of the squared error along a feature at @before, for a deviation of 1. */
static double
step_along_rows (const Problem *problem, const double *step, const double *before, double *weights,
                 double *residuals)
{
  const ArdCentred *centred = &problem->centred;
  size_t n = problem->x->n_rows;
  g_autofree double *feature = g_new (double, n);
  double steepest = 0;

  for (size_t j = 0; j < problem->x->n_columns && !ard_job_cancelled (problem->job); j++)
    if (centred->spreads[j].deviation > 0)
      {
        ard_centred_read (centred, j, 0, n, feature);

        double change = ard_dot (feature, step, n);
        double slope =
            ard_dot (feature, before, n) / (centred->spreads[j].deviation * centred->unit);
        weights[j] += change;
        ard_add_multiple (residuals, -change, feature, n);
        steepest = isnan (slope) ? INFINITY : MAX (steepest, fabs (slope));
      }
  return steepest;
}

/* (XXᵀ + ridge) a = y, and the coefficients are Xᵀa. False as above. */
static bool
solve_over_rows (const Problem *problem)
{
  size_t n = problem->x->n_rows;
  double ridge = ridge_in_unit (problem);
  g_autoptr (ArdMatrix) factor = ard_centred_row_products (&problem->centred);

  for (size_t i = 0; i < n && !ard_job_cancelled (problem->job); i++)
    ard_matrix_column (factor, i)[i] += ridge;
  if (!ard_cholesky (factor, DEPENDENT, problem->job))
    return false;

  g_autoptr (NullSpace) null_space = null_space_new (factor, NULL, problem->job);
  double *residuals = ard_memdup (factor, problem->y, n, sizeof (double));
  double *before = ard_array (factor, double, n);
  double *step = ard_array (factor, double, n);
  double *weights = ard_array (factor, double, problem->x->n_columns);
  for (int pass = 0; pass < MAX_REFINEMENTS && !ard_job_cancelled (problem->job); pass++)
    {
      memcpy (before, residuals, n * sizeof (double));
      memcpy (step, residuals, n * sizeof (double));
      null_space_remove (null_space, step);
      ard_cholesky_solve (factor, step);
      ard_add_multiple (residuals, -ridge, step, n);
      if (step_along_rows (problem, step, before, weights, residuals) <= SOLVED * (double)n)
        {
          ard_add_multiple (problem->coefficients, problem->centred.unit, weights,
                            problem->x->n_columns);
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
  ArdMatrix *r = ard_matrix_new (width, width);

  for (size_t begin = 0; begin < x->n_rows && !ard_job_cancelled (problem->job); begin += QR_ROWS)
    {
      g_autoptr (ArdMatrix) rows = ard_matrix_new_raw (MIN (QR_ROWS, x->n_rows - begin), width);

      for (size_t j = 0; j < x->n_columns; j++)
        ard_centred_read (&problem->centred, j, begin, rows->n_rows, ard_matrix_column (rows, j));
      memcpy (ard_matrix_column (rows, x->n_columns), problem->y + begin,
              rows->n_rows * sizeof (double));
      ard_qr_add_rows (r, rows, problem->job);
    }
  return r;
}

static bool
solve_by_reflections (const Problem *problem, GError **error)
{
  const ArdMatrix *x = problem->x;
  double side = (double)MIN (x->n_rows, x->n_columns);
  if (!ard_check_memory (8 * side * (side + 2 * (double)x->n_columns), error))
    return false;

  bool tall = x->n_rows > x->n_columns;
  g_autoptr (ArdMatrix) reduced = tall ? reduce_rows (problem) : read_features (problem);
  ArdMatrix features = { reduced->n_rows, x->n_columns, reduced->data };
  double *y = tall ? ard_matrix_column (reduced, x->n_columns)
                   : ard_memdup (reduced, problem->y, x->n_rows, sizeof (double));
  double cutoff = DBL_EPSILON * (double)MAX (x->n_rows, x->n_columns);

  ard_qr_solve (&features, y, ridge_in_unit (problem), cutoff, problem->coefficients, problem->job);
  for (size_t j = 0; j < x->n_columns; j++)
    problem->coefficients[j] *= problem->centred.unit;
  return ard_job_check (problem->job, error);
}

bool
ard_least_squares (const ArdMatrix *x, const double *y, double ridge, double *coefficients,
                   ArdJob *job, GError **error)
{
  double side = (double)MIN (x->n_rows, x->n_columns);
  Problem problem = { x, .y = y, .ridge = ridge, .coefficients = coefficients, .job = job };
  bool solved;

  if (!ard_centred_init (&problem.centred, x, job, error)
      || !ard_check_memory (24 * side * side, error))
    return false;
  if (x->n_rows > x->n_columns)
    {
      g_autoptr (ArdDesign) design = ard_design_new (x, ridge, false, job, error);
      if (design == NULL)
        return false;
      solved = solve_over_features (&problem, design);
    }
  else
    solved = solve_over_rows (&problem);
  return ard_job_check (job, error) && (solved || solve_by_reflections (&problem, error));
}
