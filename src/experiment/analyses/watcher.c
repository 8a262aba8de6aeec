#include "experiment/analyses/watcher.h"

static void
publish (const void *partial, void *job)
{
  ard_job_publish (job, ard_ref (partial));
}

ArdWatcher
ard_watcher_for_job (ArdJob *job)
{
  return (ArdWatcher){ publish, job };
}
