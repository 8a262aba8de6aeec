/* The boundary figure for classes: a panel of coloured regions for each model. */
#include "plot/figures/explain/answers.h"
#include "plot/figures/explain/regions.h"
#include "plot/figures/parts.h"

static bool
hover_region (const ArdRegion *region, ArdPoint point, ArdHover *hover)
{
  const ArdAnswer *answer = region->data;
  const ArdBoundary *boundary = answer->boundary;
  ArdRect rect = region->rect;
  size_t node = ard_nearest_node ((ard_rect_bottom (rect) - point.y) / rect.height, boundary->n_y)
                    * boundary->n_x
                + ard_nearest_node ((point.x - rect.x) / rect.width, boundary->n_x);

  ard_hover_add (hover, _ ("Predicted here: %s"),
                 boundary->dataset->classes[answer->layer->labels[node]]);
  if (answer->layer->confidence != NULL)
    {
      ard_hover_add (hover, _ ("Probability: %s"),
                     ard_number_fixed (answer->layer->confidence[node], 2).text);
    }
  return true;
}

/* The rows that the answer's own model is for. */
static const ArdRows *
rows_of_group (ArdCanvas *canvas, const ArdAnswer *answer, const ArdRows *rows)
{
  const ArdColumn *groups = answer->boundary->groups;

  if (groups == NULL)
    return rows;

  ArdRows *own = ard_adopt (canvas->picture, ard_rows_new (rows->count));
  for (size_t i = 0; i < rows->count; i++)
    if (rows->items[i] < groups->n_rows && groups->codes[rows->items[i]] == answer->layer->group)
      ard_rows_append (own, rows->items[i]);
  return own;
}

/* The name and the scores, on one line where there is room. */
static void
draw_caption (ArdCanvas *canvas, ArdRect room, const ArdAnswer *answer, bool one_line)
{
  const char *scores = ard_answer_describe (canvas, answer);
  ArdTextStyle name = { room.width > 150 ? ARD_TEXT_BODY : ARD_TEXT_SMALL, true, .down = ARD_END };
  ArdTextStyle detail = { ARD_TEXT_SMALL, false, canvas->muted, .down = ARD_END };

  detail.size =
      MAX (ard_label_fit (canvas, scores, detail, (ArdSize){ room.width, 20 }), ARD_TEXT_TINY);
  ArdSize size = ard_label_measure (canvas, scores, detail);
  ard_label_draw_in (canvas,
                     one_line ? ard_rect_cut (&room, ARD_RIGHT, size.width + 1)
                              : ard_rect_cut (&room, ARD_BOTTOM, size.height),
                     scores, detail);
  ard_rect_cut (&room, ARD_RIGHT, one_line ? ARD_GAP : 0);
  ard_label_draw_in (canvas, room, answer->title, name);
}

static void
draw_panel (ArdCanvas *canvas, ArdRect cell, const ArdAnswer *answer, ArdCloud cloud, bool shade)
{
  const ArdBoundary *boundary = answer->boundary;
  bool one_line = cell.width > 280;
  ArdRect caption = ard_rect_cut (&cell, ARD_TOP,
                                  ard_label_height (ARD_TEXT_BODY)
                                      + (one_line ? 0 : ard_label_height (ARD_TEXT_SMALL)));
  ArdPlotSpec spec = { ard_grid_axis (cloud.x, boundary->x_min, boundary->x_max),
                       ard_grid_axis (cloud.y, boundary->y_min, boundary->y_max),
                       .small = cell.width < 400 };

  spec.x.title = spec.y.title = NULL;
  spec.x.no_grid = spec.y.no_grid = true;
  spec.x.bare = spec.y.bare = cell.width < 130 || cell.height < 80;
  ArdPlot plot = ard_plot_draw (canvas, cell, &spec);
  ard_rect_cut (&caption, ARD_LEFT, plot.rect.x - cell.x);
  draw_caption (canvas, caption, answer, one_line);

  ard_regions_fill (canvas, plot.rect, boundary, answer->layer);
  if (shade)
    ard_regions_shade (canvas, plot.rect, boundary, answer->layer);
  ard_canvas_add_region (canvas, (ArdRegion){ plot.rect, answer, .hover = hover_region });
  if (cloud.rows != NULL)
    {
      cloud.rows = rows_of_group (canvas, answer, cloud.rows);
      cloud.ringed = plot.rect.width * plot.rect.height > 80 * (double)cloud.rows->count;
      ard_cloud_draw (canvas, &plot, &cloud);
    }

  ard_canvas_clip (canvas, plot.rect);
  if (answer->ghost != NULL)
    ard_regions_outline (canvas, plot.rect, answer->ghost,
                         &answer->ghost->layers[answer->layer - boundary->layers],
                         (ArdStroke){ ard_colour_fade (canvas->foreground, 0.25), 1 });
  ard_regions_outline (
      canvas, plot.rect, boundary, answer->layer,
      (ArdStroke){ ard_colour_fade (canvas->foreground, 0.75), one_line ? 1.5 : 1 });
  ard_canvas_unclip (canvas);
  ard_series_veil (canvas, &answer->series, plot.rect);
}

void
ard_draw_region_maps (ArdCanvas *canvas, const ArdControls *controls, const ArdAnswers *answers)
{
  const ArdColumn **columns = canvas->scene->results->study->dataset->table->columns;
  const ArdBoundary *first = answers->answers[0].boundary;
  ArdCloud cloud = { columns[first->x], columns[first->y],
                     ard_answers_points (canvas, controls, first,
                                         ARD_ANSWER_POINTS / answers->count),
                     ard_grouping_get (canvas, ARD_BY_CLASS) };

  ard_grouping_draw_legend (canvas, &cloud.grouping, ARD_KEY_MARKER,
                            answers->count == 2 || answers->count == 3 ? 1.8 : 1.3);
  ard_draw_shared_titles (canvas, &canvas->area, cloud.x->name, cloud.y->name);

  ArdGrid grid = ard_grid_fit (canvas->area, answers->count, 1.05, ARD_GAP);
  for (size_t i = 0; i < answers->count && !ard_job_cancelled (canvas->job); i++)
    draw_panel (canvas, ard_grid_cell (&grid, i), &answers->answers[i], cloud,
                ard_controls_choice (controls, "shade") == 1);
}
