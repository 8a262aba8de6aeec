/* What a figure is drawn from. */
#pragma once

#include "experiment/results.h"

typedef struct
{
  const ArdResults *results; /* their experiment's view holds the options and the selected model */
  /* NULL, or the results from before the latest drag, with the same task and classes. Models whose
   * outcome differs are drawn faintly from it, and axes leave room for both, so they hold still. */
  const ArdResults *ghost;
} ArdScene;
