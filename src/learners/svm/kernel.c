#include "learners/svm/kernel.h"

#include "learners/numeric/spread.h"
#include "learners/numeric/vectors.h"

#include <math.h>

#define WIDTH (ARD_BUNDLE / ARD_FLOATS)
/* These keep every sum finite in single precision. */
#define LARGEST_COORDINATE 1e12
#define LARGEST_LIKENESS 1e30F
#define MOST_SPARSE 4096
/* Beyond this, |u|² + |v|² − 2 u·v loses the digits of a short distance. */
#define LARGEST_SPARSE_COORDINATE 16

ARD_KERNEL (bool, stays_within, (const double *values, size_t count, double centre, double reach),
            (values, count, centre, reach))
{
  size_t outside = 0;

  for (size_t i = 0; i < count; i++)
    outside += fabs (values[i] - centre) > reach;
  return outside == 0;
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
      bool sparse = !isnan (usual[j]) && n_sparse < MOST_SPARSE
                    && (kernel->type != ARD_KERNEL_RBF
                        || stays_within (ard_matrix_column (x, j), x->n_rows, usual[j],
                                         LARGEST_SPARSE_COORDINATE / kernel->zoom));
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
  return kernel;
}

static float
coordinate (const ArdKernel *kernel, double offset)
{
  double value = ard_confine (offset * kernel->zoom, LARGEST_COORDINATE);
  return fabs (value) > 1 / LARGEST_COORDINATE ? (float)value : 0;
}

/* Over the sparse coordinates, |u − v|² is |u|² + |v|² − 2 u·v; and with the usual values at b,
 * (u + b)·(v + b) is b·(u + b/2) + b·(v + b/2) + u·v. */
void
ard_kernel_place (const ArdKernel *kernel, const double *values, size_t stride, size_t count,
                  float *out, size_t point_step, size_t step)
{
  float *own_terms = out + kernel->n_features * step;

  for (size_t i = 0; i < count; i++)
    own_terms[i * point_step] = 0;
  for (size_t c = 0; c < kernel->n_features; c++, out += step)
    {
      const double *column = values + kernel->features[c] * stride;
      float usual = coordinate (kernel, kernel->centres[c]);

      for (size_t i = 0; i < count; i++)
        out[i * point_step] = coordinate (kernel, column[i] - kernel->centres[c]);
      for (size_t i = 0; c >= kernel->n_dense && kernel->type != ARD_KERNEL_LINEAR && i < count;
           i++)
        {
          float u = out[i * point_step];
          own_terms[i * point_step] +=
              kernel->type == ARD_KERNEL_RBF ? u * u : usual * (u + usual / 2);
        }
    }
}

/* From the dot product, or the squared distance, to the likeness. */
ARD_INLINE ArdFloats
finish (const ArdKernel *kernel, ArdFloats sum)
{
  ArdFloats power = sum;

  if (kernel->type == ARD_KERNEL_RBF)
    return ard_floats_exp (ard_floats_min (-sum, ard_floats (0)));
  if (kernel->type == ARD_KERNEL_LINEAR)
    return sum;
  for (unsigned d = 1; d < kernel->degree; d++)
    power *= sum;
  return ard_floats_min (ard_floats_max (power, ard_floats (-LARGEST_LIKENESS)),
                         ard_floats (LARGEST_LIKENESS));
}

/* The point, and the sparse coordinates where it is not 0. */
typedef struct
{
  const float *at;
  size_t n_present;
  uint32_t present[MOST_SPARSE + 1];
} Point;

ARD_INLINE void
sum_terms (const ArdKernel *kernel, const Point *point, const float *bundle, bool distance,
           float *out)
{
  ArdFloats sums[WIDTH] = { 0 };

  for (size_t p = 0; p < point->n_present; p++)
    {
      size_t c = point->present[p];

      ARD_UNROLL
      for (size_t v = 0; v < WIDTH; v++)
        sums[v] += point->at[c] * ard_floats_at (bundle + c * ARD_BUNDLE + v * ARD_FLOATS);
    }
  if (kernel->n_dense < kernel->n_features)
    {
      ARD_UNROLL
      for (size_t v = 0; v < WIDTH; v++)
        sums[v] = (point->at[kernel->n_features]
                   + ard_floats_at (bundle + kernel->n_features * ARD_BUNDLE + v * ARD_FLOATS))
                  + (distance ? -2.0F : 1.0F) * sums[v];
    }
  for (size_t c = 0; c < kernel->n_dense; c++)
    {
      ARD_UNROLL
      for (size_t v = 0; v < WIDTH; v++)
        {
          ArdFloats other = ard_floats_at (bundle + c * ARD_BUNDLE + v * ARD_FLOATS);
          sums[v] +=
              distance ? (point->at[c] - other) * (point->at[c] - other) : point->at[c] * other;
        }
    }
  ARD_UNROLL
  for (size_t v = 0; v < WIDTH; v++)
    ard_floats_at (out + v * ARD_FLOATS) = sums[v];
}

ARD_KERNEL (void, compare,
            (ArdKernel kernel, const Point *point, const float *bundles, size_t n_bundles,
             float *out),
            (kernel, point, bundles, n_bundles, out))
{
  for (size_t b = 0; b < n_bundles; b++, bundles += kernel.width * ARD_BUNDLE)
    if (kernel.type == ARD_KERNEL_RBF)
      sum_terms (&kernel, point, bundles, true, out + b * ARD_BUNDLE);
    else
      sum_terms (&kernel, point, bundles, false, out + b * ARD_BUNDLE);
  for (size_t i = 0; i < n_bundles * ARD_BUNDLE; i += ARD_FLOATS)
    ard_floats_at (out + i) = finish (&kernel, ard_floats_at (out + i));
}

void
ard_kernel_compare (const ArdKernel *kernel, const float *point, const float *bundles,
                    size_t n_bundles, float *out)
{
  Point listed;
  size_t n_present = 0;

  for (size_t c = kernel->n_dense; c < kernel->n_features; c++)
    {
      listed.present[n_present] = c;
      n_present += point[c] != 0;
    }
  listed.at = point;
  listed.n_present = n_present;
  compare (*kernel, &listed, bundles, n_bundles, out);
}

void
ard_kernel_diagonal (const ArdKernel *kernel, const float *bundle, float *out)
{
  for (size_t i = 0; i < ARD_BUNDLE; i += ARD_FLOATS)
    {
      ArdFloats sum = { 0 };

      for (size_t c = kernel->n_dense; c < kernel->n_features; c++)
        sum += ard_floats_at (bundle + c * ARD_BUNDLE + i)
               * ard_floats_at (bundle + c * ARD_BUNDLE + i);
      sum += 2 * ard_floats_at (bundle + kernel->n_features * ARD_BUNDLE + i);
      for (size_t c = 0; c < kernel->n_dense; c++)
        sum += ard_floats_at (bundle + c * ARD_BUNDLE + i)
               * ard_floats_at (bundle + c * ARD_BUNDLE + i);
      ard_floats_at (out + i) =
          kernel->type == ARD_KERNEL_RBF ? ard_floats (1) : finish (kernel, sum);
    }
}
