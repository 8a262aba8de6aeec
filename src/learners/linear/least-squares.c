/* The normal equations, over the features or over the rows, whichever are fewer, are solved by
 * Cholesky and refined against the data. That is fast, and exact unless some column is very nearly
 * but not quite a combination of others. The refinement tells, and a QR factorisation then decides.
 */
#include "learners/linear/least-squares.h"

#include "base/error.h"
#include "learners/linear/centred.h"
#include "learners/linear/normal-equations.h"
#include "learners/linear/null-space.h"
#include "learners/linear/refinement.h"
#include "learners/numeric/algebra.h"
#include "learners/numeric/householder.h"

#include <math.h>
#include <string.h>

constexpr int QR_ROWS = 512;

typedef struct
{
  const ArdMatrix *x;
  ArdCentred centred;
  const double *y;
  double ridge;
  double *coefficients;
  ArdJob *job;
} Problem;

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

/* (XXᵀ + ridge) a = y, and the coefficients are Xᵀa. False where that was not solved to the last
 * digits. */
static bool
solve_over_rows (const Problem *problem)
{
  size_t n = problem->x->n_rows;
  double ridge = ridge_in_unit (problem);
  g_autoptr (ArdMatrix) factor = ard_centred_row_products (&problem->centred);

  for (size_t i = 0; i < n && !ard_job_cancelled (problem->job); i++)
    ard_matrix_column (factor, i)[i] += ridge;
  if (!ard_cholesky (factor, ARD_DEPENDENT, problem->job))
    return false;

  g_autoptr (ArdNullSpace) null_space = ard_null_space_new (factor, NULL, problem->job);
  double *residuals = ard_memdup (factor, problem->y, n, sizeof (double));
  double *before = ard_array (factor, double, n);
  double *step = ard_array (factor, double, n);
  double *weights = ard_array (factor, double, problem->x->n_columns);
  for (int pass = 0; pass < ARD_MAX_REFINEMENTS && !ard_job_cancelled (problem->job); pass++)
    {
      memcpy (before, residuals, n * sizeof (double));
      memcpy (step, residuals, n * sizeof (double));
      ard_null_space_remove (null_space, step);
      ard_cholesky_solve (factor, step);
      ard_add_multiple (residuals, -ridge, step, n);
      if (step_along_rows (problem, step, before, weights, residuals) <= ARD_SOLVED * (double)n)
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

/* The ways that need the features as a matrix. */
static bool
fit_matrix (const ArdSamples *samples, double ridge, ArdLinearModel *model, ArdJob *job,
            GError **error)
{
  const ArdMatrix *x = samples->x;
  ArdSpread target = ard_spread (samples->values, x->n_rows);
  double unit = ard_unit_for (target.deviation);
  double *coefficients = model->coefficients->data;
  g_autofree double *y = g_new (double, x->n_rows);
  Problem problem = { x, .y = y, .ridge = ridge, .coefficients = coefficients, .job = job };

  if (!ard_linear_model_centre (model, x, job, error)
      || !ard_centred_init (&problem.centred, x, job, error))
    return false;
  model->intercepts[0] = target.mean;
  if (target.deviation == 0)
    return true;
  for (size_t i = 0; i < x->n_rows; i++)
    y[i] = samples->values[i] * unit - target.mean * unit;

  bool solved = x->n_rows <= x->n_columns && solve_over_rows (&problem);
  if (!ard_job_check (job, error) || (!solved && !solve_by_reflections (&problem, error)))
    return false;
  for (size_t j = 0; j < x->n_columns; j++)
    coefficients[j] = ard_confine (coefficients[j] / unit, DBL_MAX);
  return true;
}

ArdLinearModel *
ard_least_squares (const ArdSamples *samples, double ridge, ArdJob *job, GError **error)
{
  const ArdLens *lens = ard_samples_lens (samples);
  size_t n_features = ard_samples_count_features (samples);
  double side = (double)MIN (lens->n_rows, n_features);

  if (!ard_check_memory (24 * side * side, error))
    return NULL;

  g_autoptr (ArdLinearModel) model = ard_linear_model_new (n_features, 0);
  bool solved = lens->n_rows > n_features && ard_normal_equations_fit (lens, ridge, model, job);

  return ard_job_check (job, error)
                 && (solved || fit_matrix (ard_samples_gather (samples), ridge, model, job, error))
             ? g_steal_pointer (&model)
             : NULL;
}
