/* One node's features, shared out among threads.
 *
 * Where every feature will be visited, they can be searched in groups before their order is drawn.
 * The visits then only settle a tie. */
#pragma once

#include "learners/trees/search.h"

typedef struct ArdSharing ArdSharing;

/* @search is the calling thread's. */
ArdSharing *ard_sharing_new (const ArdTreeRules *rules, size_t most_rows, ArdSearch *search,
                             void *owner);

void ard_sharing_search (ArdSharing *sharing, const ArdNode *node, const int32_t *features,
                         size_t count);
/* Then takes each of those in its turn, and returns whether it varies. */
bool ard_sharing_visit (ArdSharing *sharing, int32_t feature);
/* Then gives the first of the best cuts. Once the job is cancelled, it means nothing. */
ArdCut ard_sharing_cut (const ArdSharing *sharing);
