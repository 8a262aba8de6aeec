/* All that a window shows of an open experiment: the side panels, the tabs, the figure and the
 * scoreboard. It uses the actions win.tab and win.present. */
#pragma once

#include "app/panels/panel.h"
#include "app/toast.h"

#include <adwaita.h>

#define ARD_TYPE_WORKSPACE (ard_workspace_get_type ())
G_DECLARE_FINAL_TYPE (ArdWorkspace, ard_workspace, ARD, WORKSPACE, ArdPanel)

GtkWidget *ard_workspace_new (ArdDocument *document);

/* When @presenting, the selected model's sliders stand in for the model panel, and a list of the
 * figures for the tabs. */
void ard_workspace_arrange (ArdWorkspace *self, bool data_panel, bool model_panel, bool presenting);
/* It lies over the figure, clear of the scores. */
ArdToast *ard_workspace_get_toast (ArdWorkspace *self);
/* Of the space that the figure has, or would have. */
graphene_size_t ard_workspace_get_figure_size (ArdWorkspace *self);
void ard_workspace_focus_figure (ArdWorkspace *self);
/* Both do nothing while the models are out of sight. */
void ard_workspace_focus_sliders (ArdWorkspace *self);
void ard_workspace_offer_models (ArdWorkspace *self);
/* From the table to the figure in which its rows were picked. False if there is none. */
bool ard_workspace_go_back (ArdWorkspace *self);
