/* Products with a wide matrix X of centred features, in their own units, one pass each. */
#pragma once

#include "learners/linear/centred.h"

/* The squared length of each row of X, as one column. Unfinished where cancelled, like the next. */
ArdMatrix *ard_centred_row_lengths (const ArdCentred *centred);

/* Sets @coefficients to Xᵀ @pulls, and @outputs to X times those. */
void ard_centred_pull (const ArdCentred *centred, const ArdMatrix *pulls, ArdMatrix *coefficients,
                       ArdMatrix *outputs);
