/* The dot that stands for a model or a class. The CSS node "swatch" gives its size. */
#pragma once

#include "plot/theme.h"

#include <gtk/gtk.h>

#define ARD_TYPE_SWATCH (ard_swatch_get_type ())
G_DECLARE_FINAL_TYPE (ArdSwatch, ard_swatch, ARD, SWATCH, GtkWidget)

GtkWidget *ard_swatch_new (void);
void ard_swatch_set_colour (ArdSwatch *self, ArdColour colour);
