/* The tabs of the group on show, and the figure's options. */
#pragma once

#include "app/panels/panel.h"

#define ARD_TYPE_FIGURE_BAR (ard_figure_bar_get_type ())
G_DECLARE_FINAL_TYPE (ArdFigureBar, ard_figure_bar, ARD, FIGURE_BAR, ArdPanel)

GtkWidget *ard_figure_bar_new (ArdDocument *document);

/* With no header to choose a group from, one list of all the figures replaces the tabs. */
void ard_figure_bar_set_presenting (ArdFigureBar *self, bool presenting);
