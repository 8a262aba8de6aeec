/* Many fits shared among threads, with progress, partial results and the first error. */
#pragma once

#include "experiment/pipeline.h"
#include "experiment/validation.h"

#include <stdatomic.h>

typedef struct ArdSweep ArdSweep;
struct ArdSweep
{
  size_t count;
  /* Does one item, and writes only what belongs to it. */
  bool (*run) (const ArdSweep *sweep, size_t index, GError **error);
  /* Returns an object that sums up the items that are @finished. */
  void *(*gather) (const ArdSweep *sweep, const atomic_bool *finished);
};

/* What gather() returns once all are done. Put @sweep first in a struct with the items' data. */
void *ard_sweep (const ArdSweep *sweep, ArdJob *job, const ArdWatcher *watcher, GError **error);

/* The mean and standard deviation of the scores that are defined; NaN with none. */
void ard_summarise_scores (const double *scores, size_t count, double *mean, double *spread);

/* The study's folds, drawn once. */
ArdSplits *ard_study_folds (const ArdContext *context, const ArdStudy *study,
                            const ArdFoldSpec *spec, GError **error);

/* The study's metric for @pipeline on @rows. */
bool ard_study_score (const ArdContext *context, const ArdStudy *study, const ArdPipeline *pipeline,
                      const ArdRows *rows, double *score, GError **error);
