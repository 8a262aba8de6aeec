/* The rows of one branch, copied out of a large table.
 *
 * Deep in a tree, a node's few rows lie far apart in columns that no cache can hold. A copy with
 * its own row numbers and ranks fits in the cache, and grows into the very same branch. */
#pragma once

#include "learners/trees/draft.h"

/* The branches of a shorter table are never copied. */
constexpr int ARD_SHORTEST_COPIED_TABLE = 150000;

typedef struct
{
  ArdTreeRules rules; /* with the copy's samples and ranks */
  ArdRowWeights weights;
} ArdExtract;

/* Whether a branch of @n_rows from @depth is likely to repay its copy. */
bool ard_extract_pays (const ArdTreeRules *rules, size_t n_rows, size_t depth);

/* Working space for one branch at a time. */
ArdExtract *ard_extract_new (const ArdTreeRules *rules, void *owner);

/* Copies @rows, and puts their numbers in the copy in their place. */
void ard_extract_take (ArdExtract *base, ArdRowWeights weights, uint32_t *rows, size_t n_rows);
/* Gives those @rows, and the cuts of @nodes, the table's numbers again. */
void ard_extract_restore (const ArdExtract *base, uint32_t *rows, ArdDraftNode *nodes,
                          size_t n_nodes);
