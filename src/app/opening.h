/* Opening things in a window, and explaining what could not be opened. */
#pragma once

#include "app/window.h"

/* Lets the window take dropped files, and gives it the actions open, open-recent (an entry),
 * open-shipped (a path), open-generator (a name), reload and import-options. */
void ard_opening_attach (ArdWindow *window);

/* A window that has nothing open, or else a new one, not yet presented. */
ArdWindow *ard_window_vacant (GtkApplication *application);
/* @files lists one experiment or CSV files, as GFile. Asks first about unsaved changes. */
void ard_open_files (ArdWindow *window, GSList *files);
/* Offers back what a crash left unsaved, if anything. */
void ard_offer_leftovers (ArdWindow *window);
