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
ARD_DEFINE_AUTOPTR (ArdLinearModel)

/* With coefficients, intercepts and centres of zero. */
ArdLinearModel *ard_linear_model_new (size_t n_features, size_t n_classes);
/* Centres it on the means of @x. False where cancelled. */
bool ard_linear_model_centre (ArdLinearModel *model, const ArdMatrix *x, ArdJob *job,
                              GError **error);

/* For the descriptors. */
void ard_linear_model_predict (const ArdModel *base, const ArdMatrix *x, ArdMatrix *scores,
                               ArdJob *job);
void ard_linear_model_predict_lens (const ArdModel *base, const ArdLens *x, ArdMatrix *scores,
                                    ArdJob *job);
const ArdMatrix *ard_linear_model_coefficients (const ArdModel *base);
