/* A table of any length, sortable by its headers. Sorting runs on a thread of its own. Every column
 * costs a widget for each row on show, so give it a few dozen at most.
 *
 * Signal:
 *   activated (unsigned row)   by a double click, or Enter */
#pragma once

#include "base/rows.h"
#include "table/table.h"

#include <gtk/gtk.h>

#define ARD_TYPE_TABLE_VIEW (ard_table_view_get_type ())
G_DECLARE_FINAL_TYPE (ArdTableView, ard_table_view, ARD, TABLE_VIEW, GtkBox)

typedef struct
{
  size_t row, column;
  const char *text;
  bool marked;
  bool computed;    /* it fades while the view is out of date */
  ArdNumber buffer; /* for the text to point into */
} ArdCell;

/* May change the text of a cell about to be shown, or mark it. */
typedef void (*ArdCellFunc) (void *data, const ArdTable *table, ArdCell *cell);
void ard_table_view_set_cell_func (ArdTableView *self, ArdCellFunc func, void *data);

/* Lists these @rows of @table, or all with NULL, and adds a reference to both. The view stays where
 * it is if the rows are the same, and stays sorted if a column of that name is still there. */
void ard_table_view_set (ArdTableView *self, const ArdTable *table, const ArdRows *rows);

/* Makes @button a menu of the columns to sort by, as the keyboard cannot reach the headers. */
void ard_table_view_offer_sorting (ArdTableView *self, GtkMenuButton *button);
/* A @column past the last gives back the table's own order. */
void ard_table_view_sort (ArdTableView *self, size_t column, bool descending);

/* How many rows are listed, and which is at a @position below that. */
size_t ard_table_view_count (ArdTableView *self);
size_t ard_table_view_row (ArdTableView *self, size_t position);
