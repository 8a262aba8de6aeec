#include "learners/svm/kernel.h"

#include "learners/numeric/spread.h"
#include "learners/numeric/vectors.h"

#include <math.h>
#include <string.h>

/* Keeps every sum finite in single precision. */
constexpr double LARGEST_COORDINATE = 1e12;
/* So many coordinates of a bundle stay in the nearest cache. */
constexpr int TURNED_AT_ONCE = 64;
/* Beyond such a sparse coordinate, or such dense points, |u|² + |v|² − 2 u·v loses the digits of a
 * short distance. */
constexpr int LARGEST_MULTIPLIED = 16;
constexpr int LARGEST_SQUARED_LENGTH = 64;
constexpr int LARGEST_MEAN_SQUARED_LENGTH = 4;
/* With fewer dense features, the own terms cost more than subtracting. */
constexpr int FEWEST_MULTIPLIED = 48;

ARD_KERNEL (bool, stays_within, (const double *values, size_t count, double centre, double reach),
            (values, count, centre, reach))
{
  size_t outside = 0;

  for (size_t i = 0; i < count; i++)
    outside += fabs (values[i] - centre) > reach;
  return outside == 0;
}

static bool
may_multiply (const ArdKernel *kernel, const ArdMatrix *x, size_t j, double centre)
{
  return kernel->type != ARD_KERNEL_RBF
         || stays_within (ard_matrix_column (x, j), x->n_rows, centre,
                          LARGEST_MULTIPLIED / kernel->zoom);
}

ARD_KERNEL (void, add_squares,
            (const double *values, size_t count, double centre, double zoom, double *restrict sums),
            (values, count, centre, zoom, sums))
{
  for (size_t i = 0; i < count; i++)
    sums[i] += (values[i] - centre) * zoom * ((values[i] - centre) * zoom);
}

/* Whether multiplying the dense coordinates is both safe and quicker than subtracting them. */
static bool
multiplies_dense (const ArdKernel *kernel, const ArdMatrix *x, ArdJob *job)
{
  if (kernel->type != ARD_KERNEL_RBF)
    return true;
  if (kernel->n_dense < FEWEST_MULTIPLIED)
    return false;

  g_autofree double *squared_lengths = g_new0 (double, x->n_rows);
  for (size_t c = 0; c < kernel->n_dense && !ard_job_cancelled (job); c++)
    add_squares (ard_matrix_column (x, kernel->features[c]), x->n_rows, kernel->centres[c],
                 kernel->zoom, squared_lengths);
  return ard_mean (squared_lengths, x->n_rows) <= LARGEST_MEAN_SQUARED_LENGTH
         && stays_within (squared_lengths, x->n_rows, 0, LARGEST_SQUARED_LENGTH);
}

/* Moving the origin to the mean saves digits, and changes no decision but the polynomial's. */
static void
choose_coordinates (ArdKernel *kernel, const ArdMatrix *x, const ArdSpread *spreads)
{
  const double *usual = ard_usual_values (x);
  size_t n_sparse = 0;

  kernel->features = ard_array (kernel, size_t, x->n_columns);
  kernel->centres = ard_array (kernel, double, x->n_columns);
  for (size_t j = 0; j < x->n_columns; j++)
    {
      bool sparse =
          !isnan (usual[j]) && n_sparse < ARD_MOST_SPARSE && may_multiply (kernel, x, j, usual[j]);
      size_t c = sparse ? x->n_columns - ++n_sparse : kernel->n_dense++;

      kernel->features[c] = j;
      kernel->centres[c] = sparse                            ? usual[j]
                           : kernel->type != ARD_KERNEL_POLY ? spreads[j].mean
                                                             : 0;
    }
  kernel->n_features = x->n_columns;
  kernel->width = x->n_columns + 1;
  kernel->cost = kernel->n_dense + n_sparse / 16;
}

ArdKernel *
ard_kernel_new (ArdKernelType type, double gamma, unsigned degree, const ArdMatrix *x, ArdJob *job,
                GError **error)
{
  const ArdSpread *spreads = ard_column_spreads (x, job, error);
  if (spreads == NULL)
    return NULL;

  ArdKernel *kernel = ard_new (ArdKernel);
  double deviation = ard_spread_pool (spreads, NULL, x->n_columns).deviation;

  *kernel = (ArdKernel){ type, degree, .zoom = 1 };
  if (type != ARD_KERNEL_LINEAR && gamma >= 0)
    kernel->zoom = sqrt (gamma);
  else if (type != ARD_KERNEL_LINEAR && deviation > DBL_MIN)
    kernel->zoom = 1 / deviation / sqrt ((double)x->n_columns);
  choose_coordinates (kernel, x, spreads);
  kernel->n_subtracted = multiplies_dense (kernel, x, job) ? 0 : kernel->n_dense;
  return kernel;
}

ARD_INLINE float
coordinate (const ArdKernel *kernel, double offset)
{
  double value = ard_confine (offset * kernel->zoom, LARGEST_COORDINATE);
  return fabs (value) > 1 / LARGEST_COORDINATE ? (float)value : 0;
}

/* The first coordinate that has a share in a point's own term. */
ARD_INLINE size_t
first_with_own_term (const ArdKernel *kernel)
{
  return kernel->type == ARD_KERNEL_RBF    ? kernel->n_subtracted
         : kernel->type == ARD_KERNEL_POLY ? kernel->n_dense
                                           : kernel->n_features;
}

/* Where coordinates are multiplied, |u − v|² is |u|² + |v|² − 2 u·v; and with the usual values at
 * b, (u + b)·(v + b) is b·(u + b/2) + b·(v + b/2) + u·v. */
ARD_KERNEL (void, place,
            (ArdKernel kernel, const double *values, size_t stride, size_t count, float *bundle),
            (kernel, values, stride, count, bundle))
{
  float *restrict own_terms = bundle + kernel.n_features * ARD_BUNDLE;

  memset (own_terms, 0, count * sizeof *own_terms);
  for (size_t c = 0; c < kernel.n_features; c++)
    {
      const double *column = values + kernel.features[c] * stride;
      float *restrict out = bundle + c * ARD_BUNDLE;
      double centre = kernel.centres[c];
      float usual = coordinate (&kernel, centre);

      for (size_t i = 0; i < count; i++)
        out[i] = coordinate (&kernel, column[i] - centre);
      for (size_t i = 0; c >= first_with_own_term (&kernel) && i < count; i++)
        own_terms[i] +=
            kernel.type == ARD_KERNEL_RBF ? out[i] * out[i] : usual * (out[i] + usual / 2);
    }
}

void
ard_kernel_place_bundle (const ArdKernel *kernel, const double *values, size_t stride, size_t count,
                         float *bundle)
{
  place (*kernel, values, stride, count, bundle);
}

void
ard_kernel_place_points (const ArdKernel *kernel, const double *values, size_t stride, size_t count,
                         float *points)
{
  size_t width = kernel->width;
  g_autofree float *bundle = g_new (float, width * ARD_BUNDLE);

  for (size_t first = 0; first < count; first += ARD_BUNDLE)
    {
      size_t n_points = MIN (ARD_BUNDLE, count - first);

      place (*kernel, values + first, stride, n_points, bundle);
      for (size_t begin = 0; begin < width; begin += TURNED_AT_ONCE)
        for (size_t i = 0; i < n_points; i++)
          for (size_t c = begin, end = MIN (begin + TURNED_AT_ONCE, width); c < end; c++)
            points[(first + i) * width + c] = bundle[c * ARD_BUNDLE + i];
    }
}

void
ard_kernel_bundle (const ArdKernel *kernel, const float *points, const uint32_t *members,
                   size_t count, float *bundle)
{
  size_t width = kernel->width;

  for (size_t begin = 0; begin < width; begin += TURNED_AT_ONCE)
    for (size_t i = 0; i < ARD_BUNDLE; i++)
      for (size_t c = begin, end = MIN (begin + TURNED_AT_ONCE, width); c < end; c++)
        bundle[c * ARD_BUNDLE + i] = i < count ? points[members[i] * width + c] : 0;
}
