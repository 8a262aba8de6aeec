/* The parts of a picture that answer the pointer. Their functions run after the drawing is over, on
 * another thread, and get positions in the canvas's units. */
#pragma once

#include "plot/canvas.h"

/* What to show for a point. All starts at zero. */
typedef struct
{
  GString *text;     /* plain lines; the first is drawn bold */
  ArdRect highlight; /* outlined, unless empty. With no width, it is a vertical line */
  bool marked;       /* whether to ring @mark, in @colour or else the foreground */
  ArdPoint mark;
  ArdColour colour;
} ArdHover;

/* Adds a line to a hover text. */
void ard_hover_add (ArdHover *hover, const char *format, ...) G_GNUC_PRINTF (2, 3);
void ard_hover_add_rows (ArdHover *hover, size_t count);

typedef struct ArdRegion ArdRegion;

struct ArdRegion
{
  ArdRect rect;
  const void *data; /* the scene's, or the picture's: see ard_canvas_keep() */
  size_t index;     /* for the functions' own use */

  /* Either a fixed hover text, which is copied, and highlights the rectangle… */
  const char *text;
  /* …or a function that must be quick. False means that there is nothing at that point, which
   * passes it on to the regions beneath. */
  bool (*hover) (const ArdRegion *region, ArdPoint point, ArdHover *hover);

  /* NULL, or finds the table rows there when they are clicked, and a translated @title. */
  ArdRows *(*rows) (const ArdRegion *region, ArdPoint point, char **title);

  /* NULL, or makes a gesture's change in @copy; false for no change. It gets the gestures that are
   * switched on below, even where @hover finds nothing. */
  bool (*respond) (const ArdRegion *region, const ArdGesture *gesture, ArdExperiment *copy);
  bool clicks, drags, scrolls;
};

/* Later regions lie over earlier ones. For each question, the topmost that can answer does. */
void ard_canvas_add_region (ArdCanvas *canvas, ArdRegion region);

/* Every piece of text that was drawn, so that tests can check the layout. */
typedef struct
{
  const char *text;
  ArdRect box; /* in the canvas's units */
  bool cut;    /* part of it is replaced by "…" */
} ArdDrawnLabel;

const ArdDrawnLabel *ard_picture_labels (const ArdPicture *picture, size_t *count);
