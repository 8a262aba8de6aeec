/* The keyboard shortcuts, and the window that lists them. */
#pragma once

#include <gtk/gtk.h>

void ard_shortcuts_install (GtkApplication *application);
void ard_shortcuts_present (GtkWindow *parent);
