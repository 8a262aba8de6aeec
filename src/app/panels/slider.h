/* The control of one parameter: a slider with a typed value, or a drop-down for a choice.
 *
 * Signal:
 *   edited (double)   the user chose this value, or NaN for the default. The edits of one drag
 *                     make one step of the document's history */
#pragma once

#include "app/panels/panel.h"

#define ARD_TYPE_SLIDER (ard_slider_get_type ())
G_DECLARE_FINAL_TYPE (ArdSlider, ard_slider, ARD, SLIDER, ArdPanel)

/* @param outlives the slider. Unless @explained, its Python name and its help are a tooltip. */
GtkWidget *ard_slider_new (ArdDocument *document, const ArdParam *param, ArdTask task,
                           bool explained);

/* NaN shows the default. Neither emits "edited". */
void ard_slider_set_value (ArdSlider *self, double value);
/* Where a count of features ends. */
void ard_slider_set_features (ArdSlider *self, size_t n_features);
