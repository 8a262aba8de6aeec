/* For presenting: a choice of model, and its main sliders alone, large. */
#pragma once

#include "app/panels/panel.h"

#define ARD_TYPE_SELECTED_SLIDERS (ard_selected_sliders_get_type ())
G_DECLARE_FINAL_TYPE (ArdSelectedSliders, ard_selected_sliders, ARD, SELECTED_SLIDERS, ArdPanel)

GtkWidget *ard_selected_sliders_new (ArdDocument *document);
