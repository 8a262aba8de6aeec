/* Figures and handouts as the bytes of a file. */
#pragma once

#include "plot/figure.h"

constexpr int ARD_MAX_FIGURE_SIDE = 4000;

typedef enum
{
  ARD_IMAGE_PNG,
  ARD_IMAGE_SVG,
  ARD_IMAGE_PDF,
} ArdImageFormat;

/* By the extension of @path. */
bool ard_image_format_for_path (const char *path, ArdImageFormat *format, GError **error);

/* @width and @height are in points; a PNG has two pixels for each. */
GBytes *ard_export_figure (const ArdFigure *figure, const ArdScene *scene, const ArdTheme *theme,
                           ArdImageFormat format, double width, double height, GError **error);

/* A PDF with the settings, the scores and the figures that suit the task. */
GBytes *ard_export_handout (const ArdContext *context, const ArdResults *results, GError **error);
