/* Rules out most cuts of a large node of two classes, before its rows are put in order.
 *
 * The rows are tallied in a few bins. Gini's gain is convex in the weights on the left, so no cut
 * inside a bin beats sending one of its classes left and the other right. Only the bins that may
 * then hold the best cut keep their rows; each run of other bins becomes one row a sum. */
#pragma once

#include "learners/trees/scores.h"

typedef struct
{
  ArdNode node;  /* the rows that are left, for ard_scores_find() */
  int32_t *sums; /* the rest is working space */
  int32_t *amounts;
  uint8_t *hopeful;
} ArdSieve;

void ard_sieve_init (ArdSieve *sieve, size_t most_rows, void *owner);

/* Puts the rows of @node, whose ranks are in @places, in bins; or returns false where that would
 * not pay. The caller then scores those. */
bool ard_sieve_bin (const ArdNode *node, ArdPlaces *places);

/* Leaves in the sieve's node and in the ranks of @places enough to find every cut whose score is
 * above @bar, which is positive. False where there is none. */
bool ard_sieve_keep (ArdSieve *sieve, const ArdNode *node, const ArdScores *scores, float bar,
                     ArdPlaces *places);
