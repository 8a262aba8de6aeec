/* A cairo surface that writes a file into memory. */
#pragma once

#include "plot/export.h"

typedef struct
{
  ArdImageFormat format;
  GByteArray *bytes;
  cairo_surface_t *surface;
  cairo_t *cr; /* in points */
} ArdSheet;

ArdSheet ard_sheet_begin (ArdImageFormat format, double width, double height);
/* Frees the sheet's members, and returns the file. */
GBytes *ard_sheet_finish (ArdSheet *sheet, GError **error);
