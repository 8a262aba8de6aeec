#include "learners/svm/likeness.h"

#include "learners/numeric/vectors.h"

constexpr int WIDTH = ARD_BUNDLE / ARD_FLOATS;
/* Keeps every sum finite in single precision. */
constexpr float LARGEST_LIKENESS = 1e30F;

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
  uint32_t present[ARD_MOST_SPARSE + 1];
} Point;

/* Over the dense coordinates, for one point or two: the squared distances or the dot products. */
ARD_INLINE void
sum_dense (const ArdKernel *kernel, const Point *points, size_t n_points, const float *bundle,
           bool subtract, float *const *out, size_t at)
{
  size_t n_vectors = WIDTH / n_points;

  for (size_t first = 0; first < ARD_BUNDLE; first += n_vectors * ARD_FLOATS)
    {
      ArdFloats sums[WIDTH] = {};

      for (size_t c = 0; c < kernel->n_dense; c++)
        {
          ARD_UNROLL
          for (size_t s = 0; s < WIDTH; s++)
            {
              float u = points[s % n_points].at[c];
              ArdFloats v =
                  ard_floats_at (bundle + c * ARD_BUNDLE + first + s / n_points * ARD_FLOATS);

              sums[s] += subtract ? (u - v) * (u - v) : u * v;
            }
        }
      ARD_UNROLL
      for (size_t s = 0; s < WIDTH; s++)
        ard_floats_at (out[s % n_points] + at + first + s / n_points * ARD_FLOATS) = sums[s];
    }
}

/* Brings the sparse coordinates and the points' own terms into those sums. */
ARD_INLINE void
add_the_rest (const ArdKernel *kernel, const Point *point, const float *bundle, float *out)
{
  float factor = kernel->type == ARD_KERNEL_RBF ? -2 : 1;
  ArdFloats products[WIDTH] = {};

  ARD_UNROLL
  for (size_t v = 0; v < WIDTH; v++)
    if (kernel->n_subtracted == 0)
      products[v] = ard_floats_at (out + v * ARD_FLOATS);
  for (size_t p = 0; p < point->n_present; p++)
    {
      size_t c = point->present[p];

      ARD_UNROLL
      for (size_t v = 0; v < WIDTH; v++)
        products[v] += point->at[c] * ard_floats_at (bundle + c * ARD_BUNDLE + v * ARD_FLOATS);
    }
  ARD_UNROLL
  for (size_t v = 0; v < WIDTH; v++)
    {
      ArdFloats sum = (point->at[kernel->n_features]
                       + ard_floats_at (bundle + kernel->n_features * ARD_BUNDLE + v * ARD_FLOATS))
                      + factor * products[v];

      if (kernel->n_subtracted > 0)
        sum += ard_floats_at (out + v * ARD_FLOATS);
      ard_floats_at (out + v * ARD_FLOATS) = sum;
    }
}

ARD_INLINE void
compare (const ArdKernel *kernel, const Point *points, size_t n_points, const float *bundles,
         size_t n_bundles, float *const *out)
{
  for (size_t at = 0; at < n_bundles * ARD_BUNDLE; at += ARD_BUNDLE)
    {
      const float *bundle = bundles + at * kernel->width;

      if (kernel->n_subtracted > 0)
        sum_dense (kernel, points, n_points, bundle, true, out, at);
      else
        sum_dense (kernel, points, n_points, bundle, false, out, at);
      for (size_t p = 0; p < n_points && kernel->n_subtracted < kernel->n_features; p++)
        add_the_rest (kernel, &points[p], bundle, out[p] + at);
    }
  for (size_t p = 0; p < n_points; p++)
    for (float *sums = out[p], *end = sums + n_bundles * ARD_BUNDLE; sums < end; sums += ARD_FLOATS)
      ard_floats_at (sums) = finish (kernel, ard_floats_at (sums));
}

ARD_KERNEL (void, compare_points,
            (ArdKernel kernel, const float *const *points, size_t n_points, const float *bundles,
             size_t n_bundles, float *const *out),
            (kernel, points, n_points, bundles, n_bundles, out))
{
  Point listed[2];

  for (size_t p = 0; p < n_points; p++)
    {
      size_t n_present = 0;

      for (size_t c = kernel.n_dense; c < kernel.n_features; c++)
        {
          listed[p].present[n_present] = c;
          n_present += points[p][c] != 0;
        }
      listed[p].at = points[p];
      listed[p].n_present = n_present;
    }
  if (n_points == 1)
    compare (&kernel, listed, 1, bundles, n_bundles, out);
  else if (n_points == 2)
    compare (&kernel, listed, 2, bundles, n_bundles, out);
}

void
ard_kernel_compare (const ArdKernel *kernel, const float *const *points, size_t n_points,
                    const float *bundles, size_t n_bundles, float *const *out)
{
  compare_points (*kernel, points, n_points, bundles, n_bundles, out);
}

void
ard_kernel_diagonal (const ArdKernel *kernel, const float *bundle, float *out)
{
  for (size_t i = 0; i < ARD_BUNDLE; i += ARD_FLOATS)
    {
      ArdFloats sum = {};

      for (size_t c = 0; c < kernel->n_features && kernel->type != ARD_KERNEL_RBF; c++)
        sum += ard_floats_at (bundle + c * ARD_BUNDLE + i)
               * ard_floats_at (bundle + c * ARD_BUNDLE + i);
      sum += 2 * ard_floats_at (bundle + kernel->n_features * ARD_BUNDLE + i);
      ard_floats_at (out + i) =
          kernel->type == ARD_KERNEL_RBF ? ard_floats (1) : finish (kernel, sum);
    }
}
