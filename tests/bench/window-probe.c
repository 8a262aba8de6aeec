#include "bench/window-probe.h"

#include <math.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

/* The process is at rest once it uses less than a quarter of a core over this time. */
constexpr double REST_SECONDS = 0.01;

static GSubprocess *xdotool;
static double awake_since, longest_stall;

double
probe_now (void)
{
  return (double)g_get_monotonic_time () / G_USEC_PER_SEC;
}

double
probe_cpu_time (void)
{
  struct timespec time;
  clock_gettime (CLOCK_PROCESS_CPUTIME_ID, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

double
probe_resident_megabytes (void)
{
  g_autofree char *status = NULL;
  if (!g_file_get_contents ("/proc/self/status", &status, NULL, NULL))
    return NAN;
  return g_ascii_strtod (strstr (status, "VmRSS:") + strlen ("VmRSS:"), NULL) / 1024;
}

static int
timed_poll (GPollFD *descriptors, unsigned count, int timeout)
{
  longest_stall = MAX (longest_stall, probe_now () - awake_since);
  int n_ready = g_poll (descriptors, count, timeout);
  awake_since = probe_now ();
  return n_ready;
}

double
probe_take_stall (void)
{
  double stall = longest_stall;
  longest_stall = 0;
  return stall;
}

void
probe_start (void)
{
  g_autoptr (GError) error = NULL;
  xdotool = g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE, &error, "xdotool", "-", NULL);
  g_assert_no_error (error);
  awake_since = probe_now ();
  g_main_context_set_poll_func (NULL, timed_poll);
}

void
probe_finish (void)
{
  g_output_stream_close (g_subprocess_get_stdin_pipe (xdotool), NULL, NULL);
  g_subprocess_wait (xdotool, NULL, NULL);
  g_clear_object (&xdotool);
}

static gboolean
keep_source (void *unused)
{
  return G_SOURCE_CONTINUE;
}

bool
probe_turn (double deadline)
{
  double left = deadline - probe_now ();
  if (left <= 0)
    return false;
  unsigned alarm = g_timeout_add ((unsigned)ceil (1000 * left), keep_source, NULL);
  g_main_context_iteration (NULL, TRUE);
  g_source_remove (alarm);
  return true;
}

void
probe_run_for (double seconds)
{
  probe_wait (seconds, false);
}

double
probe_wait_for_rest (void)
{
  for (;;)
    {
      double start = probe_now (), used = probe_cpu_time ();
      probe_run_for (REST_SECONDS);
      if (probe_cpu_time () - used < REST_SECONDS / 4)
        return start;
    }
}

static void
order (const char *command)
{
  g_output_stream_printf (g_subprocess_get_stdin_pipe (xdotool), NULL, NULL, NULL, "%s\n", command);
}

void
probe_point_at (void *widget, double x, double y)
{
  graphene_point_t point;
  if (!gtk_widget_compute_point (widget, GTK_WIDGET (gtk_widget_get_root (widget)),
                                 &GRAPHENE_POINT_INIT (x, y), &point))
    g_error ("The widget is not on show");
  g_autofree char *command = g_strdup_printf ("mousemove %d %d", (int)point.x, (int)point.y);
  order (command);
}

void
probe_set_button (bool down)
{
  order (down ? "mousedown 1" : "mouseup 1");
}
