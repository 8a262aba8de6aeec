/* A figure as pixels. */
#pragma once

#include "plot/figure.h"

#include <gtk/gtk.h>

/* An object that holds its scene. */
typedef struct
{
  const ArdFigure *figure;
  ArdScene scene;
  ArdTheme theme;
  int width, height;
  double density; /* pixels for one unit of those */
} ArdRenderOrder;
ARD_DEFINE_AUTOPTR (ArdRenderOrder)

typedef struct
{
  const ArdRenderOrder *order;
  const ArdPicture *picture;
  cairo_surface_t *surface;
} ArdRendering;
ARD_DEFINE_AUTOPTR (ArdRendering)

ArdRenderOrder *ard_render_order_new (ArdRenderOrder settings);
/* An ArdWorkFunc, from an ArdRenderOrder to an ArdRendering. */
void *ard_render (const void *input, ArdJob *job, GError **error);

/* Both for the main thread. The first stretches it over @bounds. */
void ard_rendering_paint (const ArdRendering *rendering, GtkSnapshot *snapshot,
                          const graphene_rect_t *bounds);
GdkTexture *ard_rendering_to_texture (const ArdRendering *rendering);
