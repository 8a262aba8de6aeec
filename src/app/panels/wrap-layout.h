/* Lays controls out in a row, which goes on to further lines where there is no room. */
#pragma once

#include <gtk/gtk.h>

#define ARD_TYPE_WRAP_LAYOUT (ard_wrap_layout_get_type ())
G_DECLARE_FINAL_TYPE (ArdWrapLayout, ard_wrap_layout, ARD, WRAP_LAYOUT, GtkLayoutManager)

GtkLayoutManager *ard_wrap_layout_new (void);
