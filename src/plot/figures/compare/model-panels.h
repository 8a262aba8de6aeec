/* A small plot for each model, all on the same axes, which only the outer ones label. */
#pragma once

#include "plot/figures/compare/compare.h"

/* Draws the titles that the axes share, and leaves the canvas's area for the panels. Where not all
 * of @series fit, it says so and lowers @count, keeping the selected model. */
void ard_model_panels_prepare (ArdCanvas *canvas, ArdSeries *series, size_t *count,
                               const char *x_title, const char *y_title);

typedef struct
{
  size_t count;
  ArdPlotSpec spec;
  ArdGrid grid;        /* of the plots, each with the line above it */
  double left, bottom; /* the room for labels, outside the grid */
  double title_size;
} ArdModelPanels;

/* Draws nothing. The plots are best @aspect times as wide as high. */
ArdModelPanels ard_model_panels_lay_out (ArdCanvas *canvas, size_t count, const ArdPlotSpec *spec,
                                         double aspect);
/* Where the marks of a panel go. */
ArdRect ard_model_panels_rect (const ArdModelPanels *panels, size_t index);
/* Draws a panel's axes under the model's name and its @score, such as "accuracy". */
ArdPlot ard_model_panels_draw (ArdCanvas *canvas, const ArdModelPanels *panels, size_t index,
                               const ArdSeries *series, const char *score, const char *value);
