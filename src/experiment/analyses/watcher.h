/* How an analysis shows what it has so far. */
#pragma once

#include "experiment/validation.h"

/* Passes the partial results of a sweep on to the job. */
ArdWatcher ard_watcher_for_job (ArdJob *job);
