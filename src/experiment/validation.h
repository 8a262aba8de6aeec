/* One model scored on many splits: folds, repeats and re-drawn test sets. */
#pragma once

#include "experiment/study.h"

/* One score a split, in order. While partial, only the first @done are in. */
typedef struct
{
  size_t count;
  size_t done;
  const double *test;
  const double *train; /* or NULL where not asked for */
  double mean, spread; /* of the defined test scores so far; the standard deviation */
  const ArdNotes *notes;
} ArdScores;
ARD_DEFINE_AUTOPTR (ArdScores)

/* Called a few times a second, on the caller's thread, with a borrowed partial result. */
typedef struct
{
  void (*show) (const void *partial, void *data);
  void *data;
} ArdWatcher;

/* Both use the study's metric and seed, spread the splits across threads, report progress to the
 * job, and are cached. @watcher may be NULL. */
ArdScores *ard_cross_validate (const ArdContext *context, const ArdStudy *study,
                               const ArdModelSpec *model, const ArdFoldSpec *folds,
                               const ArdWatcher *watcher, GError **error);
/* With training scores. The first split is the study's own. */
ArdScores *ard_repeat_splits (const ArdContext *context, const ArdStudy *study,
                              const ArdModelSpec *model, size_t count, const ArdWatcher *watcher,
                              GError **error);
