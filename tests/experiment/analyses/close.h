#pragma once

#include <glib.h>

/* The first items of the array @actual are the numbers that follow, within 1e-8. */
#define assert_close(actual, ...)                                                                  \
  G_STMT_START                                                                                     \
  {                                                                                                \
    const double wanted[] = { __VA_ARGS__ };                                                       \
    const double *close_values = actual;                                                           \
    for (size_t at = 0; at < G_N_ELEMENTS (wanted); at++)                                          \
      g_assert_cmpfloat_with_epsilon (close_values[at], wanted[at], 1e-8);                         \
  }                                                                                                \
  G_STMT_END
