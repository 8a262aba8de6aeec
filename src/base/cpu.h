/* Vector code chosen at run time. */
#pragma once

#include <stdbool.h>

/* Whether AVX2 kernels may run: the processor has them, and ard_cpu_allow_vectors() has not
 * switched them off. */
bool ard_cpu_vectors (void);
void ard_cpu_allow_vectors (bool allow);

#ifdef __x86_64__
#define ARD_HAVE_AVX2 1
#define ARD_AVX2 __attribute__ ((target ("avx2,bmi,bmi2,popcnt,lzcnt")))
#else
#define ARD_HAVE_AVX2 0
#define ARD_AVX2
#endif

#define ARD_INLINE static inline __attribute__ ((always_inline))

/* Defines a static function whose body is written once and compiled twice, for the baseline
 * processor and for AVX2. Without fused or reordered arithmetic, both give the same bits.
 *
 *   ARD_KERNEL (void, scale, (double *x, size_t n, double a), (x, n, a)) { ... } */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define ARD_KERNEL(Type, name, parameters, arguments)                                              \
  ARD_INLINE Type name##_body parameters;                                                          \
  ARD_AVX2 static Type name##_avx2 parameters { return name##_body arguments; }                    \
  static Type name parameters                                                                      \
  {                                                                                                \
    return ard_cpu_vectors () ? name##_avx2 arguments : name##_body arguments;                     \
  }                                                                                                \
  ARD_INLINE Type name##_body parameters
/* NOLINTEND(bugprone-macro-parentheses) */
