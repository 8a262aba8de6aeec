/* The validation curve: training and cross-validated scores along one parameter. */
#pragma once

#include "experiment/results.h"

typedef struct
{
  const ArdSearch *search; /* of one axis, with training scores */
  const char *settings;    /* all else that it depends on */
} ArdTuning;
ARD_DEFINE_AUTOPTR (ArdTuning)

/* The request's arguments are the parameter's position among the learner's, and the number of
 * folds. Gives an ArdTuning, and publishes partial ones. The parameter's own value changes nothing,
 * so moving its slider finds the curve in the cache, or goes on from the points that were done. */
void *ard_analyse_tuning (const ArdContext *context, const ArdOutcome *outcome,
                          const ArdRequest *request, GError **error);

/* Whether @tuning is the curve of @model, which it stays while only its own parameter moves. */
bool ard_tuning_is_current (const ArdTuning *tuning, const ArdStudy *study,
                            const ArdModelSpec *model);
