/* NumPy's RandomState on top of GRand: g_rand_new_with_seed() and g_rand_int() give its stream, but
 * GLib's range and double functions do not, so use these. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* From 0 to @max inclusive: randint (max + 1). */
uint32_t ard_random_upto (GRand *random, uint32_t max);
/* In [0, 1): random_sample (). */
double ard_random_uniform (GRand *random);
/* A standard normal value. Not NumPy's stream. */
double ard_random_normal (GRand *random);
void ard_random_shuffle (GRand *random, uint32_t *items, size_t count);
