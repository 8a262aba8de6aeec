/* A node's rows put in the order of one feature, without sorting them.
 *
 * Each row gets a place. Equal values share one, larger values have larger ones, and there are not
 * many more places than rows. Some may be empty. */
#pragma once

#include "learners/trees/ranks.h"

typedef struct
{
  size_t n_rows;
  int32_t *ranks;          /* of each row */
  int32_t lowest, highest; /* of those */
  int32_t *places;         /* of each row */
  size_t n_places;

  int32_t *spare; /* working space, like the next */
  uint64_t *words;
} ArdPlaces;

void ard_places_init (ArdPlaces *places, size_t most_rows, size_t most_ranks, void *owner);

/* Reads the ranks of @rows, which are filled up to a whole vector with one of them. False where
 * @feature is constant on them. */
bool ard_places_read (ArdPlaces *places, const ArdRanked *feature, const uint32_t *rows,
                      size_t n_rows);
/* Then gives those ranks their places. */
void ard_places_assign (ArdPlaces *places);
/* Then, if need be, gives one place to the values between which no threshold may fall. */
void ard_places_merge_close (ArdPlaces *places, const ArdRanked *feature);

/* The ranks on either side of the cut that follows @place. */
void ard_places_neighbours (const ArdPlaces *places, int32_t place, uint32_t *below,
                            uint32_t *above);
