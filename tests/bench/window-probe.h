/* Hands and a stopwatch for the window's benchmark. The pointer is the X server's own, moved by
 * xdotool. Times are in seconds. */
#pragma once

#include <gtk/gtk.h>

void probe_start (void);
void probe_finish (void);

double probe_now (void);
/* Of all the threads. */
double probe_cpu_time (void);
double probe_resident_megabytes (void);

/* The longest that the main loop has gone without looking for events, since the last call. */
double probe_take_stall (void);

void probe_run_for (double seconds);
/* One turn of the main loop, which ends by @deadline. False once that has passed. */
bool probe_turn (double deadline);
/* Runs the main loop until @condition holds, for at most that many @seconds. */
#define probe_wait(seconds, condition)                                                             \
  do                                                                                               \
    {                                                                                              \
      double deadline = probe_now () + (seconds);                                                  \
      while (!(condition) && probe_turn (deadline))                                                \
        continue;                                                                                  \
    }                                                                                              \
  while (0)
/* Runs the main loop until the process has stopped computing, and returns when it did. */
double probe_wait_for_rest (void);

/* The widget's window must fill the screen. */
void probe_point_at (void *widget, double x, double y);
void probe_set_button (bool down);
