/* Rectangles, and ways to share them out. Y grows downwards. */
#pragma once

#include <stddef.h>

typedef struct
{
  double x, y;
} ArdPoint;

typedef struct
{
  double width, height;
} ArdSize;

typedef struct
{
  double x, y, width, height;
} ArdRect;

typedef enum
{
  ARD_LEFT,
  ARD_RIGHT,
  ARD_TOP,
  ARD_BOTTOM,
} ArdSide;

static inline double
ard_rect_right (ArdRect rect)
{
  return rect.x + rect.width;
}

static inline double
ard_rect_bottom (ArdRect rect)
{
  return rect.y + rect.height;
}

static inline ArdPoint
ard_rect_centre (ArdRect rect)
{
  return (ArdPoint){ rect.x + rect.width / 2, rect.y + rect.height / 2 };
}

/* Takes a strip off one side of @rect and returns it. No size ever becomes negative. */
ArdRect ard_rect_cut (ArdRect *rect, ArdSide side, double size);
/* Smaller by @margin on every side; larger where that is negative. */
ArdRect ard_rect_inset (ArdRect rect, double margin);
/* Two opposite corners, in any order. */
ArdRect ard_rect_between (double x0, double y0, double x1, double y1);
bool ard_rect_contains (ArdRect rect, double x, double y);
bool ard_rect_overlaps (ArdRect a, ArdRect b);

/* Equal cells, filled row by row. */
typedef struct
{
  ArdRect area;
  size_t n_rows, n_columns;
  double gap;
} ArdGrid;

/* The grid for @count panels that shows them largest, were each @aspect times as wide as high. */
ArdGrid ard_grid_fit (ArdRect area, size_t count, double aspect, double gap);
/* How many panels of at least @smallest fit in @area; at least 1. */
size_t ard_grid_capacity (ArdRect area, ArdSize smallest, double gap);
ArdRect ard_grid_cell (const ArdGrid *grid, size_t index);
/* The index of the cell nearest to a point. */
size_t ard_grid_locate (const ArdGrid *grid, double x, double y);
