/* What learners say when they reach the end of what they can do. */
#pragma once

#include "base/notes.h"

/* The note of a solver that gave up, in a list that belongs to @owner. */
const ArdNotes *ard_notes_unconverged (void *owner);

/* The most rows with which work of @pair_cost for each pair of rows stays within @budget, rounded
 * down to two significant digits. */
size_t ard_most_rows (double budget, double pair_cost);
