#include "plot/figures/compare/model-panels.h"

#include "plot/figures/parts.h"

#define PANEL_GAP 10.0
#define SMALLEST_PANEL ((ArdSize){ 115, 75 })

static void
keep_what_fits (ArdCanvas *canvas, ArdSeries *series, size_t *count)
{
  const ArdModelSpec *selected = ard_experiment_selected (canvas->scene->results->experiment);
  size_t capacity =
      ard_grid_capacity (ard_rect_inset (canvas->area, 3 * ARD_GAP), SMALLEST_PANEL, PANEL_GAP);

  if (*count <= capacity)
    return;
  for (size_t i = capacity; i < *count; i++)
    if (series[i].model->id == selected->id)
      series[capacity - 1] = series[i];
  const char *shown =
      ard_printf (canvas->scratch, _ ("Models shown: %zu of %zu."), capacity, *count);
  ard_canvas_footnote (canvas,
                       ard_canvas_with_hint (canvas, shown, _ ("Select another to see it.")));
  *count = capacity;
}

void
ard_model_panels_prepare (ArdCanvas *canvas, ArdSeries *series, size_t *count, const char *x_title,
                          const char *y_title)
{
  keep_what_fits (canvas, series, count);
  ard_draw_shared_titles (canvas, &canvas->area, x_title, y_title);
}

static double
title_height (const ArdModelPanels *panels)
{
  return ard_label_height (panels->title_size) + 2;
}

ArdRect
ard_model_panels_rect (const ArdModelPanels *panels, size_t index)
{
  ArdRect cell = ard_grid_cell (&panels->grid, index);

  ard_rect_cut (&cell, ARD_TOP, title_height (panels));
  return cell;
}

/* Shares out what the labels leave, and closes up plots that would be too wide or too high. */
static void
place_grid (ArdModelPanels *panels, ArdRect area, double aspect, double max_aspect)
{
  ard_rect_cut (&area, ARD_LEFT, panels->left);
  ard_rect_cut (&area, ARD_BOTTOM, panels->bottom);
  panels->grid = ard_grid_fit (area, panels->count, aspect, PANEL_GAP);
  panels->title_size =
      ard_grid_cell (&panels->grid, 0).width < 200 ? ARD_TEXT_SMALL : ARD_TEXT_BODY;

  ArdRect rect = ard_model_panels_rect (panels, 0);
  double spare_width = fmax (0, rect.width - max_aspect * rect.height) * panels->grid.n_columns;
  double spare_height = fmax (0, rect.height - 1.2 * rect.width) * panels->grid.n_rows;
  panels->grid.area = (ArdRect){ area.x + spare_width / 2, area.y + spare_height / 2,
                                 area.width - spare_width, area.height - spare_height };
  panels->spec.small = rect.height < 170;
}

ArdModelPanels
ard_model_panels_lay_out (ArdCanvas *canvas, size_t count, const ArdPlotSpec *spec, double aspect)
{
  ArdModelPanels panels = { count, *spec };

  /* The labels take the room that they would in a plot of their own, whose size depends on it. */
  panels.spec.max_aspect = 0;
  place_grid (&panels, canvas->area, aspect, spec->max_aspect);
  for (int pass = 0; pass < 3; pass++)
    {
      ArdRect alone = ard_model_panels_rect (&panels, 0);
      alone.width += panels.left;
      alone.height += panels.bottom;

      ArdRect rect = ard_plot_measure (canvas, alone, &panels.spec);
      panels.left = fmax (panels.left, rect.x - alone.x + 1);
      panels.bottom = fmax (panels.bottom, ard_rect_bottom (alone) - ard_rect_bottom (rect) + 1);
      place_grid (&panels, canvas->area, aspect, spec->max_aspect);
    }
  return panels;
}

/* The score's name gives way first, and then the model's. */
static void
draw_title (ArdCanvas *canvas, ArdRect line, double size, const ArdSeries *series,
            const char *full_score, const char *value)
{
  ArdTextStyle name = { .size = size, .bold = true }, score = { .size = size };

  ard_draw_marker (canvas, (ArdPoint){ line.x + 0.4 * size, line.y + ard_label_height (size) / 2 },
                   0, 0.36 * size, series->stroke.colour);
  ard_rect_cut (&line, ARD_LEFT, 1.15 * size);

  double spare = line.width - ard_label_measure (canvas, series->label, name).width - ARD_GAP;
  bool roomy = line.width >= 160 && ard_label_measure (canvas, full_score, score).width <= spare;
  const char *text = roomy ? full_score : value;
  name.max_width = fmax (1, line.width - ard_label_measure (canvas, text, score).width - ARD_GAP);
  ard_rect_cut (&line, ARD_LEFT,
                ard_label_draw_in (canvas, line, series->label, name).width + ARD_GAP);
  ard_label_draw_in (canvas, line, text, score);
}

ArdPlot
ard_model_panels_draw (ArdCanvas *canvas, const ArdModelPanels *panels, size_t index,
                       const ArdSeries *series, const char *score, const char *value)
{
  ArdRect rect = ard_model_panels_rect (panels, index);
  ArdRect line = { rect.x, rect.y - title_height (panels), rect.width, title_height (panels) };
  ArdRect area = { rect.x - panels->left, rect.y, rect.width + panels->left,
                   rect.height + panels->bottom };
  ArdPlotSpec spec = panels->spec;
  /* Translators: a score, such as "accuracy 0.523". */
  const char *full_score =
      ard_printf (canvas->scratch, C_ ("score and value", "%s %s"), score, value);
  const char *summary =
      ard_printf (canvas->scratch, C_ ("name and value", "%s: %s"), series->label, full_score);

  draw_title (canvas, line, panels->title_size, series, full_score, value);
  ard_canvas_add_region (canvas, (ArdRegion){ line, .text = summary });
  ard_canvas_describe (canvas, "%s.", summary);
  spec.y.bare = index % panels->grid.n_columns > 0;
  spec.x.bare = index + panels->grid.n_columns < panels->count;
  return ard_plot_draw_at (canvas, area, ard_canvas_snap (canvas, rect), &spec);
}
