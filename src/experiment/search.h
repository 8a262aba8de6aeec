/* Cross-validation of every combination of some parameters, on the training rows alone. A search
 * along one parameter, with training scores, is the tuning curve. */
#pragma once

#include "experiment/validation.h"

typedef struct
{
  ArdValues params; /* the model's, with this combination written in */
  bool done;
  double score, spread; /* the mean and standard deviation over the folds */
  double train_score;   /* NaN where not asked for */
} ArdCandidate;

typedef struct
{
  ArdSearchSpec spec;
  size_t count;
  size_t done;
  const ArdCandidate *candidates; /* the last axis varies fastest */
  size_t best;                    /* the first of the best so far; good once any is done */
  const ArdNotes *notes;
} ArdSearch;
ARD_DEFINE_AUTOPTR (ArdSearch)

/* Runs the model's search with the study's metric. Reports progress to the job, and is cached. */
ArdSearch *ard_search (const ArdContext *context, const ArdStudy *study, const ArdModelSpec *model,
                       bool with_train, const ArdWatcher *watcher, GError **error);

/* Gives @model the values of one @candidate, and removes its search. */
void ard_search_apply (const ArdSearch *search, size_t candidate, ArdModelSpec *model);

/* At most @max rising values across the parameter's slider, round where they can be; its words for
 * a choice. Returns how many. @n_features bounds a count of features. */
size_t ard_search_suggest (const ArdParam *param, ArdTask task, size_t n_features, double *values,
                           size_t max);
