#include "plot/geometry.h"

#include <glib.h>
#include <math.h>

ArdRect
ard_rect_cut (ArdRect *rect, ArdSide side, double size)
{
  ArdRect strip = *rect;

  if (side == ARD_LEFT || side == ARD_RIGHT)
    {
      strip.width = CLAMP (size, 0, rect->width);
      rect->width -= strip.width;
    }
  else
    {
      strip.height = CLAMP (size, 0, rect->height);
      rect->height -= strip.height;
    }

  if (side == ARD_LEFT)
    rect->x += strip.width;
  else if (side == ARD_TOP)
    rect->y += strip.height;
  else if (side == ARD_RIGHT)
    strip.x += rect->width;
  else
    strip.y += rect->height;
  return strip;
}

ArdRect
ard_rect_inset (ArdRect rect, double margin)
{
  double across = fmin (margin, rect.width / 2), down = fmin (margin, rect.height / 2);

  return (ArdRect){ rect.x + across, rect.y + down, rect.width - 2 * across,
                    rect.height - 2 * down };
}

ArdRect
ard_rect_between (double x0, double y0, double x1, double y1)
{
  return (ArdRect){ fmin (x0, x1), fmin (y0, y1), fabs (x1 - x0), fabs (y1 - y0) };
}

bool
ard_rect_contains (ArdRect rect, double x, double y)
{
  return x >= rect.x && x <= ard_rect_right (rect) && y >= rect.y && y <= ard_rect_bottom (rect);
}

bool
ard_rect_overlaps (ArdRect a, ArdRect b)
{
  return a.x < ard_rect_right (b) && b.x < ard_rect_right (a) && a.y < ard_rect_bottom (b)
         && b.y < ard_rect_bottom (a);
}

static ArdSize
cell_size (const ArdGrid *grid)
{
  return (ArdSize){ fmax (0, (grid->area.width + grid->gap) / grid->n_columns - grid->gap),
                    fmax (0, (grid->area.height + grid->gap) / grid->n_rows - grid->gap) };
}

ArdGrid
ard_grid_fit (ArdRect area, size_t count, double aspect, double gap)
{
  ArdGrid best = { area, 1, 1, gap };
  double largest = -1;

  for (size_t columns = 1; columns <= count; columns++)
    {
      ArdGrid grid = { area, (count + columns - 1) / columns, columns, gap };
      ArdSize cell = cell_size (&grid);
      double height = fmin (cell.height, cell.width / aspect);
      if (height > largest)
        {
          best = grid;
          largest = height;
        }
    }
  return best;
}

size_t
ard_grid_capacity (ArdRect area, ArdSize smallest, double gap)
{
  return (size_t)(fmax (1, floor ((area.width + gap) / (smallest.width + gap)))
                  * fmax (1, floor ((area.height + gap) / (smallest.height + gap))));
}

ArdRect
ard_grid_cell (const ArdGrid *grid, size_t index)
{
  ArdSize cell = cell_size (grid);
  size_t row = index / grid->n_columns, column = index % grid->n_columns;

  return (ArdRect){ grid->area.x + column * (cell.width + grid->gap),
                    grid->area.y + row * (cell.height + grid->gap), cell.width, cell.height };
}

static size_t
nearest_slot (double offset, double length, size_t count, double gap)
{
  return (size_t)fmin (fmax ((offset + gap / 2) / (length + gap) * count, 0), count - 1);
}

size_t
ard_grid_locate (const ArdGrid *grid, double x, double y)
{
  return nearest_slot (y - grid->area.y, grid->area.height, grid->n_rows, grid->gap)
             * grid->n_columns
         + nearest_slot (x - grid->area.x, grid->area.width, grid->n_columns, grid->gap);
}
