/* The classes with their counts. Any can be merged into another, and taken out again. */
#pragma once

#include "app/panels/panel.h"

#define ARD_TYPE_CLASS_LIST (ard_class_list_get_type ())
G_DECLARE_FINAL_TYPE (ArdClassList, ard_class_list, ARD, CLASS_LIST, ArdPanel)
