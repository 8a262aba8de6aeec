/* Clouds of points, from ten to millions, which answer the pointer. */
#pragma once

#include "plot/axes.h"

typedef struct
{
  ArdColour colour;
  size_t shape; /* see ard_marker_path() */
} ArdPointStyle;

/* The arrays and @data must last as long as the picture: they are the scene's, or the picture's. */
typedef struct
{
  size_t count;
  /* Point i is item picks[i] of the arrays below; or item i, if this is NULL. */
  const uint32_t *picks;
  const double *x, *y;   /* an item with a NaN, or outside the plot, is left out */
  const int32_t *series; /* into the styles, or negative for a grey point; NULL: all 0 */
  const uint32_t *rows;  /* the table row of each item; NULL: item i is row i */

  size_t n_styles; /* at least 1 */
  const ArdPointStyle *styles;
  double radius; /* 0: to suit the crowd. Crowds also grow translucent */
  bool ringed;   /* with a rim of background, to be seen on colour */

  /* The hover text of an item. Without it the points do not answer the pointer; with it, a click
   * also lists the rows at that spot. */
  void (*describe) (const void *data, size_t item, GString *text);
  const void *data;
} ArdPoints;

/* Stamps them on pixels. SVG and PDF get real shapes, but for crowds of tens of thousands. */
void ard_draw_points (ArdCanvas *canvas, const ArdPlot *plot, const ArdPoints *points);
