/* How rows are drawn for training and for the test. */
#pragma once

#include "app/panels/panel.h"

#define ARD_TYPE_SPLIT_SECTION (ard_split_section_get_type ())
G_DECLARE_FINAL_TYPE (ArdSplitSection, ard_split_section, ARD, SPLIT_SECTION, ArdPanel)
