/* The directions in which a singular system leaves its solution free. */
#pragma once

#include "base/job.h"
#include "base/matrix.h"

typedef struct ArdNullSpace ArdNullSpace;
ARD_DEFINE_AUTOPTR (ArdNullSpace)

/* From the system's Cholesky @factor, for solutions whose entries are divided by @scales, unless
 * that is NULL. */
ArdNullSpace *ard_null_space_new (const ArdMatrix *factor, const double *scales, ArdJob *job);

/* Takes from @vector its part in the null space. */
void ard_null_space_remove (const ArdNullSpace *space, double *vector);
