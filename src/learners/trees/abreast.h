/* The search of a small node, along eight features at once.
 *
 * Each feature has one lane of the vectors. A sorting network puts the rows in order in every lane,
 * and the cuts are then scored one after another. */
#pragma once

#include "learners/trees/best.h"

/* Working space for one thread. */
typedef struct ArdAbreast ArdAbreast;

ArdAbreast *ard_abreast_new (void *owner);

/* Whether @node can be searched in this way, and is the faster for it with @n_features to visit. */
bool ard_abreast_pays (const ArdNode *node, size_t n_features);

/* Returns false where the feature is constant in the node. It may wait for others to join it. */
bool ard_abreast_add (ArdAbreast *abreast, ArdBest *best, ArdVisit visit);
/* Offers @best the cuts of those that are waiting. */
void ard_abreast_flush (ArdAbreast *abreast, ArdBest *best);
