/* Small plots on the same axes, each under a caption. Only the outer ones label those axes. */
#pragma once

#include "plot/toolkit.h"

typedef struct
{
  const char *name;
  const char *scores; /* such as "accuracy 0.523" */
  const char *brief;  /* in their place, where room is short */
  ArdColour colour;   /* of a dot before the name; zero for none */
} ArdCaption;

typedef struct
{
  size_t count;
  const ArdCaption *captions;
  ArdPlotSpec plot; /* its axes' titles are drawn once, but names above it on every panel */
  double aspect;    /* the plots are best this many times wider than high */
  ArdSize margin;   /* kept free on the right of the last column, and under each plot */
  double indent;    /* the least room on the left of the first column */
} ArdPanelsSpec;

/* How all the captions are set. */
typedef struct
{
  double name_size, scores_size;
  unsigned name_lines;
  bool stacked; /* the scores have a line of their own */
  bool brief;
} ArdCaptionStyle;

typedef struct
{
  ArdPanelsSpec spec;
  ArdGrid grid;        /* of the plots, each with its caption and the margin under it */
  double left, bottom; /* the room for labels outside the grid */
  double top;          /* and between a caption and its plot */
  ArdCaptionStyle style;
} ArdPanels;

/* How many panels the canvas's area has room for. */
size_t ard_panels_capacity (const ArdCanvas *canvas);

/* In the canvas's area. Draws nothing. */
ArdPanels ard_panels_lay_out (ArdCanvas *canvas, const ArdPanelsSpec *spec);
/* Where the marks of a panel go. */
ArdRect ard_panels_rect (const ArdPanels *panels, size_t index);

void ard_panels_draw_titles (ArdCanvas *canvas, const ArdPanels *panels);
/* Draws a panel's caption and axes. */
ArdPlot ard_panels_draw (ArdCanvas *canvas, const ArdPanels *panels, size_t index);
