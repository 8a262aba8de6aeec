/* The parameters and values that a search of the selected model will try. It is a draft: the
 * experiment changes only when it is applied. It follows the model's own search when that changes.
 *
 * Signal:
 *   changed ()   the draft is another */
#pragma once

#include "app/panels/panel.h"

#define ARD_TYPE_GRID_EDITOR (ard_grid_editor_get_type ())
G_DECLARE_FINAL_TYPE (ArdGridEditor, ard_grid_editor, ARD, GRID_EDITOR, ArdPanel)

/* How many combinations the draft holds: 0 where it has no parameter or a wrong value. */
double ard_grid_editor_size (ArdGridEditor *self);
/* Gives the draft to @model, of @next, in place of its search. The folds are left as they are. */
void ard_grid_editor_apply (ArdGridEditor *self, ArdExperiment *next, ArdModelSpec *model);
