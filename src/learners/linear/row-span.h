/* With far more features than rows, a penalised linear model is quicker to fit on the coordinates
 * of the rows in their own span. They keep the rows' lengths and angles, so the model is the same.
 */
#pragma once

#include "learners/linear/centred.h"

typedef struct
{
  ArdMatrix *coordinates; /* square, in the features' units */
  ArdCentred centred;
  double blur; /* added to each row's squared length, so that rounding cannot make rows dependent */
} ArdRowSpan;
ARD_DEFINE_AUTOPTR (ArdRowSpan)

/* Borrows its arguments. NULL where the span is no gain, or cancelled. */
ArdRowSpan *ard_row_span_new (const ArdMatrix *x, ArdJob *job);

/* Fills in the features' @coefficients from those of the coordinates, which are overwritten. False
 * where the blur mattered to them, as it does where the features' sizes are far apart. */
bool ard_row_span_lift (const ArdRowSpan *span, ArdMatrix *in_span, ArdMatrix *coefficients);
