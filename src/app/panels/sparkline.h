/* The shape of a column at a glance: a tiny histogram of a bounded sample of its rows. */
#pragma once

#include "table/column.h"

#include <gtk/gtk.h>

#define ARD_TYPE_SPARKLINE (ard_sparkline_get_type ())
G_DECLARE_FINAL_TYPE (ArdSparkline, ard_sparkline, ARD, SPARKLINE, GtkWidget)

/* Adds a reference to @column, which may be NULL. */
void ard_sparkline_set_column (ArdSparkline *self, const ArdColumn *column);
