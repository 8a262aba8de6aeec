/* Text is shaped once, unhinted and at one size, and then scaled. So it has the same proportions on
 * every surface, and each thread can keep what it has shaped from one frame to the next. */
#include "plot/label.h"

#include "plot/marks.h"
#include "plot/picture-private.h"

#include <pango/pangocairo.h>

#define FAMILY "Cantarell,Sans"
constexpr double SHAPED_SIZE = 16.0;
constexpr double LINE_HEIGHT = 1.25; /* times the size, like the next */
constexpr double BASELINE = 0.335;   /* under the middle of the line */
constexpr int MAX_CHARACTERS = 3000; /* more than the longest paragraph of a page holds */
constexpr int MAX_KEPT = 1500;
constexpr double SLACK = 0.01; /* so that text fits in the room measured for it */

typedef struct
{
  PangoContext *context;
  GHashTable *layouts;
} Shaper;

static void
shaper_free (void *data)
{
  Shaper *shaper = data;

  g_hash_table_unref (shaper->layouts);
  g_object_unref (shaper->context);
  g_free (shaper);
}

static Shaper *
shaper_of_thread (void)
{
  static GPrivate key = G_PRIVATE_INIT (shaper_free);
  Shaper *shaper = g_private_get (&key);

  if (shaper != NULL)
    return shaper;

  cairo_font_options_t *options = cairo_font_options_create ();
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_SLIGHT);
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);

  shaper = g_new (Shaper, 1);
  shaper->context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  shaper->layouts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  pango_cairo_context_set_font_options (shaper->context, options);
  pango_context_set_round_glyph_positions (shaper->context, false);
  cairo_font_options_destroy (options);
  g_private_set (&key, shaper);
  return shaper;
}

/* Digits of one width, so that a changing number moves nothing; and wider spaces, which would
 * otherwise close up when small glyphs are rounded to pixels. */
static void
set_attributes (PangoLayout *layout, const char *text)
{
  PangoAttrList *attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum=1"));
  for (const char *space = strchr (text, ' '); space != NULL; space = strchr (space + 1, ' '))
    {
      PangoAttribute *spacing = pango_attr_letter_spacing_new (PANGO_SCALE);
      spacing->start_index = (unsigned)(space - text);
      spacing->end_index = spacing->start_index + 1;
      pango_attr_list_insert (attributes, spacing);
    }
  pango_layout_set_attributes (layout, attributes);
  pango_attr_list_unref (attributes);
}

static PangoLayout *
new_layout (PangoContext *context, const char *text, bool bold, int width, unsigned lines)
{
  PangoLayout *layout = pango_layout_new (context);
  PangoFontDescription *font = pango_font_description_new ();

  pango_font_description_set_family_static (font, FAMILY);
  pango_font_description_set_absolute_size (font, SHAPED_SIZE * PANGO_SCALE);
  pango_font_description_set_weight (font, bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_layout_set_font_description (layout, font);
  pango_font_description_free (font);

  set_attributes (layout, text);
  pango_layout_set_single_paragraph_mode (layout, true);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  /* Long names often differ only at their end, but a short stump reads better in one piece. */
  bool both_ends = lines == 1 && width >= 8 * SHAPED_SIZE * PANGO_SCALE;
  pango_layout_set_ellipsize (layout, both_ends ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_END);
  pango_layout_set_width (layout, width);
  pango_layout_set_height (layout, -(int)lines);
  pango_layout_set_text (layout, text, -1);
  return layout;
}

/* Borrowed until the next call. @width is in Pango's units, or −1. */
static PangoLayout *
find_layout (const char *text, bool bold, int width, unsigned lines)
{
  Shaper *shaper = shaper_of_thread ();
  const char *end = text;

  for (int i = 0; i < MAX_CHARACTERS && *end != '\0'; i++)
    end = g_utf8_next_char (end);

  g_autofree char *key =
      g_strdup_printf ("%d %d %u:%.*s", bold, width, lines, (int)(end - text), text);
  PangoLayout *layout = g_hash_table_lookup (shaper->layouts, key);
  if (layout == NULL)
    {
      if (g_hash_table_size (shaper->layouts) >= MAX_KEPT)
        g_hash_table_remove_all (shaper->layouts);
      layout = new_layout (shaper->context, strchr (key, ':') + 1, bold, width, lines);
      g_hash_table_insert (shaper->layouts, g_steal_pointer (&key), layout);
    }
  return layout;
}

static double
line_width (PangoLayout *layout, int line)
{
  PangoRectangle logical;

  pango_layout_line_get_extents (pango_layout_get_line_readonly (layout, line), NULL, &logical);
  return pango_units_to_double (logical.width);
}

static double
size_of (ArdTextStyle style)
{
  return style.size > 0 ? style.size : ARD_TEXT_BODY;
}

static double
line_height (ArdTextStyle style)
{
  return style.tight ? ARD_TIGHT_LINE : LINE_HEIGHT;
}

typedef struct
{
  PangoLayout *layout;
  double zoom;
  int n_lines;    /* 0 where nothing fits */
  ArdSize extent; /* along the text, and across its lines */
} Shaped;

static Shaped
shape (const char *text, ArdTextStyle style)
{
  Shaped shaped = { find_layout (text, style.bold, -1, 1), size_of (style) / SHAPED_SIZE };
  double limit = style.max_width > 0 ? style.max_width + SLACK : INFINITY;

  if (line_width (shaped.layout, 0) * shaped.zoom > limit)
    shaped.layout = find_layout (text, style.bold, (int)(limit / shaped.zoom) * PANGO_SCALE,
                                 MAX (style.lines, 1));
  shaped.n_lines = MIN (pango_layout_get_line_count (shaped.layout), (int)MAX (style.lines, 1));
  for (int line = 0; line < shaped.n_lines; line++)
    shaped.extent.width =
        fmax (shaped.extent.width, line_width (shaped.layout, line) * shaped.zoom);
  shaped.extent.height = shaped.n_lines * line_height (style) * size_of (style);
  return shaped.extent.width > limit ? (Shaped){} : shaped;
}

static ArdRect
box_at (const Shaped *shaped, double x, double y, ArdTextStyle style)
{
  ArdSize size =
      style.upward ? (ArdSize){ shaped->extent.height, shaped->extent.width } : shaped->extent;

  return (ArdRect){ x - size.width * style.across / 2, y - size.height * style.down / 2, size.width,
                    size.height };
}

static void
paint (ArdCanvas *canvas, const Shaped *shaped, ArdRect box, const char *text, ArdTextStyle style)
{
  cairo_t *cr = canvas->cr;
  int along = style.upward ? ARD_END - (int)style.down : (int)style.across;

  if (box.width <= 0)
    return;
  if (style.backed)
    ard_draw_box (canvas, (ArdRect){ box.x - 3, box.y, box.width + 6, box.height }, 3,
                  ard_colour_fade (canvas->background, 0.85), (ArdStroke){});

  cairo_save (cr);
  ard_canvas_set_colour (canvas, style.colour.alpha > 0 ? style.colour : canvas->foreground);
  cairo_translate (cr, box.x, style.upward ? ard_rect_bottom (box) : box.y);
  if (style.upward)
    cairo_transform (cr, &(cairo_matrix_t){ .yx = -1, .xy = 1 });
  cairo_scale (cr, shaped->zoom, shaped->zoom);
  for (int line = 0; line < shaped->n_lines; line++)
    {
      double spare = shaped->extent.width / shaped->zoom - line_width (shaped->layout, line);
      cairo_move_to (cr, spare * along / 2,
                     ((line + 0.5) * line_height (style) + BASELINE) * SHAPED_SIZE);
      pango_cairo_show_layout_line (cr, pango_layout_get_line_readonly (shaped->layout, line));
    }
  cairo_new_path (cr);
  cairo_restore (cr);

  if (canvas->picture != NULL)
    {
      ArdDrawnLabel label = { ard_strdup (canvas->picture, text), box,
                              pango_layout_is_ellipsized (shaped->layout) };
      g_array_append_val (canvas->picture->labels, label);
    }
}

double
ard_label_height (double size)
{
  return size * LINE_HEIGHT;
}

ArdSize
ard_label_measure (ArdCanvas *canvas, const char *text, ArdTextStyle style)
{
  Shaped shaped = shape (text, style);
  ArdRect box = box_at (&shaped, 0, 0, style);

  return (ArdSize){ box.width, box.height };
}

ArdRect
ard_label_draw (ArdCanvas *canvas, double x, double y, const char *text, ArdTextStyle style)
{
  Shaped shaped = shape (text, style);
  ArdRect box = box_at (&shaped, x, y, style);

  paint (canvas, &shaped, box, text, style);
  return box;
}

ArdRect
ard_label_draw_in (ArdCanvas *canvas, ArdRect rect, const char *text, ArdTextStyle style)
{
  double length = fmax (style.upward ? rect.height : rect.width, SLACK);
  double depth = style.upward ? rect.width : rect.height;

  style.max_width = style.max_width > 0 ? fmin (style.max_width, length) : length;
  style.lines =
      (unsigned)fmin (style.lines, (depth + SLACK) / (line_height (style) * size_of (style)));
  return ard_label_draw (canvas, rect.x + rect.width * style.across / 2,
                         rect.y + rect.height * style.down / 2, text, style);
}

bool
ard_label_try (ArdCanvas *canvas, ArdRect bounds, double x, double y, const char *text,
               ArdTextStyle style)
{
  Shaped shaped = shape (text, style);
  ArdRect box = box_at (&shaped, x, y, style);
  const GArray *labels = canvas->picture->labels;

  if (shaped.n_lines == 0 || box.width > bounds.width + SLACK || box.height > bounds.height + SLACK)
    return false;
  box.x = fmax (bounds.x, fmin (box.x, ard_rect_right (bounds) - box.width));
  box.y = fmax (bounds.y, fmin (box.y, ard_rect_bottom (bounds) - box.height));
  for (size_t i = 0; i < labels->len; i++)
    if (ard_rect_overlaps (ard_rect_inset (box, SLACK),
                           g_array_index (labels, ArdDrawnLabel, i).box))
      return false;
  paint (canvas, &shaped, box, text, style);
  return true;
}

double
ard_label_fit (ArdCanvas *canvas, const char *text, ArdTextStyle style, ArdSize room)
{
  style.max_width = 0;
  ArdSize extent = ard_label_measure (canvas, text, style);
  double zoom = fmin (
      1, fmin (room.width / fmax (extent.width, SLACK), room.height / fmax (extent.height, SLACK)));
  /* In halves, since cairo renders the glyphs anew for each size. */
  double size = floor (size_of (style) * zoom * 2) / 2;

  return size >= ARD_TEXT_TINY ? size : 0;
}

const char *const *
ard_label_drop_common_start (ArdCanvas *canvas, const char *const *names, size_t count)
{
  size_t length = count > 1 ? strlen (names[0]) : 0;

  for (size_t i = 1; i < count; i++)
    {
      size_t shared = 0;
      while (shared < length && names[i][shared] == names[0][shared])
        shared++;
      length = shared;
    }
  while (length > 0 && strchr (" _-.:", names[0][length - 1]) == NULL)
    length--;
  if (length < 4)
    return names;

  const char **ends = ard_array (canvas->scratch, const char *, count);
  for (size_t i = 0; i < count; i++)
    ends[i] = ard_printf (canvas->scratch, "…%s", names[i] + length);
  return ends;
}
