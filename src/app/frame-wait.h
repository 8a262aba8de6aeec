/* Holds a frame back for a moment, so that a new setting and its figure are painted together.
 *
 * GTK hands over a drag's motion and paints in one go, with no turn of the main loop in between.
 * However quick the fit, its figure would otherwise be a frame behind the slider. */
#pragma once

#include <gtk/gtk.h>
#include <stdint.h>

/* Returns whether the work asked for @since was done by @deadline, on the monotonic clock. */
typedef bool (*ArdAwaitFunc) (GtkWidget *widget, int64_t since, int64_t deadline);

/* A member of the widget, zeroed but for @await. */
typedef struct
{
  ArdAwaitFunc await;
  int64_t started, paused_until;
  bool pending;
} ArdFrameWait;

/* Work has just started: the next frame waits for it, unless one has lately waited in vain. */
void ard_frame_wait_start (ArdFrameWait *wait, GtkWidget *widget);
