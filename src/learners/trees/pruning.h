/* Minimal cost-complexity pruning (Breiman and others, 1984): the split that gains least for each
 * leaf that it adds is cut, again and again, until each that is left gains more than alpha. */
#pragma once

#include "learners/trees/draft.h"

/* Turns splits of @draft, which has no gaps, into leaves. What was below them is left as gaps. */
void ard_draft_prune (ArdDraft *draft);
