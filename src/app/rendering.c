#include "app/rendering.h"

#include "base/error.h"

#include <glib/gi18n.h>
#include <math.h>

ArdRenderOrder *
ard_render_order_new (ArdRenderOrder settings)
{
  ArdRenderOrder *order = ard_new (ArdRenderOrder);
  *order = settings;
  ard_hold (order, order->scene.results);
  ard_hold (order, order->scene.ghost);
  return order;
}

void *
ard_render (const void *input, ArdJob *job, GError **error)
{
  const ArdRenderOrder *order = input;
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int)ceil (order->width * order->density),
                                  (int)ceil (order->height * order->density));
  if (cairo_surface_status (surface) != CAIRO_STATUS_SUCCESS)
    {
      cairo_surface_destroy (surface);
      return ard_fail_null (error, ARD_ERROR_LIMIT, _ ("The figure is too large to draw."));
    }
  cairo_surface_set_device_scale (surface, order->density, order->density);

  g_autoptr (ArdRendering) rendering = ard_new (ArdRendering);
  cairo_t *cr = cairo_create (surface);
  rendering->order = ard_hold (rendering, order);
  rendering->picture =
      ard_adopt (rendering, ard_figure_draw (order->figure, &order->scene, &order->theme, cr,
                                             order->width, order->height, job));
  cairo_destroy (cr);
  cairo_surface_flush (surface);
  rendering->surface = ard_attach (rendering, surface, (GDestroyNotify)cairo_surface_destroy, 0);
  return ard_job_check (job, error) ? g_steal_pointer (&rendering) : NULL;
}

/* Not as a texture, which GTK 4.8 would convert pixel by pixel at every frame. */
void
ard_rendering_paint (const ArdRendering *rendering, GtkSnapshot *snapshot,
                     const graphene_rect_t *bounds)
{
  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, bounds);
  cairo_scale (cr, (double)bounds->size.width / rendering->order->width,
               (double)bounds->size.height / rendering->order->height);
  cairo_set_source_surface (cr, rendering->surface, 0, 0);
  cairo_paint (cr);
  cairo_destroy (cr);
}

GdkTexture *
ard_rendering_to_texture (const ArdRendering *rendering)
{
  cairo_surface_t *surface = rendering->surface;
  int height = cairo_image_surface_get_height (surface);
  size_t stride = cairo_image_surface_get_stride (surface);
  g_autoptr (GBytes) pixels = g_bytes_new (cairo_image_surface_get_data (surface), stride * height);
  return gdk_memory_texture_new (cairo_image_surface_get_width (surface), height,
                                 GDK_MEMORY_DEFAULT, pixels, stride);
}
