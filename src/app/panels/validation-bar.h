/* The settings of cross-validation, on one row. */
#pragma once

#include "app/panels/panel.h"

#define ARD_TYPE_VALIDATION_BAR (ard_validation_bar_get_type ())
G_DECLARE_FINAL_TYPE (ArdValidationBar, ard_validation_bar, ARD, VALIDATION_BAR, ArdPanel)

GtkWidget *ard_validation_bar_new (ArdDocument *document);
