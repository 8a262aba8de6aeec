/* The link between a piece of work and whoever waits for it: cancellation one way, progress and
 * partial results the other. Every function accepts a NULL job, which is never cancelled. */
#pragma once

#include "base/object.h"

typedef struct ArdJob ArdJob;
ARD_DEFINE_AUTOPTR (ArdJob)

/* Takes over @partial, an object. Called on the working thread. */
typedef void (*ArdPublishFunc) (void *partial, void *data);

/* With no @publish, nobody wants partial results. */
ArdJob *ard_job_new (ArdPublishFunc publish, void *data);

void ard_job_cancel (ArdJob *job);
/* Says that newer work waits. The job is cancelled as soon as it has shown a partial result, or
 * at @deadline on the monotonic clock, so that short work still finishes during a drag. */
void ard_job_supersede (ArdJob *job, int64_t deadline);

/* Cheap, and stays true once true. Loops ask at least every 10 ms. */
bool ard_job_cancelled (ArdJob *job);
/* False, with ARD_ERROR_CANCELLED, once cancelled. */
bool ard_job_check (ArdJob *job, GError **error);

/* From 0 to 1; negative until the work first reports it. */
void ard_job_set_progress (ArdJob *job, double fraction);
double ard_job_progress (ArdJob *job);
/* Progress from work that does not know its share of the whole: the caller says how many rows it
 * expects to have answered, or 0 once it no longer counts, and any thread adds those it has done.
 */
void ard_job_expect_rows (ArdJob *job, size_t count);
void ard_job_count_rows (ArdJob *job, size_t count);

bool ard_job_wants_partials (const ArdJob *job);
/* Takes over @partial. */
void ard_job_publish (ArdJob *job, void *partial);
