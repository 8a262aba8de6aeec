/* One model fitted on a study's training rows, and scored on both sides of the split. */
#pragma once

#include "experiment/pipeline.h"
#include "experiment/validation.h"

typedef struct
{
  const ArdPipeline *pipeline;
  const ArdPredictions *train;
  const ArdPredictions *test;
  size_t grown; /* the members so far of a partial ensemble; 0 once it is whole */
  double fit_seconds, predict_seconds;
  double whole_seconds; /* the fit, with the share of the members that earlier ones had made */
} ArdHoldout;
ARD_DEFINE_AUTOPTR (ArdHoldout)

/* Cached. An ensemble reuses the members fitted before, and shows @watcher, unless it is NULL, its
 * partial holdouts as it grows. */
ArdHoldout *ard_holdout_get (const ArdContext *context, const ArdStudy *study,
                             const ArdModelSpec *model, const ArdWatcher *watcher, GError **error);
