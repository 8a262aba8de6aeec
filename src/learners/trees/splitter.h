/* Draws a node's features as scikit-learn does, and finds its best cut among them. */
#pragma once

#include "learners/trees/search.h"

/* Working space for one branch at a time, whose nodes come depth first. */
typedef struct ArdSplitter ArdSplitter;

ArdSplitter *ard_splitter_new (const ArdTreeRules *rules, size_t most_rows, void *owner);

/* Starts a branch. With @share, other threads may help with its large nodes. */
void ard_splitter_start (ArdSplitter *splitter, uint32_t seed, bool share);
/* A seed for another branch. */
uint32_t ard_splitter_seed (ArdSplitter *splitter);

/* @n_constants counts the features known to be constant: the parent's, and afterwards @node's.
 * Once the job is cancelled, there is soon no cut. */
ArdCut ard_splitter_find (ArdSplitter *splitter, const ArdNode *node, uint32_t *n_constants);

/* Where every feature is visited, a node's draws depend only on which of them are constant in it.
 * The first of these gives a bit for each, in the latest node. From such bits, the second makes the
 * draws that ard_splitter_find() would, without searching. */
constexpr int ARD_MOST_REPLAYED_FEATURES = 64;
uint64_t ard_splitter_constants (const ArdSplitter *splitter, uint32_t n_constants);
void ard_splitter_replay (ArdSplitter *splitter, uint64_t constants, uint32_t *n_constants);
