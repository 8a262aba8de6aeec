#include "base/cpu.h"

atomic_bool ard_cpu_use_vectors, ard_cpu_use_wide;

void
ard_cpu_allow_vectors (bool allow)
{
#if ARD_HAVE_AVX2
  __builtin_cpu_init ();
  ard_cpu_use_vectors = allow && __builtin_cpu_supports ("avx2") && __builtin_cpu_supports ("bmi2");
#endif
}

void
ard_cpu_allow_wide (bool allow)
{
#if ARD_HAVE_AVX2
  ard_cpu_use_wide = allow && __builtin_cpu_supports ("avx512vl")
                     && __builtin_cpu_supports ("avx512dq")
                     && __builtin_cpu_supports ("avx512vnni");
#endif
}

[[gnu::constructor]] static void
allow_vectors (void)
{
  ard_cpu_allow_vectors (true);
  ard_cpu_allow_wide (true);
}
