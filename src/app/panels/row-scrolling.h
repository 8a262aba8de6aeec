/* Scrolls a column view by whole rows, and gives it only as many as fit. Left to itself it makes
 * widgets for two hundred, which with twenty columns takes a second. */
#pragma once

#include "app/panels/positions.h"

#include <gtk/gtk.h>

/* Sets the count of @positions, the view's model. The upper end of @bar's adjustment is the
 * caller's to set, to the number of rows; its value, rounded down, is the row to show first. The
 * view must be in a scrolled window with no vertical scrollbar of its own. */
void ard_scroll_by_rows (GtkColumnView *view, ArdPositions *positions, GtkScrollbar *bar);
