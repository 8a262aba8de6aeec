/* The columns of the data, with a filter. Only the rows near the view exist as widgets. */
#pragma once

#include "app/panels/panel.h"

#define ARD_TYPE_COLUMN_LIST (ard_column_list_get_type ())
G_DECLARE_FINAL_TYPE (ArdColumnList, ard_column_list, ARD, COLUMN_LIST, ArdPanel)
