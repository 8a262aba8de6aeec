/* Tables of coloured cells. For labelled ones, draw a plot with two category axes first. */
#pragma once

#include "plot/axes.h"

typedef enum
{
  ARD_RAMP_SEQUENTIAL, /* from near the background to a strong blue */
  ARD_RAMP_DIVERGING,  /* blue, the background in the middle of the range, red */
} ArdRamp;

/* @share is from 0 to 1. */
ArdColour ard_ramp_colour (const ArdTheme *theme, ArdRamp ramp, double share);

typedef struct
{
  size_t n_rows, n_columns;
  const double *values; /* [row * n_columns + column], from the top left; NaN is left blank */
  ArdRange range;
  ArdRamp ramp;
  /* NULL, or the text of a cell. All get one size, and none is drawn where that is too small. */
  ArdNumber (*format) (const void *data, size_t cell);
  const void *data;
} ArdHeatmap;

/* Returns the cells, for ard_grid_cell() and ard_grid_locate(). */
ArdGrid ard_draw_heatmap (ArdCanvas *canvas, ArdRect rect, const ArdHeatmap *heatmap);

/* Cuts a colour bar off the right of @area. @title may be NULL. */
void ard_draw_colour_bar (ArdCanvas *canvas, ArdRect *area, ArdRamp ramp, ArdRange range,
                          const char *title);
