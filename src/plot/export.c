#include "plot/sheet.h"

#include "base/error.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>
#include <math.h>

constexpr int PNG_DENSITY = 2;

bool
ard_image_format_for_path (const char *path, ArdImageFormat *format, GError **error)
{
  static const char *const extensions[] = { [ARD_IMAGE_PNG] = ".png",
                                            [ARD_IMAGE_SVG] = ".svg",
                                            [ARD_IMAGE_PDF] = ".pdf" };
  const char *dot = strrchr (path, '.');

  for (size_t i = 0; dot != NULL && i < G_N_ELEMENTS (extensions); i++)
    if (g_ascii_strcasecmp (dot, extensions[i]) == 0)
      {
        *format = (ArdImageFormat)i;
        return true;
      }

  g_autofree char *name = g_filename_display_basename (path);
  return ard_fail (error, ARD_ERROR_INVALID, _ ("The name “%s” must end in .png, .svg or .pdf."),
                   name);
}

static cairo_status_t
append_bytes (void *bytes, const unsigned char *data, unsigned length)
{
  g_byte_array_append (bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}

ArdSheet
ard_sheet_begin (ArdImageFormat format, double width, double height)
{
  ArdSheet sheet = { format, g_byte_array_new () };

  if (format == ARD_IMAGE_SVG)
    sheet.surface = cairo_svg_surface_create_for_stream (append_bytes, sheet.bytes, width, height);
  else if (format == ARD_IMAGE_PDF)
    sheet.surface = cairo_pdf_surface_create_for_stream (append_bytes, sheet.bytes, width, height);
  else
    {
      sheet.surface =
          cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int)lround (width * PNG_DENSITY),
                                      (int)lround (height * PNG_DENSITY));
      cairo_surface_set_device_scale (sheet.surface, PNG_DENSITY, PNG_DENSITY);
    }
  sheet.cr = cairo_create (sheet.surface);
  return sheet;
}

GBytes *
ard_sheet_finish (ArdSheet *sheet, GError **error)
{
  cairo_status_t status = cairo_status (sheet->cr);

  cairo_destroy (sheet->cr);
  if (status == CAIRO_STATUS_SUCCESS && sheet->format == ARD_IMAGE_PNG)
    status = cairo_surface_write_to_png_stream (sheet->surface, append_bytes, sheet->bytes);
  cairo_surface_finish (sheet->surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status (sheet->surface);
  cairo_surface_destroy (sheet->surface);

  g_autoptr (GBytes) bytes = g_byte_array_free_to_bytes (sheet->bytes);
  if (status != CAIRO_STATUS_SUCCESS)
    return ard_fail_null (error, ARD_ERROR_LIMIT, _ ("The figure cannot be drawn: %s."),
                          cairo_status_to_string (status));
  return g_steal_pointer (&bytes);
}

GBytes *
ard_export_figure (const ArdFigure *figure, const ArdScene *scene, const ArdTheme *theme,
                   ArdImageFormat format, double width, double height, GError **error)
{
  if (!(width >= 1 && width <= ARD_MAX_FIGURE_SIDE && height >= 1 && height <= ARD_MAX_FIGURE_SIDE))
    return ard_fail_null (error, ARD_ERROR_LIMIT,
                          _ ("Each side of a figure must be from 1 to %s points long."),
                          ard_number_count (ARD_MAX_FIGURE_SIDE).text);

  ArdSheet sheet = ard_sheet_begin (format, width, height);
  ard_unref (ard_figure_draw (figure, scene,
                              &(ArdTheme){ theme->dark, theme->scale, .still = true }, sheet.cr,
                              width, height, NULL));
  return ard_sheet_finish (&sheet, error);
}
