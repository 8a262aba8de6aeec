#include "learners/svm/kernel.h"

#include "learners/numeric/spread.h"
#include "learners/numeric/vectors.h"

#include <math.h>

#define WIDTH (ARD_BUNDLE / ARD_FLOATS)
/* These keep every sum finite in single precision. */
#define LARGEST_COORDINATE 1e12
#define LARGEST_LIKENESS 1e30F

ArdKernel *
ard_kernel_new (ArdKernelType type, double gamma, unsigned degree, const ArdMatrix *x, ArdJob *job,
                GError **error)
{
  const ArdSpread *spreads = ard_column_spreads (x, job, error);
  if (spreads == NULL)
    return NULL;

  ArdKernel *kernel = ard_new (ArdKernel);
  double deviation = ard_spread_pool (spreads, NULL, x->n_columns).deviation;

  *kernel = (ArdKernel){ type, degree, x->n_columns, ard_array (kernel, double, x->n_columns), 1 };
  if (type != ARD_KERNEL_LINEAR && gamma >= 0)
    kernel->zoom = sqrt (gamma);
  else if (type != ARD_KERNEL_LINEAR && deviation > DBL_MIN)
    kernel->zoom = 1 / deviation / sqrt ((double)x->n_columns);
  /* Moving the origin saves digits, and changes no decision but the polynomial's. */
  for (size_t j = 0; j < x->n_columns && type != ARD_KERNEL_POLY; j++)
    kernel->centres[j] = spreads[j].mean;
  return kernel;
}

void
ard_kernel_place (const ArdKernel *kernel, size_t feature, const double *values, size_t count,
                  float *out, size_t stride)
{
  for (size_t i = 0; i < count; i++)
    {
      double coordinate =
          ard_confine ((values[i] - kernel->centres[feature]) * kernel->zoom, LARGEST_COORDINATE);
      out[i * stride] = fabs (coordinate) > 1 / LARGEST_COORDINATE ? (float)coordinate : 0;
    }
}

/* From the dot product, or the squared distance, to the likeness. */
ARD_INLINE ArdFloats
finish (const ArdKernel *kernel, ArdFloats sum)
{
  ArdFloats power = sum;

  if (kernel->type == ARD_KERNEL_RBF)
    return ard_floats_exp (-sum);
  if (kernel->type == ARD_KERNEL_LINEAR)
    return sum;
  for (unsigned d = 1; d < kernel->degree; d++)
    power *= sum;
  return ard_floats_min (ard_floats_max (power, ard_floats (-LARGEST_LIKENESS)),
                         ard_floats (LARGEST_LIKENESS));
}

ARD_INLINE void
sum_terms (const float *point, const float *bundle, size_t n_features, bool distance, float *out)
{
  ArdFloats sums[WIDTH] = { 0 };

  for (size_t j = 0; j < n_features; j++)
    {
      ARD_UNROLL
      for (size_t v = 0; v < WIDTH; v++)
        {
          ArdFloats other = ard_floats_at (bundle + j * ARD_BUNDLE + v * ARD_FLOATS);
          sums[v] += distance ? (point[j] - other) * (point[j] - other) : point[j] * other;
        }
    }
  ARD_UNROLL
  for (size_t v = 0; v < WIDTH; v++)
    ard_floats_at (out + v * ARD_FLOATS) = sums[v];
}

ARD_KERNEL (void, compare,
            (ArdKernel kernel, const float *point, const float *bundles, size_t n_bundles,
             float *out),
            (kernel, point, bundles, n_bundles, out))
{
  for (size_t b = 0; b < n_bundles; b++, bundles += kernel.n_features * ARD_BUNDLE)
    if (kernel.type == ARD_KERNEL_RBF)
      sum_terms (point, bundles, kernel.n_features, true, out + b * ARD_BUNDLE);
    else
      sum_terms (point, bundles, kernel.n_features, false, out + b * ARD_BUNDLE);
  for (size_t i = 0; i < n_bundles * ARD_BUNDLE; i += ARD_FLOATS)
    ard_floats_at (out + i) = finish (&kernel, ard_floats_at (out + i));
}

void
ard_kernel_compare (const ArdKernel *kernel, const float *point, const float *bundles,
                    size_t n_bundles, float *out)
{
  compare (*kernel, point, bundles, n_bundles, out);
}

void
ard_kernel_diagonal (const ArdKernel *kernel, const float *bundle, float *out)
{
  for (size_t i = 0; i < ARD_BUNDLE; i += ARD_FLOATS)
    {
      ArdFloats sum = { 0 };

      for (size_t j = 0; j < kernel->n_features && kernel->type != ARD_KERNEL_RBF; j++)
        sum += ard_floats_at (bundle + j * ARD_BUNDLE + i)
               * ard_floats_at (bundle + j * ARD_BUNDLE + i);
      ard_floats_at (out + i) = finish (kernel, sum);
    }
}
