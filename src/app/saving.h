/* Saving a window's experiment, and asking before its changes are lost. */
#pragma once

#include "app/window.h"

/* Gives the window the actions save and save-as. */
void ard_saving_attach (ArdWindow *window);

typedef void (*ArdProceedFunc) (ArdWindow *window, const void *object);

/* Calls @proceed once there are no unsaved changes, or the user has given them up; never if they
 * cancel or saving fails. @object is an engine object or NULL, kept until then. */
void ard_settle_changes (ArdWindow *window, ArdProceedFunc proceed, const void *object);

/* Where a file that is made from the document would go, or NULL; and its name, with no extension.
 */
char *ard_suggest_folder (ArdDocument *document);
char *ard_suggest_name (ArdDocument *document);
