/* How much a score owes to the luck of the split. */
#pragma once

#include "experiment/results.h"

/* The experiment's cross-validation, or the default one where it has none. It gives ArdScores. */
ArdRequest ard_folds_request (const ArdExperiment *experiment);
void *ard_analyse_folds (const ArdContext *context, const ArdOutcome *outcome,
                         const ArdRequest *request, GError **error);

/* The folds that either kind of request asks for. */
ArdFoldSpec ard_request_folds (const ArdRequest *request);

typedef enum
{
  ARD_RUNS_TRAIN, /* on the training rows of each re-drawn split */
  ARD_RUNS_TEST,  /* on its test rows */
  ARD_RUNS_CROSS, /* the mean over the folds of each cross-validation */
  ARD_N_RUN_KINDS,
} ArdRunKind;

typedef struct
{
  size_t wanted, done;
  size_t count; /* of those done, the ones whose score is defined */
  const double *scores;
  double mean, median, spread; /* NaN with no score */
} ArdRuns;

typedef struct
{
  ArdFoldSpec folds;
  ArdRuns runs[ARD_N_RUN_KINDS];
} ArdVariability;
ARD_DEFINE_AUTOPTR (ArdVariability)

/* One model on re-drawn splits and by repeated cross-validation: as many as the experiment sets, or
 * 100 of each, fewer on very many rows. It gives an ArdVariability, and publishes partial ones in
 * which the three kinds grow together. */
ArdRequest ard_variability_request (const ArdExperiment *experiment, const ArdDataset *dataset,
                                    unsigned model);
void *ard_analyse_variability (const ArdContext *context, const ArdOutcome *outcome,
                               const ArdRequest *request, GError **error);

/* What @outcome, which may be partial, has of the runs that the experiment itself sets, to show
 * until the analysis can start. NULL with none. */
ArdVariability *ard_variability_so_far (const ArdOutcome *outcome, const ArdRequest *request);
