/* Progress and Cancel, which appear only once the document's data has been loading for a while. */
#pragma once

#include "app/document.h"

#include <adwaita.h>

#define ARD_TYPE_LOADING_BAR (ard_loading_bar_get_type ())
G_DECLARE_FINAL_TYPE (ArdLoadingBar, ard_loading_bar, ARD, LOADING_BAR, GtkBox)

GtkWidget *ard_loading_bar_new (ArdDocument *document);
