/* The score of every cut of a node along one feature.
 *
 * Rows are tallied in a table with a line for each sum and a column for each place. Running sums
 * along the lines then give the left side of every cut, and eight cuts are scored at a time, in
 * single precision. A table that would outgrow the cache is made one tile of places at a time. */
#pragma once

#include "learners/trees/best.h"
#include "learners/trees/places.h"

/* Rows to tally. */
typedef struct
{
  size_t count;
  int32_t *places, *sums, *amounts, *weights;
} ArdEntries;

typedef struct
{
  size_t origin; /* the tile's first place */
  size_t width;  /* its number of places: a whole number of vectors */
  size_t stride; /* from one line to the next */
  int32_t *table;
  int32_t *scores; /* bits, for the cut after each place */
  ArdScore highest;
  size_t n_tiles;

  size_t n_cells; /* the rest is working space */
  void *carries;
  ArdEntries sorted;
  uint32_t *tile_ends;
} ArdScores;

void ard_scores_init (ArdScores *scores, size_t most_rows, size_t n_classes, void *owner);

/* Tile 0 comes first, and says how many there are. The others follow in order. */
void ard_scores_find (ArdScores *scores, const ArdNode *node, const ArdPlaces *places, size_t tile);
/* The same for a table that the caller has tallied. */
void ard_scores_of_table (ArdScores *scores, const ArdNode *node);

/* Offers @best the cuts that reach @bar. Returns the place of the one that it took last, or −1. */
ARD_INLINE int32_t
ard_scores_offer (const ArdScores *scores, ArdBest *best, ArdVisit visit, int32_t bar)
{
  int32_t taken = -1;

  for (size_t start = 0; start < scores->width; start += WIDTH)
    for (unsigned near = ints_bits (*(ArdInts *)(scores->scores + start) >= bar); near != 0;
         near &= near - 1)
      {
        size_t place = start + __builtin_ctz (near);

        if (ard_best_offer (best, visit, (ArdScore){ scores->scores[place] }, scores->table + place,
                            scores->stride))
          taken = (int32_t)(scores->origin + place);
      }
  return taken;
}
