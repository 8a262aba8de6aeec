/* How a file is read, with a preview that follows the options. */
#pragma once

#include "app/document.h"

#include <gtk/gtk.h>

/* Without an @error, @experiment is the document's own, and the new options are one step of its
 * history. With one, @experiment was just refused: the dialog shows the cause, and tries
 * again. Returns the dialog, which closes by itself. */
GtkWindow *ard_import_dialog_present (GtkWindow *parent, ArdDocument *document,
                                      const ArdExperiment *experiment, const GError *error);
