/* The figure that the document's view names, drawn on a worker thread. While on show, it asks the
 * runner for the figure's analysis. The arrow keys stand in for the pointer.
 *
 * Signals:
 *   rows-picked (const ArdRows *, const char *title)    a mark was clicked */
#pragma once

#include "app/document.h"

#include <gtk/gtk.h>

#define ARD_TYPE_FIGURE_VIEW (ard_figure_view_get_type ())
G_DECLARE_FINAL_TYPE (ArdFigureView, ard_figure_view, ARD, FIGURE_VIEW, GtkWidget)

GtkWidget *ard_figure_view_new (ArdDocument *document);
/* The results from which the figure on show was drawn, borrowed; NULL until it has been. */
const ArdResults *ard_figure_view_get_drawn (ArdFigureView *self);
