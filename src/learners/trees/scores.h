/* The score of every cut of a node along one feature.
 *
 * Rows are tallied in a table with a line for each sum and a column for each place. Running sums
 * along the lines then give the left side of every cut, and eight cuts are scored at a time, in
 * single precision. A table that would outgrow the cache is made one tile of places at a time. */
#pragma once

#include "learners/trees/node.h"
#include "learners/trees/places.h"

/* A fall in weight × impurity. It is never negative, so its bits sort as it does. */
typedef union
{
  int32_t bits;
  float value;
} ArdScore;

/* The bits that stand for a cut that is not allowed, or is the same as the one before. */
constexpr int ARD_NO_SCORE = -1;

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
