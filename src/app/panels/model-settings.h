/* The inside of the open card: the parameters, steps and groups of one model. */
#pragma once

#include "app/panels/panel.h"

#define ARD_TYPE_MODEL_SETTINGS (ard_model_settings_get_type ())
G_DECLARE_FINAL_TYPE (ArdModelSettings, ard_model_settings, ARD, MODEL_SETTINGS, ArdPanel)

/* For the model of @parent, a panel. */
GtkWidget *ard_model_settings_new (void *parent);
