#include "plot/figures/panels.h"

#include "plot/figures/parts.h"

constexpr double PANEL_GAP = 12.0;
#define SMALLEST_PANEL ((ArdSize){ 115, 75 })
constexpr double SMALLEST_TEXT = 10.0;
constexpr double TALL_PANEL = 130.0; /* has a line to spare for its caption */
constexpr double DOT_ROOM = 1.15;    /* times the size of the name */

size_t
ard_panels_capacity (const ArdCanvas *canvas)
{
  return ard_grid_capacity (ard_rect_inset (canvas->area, 3 * ARD_GAP), SMALLEST_PANEL, PANEL_GAP);
}

/* The widths that the longest captions take, for text of size 1. */
typedef struct
{
  double name;
  double scores[2], line[2]; /* in full, then in brief; a line is the name and the scores */
} Lengths;

static Lengths
measure_captions (ArdCanvas *canvas, const ArdPanelsSpec *spec)
{
  Lengths longest = {};

  for (const ArdCaption *caption = spec->captions; caption < spec->captions + spec->count;
       caption++)
    {
      double name = ard_label_measure (canvas, caption->name, (ArdTextStyle){ 1, true }).width
                    + (caption->colour.alpha > 0 ? DOT_ROOM : 0);

      longest.name = fmax (longest.name, name);
      for (size_t brief = 0; brief < 2; brief++)
        {
          double scores = ard_label_measure (canvas, brief ? caption->brief : caption->scores,
                                             (ArdTextStyle){ 1 })
                              .width;
          longest.scores[brief] = fmax (longest.scores[brief], scores);
          longest.line[brief] = fmax (longest.line[brief], name + scores);
        }
    }
  return longest;
}

static double
size_within (double width, double length)
{
  return fmin (ARD_TEXT_BODY, floor (2 * width / length) / 2);
}

/* Captions take a second line, grow brief or shrink before a name is cut. */
static ArdCaptionStyle
choose_style (const Lengths *lengths, ArdRect cell)
{
  double full = size_within (cell.width - ARD_GAP, lengths->line[0]);
  double brief = size_within (cell.width - ARD_GAP, lengths->line[1]);

  if (full >= ARD_TEXT_SMALL)
    return (ArdCaptionStyle){ full, full, 1 };
  if (cell.height < TALL_PANEL && brief >= SMALLEST_TEXT)
    return (ArdCaptionStyle){ brief, brief, 1, .brief = true };

  double name = size_within (cell.width, lengths->name);
  ArdCaptionStyle style = { fmax (name, SMALLEST_TEXT), .name_lines = 1, .stacked = true,
                            .brief = size_within (cell.width, lengths->scores[0]) < SMALLEST_TEXT };
  if (name < SMALLEST_TEXT + 1 && cell.height >= TALL_PANEL)
    {
      style.name_size = SMALLEST_TEXT + 1;
      style.name_lines = 2;
    }
  style.scores_size =
      fmax (SMALLEST_TEXT,
            fmin (style.name_size, size_within (cell.width, lengths->scores[style.brief])));
  return style;
}

static double
caption_height (const ArdCaptionStyle *style)
{
  return style->name_lines * ard_label_height (style->name_size)
         + (style->stacked ? ard_label_height (style->scores_size) : 0) + 2;
}

ArdRect
ard_panels_rect (const ArdPanels *panels, size_t index)
{
  ArdRect cell = ard_grid_cell (&panels->grid, index);

  ard_rect_cut (&cell, ARD_TOP, caption_height (&panels->style) + panels->top);
  ard_rect_cut (&cell, ARD_BOTTOM, panels->spec.margin.height);
  return cell;
}

static ArdSide
x_side (const ArdPanels *panels)
{
  return panels->spec.plot.names_above ? ARD_TOP : ARD_BOTTOM;
}

/* Shares out what the labels leave, in the columns that show the plots largest. */
static void
choose_grid (ArdPanels *panels, const Lengths *lengths, ArdRect area)
{
  ArdPanels tried = *panels;
  size_t count = panels->spec.count;
  double largest = -1;

  ard_rect_cut (&area, ARD_LEFT, ARD_SHARED_TITLE + panels->left);
  ard_rect_cut (&area, ARD_RIGHT, panels->spec.margin.width);
  ard_rect_cut (&area, x_side (panels), ARD_SHARED_TITLE);
  ard_rect_cut (&area, ARD_BOTTOM, panels->bottom);
  for (size_t columns = 1; columns <= count; columns++)
    {
      tried.grid = (ArdGrid){ area, (count + columns - 1) / columns, columns, PANEL_GAP };
      tried.style = choose_style (lengths, ard_grid_cell (&tried.grid, 0));

      ArdRect rect = ard_panels_rect (&tried, 0);
      double height = fmin (rect.height, rect.width / panels->spec.aspect);
      if (height > largest)
        {
          *panels = tried;
          largest = height;
        }
    }

  size_t n_names = panels->spec.plot.y.n_categories;
  panels->spec.plot.small = largest < (n_names > 0 ? fmax (80, 22.0 * n_names) : 150);
}

/* Closes up plots that would be too wide or too high. A caption keeps the width that it needs. */
static void
close_up (ArdPanels *panels, const Lengths *lengths)
{
  const ArdCaptionStyle *style = &panels->style;
  ArdGrid *grid = &panels->grid;
  ArdRect rect = ard_panels_rect (panels, 0);
  double needed =
      style->stacked ? INFINITY : lengths->line[style->brief] * style->name_size + ARD_GAP;
  double excess = fmin (rect.width - panels->spec.plot.max_aspect * rect.height,
                        ard_grid_cell (grid, 0).width - needed);
  double width = fmax (0, excess) * grid->n_columns;
  double height = fmax (0, rect.height - 2 * rect.width / panels->spec.aspect) * grid->n_rows;

  grid->area = (ArdRect){ grid->area.x + width / 2, grid->area.y + height / 2,
                          grid->area.width - width, grid->area.height - height };
}

static ArdPlotSpec
untitled_plot (const ArdPanels *panels)
{
  ArdPlotSpec spec = panels->spec.plot;

  spec.x.title = spec.y.title = NULL;
  spec.max_aspect = 0;
  return spec;
}

/* The plot with the room for its labels. */
static ArdRect
with_labels (const ArdPanels *panels, ArdRect rect)
{
  return (ArdRect){ rect.x - panels->left, rect.y - panels->top, rect.width + panels->left,
                    rect.height + panels->top + panels->bottom };
}

/* All the panels share the names of y, which may so take more than one plot would spare them. */
static double
room_for_names (ArdCanvas *canvas, const ArdAxis *y)
{
  double widest = 0;

  for (size_t i = 0; i < y->n_categories; i++)
    widest = fmax (widest, ard_label_measure (canvas, y->categories[i],
                                              (ArdTextStyle){ ARD_TEXT_SMALL, y->bold })
                                   .width
                               + ARD_GAP);
  return fmin (widest, 0.16 * canvas->area.width);
}

ArdPanels
ard_panels_lay_out (ArdCanvas *canvas, const ArdPanelsSpec *spec)
{
  ArdPanels panels = { *spec, .left = fmax (spec->indent, room_for_names (canvas, &spec->plot.y)) };
  Lengths lengths = measure_captions (canvas, spec);

  /* The labels take the room that they would in a plot of their own, whose size depends on it. */
  choose_grid (&panels, &lengths, canvas->area);
  for (int pass = 0; pass < 3; pass++)
    {
      ArdPlotSpec plot = untitled_plot (&panels);
      ArdRect alone = with_labels (&panels, ard_panels_rect (&panels, 0));
      ArdRect rect = ard_plot_measure (canvas, alone, &plot);

      panels.left = fmax (panels.left, rect.x - alone.x + 1);
      if (plot.names_above)
        panels.top = fmax (panels.top, rect.y - alone.y + 1);
      else
        panels.bottom = fmax (panels.bottom, ard_rect_bottom (alone) - ard_rect_bottom (rect) + 1);
      choose_grid (&panels, &lengths, canvas->area);
    }
  close_up (&panels, &lengths);
  return panels;
}

void
ard_panels_draw_titles (ArdCanvas *canvas, const ArdPanels *panels)
{
  const ArdPlotSpec *plot = &panels->spec.plot;
  ArdRect grid = panels->grid.area;
  ArdRect across = { grid.x,
                     plot->names_above ? grid.y - ARD_SHARED_TITLE
                                       : ard_rect_bottom (grid) + panels->bottom + 2,
                     grid.width, ARD_SHARED_TITLE };
  ArdRect up = { grid.x - panels->left - ARD_SHARED_TITLE, grid.y, ARD_SHARED_TITLE, grid.height };

  ard_label_draw_in (canvas, across, plot->x.title, (ArdTextStyle){ .across = ARD_MIDDLE });
  ard_label_draw_in (canvas, up, plot->y.title,
                     (ArdTextStyle){ .down = ARD_MIDDLE, .upward = true });
}

static void
draw_caption (ArdCanvas *canvas, ArdRect room, const ArdCaption *caption,
              const ArdCaptionStyle *style)
{
  ArdTextStyle name = { style->name_size, true, .down = ARD_END, .lines = style->name_lines };
  ArdTextStyle detail = { style->scores_size, .down = ARD_END };
  const char *scores = style->brief ? caption->brief : caption->scores;
  ArdRect line =
      ard_rect_cut (&room, ARD_BOTTOM, style->stacked ? ard_label_height (detail.size) : 0);

  ard_rect_cut (&room, ARD_LEFT, caption->colour.alpha > 0 ? DOT_ROOM * name.size : 0);

  ArdRect box = ard_label_draw_in (canvas, room, caption->name, name);
  if (caption->colour.alpha > 0)
    ard_draw_marker (
        canvas, (ArdPoint){ room.x - 0.75 * name.size, box.y + ard_label_height (name.size) / 2 },
        0, 0.36 * name.size, caption->colour);
  ard_rect_cut (&room, ARD_LEFT, box.width + ARD_GAP - 0.1);
  ard_label_draw_in (canvas, style->stacked ? line : room, scores, detail);
}

ArdPlot
ard_panels_draw (ArdCanvas *canvas, const ArdPanels *panels, size_t index)
{
  const ArdCaption *caption = &panels->spec.captions[index];
  ArdRect cell = ard_grid_cell (&panels->grid, index), rect = ard_panels_rect (panels, index);
  ArdRect room = ard_rect_cut (&cell, ARD_TOP, caption_height (&panels->style) - 2);
  ArdPlotSpec spec = untitled_plot (panels);
  const char *summary =
      ard_printf (canvas->scratch, C_ ("name and value", "%s: %s"), caption->name, caption->scores);

  draw_caption (canvas, room, caption, &panels->style);
  ard_canvas_add_region (canvas, (ArdRegion){ room, .text = summary });
  ard_canvas_describe (canvas, "%s.", summary);
  spec.y.bare = index % panels->grid.n_columns > 0;
  spec.x.bare = !spec.names_above && index + panels->grid.n_columns < panels->spec.count;
  return ard_plot_draw_at (canvas, with_labels (panels, rect), ard_canvas_snap (canvas, rect),
                           &spec);
}
