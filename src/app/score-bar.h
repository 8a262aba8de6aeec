/* A model's test score as a bar, over a paler one for its training score: the gap between their
 * ends is how much it overfits. */
#pragma once

#include "plot/theme.h"

#include <gtk/gtk.h>

#define ARD_TYPE_SCORE_BAR (ard_score_bar_get_type ())
G_DECLARE_FINAL_TYPE (ArdScoreBar, ard_score_bar, ARD, SCORE_BAR, GtkWidget)

/* Both lengths go from 0 to 1. */
void ard_score_bar_set (ArdScoreBar *self, ArdColour colour, double train, double test);
