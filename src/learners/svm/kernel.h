/* The SVM's measure of likeness between two rows, in single precision.
 *
 * Rows become points that have gamma folded in, which leaves u·v, exp (−|u − v|²) and (u·v)^degree.
 * A value has the same bits whichever of its two points comes first, and in whichever bundle.
 *
 * Sparse features come after the dense ones, measured from their usual values so that most are 0
 * and can be skipped. A last coordinate holds the terms that this leaves out, which depend on one
 * point alone. Where many dense features keep near their means, their distances are found in the
 * same way, from dot products, which are quicker. */
#pragma once

#include "base/job.h"
#include "base/matrix.h"

/* Points are compared with this many at once, stored feature by feature and padded with zeros. */
constexpr int ARD_BUNDLE = 64;
constexpr int ARD_MOST_SPARSE = 4096;

typedef enum
{
  ARD_KERNEL_LINEAR,
  ARD_KERNEL_RBF,
  ARD_KERNEL_POLY
} ArdKernelType;

typedef struct
{
  ArdKernelType type;
  unsigned degree;
  size_t n_dense, n_features;
  size_t n_subtracted; /* the dense ones, where their distance is summed as it is; or 0 */
  size_t width;        /* of a point: one more than the features */
  size_t cost;         /* the coordinates that a comparison reads, about */
  size_t *features;    /* of each coordinate, which is (feature − centre) · zoom */
  double *centres;
  double zoom;
} ArdKernel;

/* A negative @gamma is scikit-learn's "scale". NULL where cancelled. */
ArdKernel *ard_kernel_new (ArdKernelType type, double gamma, unsigned degree, const ArdMatrix *x,
                           ArdJob *job, GError **error);

/* Turns @count rows, whose columns are @stride apart in @values, into @points, one after another.
 */
void ard_kernel_place_points (const ArdKernel *kernel, const double *values, size_t stride,
                              size_t count, float *points);
/* The same into the first lanes of a @bundle. */
void ard_kernel_place_bundle (const ArdKernel *kernel, const double *values, size_t stride,
                              size_t count, float *bundle);
/* Makes a @bundle of @count @members of @points. */
void ard_kernel_bundle (const ArdKernel *kernel, const float *points, const uint32_t *members,
                        size_t count, float *bundle);
