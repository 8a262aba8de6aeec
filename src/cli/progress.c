#include "cli/progress.h"

#include <stdio.h>
#include <unistd.h>

constexpr int WIDTH = 30;
constexpr int REDRAW_MICROSECONDS = 150000;

struct ArdProgress
{
  ArdJob *job;
  GThread *thread;
  GAsyncQueue *ending;
};

static void *
follow (void *data)
{
  ArdProgress *progress = data;
  bool drawn = false;

  while (g_async_queue_timeout_pop (progress->ending, REDRAW_MICROSECONDS) == NULL)
    {
      double fraction = ard_job_progress (progress->job);
      char bar[WIDTH + 1] = "";

      if (fraction < 0)
        continue;
      for (int i = 0; i < WIDTH; i++)
        bar[i] = i < fraction * WIDTH ? '#' : '-';
      fprintf (stderr, "\r[%s] %3.0f%%", bar, 100 * fraction);
      drawn = true;
    }
  if (drawn)
    fprintf (stderr, "\r%*s\r", WIDTH + 7, "");
  return NULL;
}

ArdProgress *
ard_progress_begin (ArdJob *job)
{
  if (!isatty (STDERR_FILENO))
    return NULL;

  ArdProgress *progress = g_new (ArdProgress, 1);
  progress->job = job;
  progress->ending = g_async_queue_new ();
  progress->thread = g_thread_new ("progress", follow, progress);
  return progress;
}

void
ard_progress_end (ArdProgress *progress)
{
  if (progress == NULL)
    return;
  g_async_queue_push (progress->ending, progress);
  g_thread_join (progress->thread);
  g_async_queue_unref (progress->ending);
  g_free (progress);
}
