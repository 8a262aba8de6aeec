/* Solved by Cholesky, and refined against the rows where the condition calls for it. */
#include "learners/linear/normal-equations.h"

#include "learners/linear/design.h"
#include "learners/linear/null-space.h"
#include "learners/linear/refinement.h"
#include "learners/numeric/algebra.h"

#include <math.h>
#include <string.h>

/* The first answer loses at most about this factor of its precision where it is not refined. */
constexpr double WELL_CONDITIONED = 1e3;
/* At the answer: the last change to the predictions. */
constexpr double SETTLED = 1e-10;

/* What one pass tells of a design whose columns are only roughly centred and scaled. */
typedef struct
{
  const ArdDesign *design;
  size_t target;          /* its column, or 0 where it is constant */
  ArdMatrix *covariances; /* of the columns */
  double *means;
  double lost_factor; /* the most precision that centring cost a variance */
} Moments;
ARD_DEFINE_AUTOPTR (Moments)

static void
centre_products (Moments *moments, ArdJob *job)
{
  ArdMatrix *products = moments->covariances;
  size_t size = products->n_rows;
  double n_rows = (double)moments->design->n_rows;
  double *means = moments->means;

  for (size_t c = 0; c < size; c++)
    means[c] = products->data[c] / n_rows;
  for (size_t c = 1; c < size && !ard_job_cancelled (job); c++)
    {
      double *column = ard_matrix_column (products, c);

      for (size_t i = 1; i < size; i++)
        column[i] = column[i] / n_rows - means[i] * means[c];
      moments->lost_factor = column[c] > 0 && isfinite (column[c])
                                 ? MAX (moments->lost_factor, 1 + means[c] * means[c] / column[c])
                                 : INFINITY;
    }
}

/* Worked out once, and borrowed from @lens. NULL where cancelled. */
static const Moments *
moments_of (const ArdLens *lens, ArdJob *job)
{
  static const char kind;
  const Moments *known = ard_memo_find (lens, &kind, 0);
  if (known != NULL)
    return known;

  g_autoptr (Moments) moments = ard_new (Moments);
  const ArdDesign *design = ard_adopt (moments, ard_design_new_rough (lens, job));
  if (design == NULL)
    return NULL;

  size_t size = design->n_columns;
  *moments = (Moments){ design, 0, ard_adopt (moments, ard_matrix_new_raw (size, size)),
                        ard_array (moments, double, size), 1 };
  for (size_t c = 1; c < size; c++)
    if (design->columns[c].feature == lens->n_columns - 1)
      moments->target = c;
  ard_design_gram (design, NULL, moments->covariances->data, size, job);
  centre_products (moments, job);
  if (ard_job_cancelled (job))
    return NULL;
  return ard_memo_keep (lens, &kind, 0, g_steal_pointer (&moments));
}

/* There is an unknown for each column of the design. Those of the ones and the target stay 0; the
 * others are in units that give the system a diagonal of 1, and the target a deviation of 1. */
typedef struct
{
  const Moments *moments;
  size_t size;
  double deviation;  /* of the target's column */
  double *scales;    /* an unknown, for a coefficient of 1 */
  double *shares;    /* a column's weight, for an unknown of 1 */
  double *penalties; /* the ridge on each unknown, for one row */
  ArdMatrix *factor;
  ArdJob *job;
} System;
ARD_DEFINE_AUTOPTR (System)

static System *
system_new (const Moments *moments, double ridge, ArdJob *job)
{
  const ArdDesign *design = moments->design;
  const double *covariances = moments->covariances->data;
  size_t size = design->n_columns;
  double root = sqrt (ridge / (double)design->n_rows);
  System *system = ard_new (System);

  *system = (System){ moments,
                      size,
                      sqrt (covariances[moments->target * (size + 1)]),
                      ard_array (system, double, size),
                      ard_array (system, double, size),
                      ard_array (system, double, size),
                      ard_adopt (system, ard_matrix_new (size, size)),
                      job };
  for (size_t c = 0; c < size; c++)
    {
      bool fixed = c == 0 || c == moments->target;
      double unit = design->columns[c].scale;
      double scale = fixed ? 1 : hypot (unit * sqrt (covariances[c * (size + 1)]), root);

      system->scales[c] = scale;
      system->shares[c] = fixed ? 0 : unit / scale;
      system->penalties[c] = fixed ? 1 : (root / scale) * (root / scale);
    }
  for (size_t c = 0; c < size && !ard_job_cancelled (job); c++)
    {
      double *column = ard_matrix_column (system->factor, c);

      for (size_t i = c; i < size; i++)
        column[i] = covariances[c * size + i] * system->shares[i] * system->shares[c];
      column[c] += system->penalties[c];
    }
  return system;
}

/* The weights of the design's columns that give the residuals, whose mean is 0. */
static void
find_weights (const System *system, const double *unknowns, double *weights)
{
  for (size_t c = 0; c < system->size; c++)
    weights[c] = unknowns[c] * system->shares[c];
  weights[system->moments->target] = -1 / system->deviation;
  weights[0] = -ard_dot (weights, system->moments->means, system->size);
}

static double
keep_residuals (void *data, size_t tile, double *scores)
{
  const ArdDesign *design = data;
  size_t count = MIN (ARD_TILE, design->n_rows - tile * ARD_TILE);

  memset (scores + count, 0, (ARD_TILE - count) * sizeof (double));
  return 0;
}

/* The slopes of the error at @unknowns, from a pass over the rows. Returns the steepest. */
static double
measure_slopes (const System *system, const double *unknowns, double *slopes)
{
  const ArdDesign *design = system->moments->design;
  g_autofree double *weights = g_new (double, system->size);
  double steepest = 0;

  find_weights (system, unknowns, weights);
  ard_design_sweep (design, weights, 1, 0, keep_residuals, (void *)design, slopes, system->job);
  for (size_t c = system->size; c-- > 0;)
    {
      double product = slopes[c] - system->moments->means[c] * slopes[0];

      slopes[c] =
          product / (double)design->n_rows * system->shares[c] + system->penalties[c] * unknowns[c];
      steepest = isnan (slopes[c]) ? INFINITY : MAX (steepest, fabs (slopes[c]));
    }
  return steepest;
}

/* Takes Newton's step down the @slopes, which it spoils. Returns the change to the predictions. */
static double
descend (const System *system, const ArdNullSpace *null_space, double *slopes, double *unknowns)
{
  ard_cholesky_forward (system->factor, slopes);

  double change = sqrt (ard_dot (slopes, slopes, system->size));
  ard_cholesky_backward (system->factor, slopes);
  for (size_t c = 0; c < system->size; c++)
    slopes[c] /= system->scales[c];
  ard_null_space_remove (null_space, slopes);
  for (size_t c = 0; c < system->size; c++)
    unknowns[c] -= slopes[c] * system->scales[c];
  return change;
}

/* Judges by the trace of the inverse, where that costs less than a pass over the rows. */
static bool
needs_refining (const System *system)
{
  size_t size = system->size;
  g_autofree double *column = g_new (double, size);
  double trace = 0;

  if (size * size > system->moments->design->n_rows || size > 256)
    return true;
  for (size_t c = 0; c < size; c++)
    {
      if (ard_cholesky_set_aside (system->factor, c))
        return true;
      memset (column, 0, size * sizeof *column);
      column[c] = 1;
      ard_cholesky_forward (system->factor, column);
      trace += ard_dot (column, column, size);
    }
  return !(trace * system->moments->lost_factor <= WELL_CONDITIONED);
}

static bool
solve (const System *system, double *unknowns)
{
  const Moments *moments = system->moments;
  const double *with_target = ard_matrix_column (moments->covariances, moments->target);

  if (!ard_cholesky (system->factor, ARD_DEPENDENT, system->job))
    return false;

  g_autoptr (ArdNullSpace) null_space =
      ard_null_space_new (system->factor, system->scales, system->job);
  g_autofree double *slopes = g_new (double, system->size);

  for (size_t c = 0; c < system->size; c++)
    slopes[c] = -with_target[c] * system->shares[c] / system->deviation;
  descend (system, null_space, slopes, unknowns);
  if (!needs_refining (system))
    return true;
  for (int pass = 1; pass < ARD_MAX_REFINEMENTS && !ard_job_cancelled (system->job); pass++)
    {
      double steepest = measure_slopes (system, unknowns, slopes);

      if (descend (system, null_space, slopes, unknowns) <= SETTLED && steepest <= ARD_SOLVED)
        return true;
    }
  return false;
}

bool
ard_normal_equations_fit (const ArdLens *lens, double ridge, ArdLinearModel *model, ArdJob *job)
{
  const Moments *moments = moments_of (lens, job);
  if (moments == NULL || isinf (moments->lost_factor))
    return false;

  const ArdDesign *design = moments->design;
  ArdSpread target = design->spreads[lens->n_columns - 1];
  for (size_t j = 0; j < lens->n_columns - 1; j++)
    model->centres[j] = design->spreads[j].mean;
  model->intercepts[0] = target.mean;
  if (moments->target == 0)
    return true;

  g_autoptr (System) system = system_new (moments, ridge, job);
  double *unknowns = ard_array (system, double, system->size);
  double *weights = ard_array (system, double, system->size);
  if (!solve (system, unknowns))
    return false;

  double unit = target.deviation * system->deviation;
  find_weights (system, unknowns, weights);
  model->intercepts[0] += weights[0] * unit;
  for (size_t c = 1; c < system->size; c++)
    if (c != moments->target)
      model->coefficients->data[design->columns[c].feature] =
          ard_confine (unknowns[c] / system->scales[c] * unit, DBL_MAX);
  return true;
}
