/* The views of the two figures that have several, each in a file of its own. */
#pragma once

#include "plot/toolkit.h"

/* The scores of every model, fold by fold. */
void ard_draw_folds (ArdCanvas *canvas, const ArdFoldSpec *folds);
/* "0.912 ± 0.034", which lasts as long as the picture. */
const char *ard_format_spread (ArdCanvas *canvas, double mean, double spread);

/* The scores of @result's model along its parameter @param. */
void ard_draw_tuning_curve (ArdCanvas *canvas, const ArdModelResult *result, size_t param);

/* The search of @result's model as heatmaps, with the control that turns their pages. */
void ard_controls_add_search_page (ArdControls *controls, const ArdModelResult *result);
void ard_draw_search_map (ArdCanvas *canvas, const ArdControls *controls,
                          const ArdModelResult *result);
