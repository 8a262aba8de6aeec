/* The values that an experiment has had, and which of them is the present one. */
#pragma once

#include "experiment/experiment.h"

typedef struct ArdHistory ArdHistory;

ArdHistory *ard_history_new (const ArdExperiment *first);
ArdHistory *ard_history_copy (const ArdHistory *history);
void ard_history_free (ArdHistory *history);

/* Borrowed. @offset counts from the present: −1 is what undoing gives. NULL past either end. */
const ArdExperiment *ard_history_peek (const ArdHistory *history, int offset);
void ard_history_move (ArdHistory *history, int offset);

/* Both add a reference. A new step drops what could be redone, and in the end the oldest steps. */
void ard_history_push (ArdHistory *history, const ArdExperiment *experiment);
void ard_history_replace (ArdHistory *history, const ArdExperiment *experiment);
