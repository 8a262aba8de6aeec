/* Made-up data sets that show one idea each. */
#pragma once

#include "base/param.h"
#include "table/table.h"

/* The parameters of every generator. */
enum
{
  ARD_GENERATOR_ROWS,
  ARD_GENERATOR_NOISE,
};
extern const ArdParam ard_generator_params[];

typedef struct
{
  const char *name;  /* in files: moons, circles, blobs, lines, needle */
  const char *title; /* marked with N_() */
  const char *help;  /* marked with N_() */
  ArdTask task;
  /* The target is the last column. Names and levels are the same in every locale. */
  ArdTable *(*generate) (size_t n_rows, double noise, uint32_t seed);
} ArdGenerator;

/* Ending with NULL. */
extern const ArdGenerator *const ard_generators[];
const ArdGenerator *ard_generator_find (const char *name);
