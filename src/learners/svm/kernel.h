/* The SVM's measure of likeness between two rows, in single precision.
 *
 * Rows become points that have gamma folded in, which leaves u·v, exp (−|u − v|²) and (u·v)^degree.
 * A value has the same bits whichever of its two points comes first, and in whichever bundle.
 *
 * Sparse features come after the dense ones, measured from their usual values so that most are 0
 * and can be skipped. A last coordinate holds the terms that this leaves out, which depend on one
 * point alone. */
#pragma once

#include "base/job.h"
#include "base/matrix.h"

/* Points are compared with this many at once, stored feature by feature and padded with zeros. */
#define ARD_BUNDLE 64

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
  size_t width;     /* of a point: one more than the features */
  size_t cost;      /* the coordinates that a comparison reads, about */
  size_t *features; /* of each coordinate, which is (feature − centre) · zoom */
  double *centres;
  double zoom;
} ArdKernel;

/* A negative @gamma is scikit-learn's "scale". NULL where cancelled. */
ArdKernel *ard_kernel_new (ArdKernelType type, double gamma, unsigned degree, const ArdMatrix *x,
                           ArdJob *job, GError **error);

/* Turns @count rows, whose columns are @stride apart in @values, into points. In @out, these are
 * @point_step apart, and their coordinates @step apart. */
void ard_kernel_place (const ArdKernel *kernel, const double *values, size_t stride, size_t count,
                       float *out, size_t point_step, size_t step);

/* The likeness of @point to each point of @n_bundles @bundles. */
void ard_kernel_compare (const ArdKernel *kernel, const float *point, const float *bundles,
                         size_t n_bundles, float *out);

/* The likeness of each point of a @bundle to itself. */
void ard_kernel_diagonal (const ArdKernel *kernel, const float *bundle, float *out);
