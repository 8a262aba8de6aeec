/* Colours and sizes of figures. The window's swatches use the same palette. */
#pragma once

#include <stddef.h>

typedef struct
{
  double red, green, blue, alpha;
} ArdColour;

typedef struct
{
  bool dark;
  double scale; /* of type and lines: 1 in the window, more when presenting or zoomed */
  bool still;   /* on paper or in a file, where nothing answers the pointer */
} ArdTheme;

ArdColour ard_theme_background (const ArdTheme *theme);
ArdColour ard_theme_foreground (const ArdTheme *theme);
/* Safe for colour-blind viewers. Any index is good. */
ArdColour ard_theme_model_colour (const ArdTheme *theme, size_t colour);
/* For the @look of a class, see looks.h. */
ArdColour ard_theme_class_colour (const ArdTheme *theme, size_t look);

/* @colour with its opacity multiplied by @alpha. */
ArdColour ard_colour_fade (ArdColour colour, double alpha);
/* @from, moved @share of the way to @to. */
ArdColour ard_colour_mix (ArdColour from, ArdColour to, double share);
/* Black or white, whichever reads better on the opaque @colour. */
ArdColour ard_colour_ink (ArdColour colour);
