/* What prepares the features of a model: its steps, to add, order, tune and remove. */
#pragma once

#include "app/panels/panel.h"

#define ARD_TYPE_STEP_LIST (ard_step_list_get_type ())
G_DECLARE_FINAL_TYPE (ArdStepList, ard_step_list, ARD, STEP_LIST, ArdPanel)
