/* Experiments to draw, and ways to look at what was drawn. */
#pragma once

#include "experiment/edit.h"
#include "plot/toolkit.h"

/* An experiment on a CSV file, with more @members of the file format, such as its models. In those,
 * single quotes stand for double ones. It is complete, and may be edited. */
ArdExperiment *scene_experiment (const char *path, const char *members);
/* A file whose classes and columns have long names, markup, line breaks and other scripts. */
const char *scene_hostile_file (size_t n_classes);

/* With the analysis that @figure asks for, unless that is NULL. */
ArdResults *scene_results (ArdCache *cache, const ArdExperiment *experiment, const char *figure);

typedef struct
{
  cairo_surface_t *surface;
  ArdPicture *picture;
} Drawing;
ARD_DEFINE_AUTOPTR (Drawing)

Drawing *scene_draw (const char *figure, const ArdScene *scene, ArdSize size, ArdTheme theme);
/* At the window's usual size, in the light theme. */
Drawing *scene_draw_plain (const ArdExperiment *experiment, const char *figure);

/* The first piece of text that reads @text, or NULL. */
const ArdDrawnLabel *drawing_find (const Drawing *drawing, const char *text);
/* The middle of that text, which must be there. */
ArdPoint drawing_locate (const Drawing *drawing, const char *text);
/* As 0xRRGGBB. */
uint32_t drawing_pixel (const Drawing *drawing, int x, int y);
