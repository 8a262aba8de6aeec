/* The sums of an ensemble's members on the last two matrices that it answered, usually the training
 * and the test rows. Models that grew from one another share one, so that each adds only its own
 * members. Sums run in the members' order, so where they are taken up changes no bit. */
#pragma once

#include "learners/trees/tree.h"

/* An object with its own lock. */
typedef struct ArdTreeRecall ArdTreeRecall;

/* @usual_bytes is what it should weigh in the cache. */
ArdTreeRecall *ard_tree_recall_new (size_t usual_bytes);

/* Copies to @sums those of some first part of @trees, and returns its length, which may be 0. */
size_t ard_tree_recall_find (ArdTreeRecall *recall, const ArdMatrix *x, ArdTree *const *trees,
                             size_t n_trees, ArdMatrix *sums);
void ard_tree_recall_keep (ArdTreeRecall *recall, const ArdMatrix *x, ArdTree *const *trees,
                           size_t n_trees, const ArdMatrix *sums);
