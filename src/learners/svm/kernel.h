/* The SVM's measure of likeness between two rows, in single precision.
 *
 * Rows become points that have gamma folded in, which leaves u·v, exp (−|u − v|²) and (u·v)^degree.
 * A value has the same bits whichever of its two points comes first, and in whichever bundle. */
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
  size_t n_features;
  double *centres; /* point = (row − centres) · zoom */
  double zoom;
} ArdKernel;

/* A negative @gamma is scikit-learn's "scale". NULL where cancelled. */
ArdKernel *ard_kernel_new (ArdKernelType type, double gamma, unsigned degree, const ArdMatrix *x,
                           ArdJob *job, GError **error);

/* Turns @count @values of one @feature into coordinates, @stride apart in @out. */
void ard_kernel_place (const ArdKernel *kernel, size_t feature, const double *values, size_t count,
                       float *out, size_t stride);

/* The likeness of @point to each point of @n_bundles @bundles. */
void ard_kernel_compare (const ArdKernel *kernel, const float *point, const float *bundles,
                         size_t n_bundles, float *out);

/* The likeness of each point of a @bundle to itself. */
void ard_kernel_diagonal (const ArdKernel *kernel, const float *bundle, float *out);
