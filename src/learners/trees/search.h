/* The best cut of one node among some features. */
#pragma once

#include "learners/trees/best.h"

/* Working space for one thread. */
typedef struct ArdSearch ArdSearch;

ArdSearch *ard_search_new (const ArdTreeRules *rules, size_t most_rows, void *owner);

/* About @n_features will be added. A search that has begun must be ended. */
void ard_search_begin (ArdSearch *search, const ArdNode *node, size_t n_features);
/* Returns false where @feature is constant in the node. */
bool ard_search_add (ArdSearch *search, int32_t feature);
/* The first of the best cuts. Once the job is cancelled, it means nothing. */
ArdCut ard_search_end (ArdSearch *search);
