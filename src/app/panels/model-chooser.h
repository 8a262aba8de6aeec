/* The selected model, as a drop-down beside its colour. */
#pragma once

#include "app/panels/panel.h"

#define ARD_TYPE_MODEL_CHOOSER (ard_model_chooser_get_type ())
G_DECLARE_FINAL_TYPE (ArdModelChooser, ard_model_chooser, ARD, MODEL_CHOOSER, ArdPanel)
