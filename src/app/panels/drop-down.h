/* Drop-downs of users' text, which fit any width and are refilled only when their choices differ.
 */
#pragma once

#include <gtk/gtk.h>

/* Call it once. @name is the accessible name. */
void ard_drop_down_prepare (GtkDropDown *drop_down, const char *name);
/* Long lists can be searched. Emits notify::selected where the selection moves. */
void ard_drop_down_fill (GtkDropDown *drop_down, const char *const *labels, size_t count,
                         size_t selected);
/* Borrowed; NULL where nothing is selected. */
const char *ard_drop_down_text (GtkDropDown *drop_down);
