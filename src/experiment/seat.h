/* One model's place in the runner: its lanes, what was last asked of them, and what has come back.
 */
#pragma once

#include "experiment/results.h"

typedef struct ArdSeat ArdSeat;

/* Calls @changed from the main context whenever something comes back. */
ArdSeat *ard_seat_new (ArdCache *cache, void (*changed) (void *data), void *data);
void ard_seat_free (ArdSeat *seat);

/* Starts whatever work these call for that is not done or in hand. @model is @experiment's. */
void ard_seat_update (ArdSeat *seat, const ArdStudy *study, const ArdExperiment *experiment,
                      const ArdModelSpec *model, const ArdRequest *request);
void ard_seat_stop (ArdSeat *seat);
void ard_seat_resume (ArdSeat *seat);
/* Takes in what comes back until @deadline. True once no work asked for @since is left. */
bool ard_seat_await (ArdSeat *seat, int64_t since, int64_t deadline);
double ard_seat_progress (ArdSeat *seat);

/* Writes what is known into @result, which belongs to @results. */
void ard_seat_report (const ArdSeat *seat, ArdResults *results, ArdModelResult *result);
