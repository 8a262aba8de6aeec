/* The features, centred and all in one unit, for the solvers that must keep their relative sizes:
 * those that work in the span of the rows, or by reflections. They are read on demand. */
#pragma once

#include "base/job.h"
#include "base/matrix.h"
#include "learners/numeric/spread.h"

/* X is (feature − mean) · unit, where the unit brings the widest feature near 1. */
typedef struct
{
  const ArdMatrix *x;
  const ArdSpread *spreads;
  double unit;
  ArdJob *job;
} ArdCentred;

/* Borrows its arguments. False where cancelled. */
bool ard_centred_init (ArdCentred *centred, const ArdMatrix *x, ArdJob *job, GError **error);

/* Copies @count rows of feature @j from @begin. */
void ard_centred_read (const ArdCentred *centred, size_t j, size_t begin, size_t count,
                       double *out);

/* The lower triangle of XXᵀ. Unfinished where cancelled. */
ArdMatrix *ard_centred_row_products (const ArdCentred *centred);
