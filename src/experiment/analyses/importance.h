/* What a fitted model makes of each feature. */
#pragma once

#include "experiment/results.h"

typedef struct
{
  size_t count;
  const char *const *names; /* of the features, or of whole columns for permutation */
  const ArdMatrix *values;  /* a row a name, and a column a series */
  const double *spreads;    /* permutation: the standard deviation over the shuffles; else NULL */

  /* Permutation alone. */
  size_t n_columns; /* all that there are to shuffle: more than the count while partial */
  size_t n_rows;    /* the test rows used */
} ArdImportance;
ARD_DEFINE_AUTOPTR (ArdImportance)

/* Each feature's share of the impurity decrease or gain in one @part, whose learner has them. */
ArdImportance *ard_importance_of_splits (const ArdPipeline *pipeline, const ArdPart *part);

/* Each coefficient of one @part, whose learner has them, times the standard deviation of its
 * feature. With more than two classes there is a series for each class of the data set; with two,
 * one series, which is above zero in favour of the positive class. */
ArdImportance *ard_importance_of_coefficients (const ArdPipeline *pipeline, const ArdPart *part);

constexpr int ARD_PERMUTATION_SHUFFLES = 5;

/* How much worse the study's metric gets on the test rows when a column is shuffled: scikit-learn's
 * permutation_importance() with the study's seed, on a sample where there are very many rows. It
 * takes no arguments, and publishes the columns done so far. */
void *ard_analyse_permutation (const ArdContext *context, const ArdOutcome *outcome,
                               const ArdRequest *request, GError **error);
