/* Text on a canvas. It is always plain text, never markup. */
#pragma once

#include "plot/canvas.h"

constexpr double ARD_TEXT_TITLE = 17.0;
constexpr double ARD_TEXT_BODY = 14.0;
constexpr double ARD_TEXT_SMALL = 12.0;
constexpr double ARD_TEXT_TINY = 9.0; /* the smallest that is worth drawing */

typedef enum
{
  ARD_START, /* left or top */
  ARD_MIDDLE,
  ARD_END,
} ArdAlign;

/* All zero is one line of body text in the foreground colour, with its top left at the point. */
typedef struct
{
  double size;
  bool bold;
  ArdColour colour;
  ArdAlign across, down; /* which point of its box, as seen on screen, is given */
  double max_width;      /* along the text; 0: no limit. What does not fit is cut with "…" */
  unsigned lines;        /* above 1, it wraps at @max_width up to this many lines */
  bool upward;           /* turned to read from the bottom up */
  bool tight;            /* with no space between lines, for crowded rows */
  bool backed;           /* on a patch of background, to be read over marks */
} ArdTextStyle;

/* The size on screen of what ard_label_draw() would draw. */
ArdSize ard_label_measure (ArdCanvas *canvas, const char *text, ArdTextStyle style);
/* Returns the box that it took. Draws nothing where not even "…" fits. */
ArdRect ard_label_draw (ArdCanvas *canvas, double x, double y, const char *text,
                        ArdTextStyle style);
/* The same, aligned inside @rect and no longer than it. */
ArdRect ard_label_draw_in (ArdCanvas *canvas, ArdRect rect, const char *text, ArdTextStyle style);
/* The same as ard_label_draw(), moved the least that keeps it inside @bounds; but where it would
 * cover text drawn earlier it draws nothing and returns false. For notes beside marks. */
bool ard_label_try (ArdCanvas *canvas, ArdRect bounds, double x, double y, const char *text,
                    ArdTextStyle style);

constexpr double ARD_TIGHT_LINE = 1.1; /* the height of a tight line, times its size */

/* The height of one ordinary line of that size. */
double ard_label_height (double size);
/* The largest size, up to the style's, at which all of @text fits in @room; 0 below ARD_TEXT_TINY.
 */
double ard_label_fit (ArdCanvas *canvas, const char *text, ArdTextStyle style, ArdSize room);

/* @names, with "…" for the words that start them all: cut at their end, all would read the same.
 * The list belongs to the canvas. */
const char *const *ard_label_drop_common_start (ArdCanvas *canvas, const char *const *names,
                                                size_t count);
