/* Legends of any length. Names are cut before values are, and entries that find no room are
 * counted in a last line. */
#pragma once

#include "plot/marks.h"

typedef enum
{
  ARD_KEY_LINE,
  ARD_KEY_BOX,
  ARD_KEY_MARKER,
} ArdKey;

typedef struct
{
  const char *label;
  const char *value; /* NULL, or a number to line up on the right */
  ArdKey key;
  ArdStroke stroke; /* its colour serves every kind of key */
  size_t shape;     /* of a marker */
} ArdLegendEntry;

/* It belongs to the canvas. */
typedef struct ArdLegend ArdLegend;

/* The headings of the labels and of the values; either may be NULL. Texts are copied. */
ArdLegend *ard_legend_new (ArdCanvas *canvas, const char *title, const char *value_title);
void ard_legend_add (ArdLegend *legend, ArdLegendEntry entry);
/* The @names of classes as a legend shows them: long ones lose the words that start them all. */
const char *const *ard_legend_shorten (ArdCanvas *canvas, const char *const *names, size_t count);
/* One entry for each of @names, with its look; see ard_look(). */
void ard_legend_add_classes (ArdLegend *legend, const char *const *names, const size_t *looks,
                             size_t count, ArdKey key);

/* Draws it on the right of @area or along its bottom, whichever leaves more for a plot that is best
 * @aspect times as wide as high, and cuts that room off @area. Call it before laying out the plot.
 */
void ard_legend_draw_beside (ArdLegend *legend, ArdRect *area, double aspect);

/* The same as one line along the top, for a few entries over a panel. */
void ard_legend_draw_above (ArdLegend *legend, ArdRect *area);

/* Whether it would cover little enough of a plot in @area to stand in a corner known to be free. */
bool ard_legend_fits_inside (ArdLegend *legend, ArdRect area);
/* Draws it over the marks, in a corner of @rect: ARD_LEFT or ARD_RIGHT, ARD_TOP or ARD_BOTTOM. */
void ard_legend_draw_inside (ArdLegend *legend, ArdRect rect, ArdSide across, ArdSide down);
