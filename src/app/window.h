/* The main window: one document, and the start page until it has data. */
#pragma once

#include "app/recovery.h"
#include "app/toast.h"

#include <adwaita.h>

#define ARD_TYPE_WINDOW (ard_window_get_type ())
G_DECLARE_FINAL_TYPE (ArdWindow, ard_window, ARD, WINDOW, AdwApplicationWindow)

ArdWindow *ard_window_new (GtkApplication *application);

/* Borrowed. A window that has been closed has no recovery. */
ArdDocument *ard_window_get_document (ArdWindow *self);
ArdRecovery *ard_window_get_recovery (ArdWindow *self);

/* Only once the window has had an experiment. */
ArdToast *ard_window_get_toast (ArdWindow *self);
/* The size of the figure on screen, in the units of a theme whose scale is 1. */
graphene_size_t ard_window_get_figure_size (ArdWindow *self);
