/* Vector code chosen at run time. */
#pragma once

#include <stdatomic.h>
#include <stddef.h>

extern atomic_bool ard_cpu_use_vectors, ard_cpu_use_wide; /* private */

/* Whether AVX2 kernels may run: the processor has them, and ard_cpu_allow_vectors() has not
 * switched them off. */
static inline bool
ard_cpu_vectors (void)
{
  return atomic_load_explicit (&ard_cpu_use_vectors, memory_order_relaxed);
}

void ard_cpu_allow_vectors (bool allow);

/* The same for AVX-512, which pays only in the few kernels that are bound by arithmetic. */
static inline bool
ard_cpu_wide (void)
{
  return ard_cpu_vectors () && atomic_load_explicit (&ard_cpu_use_wide, memory_order_relaxed);
}

void ard_cpu_allow_wide (bool allow);

#ifdef __x86_64__
#define ARD_HAVE_AVX2 1
#define ARD_AVX2 __attribute__ ((target ("avx2,bmi,bmi2,popcnt,lzcnt")))
#define ARD_AVX512                                                                                 \
  __attribute__ ((target ("avx2,bmi,bmi2,popcnt,lzcnt,avx512vl,avx512dq,avx512vnni")))
#else
#define ARD_HAVE_AVX2 0
#define ARD_AVX2
#define ARD_AVX512
#endif

#define ARD_INLINE static inline __attribute__ ((always_inline))

/* Asks for memory that will soon be read in an order that the processor cannot foresee. */
ARD_INLINE void
ard_prefetch (const void *items, size_t bytes)
{
  for (size_t i = 0; i < bytes; i += 64)
    __builtin_prefetch ((const char *)items + i);
}

/* The same for more than the processor would take requests for, and would partly ignore. */
ARD_INLINE void
ard_read_through (const void *items, size_t bytes)
{
  for (size_t i = 0; i < bytes; i += 64)
    (void)((const volatile char *)items)[i];
}

/* Defines a static function whose body is written once and compiled twice, for the baseline
 * processor and for AVX2. Without fused or reordered arithmetic, both give the same bits.
 *
 *   ARD_KERNEL (void, scale, (double *x, size_t n, double a), (x, n, a)) { ... } */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define ARD_KERNEL(Type, name, parameters, arguments)                                              \
  ARD_INLINE Type name##_body parameters;                                                          \
  ARD_AVX2 static Type name##_avx2 parameters { return name##_body arguments; }                    \
  [[gnu::noinline]] static Type name##_plain parameters { return name##_body arguments; }          \
  static Type name parameters                                                                      \
  {                                                                                                \
    return ard_cpu_vectors () ? name##_avx2 arguments : name##_plain arguments;                    \
  }                                                                                                \
  ARD_INLINE Type name##_body parameters
/* NOLINTEND(bugprone-macro-parentheses) */
