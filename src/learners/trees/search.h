/* The best cut of one node among some features. */
#pragma once

#include "learners/trees/node.h"

typedef struct
{
  int32_t feature;       /* −1 for no cut */
  uint32_t below, above; /* the ranks on either side */
  float score;           /* the fall in impurity, in single precision */
  double merit;          /* what decides between cuts */
  bool tied;             /* a feature that was added later has a cut as good */
} ArdCut;

#define ARD_NO_CUT ((ArdCut){ .feature = -1, .merit = -G_MAXDOUBLE })

/* Working space for one thread. */
typedef struct ArdSearch ArdSearch;

ArdSearch *ard_search_new (const ArdTreeRules *rules, size_t most_rows, void *owner);

void ard_search_begin (ArdSearch *search, const ArdNode *node);
/* Returns false where @feature is constant in the node. */
bool ard_search_add (ArdSearch *search, int32_t feature);
/* The first of the best cuts. Once the job is cancelled, it means nothing. */
ArdCut ard_search_end (ArdSearch *search);
