/* What a figure draws on. Coordinates already allow for the theme's scale, so a figure never looks
 * at it: it gets about 700 × 400 units in the window or on a projector, and 450 × 380 at the least.
 *
 * A figure is ard_canvas_heading(), a legend, ard_plot_draw(), marks, and regions for the pointer.
 * It includes toolkit.h, and figures/explore/scatter.c is a short one to learn from. */
#pragma once

#include "plot/figure.h"
#include "plot/geometry.h"

struct ArdCanvas
{
  cairo_t *cr;
  const ArdTheme *theme;
  const ArdScene *scene;
  const ArdFigure *figure;
  ArdJob *job;
  /* Owns whatever must outlast the drawing, such as the data of regions; holds the scene. */
  ArdPicture *picture;
  ArdScratch *scratch; /* owns what may go once the figure is drawn */

  ArdRect area;       /* what is still free: cut pieces off it */
  double pixel;       /* the side of one pixel of the output; a small size on SVG and PDF */
  bool vector;        /* SVG or PDF */
  const char *status; /* see ard_canvas_status() */

  ArdColour background, foreground;
  ArdColour muted; /* secondary text, reference lines */
  ArdColour faint; /* grid lines */
};

/* The usual space between things. */
constexpr double ARD_GAP = 8.0;

/* Draws the title and the sentence on how to read the figure, and takes their room off the area.
 * They also begin the description. Keep the sentence under about 110 characters. */
void ard_canvas_heading (ArdCanvas *canvas, const char *title, const char *sentence);
/* @sentence, followed by the @hint on what to click or drag unless the figure is still. */
const char *ard_canvas_with_hint (ArdCanvas *canvas, const char *sentence, const char *hint);
/* A small remark, such as "Showing 12 of 300 columns.", cut off the bottom of the area. */
void ard_canvas_footnote (ArdCanvas *canvas, const char *text);
/* Says, in the middle of @rect, why there is nothing to show. */
void ard_canvas_message (ArdCanvas *canvas, ArdRect rect, const char *text);
/* A few words on a passing state, shown beside the title so that nothing else moves for them. */
void ard_canvas_status (ArdCanvas *canvas, const char *text);
/* Adds a sentence to what a screen reader says. */
void ard_canvas_describe (ArdCanvas *canvas, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Text that lasts as long as the picture. */
#define ard_canvas_printf(canvas, ...) ard_printf ((canvas)->picture, __VA_ARGS__)
/* A copy of *@value that lasts as long as the picture. */
#define ard_canvas_keep(canvas, value) ard_memdup ((canvas)->picture, value, 1, sizeof *(value))

/* Confines marks to @rect until ard_canvas_unclip(). Draw text outside such a pair. */
void ard_canvas_clip (ArdCanvas *canvas, ArdRect rect);
void ard_canvas_unclip (ArdCanvas *canvas);
void ard_canvas_set_colour (ArdCanvas *canvas, ArdColour colour);
/* The rectangle of whole pixels nearest to @rect, whose edges are sharp. */
ArdRect ard_canvas_snap (const ArdCanvas *canvas, ArdRect rect);
