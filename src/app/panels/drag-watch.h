/* Tells the document when a slider is taken and let go, by pointer, finger or a held key. */
#pragma once

#include "app/document.h"

#include <gtk/gtk.h>

/* Also leaves the wheel to whatever scrolls around the @scale. */
void ard_watch_drag (GtkWidget *scale, ArdDocument *document);

/* Whether one of the watched sliders is held, so that nothing around it should change size. */
bool ard_drag_in_progress (ArdDocument *document);
