/* One column in the list: whether it is used, its type, its gaps and its shape. */
#pragma once

#include "app/panels/panel.h"

#define ARD_TYPE_COLUMN_ROW (ard_column_row_get_type ())
G_DECLARE_FINAL_TYPE (ArdColumnRow, ard_column_row, ARD, COLUMN_ROW, ArdPanel)

/* A NULL @dataset lets go of the column. */
void ard_column_row_show (ArdColumnRow *self, const ArdDataset *dataset, size_t index);
/* What the keyboard does on the row itself: uses the column, or leaves it out. */
void ard_column_row_toggle (ArdColumnRow *self);
