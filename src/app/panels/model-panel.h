/* The models of the experiment, a card each. It scrolls by itself. */
#pragma once

#include "app/panels/panel.h"

#define ARD_TYPE_MODEL_PANEL (ard_model_panel_get_type ())
G_DECLARE_FINAL_TYPE (ArdModelPanel, ard_model_panel, ARD, MODEL_PANEL, ArdPanel)

GtkWidget *ard_model_panel_new (ArdDocument *document);
