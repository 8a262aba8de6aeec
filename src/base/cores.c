#define _GNU_SOURCE /* NOLINT: the C library's own switch */
#include "base/cores.h"

#include <sched.h>
#include <unistd.h>

void
ard_cores_keep_apart (pthread_t thread, int *avoided)
{
#ifdef __linux__
  int core = sched_getcpu ();
  cpu_set_t cores;

  if (*avoided == core + 1 || sched_getaffinity (getpid (), sizeof cores, &cores) != 0)
    return;
  *avoided = core + 1;
  CPU_CLR (core, &cores);
  pthread_setaffinity_np (thread, sizeof cores, &cores);
#endif
}
