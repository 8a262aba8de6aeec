/* Anderson's acceleration (1965) of the search for a point that a map leaves where it is.
 *
 * Each new guess is the mixture of the map's earlier answers whose changes best cancel out. For a
 * linear map, this is GMRES. It may fail to converge, so the caller must check. */
#pragma once

#include "base/object.h"

typedef struct ArdAnderson ArdAnderson;
ARD_DEFINE_AUTOPTR (ArdAnderson)

/* For points of @size numbers. Each step keeps two more of those. */
ArdAnderson *ard_anderson_new (size_t size);

/* Replaces @point, which the map moves by @change, with the next to try. */
void ard_anderson_step (ArdAnderson *anderson, double *point, const double *change);
