/* How a picture is filled in while its figure is drawn. Only the toolkit includes this. */
#pragma once

#include "plot/region.h"

struct ArdPicture
{
  ArdScene scene;
  ArdTheme theme;
  ArdRect bounds; /* in the canvas's units */
  GString *description;
  GArray *regions; /* of ArdRegion */
  GArray *labels;  /* of ArdDrawnLabel */
};

/* @scene may be NULL, for a page with no figure. */
ArdPicture *ard_picture_new (const ArdScene *scene, const ArdTheme *theme, double width,
                             double height);

/* Saves the state of @cr and scales it to the theme, until ard_canvas_end(). Text is recorded in
 * @picture, unless that is NULL. */
ArdCanvas ard_canvas_begin (cairo_t *cr, const ArdTheme *theme, ArdPicture *picture);
void ard_canvas_end (ArdCanvas *canvas);
