/* Figures, handouts, tables and scripts out of a window. The work is done on another thread. */
#pragma once

#include "app/window.h"

/* Gives the window the actions export-figure (an extension), copy-figure, export-handout,
 * export-predictions, export-scoreboard, export-python and cancel-export. */
void ard_exporting_attach (ArdWindow *window);
