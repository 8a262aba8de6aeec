/* The validation curve: training and cross-validated scores along one parameter. */
#pragma once

#include "experiment/results.h"

/* The request's arguments are the parameter's position among the learner's, and the number of
 * folds. Gives an ArdSearch of one axis, with training scores, and publishes partial ones. The
 * parameter's own value changes nothing, so moving its slider finds the curve in the cache. */
void *ard_analyse_tuning (const ArdContext *context, const ArdOutcome *outcome,
                          const ArdRequest *request, GError **error);

/* Passes the partial results of a search or a validation on to the job. */
ArdWatcher ard_watcher_for_job (ArdJob *job);
