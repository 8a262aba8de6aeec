/* What to predict: the target, the task and the classes. */
#pragma once

#include "app/panels/panel.h"

#define ARD_TYPE_TARGET_SECTION (ard_target_section_get_type ())
G_DECLARE_FINAL_TYPE (ArdTargetSection, ard_target_section, ARD, TARGET_SECTION, ArdPanel)
