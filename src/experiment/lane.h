/* A worker thread that always moves on to the latest thing asked of it.
 *
 * Asking while it works replaces whatever was waiting. The work in hand goes on until it has shown
 * something or its patience is spent, so a drag shows results instead of cancelling at every
 * motion. Results arrive in order on the main context that made the lane, and only
 * ard_lane_await() waits for the thread. Call these from that context only. */
#pragma once

#include "base/job.h"

typedef struct ArdLane ArdLane;

/* Runs on the lane's thread. Returns an object, or NULL with an error. */
typedef void *(*ArdWorkFunc) (const void *input, ArdJob *job, GError **error);

/* Both objects are borrowed. A partial @output is not @final; with an @error there is none. Work
 * that was cancelled or overtaken reports nothing. */
typedef void (*ArdDeliverFunc) (const void *input, const void *output, bool final,
                                const GError *error, void *data);

typedef enum
{
  ARD_LANE_FOREGROUND,
  ARD_LANE_BACKGROUND, /* gives way to other threads, where the system allows */
} ArdLanePriority;

ArdLane *ard_lane_new (ArdWorkFunc work, ArdDeliverFunc deliver, void *data,
                       ArdLanePriority priority);
/* Cancels, and returns at once. Nothing more is delivered. */
void ard_lane_free (ArdLane *lane);

/* Adds a reference to @input, an object. */
void ard_lane_submit (ArdLane *lane, const void *input);
/* Drops what waits and what runs; neither reports anything more. */
void ard_lane_cancel (ArdLane *lane);
/* Delivers the next result at once, if it comes before @deadline on the monotonic clock. */
bool ard_lane_await (ArdLane *lane, int64_t deadline);
/* The progress of the work in hand, negative where unknown. */
double ard_lane_progress (ArdLane *lane);

/* Waits for the threads of freed lanes to end. Call it once the window is gone, before exit. */
void ard_lanes_drain (void);
