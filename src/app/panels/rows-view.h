/* The rows of the data, with their split and what each model answers. It offers a way back
 * while the action workspace.back is enabled. */
#pragma once

#include "app/panels/panel.h"

#define ARD_TYPE_ROWS_VIEW (ard_rows_view_get_type ())
G_DECLARE_FINAL_TYPE (ArdRowsView, ard_rows_view, ARD, ROWS_VIEW, ArdPanel)

GtkWidget *ard_rows_view_new (ArdDocument *document);

/* Lists only these @rows of the table, under a @title in plain text, until the user asks for all
 * of them or the data changes. They come in the table's order; NULL lists all. */
void ard_rows_view_show_rows (ArdRowsView *self, const ArdRows *rows, const char *title);
