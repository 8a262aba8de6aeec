/* All that an experiment asks of one model: its search, its fit, its scores, its folds. */
#pragma once

#include "experiment/pipeline.h"
#include "experiment/search.h"

/* A partial outcome lacks the members that come later. */
typedef struct
{
  const ArdStudy *study;
  ArdModelSpec model;      /* as fitted: after a search, with the best values and no search */
  const ArdSearch *search; /* or NULL */

  /* All three, or none. The study's metric and the test rows' curves are worked out already. */
  const ArdPipeline *pipeline;
  const ArdPredictions *train;
  const ArdPredictions *test;
  double train_score, test_score; /* by the study's metric */
  size_t grown;                   /* the members so far of a partial ensemble; 0 once it is whole */
  double fit_seconds, predict_seconds, whole_seconds; /* as in holdout.h */

  const ArdScores *cross_validation; /* or NULL */
  const ArdScores *repeated_splits;  /* or NULL */
  const ArdNotes *notes;             /* never NULL */
} ArdOutcome;
ARD_DEFINE_AUTOPTR (ArdOutcome)

/* Publishes partial outcomes to the job, if it wants them. */
ArdOutcome *ard_outcome_get (const ArdContext *context, const ArdStudy *study,
                             const ArdExperiment *experiment, const ArdModelSpec *model,
                             GError **error);
