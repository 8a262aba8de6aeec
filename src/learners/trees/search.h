/* The best cut of one node along one feature. */
#pragma once

#include "learners/trees/node.h"

typedef struct
{
  int32_t feature;       /* −1 for no cut */
  uint32_t below, above; /* the ranks on either side */
  float score;           /* the fall in impurity, in single precision */
  double merit;          /* what decides between cuts */
} ArdCut;

#define ARD_NO_CUT ((ArdCut){ .feature = -1, .merit = -G_MAXDOUBLE })

/* Working space for one thread. */
typedef struct ArdSearch ArdSearch;

ArdSearch *ard_search_new (const ArdTreeRules *rules, void *owner);

/* Replaces @best if @feature has a strictly better cut, with the first such. Returns false where
 * the feature is constant in @node. Once the job is cancelled, the answer means nothing. */
bool ard_search_feature (ArdSearch *search, const ArdNode *node, int32_t feature, ArdCut *best);
