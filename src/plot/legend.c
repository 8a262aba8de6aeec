#include "plot/legend.h"

#include "plot/label.h"
#include "plot/region.h"

#include <glib/gi18n.h>

constexpr double COLUMN_GAP = 14.0;
/* Wide enough that a value is read with its own label, not the next. */
constexpr double TABLE_GAP = 26.0;
constexpr double KEY_GAP = 6.0;
constexpr int LARGEST_TEXT = 16;
constexpr double SMALLEST_TEXT = 10.0;
constexpr double FRAME_PADDING = 6.0;

typedef struct
{
  ArdLegendEntry entry;
  double label_width, value_width; /* for text of size 1 */
} Item;

struct ArdLegend
{
  ArdCanvas *canvas;
  Item heading; /* its label is NULL where there is none */
  GArray *items;
  double key_width, label_width, value_width; /* the largest, for text of size 1 */
};

/* One way to set the entries, down each column in turn. */
typedef struct
{
  double size;
  size_t n_rows, n_columns;
  double column_width;
  ArdSize extent;
  double quality; /* about 1 with large type, whole names and no entry left out */
} Layout;

static Item
measure_item (ArdLegend *legend, ArdLegendEntry entry, bool bold)
{
  ArdCanvas *canvas = legend->canvas;
  ArdTextStyle unit = { .size = 1, .bold = bold };
  Item item = { entry, ard_label_measure (canvas, entry.label, unit).width };

  item.entry.label = ard_strdup (canvas->scratch, entry.label);
  item.entry.value = ard_strdup (canvas->scratch, entry.value);
  if (entry.value != NULL)
    item.value_width = ard_label_measure (canvas, entry.value, unit).width + 0.8;
  return item;
}

ArdLegend *
ard_legend_new (ArdCanvas *canvas, const char *title, const char *value_title)
{
  ArdLegend *legend = ard_array (canvas->scratch, ArdLegend, 1);

  legend->canvas = canvas;
  legend->items = ard_attach (canvas->scratch, g_array_new (false, false, sizeof (Item)),
                              (GDestroyNotify)g_array_unref, 0);
  if (title != NULL || value_title != NULL)
    legend->heading =
        measure_item (legend, (ArdLegendEntry){ title != NULL ? title : "", value_title }, true);
  return legend;
}

void
ard_legend_add (ArdLegend *legend, ArdLegendEntry entry)
{
  Item item = measure_item (legend, entry, false);

  legend->key_width = fmax (legend->key_width, entry.key == ARD_KEY_LINE ? 2.2 : 1);
  legend->label_width = fmax (legend->label_width, item.label_width);
  legend->value_width = fmax (legend->value_width, item.value_width);
  g_array_append_val (legend->items, item);
}

const char *const *
ard_legend_shorten (ArdCanvas *canvas, const char *const *names, size_t count)
{
  bool crowded = count > 0 && g_utf8_strlen (names[0], -1) > (count > 12 ? 10 : 20);

  return crowded ? ard_label_drop_common_start (canvas, names, count) : names;
}

void
ard_legend_add_classes (ArdLegend *legend, const char *const *names, const size_t *looks,
                        size_t count, ArdKey key)
{
  names = ard_legend_shorten (legend->canvas, names, count);
  for (size_t k = 0; k < count; k++)
    {
      size_t look = ard_look (looks, k);
      ard_legend_add (legend, (ArdLegendEntry){ names[k], NULL, key,
                                                ard_stroke_look (legend->canvas, look), look });
    }
}

static double
row_height (double size)
{
  return ard_label_height (size) + 0.7 * (size - SMALLEST_TEXT);
}

static double
heading_height (const ArdLegend *legend, double size)
{
  return legend->heading.entry.label != NULL ? row_height (size) : 0;
}

static Layout
try_layout (const ArdLegend *legend, ArdSize room, double size, size_t n_columns)
{
  size_t count = legend->items->len;
  double top = heading_height (legend, size);
  double fixed = (legend->key_width + legend->value_width) * size + KEY_GAP;
  double wanted = fmax (fixed + legend->label_width * size,
                        (legend->heading.label_width + legend->heading.value_width) * size);
  Layout layout = { size, (count + n_columns - 1) / n_columns, n_columns };

  layout.n_rows = (size_t)fmax (1, fmin (layout.n_rows, (room.height - top) / row_height (size)));
  layout.column_width = fmin (wanted + 0.5, (room.width + TABLE_GAP) / n_columns - TABLE_GAP);
  layout.extent = (ArdSize){ n_columns * (layout.column_width + TABLE_GAP) - TABLE_GAP,
                             top + layout.n_rows * row_height (size) };

  double label_room = fmax (0, layout.column_width - fixed) / size;
  double whole = fmin (1, label_room / fmax (legend->label_width, 0.1));
  double legible = fmin (1, label_room / fmin (fmax (legend->label_width, 0.1), 6));
  double shown = fmin (1, (double)(layout.n_rows * n_columns) / count);
  layout.quality = pow (size / ARD_TEXT_BODY, size > ARD_TEXT_BODY ? 0.1 : 0.5)
                   * (whole < 1 ? 0.6 + 0.25 * whole : 1) * legible * legible
                   * (shown < 1 ? 0.6 * shown : 1);
  return layout;
}

/* The best that fits in @room; among equals, the flattest or the narrowest. */
static Layout
best_layout (const ArdLegend *legend, ArdSize room, bool flat)
{
  Layout best = { .quality = -1 };
  bool roomy = !flat && legend->canvas->area.width >= 600 && legend->items->len <= 8;
  int largest = roomy ? LARGEST_TEXT : (int)ARD_TEXT_BODY;

  for (int size = largest; size >= SMALLEST_TEXT; size--)
    for (size_t n_columns = 1; n_columns <= MIN (legend->items->len, 12); n_columns++)
      {
        Layout layout = try_layout (legend, room, size, n_columns);
        if (layout.quality > best.quality
            || (flat && layout.quality == best.quality && layout.n_rows < best.n_rows))
          best = layout;
      }
  return best;
}

static void
draw_key (ArdCanvas *canvas, ArdRect rect, const ArdLegendEntry *entry, double size)
{
  ArdPoint centre = ard_rect_centre (rect);

  if (entry->key == ARD_KEY_LINE)
    ard_draw_segment (canvas, (ArdPoint){ rect.x, centre.y },
                      (ArdPoint){ ard_rect_right (rect), centre.y }, entry->stroke);
  else if (entry->key == ARD_KEY_MARKER)
    ard_draw_marker (canvas, centre, entry->shape, 0.34 * size, entry->stroke.colour);
  else
    ard_draw_box (canvas, ard_rect_inset ((ArdRect){ centre.x, centre.y, 0, 0 }, -0.45 * size), 2,
                  entry->stroke.colour, (ArdStroke){});
}

static void
draw_texts (ArdCanvas *canvas, ArdRect row, const Item *item, ArdTextStyle style)
{
  ArdTextStyle value_style = style;

  value_style.across = ARD_END;
  if (item->entry.value != NULL)
    ard_label_draw_in (canvas, ard_rect_cut (&row, ARD_RIGHT, item->value_width * style.size),
                       item->entry.value, value_style);
  ard_label_draw_in (canvas, row, item->entry.label, style);
  if (item->label_width * style.size > row.width)
    ard_canvas_add_region (canvas, (ArdRegion){ row, .text = item->entry.label });
}

static void
draw_item (const ArdLegend *legend, ArdRect row, const Item *item, double size)
{
  draw_key (legend->canvas, ard_rect_cut (&row, ARD_LEFT, legend->key_width * size), &item->entry,
            size);
  ard_rect_cut (&row, ARD_LEFT, KEY_GAP);
  draw_texts (legend->canvas, row, item, (ArdTextStyle){ .size = size, .down = ARD_MIDDLE });
}

static bool
has_values (const ArdLegend *legend, size_t first, size_t end)
{
  for (size_t i = first; i < end; i++)
    if (g_array_index (legend->items, Item, i).entry.value != NULL)
      return true;
  return false;
}

static void
draw_layout (const ArdLegend *legend, const Layout *layout, double x, double y)
{
  ArdCanvas *canvas = legend->canvas;
  size_t count = legend->items->len, slots = layout->n_rows * layout->n_columns;
  double size = layout->size, top = heading_height (legend, size);
  ArdTextStyle style = { .size = size, .down = ARD_MIDDLE }, bold = style;

  bold.bold = true;
  for (size_t i = 0; i < MIN (count, slots); i++)
    {
      const Item *item = &g_array_index (legend->items, Item, i);
      size_t column = i / layout->n_rows, line = i % layout->n_rows;
      ArdRect row = { x + column * (layout->column_width + TABLE_GAP),
                      y + top + line * row_height (size), layout->column_width, row_height (size) };

      if (line == 0 && top > 0)
        {
          Item heading = legend->heading;
          heading.entry.label = column == 0 ? heading.entry.label : "";
          if (!has_values (legend, i, MIN (count, i + layout->n_rows)))
            heading.entry.value = NULL;
          draw_texts (canvas, (ArdRect){ row.x, y, row.width, top }, &heading, bold);
        }
      if (i + 1 == slots && count > slots)
        {
          style.colour = canvas->muted;
          /* Translators: the entries of a legend that found no room. */
          ard_label_draw_in (
              canvas, row,
              ard_printf (canvas->scratch, ngettext ("%zu more", "%zu more", count - i), count - i),
              style);
          break;
        }
      draw_item (legend, row, item, size);
    }
}

/* How good a figure is with that legend and that much left for its plot. */
static double
merit (const Layout *layout, double width, double height, double aspect)
{
  return layout->quality * sqrt (fmin (height, width / aspect) * sqrt (width * height));
}

void
ard_legend_draw_beside (ArdLegend *legend, ArdRect *area, double aspect)
{
  double gap = 2 * ARD_GAP;

  if (legend->items->len == 0)
    return;

  double spare = area->width - gap - aspect * area->height;
  Layout side =
      best_layout (legend, (ArdSize){ fmax (0.36 * area->width, spare), area->height }, false);
  Layout under = best_layout (legend, (ArdSize){ area->width, 0.3 * area->height }, true);

  if (merit (&side, area->width - side.extent.width - gap, area->height, aspect)
      >= merit (&under, area->width, area->height - under.extent.height - ARD_GAP / 2, aspect))
    {
      ArdRect strip = ard_rect_cut (area, ARD_RIGHT, side.extent.width + gap);
      draw_layout (legend, &side, strip.x + gap, strip.y);
    }
  else
    {
      ArdRect strip = ard_rect_cut (area, ARD_BOTTOM, under.extent.height + ARD_GAP / 2);
      draw_layout (legend, &under, strip.x + (strip.width - under.extent.width) / 2,
                   strip.y + ARD_GAP / 2);
    }
}

void
ard_legend_draw_above (ArdLegend *legend, ArdRect *area)
{
  ArdRect line = ard_rect_cut (area, ARD_TOP, row_height (ARD_TEXT_SMALL));
  size_t count = legend->items->len;
  double length = 0, gaps = count * (KEY_GAP + COLUMN_GAP) - COLUMN_GAP;

  ard_rect_cut (area, ARD_TOP, 2);
  for (size_t i = 0; i < count; i++)
    length += legend->key_width + g_array_index (legend->items, Item, i).label_width
              + g_array_index (legend->items, Item, i).value_width;

  double size = fmax (SMALLEST_TEXT, fmin (13, floor ((line.width - gaps) / length)));
  bool whole = length * size + gaps <= line.width;
  for (size_t i = 0; i < count; i++)
    {
      const Item *item = &g_array_index (legend->items, Item, i);
      double width =
          (legend->key_width + item->label_width + item->value_width) * size + KEY_GAP + 0.1;
      draw_item (
          legend,
          ard_rect_cut (&line, ARD_LEFT, whole ? width : fmin (width, line.width / (count - i))),
          item, size);
      ard_rect_cut (&line, ARD_LEFT, whole ? COLUMN_GAP : KEY_GAP);
    }
}

static Layout
corner_layout (const ArdLegend *legend, ArdRect rect, double share)
{
  return best_layout (legend, (ArdSize){ share * rect.width, share * 0.8 * rect.height }, false);
}

bool
ard_legend_fits_inside (ArdLegend *legend, ArdRect area)
{
  return legend->items->len == 0 || corner_layout (legend, area, 0.45).quality > 0.9;
}

void
ard_legend_draw_inside (ArdLegend *legend, ArdRect rect, ArdSide across, ArdSide down)
{
  if (legend->items->len == 0)
    return;

  ArdCanvas *canvas = legend->canvas;
  Layout layout = corner_layout (legend, rect, 0.54);
  ArdRect room = ard_rect_inset (rect, ARD_GAP + FRAME_PADDING);
  ArdRect strip = ard_rect_cut (&room, across, layout.extent.width);
  ArdRect box = ard_rect_cut (&strip, down, layout.extent.height);

  ard_draw_box (canvas, ard_rect_inset (box, -FRAME_PADDING), 5,
                ard_colour_fade (canvas->background, 0.88), (ArdStroke){ canvas->faint, 1 });
  draw_layout (legend, &layout, box.x, box.y);
}
