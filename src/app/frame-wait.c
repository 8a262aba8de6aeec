#include "app/frame-wait.h"

/* This leaves time to paint within a sixtieth of a second. */
constexpr GTimeSpan PATIENCE = 11 * G_TIME_SPAN_MILLISECOND;
constexpr GTimeSpan PAUSE = 400 * G_TIME_SPAN_MILLISECOND;

static gboolean
on_frame (GtkWidget *widget, GdkFrameClock *clock, void *data)
{
  ArdFrameWait *wait = data;
  if (!wait->await (widget, wait->started - PATIENCE, wait->started + PATIENCE))
    wait->paused_until = g_get_monotonic_time () + PAUSE;
  wait->pending = false;
  return G_SOURCE_REMOVE;
}

void
ard_frame_wait_start (ArdFrameWait *wait, GtkWidget *widget)
{
  int64_t now = g_get_monotonic_time ();
  if (wait->pending || now < wait->paused_until)
    return;
  wait->pending = true;
  wait->started = now;
  gtk_widget_add_tick_callback (widget, on_frame, wait, NULL);
}
