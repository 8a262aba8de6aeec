/* The search of a large node along features that have fewer values than it has rows.
 *
 * Their ranks serve as places just as they are, so one pass over the rows tallies several of them,
 * straight from their columns. */
#pragma once

#include "learners/trees/best.h"

/* Working space for one thread. */
typedef struct ArdCoarse ArdCoarse;

ArdCoarse *ard_coarse_new (const ArdTreeRules *rules, void *owner);

/* Whether @feature can be searched in this way. It is then known to vary in @node. */
bool ard_coarse_pays (const ArdNode *node, const ArdRanked *feature);

/* The feature may wait for others to join it. */
void ard_coarse_add (ArdCoarse *coarse, ArdBest *best, ArdVisit visit);
/* Offers @best the cuts of those that are waiting. */
void ard_coarse_flush (ArdCoarse *coarse, ArdBest *best);
