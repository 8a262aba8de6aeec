/* The data: its target, its split and its columns. It scrolls by itself, and uses the actions
 * win.import-options and win.reload. */
#pragma once

#include "app/panels/panel.h"

#define ARD_TYPE_DATASET_PANEL (ard_dataset_panel_get_type ())
G_DECLARE_FINAL_TYPE (ArdDatasetPanel, ard_dataset_panel, ARD, DATASET_PANEL, ArdPanel)

GtkWidget *ard_dataset_panel_new (ArdDocument *document);
