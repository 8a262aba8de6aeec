/* The scores of every model, a row each, with the choice of metric. A click selects a model. */
#pragma once

#include "app/panels/panel.h"

#define ARD_TYPE_SCOREBOARD (ard_scoreboard_get_type ())
G_DECLARE_FINAL_TYPE (ArdScoreboard, ard_scoreboard, ARD, SCOREBOARD, ArdPanel)

GtkWidget *ard_scoreboard_new (ArdDocument *document);
/* Only the training and test scores, to fit a side panel. */
GtkWidget *ard_scoreboard_new_compact (ArdDocument *document);
