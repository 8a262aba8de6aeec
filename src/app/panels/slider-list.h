/* The sliders of a learner, a step or a generator. They are made again only when the parameters
 * themselves are others. */
#pragma once

#include "app/panels/panel.h"

#define ARD_TYPE_SLIDER_LIST (ard_slider_list_get_type ())
G_DECLARE_FINAL_TYPE (ArdSliderList, ard_slider_list, ARD, SLIDER_LIST, ArdPanel)

typedef enum
{
  ARD_SLIDERS_MAIN,      /* of the learner: those marked as main, or all where none is */
  ARD_SLIDERS_OTHERS,    /* the rest of them */
  ARD_SLIDERS_PRESENTED, /* the main ones, without their help */
  ARD_SLIDERS_STEP,
  ARD_SLIDERS_GENERATOR,
} ArdSliderSet;

/* For the model of @parent, a panel. @step is a position among its steps. */
GtkWidget *ard_slider_list_new (void *parent, ArdSliderSet set, size_t step);
