/* What the members of an ensemble add up to, on the training rows and on the last two other
 * matrices that it answered. Models that grew from one another share one recall, so that each adds
 * only its own members. It never holds more than those three sums, and goes with its last model.
 *
 * Members are objects, and each only ever follows the same earlier ones. Sums run in the members'
 * order, so where they are taken up changes no bit. */
#pragma once

#include "base/matrix.h"

/* An object with its own lock. */
typedef struct ArdRecall ArdRecall;

/* @usual_bytes is what it should weigh in the cache. */
ArdRecall *ard_recall_new (const ArdMatrix *training, size_t usual_bytes);

/* The sums on @x of the first @n_known of @members, not to be changed; or NULL and 0. */
ArdMatrix *ard_recall_find (ArdRecall *recall, const ArdMatrix *x, const void *const *members,
                            size_t n_members, size_t *n_known);

/* Keeps @sums, which nobody may change from now on, as those of all @members on @x. */
void ard_recall_keep (ArdRecall *recall, const ArdMatrix *x, const void *const *members,
                      size_t n_members, const ArdMatrix *sums);
