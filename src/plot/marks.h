/* Lines, bars and markers. Functions that take a plot take values; the others take positions. */
#pragma once

#include "plot/axes.h"
#include "plot/looks.h"

constexpr double ARD_LINE_WIDTH = 2.6;

typedef struct
{
  ArdColour colour;
  double width;  /* 0: ARD_LINE_WIDTH */
  size_t dashes; /* 0 is solid; any other number picks a pattern */
} ArdStroke;

/* A thin dashed line for chance, zero or a mean. */
ArdStroke ard_stroke_reference (const ArdCanvas *canvas);
/* The colour and dashes of a look. */
ArdStroke ard_stroke_look (const ArdCanvas *canvas, size_t look);
/* Those of class @k of the scene. */
ArdStroke ard_stroke_class (const ArdCanvas *canvas, size_t k);

/* The colour and dashes of the model at that place in the palette. */
ArdStroke ard_stroke_model (const ArdCanvas *canvas, size_t colour);
/* Strokes the present path. */
void ard_canvas_stroke (ArdCanvas *canvas, ArdStroke stroke);

/* A line of any number of points, thinned to the pixel as they come. One pen at a time:
 *
 *   ArdPen pen = ard_pen_begin (canvas);
 *   for (…) ard_pen_to (&pen, ard_plot_point (&plot, x, y));
 *   ard_pen_stroke (&pen, stroke);
 */
typedef struct
{
  ArdCanvas *canvas;
  bool down;
  ArdPoint first, low, high, last; /* of the points in the present column of pixels */
  /* The straight run not yet drawn: its ends, and the directions between which it may go on. */
  ArdPoint anchor, tip, left, right;
  double reach;
} ArdPen;

ArdPen ard_pen_begin (ArdCanvas *canvas);
/* A point with a NaN leaves a gap. */
void ard_pen_to (ArdPen *pen, ArdPoint point);
void ard_pen_stroke (ArdPen *pen, ArdStroke stroke);
void ard_pen_fill (ArdPen *pen, ArdColour colour);

/* Both are confined to the plot. */
void ard_draw_line (ArdCanvas *canvas, const ArdPlot *plot, const double *x, const double *y,
                    size_t count, ArdStroke stroke);
void ard_draw_band (ArdCanvas *canvas, const ArdPlot *plot, const double *x, const double *low,
                    const double *high, size_t count, ArdColour colour);
/* Right across the plot, at one value of x or of y; nothing where that lies outside. */
void ard_draw_vertical (ArdCanvas *canvas, const ArdPlot *plot, double x, ArdStroke stroke);
void ard_draw_horizontal (ArdCanvas *canvas, const ArdPlot *plot, double y, ArdStroke stroke);

void ard_draw_segment (ArdCanvas *canvas, ArdPoint from, ArdPoint to, ArdStroke stroke);
/* On whole pixels. */
void ard_draw_rect (ArdCanvas *canvas, ArdRect rect, ArdColour colour);
/* The same with a hair of space to its neighbours, and never too thin to see unless it is empty. */
void ard_draw_bar (ArdCanvas *canvas, ArdRect rect, ArdColour colour);
/* A box with round corners. A colour left at zero is not drawn. */
void ard_draw_box (ArdCanvas *canvas, ArdRect rect, double radius, ArdColour fill,
                   ArdStroke outline);

/* Any number is a @shape: 0 is a disc, then come a triangle, a square, a diamond… */
void ard_marker_path (cairo_t *cr, ArdPoint centre, size_t shape, double radius);
/* One marker, ringed with the background so that it stands out. */
void ard_draw_marker (ArdCanvas *canvas, ArdPoint centre, size_t shape, double radius,
                      ArdColour colour);
