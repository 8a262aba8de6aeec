#include "base/job.h"

#include "base/error.h"

#include <glib/gi18n.h>
#include <stdatomic.h>

struct ArdJob
{
  atomic_bool cancelled;
  atomic_bool published;
  atomic_int_fast64_t deadline; /* 0 until superseded */
  _Atomic double progress;
  atomic_size_t expected_rows, counted_rows;
  ArdPublishFunc publish;
  void *data;
};

ArdJob *
ard_job_new (ArdPublishFunc publish, void *data)
{
  ArdJob *job = ard_new (ArdJob);

  job->progress = -1;
  job->publish = publish;
  job->data = data;
  return job;
}

void
ard_job_cancel (ArdJob *job)
{
  if (job != NULL)
    job->cancelled = true;
}

void
ard_job_supersede (ArdJob *job, int64_t deadline)
{
  if (job != NULL)
    job->deadline = deadline;
}

bool
ard_job_cancelled (ArdJob *job)
{
  if (job == NULL)
    return false;

  int64_t deadline = job->deadline;
  if (deadline != 0 && (job->published || g_get_monotonic_time () > deadline))
    job->cancelled = true;
  return job->cancelled;
}

bool
ard_job_check (ArdJob *job, GError **error)
{
  return !ard_job_cancelled (job) || ard_fail (error, ARD_ERROR_CANCELLED, _ ("Stopped."));
}

void
ard_job_set_progress (ArdJob *job, double fraction)
{
  if (job != NULL)
    job->progress = fraction;
}

double
ard_job_progress (ArdJob *job)
{
  return job != NULL ? job->progress : -1;
}

void
ard_job_expect_rows (ArdJob *job, size_t count)
{
  if (job == NULL)
    return;
  job->expected_rows = count;
  job->counted_rows = 0;
}

void
ard_job_count_rows (ArdJob *job, size_t count)
{
  size_t expected = job != NULL ? job->expected_rows : 0;

  if (expected > 0)
    {
      size_t counted = atomic_fetch_add (&job->counted_rows, count) + count;
      job->progress = (double)MIN (counted, expected) / (double)expected;
    }
}

bool
ard_job_wants_partials (const ArdJob *job)
{
  return job != NULL && job->publish != NULL;
}

void
ard_job_publish (ArdJob *job, void *partial)
{
  if (!ard_job_wants_partials (job))
    {
      ard_unref (partial);
      return;
    }
  job->publish (partial, job->data);
  job->published = true;
}
