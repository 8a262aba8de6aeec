/* Marching squares for any number of classes. A cell is shared among its four corners: each gets
 * the piece between itself, the crossings on its two sides, and a point in the middle where the
 * boundaries meet. Neighbouring pieces have the same edges, so they leave no gap. */
#include "plot/figures/explain/regions.h"

/* Cairo rounds the far sides of a rectangle, which would leave seams. */
constexpr double OVERLAP = 0.01;
constexpr double TINT = 0.36;
constexpr int MAX_OUTLINED_CELLS = 1000;

/* In steps of the grid. Side i goes from corner i to the next, anticlockwise. */
typedef struct
{
  int32_t labels[4];
  ArdPoint corners[4], crossings[4], middle;
} Cell;

static bool
is_plain (const ArdBoundary *boundary, const int32_t *labels, size_t node)
{
  const int32_t *low = labels + node, *high = low + boundary->n_x;

  return low[0] == low[1] && low[0] == high[0] && low[0] == high[1];
}

static bool
changes (const Cell *cell, size_t side)
{
  return cell->labels[side] != cell->labels[(side + 1) % 4];
}

/* The mean of the crossings. Boundaries that follow the axes meet at a right angle instead. */
static ArdPoint
find_middle (const Cell *cell, bool upright)
{
  bool square = upright && (changes (cell, 0) || changes (cell, 2))
                && (changes (cell, 1) || changes (cell, 3));
  ArdPoint sum = { 0, 0 }, count = { 0, 0 };

  for (size_t side = 0; side < 4; side++)
    {
      bool for_x = changes (cell, side) && (!square || side % 2 == 0);
      bool for_y = changes (cell, side) && (!square || side % 2 == 1);
      sum.x += for_x * cell->crossings[side].x;
      sum.y += for_y * cell->crossings[side].y;
      count.x += for_x;
      count.y += for_y;
    }
  return (ArdPoint){ sum.x / count.x, sum.y / count.y };
}

/* The cells through which a boundary runs. */
static Cell *
list_mixed_cells (const ArdBoundary *boundary, const ArdBoundaryLayer *layer, size_t *count)
{
  GArray *cells = g_array_new (false, false, sizeof (Cell));

  for (size_t row = 0; row + 1 < boundary->n_y; row++)
    for (size_t column = 0; column + 1 < boundary->n_x; column++)
      {
        size_t low = row * boundary->n_x + column, high = low + boundary->n_x;
        double x = (double)column, y = (double)row;

        if (is_plain (boundary, layer->labels, low))
          continue;
        Cell cell = {
          { layer->labels[low], layer->labels[low + 1], layer->labels[high + 1],
            layer->labels[high] },
          { { x, y }, { x + 1, y }, { x + 1, y + 1 }, { x, y + 1 } },
          { { x + layer->cross_x[low], y },
            { x + 1, y + layer->cross_y[low + 1] },
            { x + layer->cross_x[high], y + 1 },
            { x, y + layer->cross_y[low] } },
        };
        cell.middle = find_middle (&cell, boundary->upright);
        g_array_append_val (cells, cell);
      }
  *count = cells->len;
  return (Cell *)g_array_free (cells, false);
}

/* Until cairo_restore(), positions are in steps of the grid. */
static void
enter_grid (cairo_t *cr, ArdRect rect, const ArdBoundary *boundary)
{
  cairo_save (cr);
  cairo_translate (cr, rect.x, ard_rect_bottom (rect));
  cairo_scale (cr, MAX (rect.width, 1) / (double)(boundary->n_x - 1),
               -MAX (rect.height, 1) / (double)(boundary->n_y - 1));
}

static void
trace_plain_cells (cairo_t *cr, const ArdBoundary *boundary, const int32_t *labels, int32_t label)
{
  for (size_t row = 0; row + 1 < boundary->n_y; row++)
    for (size_t begin = 0, end = 0; begin + 1 < boundary->n_x; begin = ++end)
      {
        size_t start = row * boundary->n_x;

        while (end + 1 < boundary->n_x && labels[start + end] == label
               && is_plain (boundary, labels, start + end))
          end++;
        if (end > begin)
          cairo_rectangle (cr, (double)begin, (double)row, (double)(end - begin) + OVERLAP,
                           1 + OVERLAP);
      }
}

static void
trace_pieces (cairo_t *cr, const Cell *cell, int32_t label)
{
  for (size_t first = 0; first < 4; first++)
    {
      size_t before = (first + 3) % 4, last = first;

      if (cell->labels[first] != label || !changes (cell, before))
        continue;
      cairo_move_to (cr, cell->middle.x, cell->middle.y);
      cairo_line_to (cr, cell->crossings[before].x, cell->crossings[before].y);
      cairo_line_to (cr, cell->corners[first].x, cell->corners[first].y);
      while (!changes (cell, last))
        {
          last = (last + 1) % 4;
          cairo_line_to (cr, cell->corners[last].x, cell->corners[last].y);
        }
      cairo_line_to (cr, cell->crossings[last].x, cell->crossings[last].y);
      cairo_close_path (cr);
    }
}

void
ard_regions_fill (ArdCanvas *canvas, ArdRect rect, const ArdBoundary *boundary,
                  const ArdBoundaryLayer *layer)
{
  size_t count;
  g_autofree Cell *cells = list_mixed_cells (boundary, layer, &count);

  enter_grid (canvas->cr, rect, boundary);
  for (size_t k = 0; k < boundary->dataset->n_classes; k++)
    {
      trace_plain_cells (canvas->cr, boundary, layer->labels, (int32_t)k);
      for (size_t i = 0; i < count; i++)
        trace_pieces (canvas->cr, &cells[i], (int32_t)k);
      ard_canvas_set_colour (
          canvas, ard_colour_mix (canvas->background, ard_stroke_class (canvas, k).colour, TINT));
      cairo_fill (canvas->cr);
    }
  cairo_restore (canvas->cr);
}

void
ard_regions_shade (ArdCanvas *canvas, ArdRect rect, const ArdBoundary *boundary,
                   const ArdBoundaryLayer *layer)
{
  if (layer->confidence == NULL)
    return;

  cairo_surface_t *doubt =
      cairo_image_surface_create (CAIRO_FORMAT_A8, (int)boundary->n_x, (int)boundary->n_y);
  cairo_surface_flush (doubt);

  unsigned char *pixels = cairo_image_surface_get_data (doubt);
  size_t stride = cairo_image_surface_get_stride (doubt);
  double chance = 1 / (double)boundary->dataset->n_classes;

  for (size_t row = 0; row < boundary->n_y; row++)
    for (size_t column = 0; column < boundary->n_x; column++)
      {
        double share = (1 - layer->confidence[row * boundary->n_x + column]) / (1 - chance);
        pixels[row * stride + column] = (unsigned char)(235 * CLAMP (share, 0, 1));
      }
  cairo_surface_mark_dirty (doubt);

  cairo_pattern_t *mask = cairo_pattern_create_for_surface (doubt);
  cairo_pattern_set_extend (mask, CAIRO_EXTEND_PAD);
  cairo_pattern_set_filter (mask, CAIRO_FILTER_BILINEAR);
  ard_canvas_clip (canvas, rect);
  enter_grid (canvas->cr, rect, boundary);
  cairo_translate (canvas->cr, -0.5, -0.5);
  ard_canvas_set_colour (canvas, canvas->background);
  cairo_mask (canvas->cr, mask);
  cairo_restore (canvas->cr);
  ard_canvas_unclip (canvas);
  cairo_pattern_destroy (mask);
  cairo_surface_destroy (doubt);
}

void
ard_regions_outline (ArdCanvas *canvas, ArdRect rect, const ArdBoundary *boundary,
                     const ArdBoundaryLayer *layer, ArdStroke stroke)
{
  cairo_t *cr = canvas->cr;
  size_t count;
  g_autofree Cell *cells = list_mixed_cells (boundary, layer, &count);

  if (count > MAX_OUTLINED_CELLS)
    return;
  enter_grid (cr, rect, boundary);
  for (size_t i = 0; i < count; i++)
    for (size_t side = 0; side < 4; side++)
      if (changes (&cells[i], side))
        {
          cairo_move_to (cr, cells[i].crossings[side].x, cells[i].crossings[side].y);
          cairo_line_to (cr, cells[i].middle.x, cells[i].middle.y);
        }
  cairo_restore (cr);

  cairo_save (cr);
  ard_canvas_set_colour (canvas, stroke.colour);
  cairo_set_line_width (cr, stroke.width);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_SQUARE);
  cairo_stroke (cr);
  cairo_restore (cr);
}
