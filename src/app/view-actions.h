/* What a window shows and how large, none of which changes a result. */
#pragma once

#include "app/window.h"

/* Keeps the document's theme in step with the desktop and the zoom, and gives the window the
 * actions tab (a name), next-tab (±1), group (a number), zoom (±1, or 0 for normal), forget-ghost,
 * and the switches present, data-panel and model-panel. */
void ard_view_actions_attach (ArdWindow *window);
