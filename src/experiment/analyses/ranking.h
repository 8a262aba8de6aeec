/* Which columns to show first: those that say the most about the target. */
#pragma once

#include "experiment/dataset.h"

typedef struct
{
  size_t count;
  /* The numeric features, by the share of the target's variance that each explains alone (for
   * classes, the share of its own that lies between them). Columns of a few values, which make
   * poor axes, count for less. */
  const size_t *columns;
  /* The one that adds the most to the first; SIZE_MAX where there are fewer than two. */
  size_t partner;
} ArdRanking;

/* Judged on a sample of @rows of bounded size, once, so the main thread may ask. Borrowed from
 * @rows. */
const ArdRanking *ard_ranking_get (const ArdDataset *dataset, const ArdRows *rows);
