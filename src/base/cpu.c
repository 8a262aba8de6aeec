#include "base/cpu.h"

#include <stdatomic.h>

static atomic_bool forbidden;

bool
ard_cpu_vectors (void)
{
#if ARD_HAVE_AVX2
  return __builtin_cpu_supports ("avx2") && __builtin_cpu_supports ("bmi2") && !forbidden;
#else
  return false;
#endif
}

void
ard_cpu_allow_vectors (bool allow)
{
  forbidden = !allow;
}
