/* One option of a figure: its label, and a list or a slider. */
#pragma once

#include "app/document.h"
#include "plot/figure.h"

#include <gtk/gtk.h>

#define ARD_TYPE_FIGURE_OPTION (ard_figure_option_get_type ())
G_DECLARE_FINAL_TYPE (ArdFigureOption, ard_figure_option, ARD, FIGURE_OPTION, GtkBox)

GtkWidget *ard_figure_option_new (ArdDocument *document);

/* Stands for the control at @position of @figure from now on. Adds a reference to @controls. */
void ard_figure_option_show (ArdFigureOption *self, const ArdFigure *figure,
                             const ArdControls *controls, size_t position);
