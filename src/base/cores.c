#define _GNU_SOURCE /* NOLINT: the C library's own switch */
#include "base/cores.h"

#include <sched.h>
#include <unistd.h>

void
ard_cores_keep_apart (pthread_t thread)
{
#ifdef __linux__
  cpu_set_t cores;

  if (sched_getaffinity (getpid (), sizeof cores, &cores) != 0)
    return;
  CPU_CLR (sched_getcpu (), &cores);
  pthread_setaffinity_np (thread, sizeof cores, &cores);
#endif
}
