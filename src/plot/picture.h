/* What remains of a figure once it is drawn: enough to answer the pointer without drawing again.
 * It is an object, holds the scene that it was drawn from, and may go to another thread. */
#pragma once

#include "experiment/results.h"

#include <cairo.h>

typedef struct ArdPicture ArdPicture;
ARD_DEFINE_AUTOPTR (ArdPicture)

/* The figure in a few sentences with its main numbers, for screen readers. */
const char *ard_picture_description (const ArdPicture *picture);

typedef enum
{
  ARD_POINTER_NOTHING,
  ARD_POINTER_VALUE, /* something to read */
  ARD_POINTER_CLICK, /* … or to click */
  ARD_POINTER_DRAG,  /* … or to drag */
} ArdPointerKind;

/* What lies under a point, in the coordinates of the drawing. */
ArdPointerKind ard_picture_probe (const ArdPicture *picture, double x, double y);
/* Draws over the figure the highlight and the values of what lies there. Quick at any data size. */
void ard_picture_draw_hover (const ArdPicture *picture, cairo_t *cr, double x, double y);
/* Those values as plain lines, or NULL. */
char *ard_picture_hover_text (const ArdPicture *picture, double x, double y);

/* The table rows behind the bar, cell or point there, with a translated @title; or NULL. */
ArdRows *ard_picture_rows (const ArdPicture *picture, double x, double y, char **title);

typedef enum
{
  ARD_GESTURE_CLICK,
  ARD_GESTURE_DRAG,
  ARD_GESTURE_SCROLL,
} ArdGestureKind;

typedef struct
{
  ArdGestureKind kind;
  double x, y;   /* where it began */
  double dx, dy; /* how far it has been dragged since, or the wheel's steps */
} ArdGesture;

/* A copy of @experiment as the gesture changes it (a threshold moved, a slider set, a tree unfolded
 * or panned), or NULL. Throughout a drag, ask the picture on which it began. */
ArdExperiment *ard_picture_respond (const ArdPicture *picture, const ArdGesture *gesture,
                                    const ArdExperiment *experiment);
