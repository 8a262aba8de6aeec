/* Tells slow work from quick, so that marks of progress and staleness appear only where someone is
 * kept waiting, and do not flicker during a drag.
 *
 * A model is late once it has worked for a quarter of a second with no new answer, and stays so
 * until it rests. */
#pragma once

#include "experiment/results.h"

#include <gtk/gtk.h>

/* How often to look again while the results are busy. */
constexpr int ARD_PACE_TICK_MS = 100;

typedef struct
{
  unsigned id;
  uint64_t answer; /* the object id of the last whole result */
  int64_t since;
  bool late;
} ArdPaceEntry;

/* Starts zeroed. */
typedef struct
{
  ArdPaceEntry at[ARD_MAX_MODELS];
} ArdPace;

/* @now is on the monotonic clock. True if a model has become late, or is no longer. */
bool ard_pace_update (ArdPace *pace, const ArdResults *results, int64_t now);

/* @results, as last given to ard_pace_update(), in which work that is not late is not stale. */
ArdResults *ard_pace_steady (const ArdPace *pace, const ArdResults *results);

/* Call it at each tick. A negative @fraction, which is unknown, makes the bar pulse. */
void ard_progress_show (GtkProgressBar *bar, double fraction);
/* For the bar's "unmap" signal. Left pulsing, it would wake the program at every frame, unseen. */
void ard_progress_rest (GtkProgressBar *bar);
