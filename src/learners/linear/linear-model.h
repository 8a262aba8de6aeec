/* What linear and logistic regression both learn: weighted sums of the features. */
#pragma once

#include "learners/learner.h"

/* Output k is intercepts[k] + Σ coefficients[j, k] (x[j] − centres[j]). */
typedef struct
{
  ArdModel base;
  size_t n_classes; /* 0 for regression; two classes have one output, the log-odds of the second */
  ArdMatrix *coefficients;
  double *intercepts;
  double *centres;
} ArdLinearModel;

/* With coefficients and intercepts of zero, centred on the features' means. NULL where cancelled.
 */
ArdLinearModel *ard_linear_model_new (const ArdFit *fit, GError **error);

/* For the descriptors. */
void ard_linear_model_predict (const ArdModel *base, const ArdMatrix *x, ArdMatrix *scores,
                               ArdJob *job);
const ArdMatrix *ard_linear_model_coefficients (const ArdModel *base);
