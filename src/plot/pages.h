/* Text, tables and figures flowing down the A4 pages of a PDF. */
#pragma once

#include "plot/label.h"
#include "plot/sheet.h"

typedef struct
{
  ArdSheet sheet;
  ArdCanvas canvas; /* its area is what is left of the page */
  const char *footer;
  size_t number;
} ArdPages;

/* @footer must last until the end. */
void ard_pages_begin (ArdPages *pages, const char *footer);
GBytes *ard_pages_finish (ArdPages *pages, GError **error);

/* Turns the page unless @height is left on it. */
void ard_pages_reserve (ArdPages *pages, double height);
/* The next strip of that height, on a new page if need be. */
ArdRect ard_pages_take (ArdPages *pages, double height);

void ard_pages_paragraph (ArdPages *pages, const char *text, ArdTextStyle style);
/* Keeps at least @following of what comes next on its page. */
void ard_pages_section (ArdPages *pages, const char *title, double following);
/* A term with its value beside it. */
void ard_pages_entry (ArdPages *pages, const char *term, const char *value);
/* A thin line across the page. */
void ard_pages_rule (ArdPages *pages);
/* Half a page. */
void ard_pages_figure (ArdPages *pages, const ArdFigure *figure, const ArdResults *results,
                       ArdJob *job);
