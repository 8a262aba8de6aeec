/* A list model of any length that stores nothing: a list view's rows know only their position. */
#pragma once

#include <gtk/gtk.h>

#define ARD_TYPE_POSITIONS (ard_positions_get_type ())
G_DECLARE_FINAL_TYPE (ArdPositions, ard_positions, ARD, POSITIONS, GObject)

ArdPositions *ard_positions_new (void);
/* Adds or removes positions at the end. The others stay bound, so their owner refreshes them. */
void ard_positions_set_count (ArdPositions *self, size_t count);
