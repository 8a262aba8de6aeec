/* A progress bar on standard error, where that is a terminal and the work takes a while. */
#pragma once

#include "base/job.h"

typedef struct ArdProgress ArdProgress;

/* Follows @job until ard_progress_end(), which wipes the bar. */
ArdProgress *ard_progress_begin (ArdJob *job);
void ard_progress_end (ArdProgress *progress);
