#include "plot/canvas.h"

#include "plot/label.h"
#include "plot/picture-private.h"

#include <math.h>

constexpr double VECTOR_PIXEL = 0.4;

ArdCanvas
ard_canvas_begin (cairo_t *cr, const ArdTheme *theme, ArdPicture *picture)
{
  cairo_surface_t *surface = cairo_get_target (cr);
  cairo_surface_type_t type = cairo_surface_get_type (surface);
  ArdCanvas canvas = {
    .cr = cr,
    .theme = theme,
    .picture = picture,
    .scratch = ard_scratch_new (),
    .vector = type == CAIRO_SURFACE_TYPE_SVG || type == CAIRO_SURFACE_TYPE_PDF,
    .background = ard_theme_background (theme),
    .foreground = ard_theme_foreground (theme),
  };
  canvas.muted = ard_colour_mix (canvas.background, canvas.foreground, 0.72);
  canvas.faint = ard_colour_mix (canvas.background, canvas.foreground, 0.11);
  if (picture != NULL)
    canvas.area = picture->bounds;

  cairo_save (cr);
  cairo_new_path (cr);
  cairo_scale (cr, theme->scale, theme->scale);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);

  double dx = 1, dy = 0, x_density, y_density;
  cairo_user_to_device_distance (cr, &dx, &dy);
  cairo_surface_get_device_scale (surface, &x_density, &y_density);
  canvas.pixel = canvas.vector ? VECTOR_PIXEL : 1 / (hypot (dx, dy) * x_density);
  return canvas;
}

void
ard_canvas_end (ArdCanvas *canvas)
{
  cairo_restore (canvas->cr);
  g_clear_pointer (&canvas->scratch, ard_unref);
}

/* Draws @text at the top or the bottom of the area, and takes that room. */
static void
draw_paragraph (ArdCanvas *canvas, ArdSide side, const char *text, ArdTextStyle style)
{
  style.max_width = fmax (canvas->area.width, 1);
  ArdRect strip =
      ard_rect_cut (&canvas->area, side, ard_label_measure (canvas, text, style).height);
  ard_label_draw_in (canvas, strip, text, style);
}

void
ard_canvas_heading (ArdCanvas *canvas, const char *title, const char *sentence)
{
  ArdTextStyle style = { .size = ARD_TEXT_TITLE, .bold = true };

  style.size = fmax (ARD_TEXT_BODY, ard_label_fit (canvas, title, style,
                                                   (ArdSize){ canvas->area.width, INFINITY }));
  style.lines = 2;
  draw_paragraph (canvas, ARD_TOP, title, style);
  draw_paragraph (canvas, ARD_TOP, sentence,
                  (ArdTextStyle){ .size = canvas->area.width < 560 ? ARD_TEXT_SMALL : 13,
                                  .colour = canvas->muted,
                                  .lines = 3 });
  ard_rect_cut (&canvas->area, ARD_TOP, ARD_GAP);
  ard_canvas_describe (canvas, "%s.", title);
  ard_canvas_describe (canvas, "%s", sentence);
}

const char *
ard_canvas_with_hint (ArdCanvas *canvas, const char *sentence, const char *hint)
{
  return canvas->theme->still ? sentence : ard_printf (canvas->scratch, "%s %s", sentence, hint);
}

void
ard_canvas_footnote (ArdCanvas *canvas, const char *text)
{
  draw_paragraph (canvas, ARD_BOTTOM, text,
                  (ArdTextStyle){ .size = ARD_TEXT_SMALL, .colour = canvas->muted, .lines = 2 });
  ard_rect_cut (&canvas->area, ARD_BOTTOM, ARD_GAP / 2);
  ard_canvas_describe (canvas, "%s", text);
}

void
ard_canvas_message (ArdCanvas *canvas, ArdRect rect, const char *text)
{
  double size = rect.width < 300 ? ARD_TEXT_SMALL : ARD_TEXT_TITLE - 1;

  ard_label_draw_in (canvas, rect, text,
                     (ArdTextStyle){ .size = size,
                                     .colour = canvas->muted,
                                     .across = ARD_MIDDLE,
                                     .down = ARD_MIDDLE,
                                     .max_width = 480,
                                     .lines = 8 });
  ard_canvas_describe (canvas, "%s", text);
}

void
ard_canvas_status (ArdCanvas *canvas, const char *text)
{
  if (canvas->status == NULL)
    canvas->status = ard_strdup (canvas->scratch, text);
  else if (strstr (canvas->status, text) == NULL)
    canvas->status = ard_printf (canvas->scratch, "%s · %s", canvas->status, text);
}

void
ard_canvas_describe (ArdCanvas *canvas, const char *format, ...)
{
  GString *description = canvas->picture->description;
  va_list arguments;

  if (description->len > 0)
    g_string_append_c (description, ' ');
  va_start (arguments, format);
  g_string_append_vprintf (description, format, arguments);
  va_end (arguments);
}

void
ard_canvas_clip (ArdCanvas *canvas, ArdRect rect)
{
  /* On whole pixels, cairo clips without a mask. */
  rect = ard_canvas_snap (canvas, rect);
  cairo_save (canvas->cr);
  cairo_rectangle (canvas->cr, rect.x, rect.y, rect.width, rect.height);
  cairo_clip (canvas->cr);
}

void
ard_canvas_unclip (ArdCanvas *canvas)
{
  cairo_restore (canvas->cr);
}

void
ard_canvas_set_colour (ArdCanvas *canvas, ArdColour colour)
{
  cairo_set_source_rgba (canvas->cr, colour.red, colour.green, colour.blue, colour.alpha);
}

ArdRect
ard_canvas_snap (const ArdCanvas *canvas, ArdRect rect)
{
  double pixel = canvas->pixel;

  if (canvas->vector)
    return rect;
  return ard_rect_between (round (rect.x / pixel) * pixel, round (rect.y / pixel) * pixel,
                           round (ard_rect_right (rect) / pixel) * pixel,
                           round (ard_rect_bottom (rect) / pixel) * pixel);
}
