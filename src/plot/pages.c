#include "plot/pages.h"

#include "plot/marks.h"
#include "plot/picture-private.h"

constexpr double A4_WIDTH = 595.276; /* in points */
constexpr double A4_HEIGHT = 841.89;
constexpr double MARGIN = 66.0; /* in the canvas's units, like the next */
constexpr double TERM_WIDTH = 200.0;
constexpr int MAX_LINES = 20;
constexpr double FIGURE_HEIGHT = 490.0;
constexpr double FIGURE_BLEED = 10.0; /* a figure's own margin, which hangs outside the text */

/* Body text comes out at 10 points. */
static const ArdTheme paper = { .dark = false, .scale = 0.72 };

static void
start_page (ArdPages *pages)
{
  ArdCanvas *canvas = &pages->canvas;
  ArdTextStyle style = { .size = ARD_TEXT_SMALL, .colour = canvas->muted }, number = style;

  canvas->area =
      ard_rect_inset ((ArdRect){ 0, 0, A4_WIDTH / paper.scale, A4_HEIGHT / paper.scale }, MARGIN);

  ArdRect foot = { MARGIN, ard_rect_bottom (canvas->area) + 2 * ARD_GAP, canvas->area.width,
                   MARGIN };
  number.across = ARD_END;
  ard_label_draw_in (canvas, ard_rect_cut (&foot, ARD_RIGHT, MARGIN),
                     ard_number_count (++pages->number).text, number);
  ard_label_draw_in (canvas, foot, pages->footer, style);
}

void
ard_pages_begin (ArdPages *pages, const char *footer)
{
  *pages = (ArdPages){ ard_sheet_begin (ARD_IMAGE_PDF, A4_WIDTH, A4_HEIGHT), .footer = footer };
  pages->canvas = ard_canvas_begin (pages->sheet.cr, &paper, NULL);
  start_page (pages);
}

GBytes *
ard_pages_finish (ArdPages *pages, GError **error)
{
  ard_canvas_end (&pages->canvas);
  return ard_sheet_finish (&pages->sheet, error);
}

void
ard_pages_reserve (ArdPages *pages, double height)
{
  if (pages->canvas.area.height >= height)
    return;
  cairo_show_page (pages->sheet.cr);
  start_page (pages);
}

ArdRect
ard_pages_take (ArdPages *pages, double height)
{
  ard_pages_reserve (pages, height);
  return ard_rect_cut (&pages->canvas.area, ARD_TOP, height);
}

void
ard_pages_paragraph (ArdPages *pages, const char *text, ArdTextStyle style)
{
  style.max_width = pages->canvas.area.width;
  style.lines = MAX_LINES;

  double height = ard_label_measure (&pages->canvas, text, style).height;
  ard_label_draw_in (&pages->canvas, ard_pages_take (pages, height + ARD_GAP / 2), text, style);
}

void
ard_pages_rule (ArdPages *pages)
{
  ArdRect area = pages->canvas.area;

  ard_draw_rect (&pages->canvas, (ArdRect){ area.x, area.y, area.width, 0.7 }, pages->canvas.muted);
  ard_rect_cut (&pages->canvas.area, ARD_TOP, ARD_GAP / 2);
}

void
ard_pages_section (ArdPages *pages, const char *title, double following)
{
  ard_rect_cut (&pages->canvas.area, ARD_TOP, 2 * ARD_GAP);
  ard_pages_reserve (pages, 5 * ARD_GAP + following);
  ard_pages_paragraph (pages, title, (ArdTextStyle){ .size = 19, .bold = true });
  ard_pages_rule (pages);
}

void
ard_pages_entry (ArdPages *pages, const char *term, const char *value)
{
  ArdCanvas *canvas = &pages->canvas;
  ArdTextStyle style = { .max_width = canvas->area.width - TERM_WIDTH, .lines = MAX_LINES };
  ArdTextStyle term_style = { .colour = canvas->muted,
                              .max_width = TERM_WIDTH - ARD_GAP,
                              .lines = 2 };
  ArdRect row = ard_pages_take (pages, fmax (ard_label_measure (canvas, value, style).height,
                                             ard_label_measure (canvas, term, term_style).height)
                                           + 3);

  ard_label_draw_in (canvas, ard_rect_cut (&row, ARD_LEFT, TERM_WIDTH), term, term_style);
  ard_label_draw_in (canvas, row, value, style);
}

void
ard_pages_figure (ArdPages *pages, const ArdFigure *figure, const ArdResults *results, ArdJob *job)
{
  cairo_t *cr = pages->sheet.cr;
  ArdRect rect = ard_pages_take (pages, FIGURE_HEIGHT);

  cairo_save (cr);
  cairo_translate (cr, rect.x - FIGURE_BLEED, rect.y);
  ard_unref (ard_figure_draw (figure, &(ArdScene){ results },
                              &(ArdTheme){ .scale = 1, .still = true }, cr,
                              rect.width + 2 * FIGURE_BLEED, rect.height, job));
  cairo_restore (cr);
  ard_rect_cut (&pages->canvas.area, ARD_TOP, 4 * ARD_GAP);
}
