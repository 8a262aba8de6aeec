/* The boundary figure for classes: a panel of coloured regions for each model. */
#include "plot/figures/explain/answers.h"
#include "plot/figures/explain/regions.h"
#include "plot/figures/panels.h"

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
    ard_hover_add (hover, _ ("Probability: %s"),
                   ard_typeset_fixed (answer->layer->confidence[node], 2).text);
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

/* Without the model's colour, since the colours here are those of the classes. */
static ArdCaption
make_caption (ArdCanvas *canvas, const ArdAnswer *answer)
{
  const ArdMetric *metric = canvas->scene->results->study->metric;
  ArdNumber train = ard_typeset_score (metric, answer->layer->train_score);
  ArdNumber test = ard_typeset_score (metric, answer->layer->test_score);

  return (ArdCaption){
    answer->title, ard_printf (canvas->scratch, _ ("train %s · test %s"), train.text, test.text),
    /* Translators: a score on the test rows. */
    ard_printf (canvas->scratch, _ ("test %s"), test.text)
  };
}

static void
draw_panel (ArdCanvas *canvas, const ArdPlot *plot, const ArdAnswer *answer, ArdCloud cloud,
            bool shade)
{
  const ArdBoundary *boundary = answer->boundary;

  ard_regions_fill (canvas, plot->rect, boundary, answer->layer);
  if (shade)
    ard_regions_shade (canvas, plot->rect, boundary, answer->layer);
  ard_canvas_add_region (canvas, (ArdRegion){ plot->rect, answer, .hover = hover_region });
  if (cloud.rows != NULL)
    {
      cloud.rows = rows_of_group (canvas, answer, cloud.rows);
      cloud.ringed = plot->rect.width * plot->rect.height > 80 * (double)cloud.rows->count;
      ard_cloud_draw (canvas, plot, &cloud);
    }

  ard_canvas_clip (canvas, plot->rect);
  if (answer->ghost != NULL)
    ard_regions_outline (canvas, plot->rect, answer->ghost,
                         &answer->ghost->layers[answer->layer - boundary->layers],
                         (ArdStroke){ ard_colour_fade (canvas->foreground, 0.25), 1 });
  ard_regions_outline (
      canvas, plot->rect, boundary, answer->layer,
      (ArdStroke){ ard_colour_fade (canvas->foreground, 0.75), plot->rect.width > 250 ? 1.5 : 1 });
  ard_canvas_unclip (canvas);
  ard_series_veil (canvas, &answer->series, plot->rect);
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

  ArdCaption captions[ARD_MAX_ANSWERS];
  for (size_t i = 0; i < answers->count; i++)
    captions[i] = make_caption (canvas, &answers->answers[i]);

  ArdPlotSpec spec = { ard_grid_axis (cloud.x, first->x_min, first->x_max),
                       ard_grid_axis (cloud.y, first->y_min, first->y_max), .max_aspect = 2.4 };
  spec.x.no_grid = spec.y.no_grid = true;

  ArdPanels panels =
      ard_panels_lay_out (canvas, &(ArdPanelsSpec){ answers->count, captions, spec, 1.15 });
  ard_panels_draw_titles (canvas, &panels);
  for (size_t i = 0; i < answers->count && !ard_job_cancelled (canvas->job); i++)
    {
      ArdPlot plot = ard_panels_draw (canvas, &panels, i);
      draw_panel (canvas, &plot, &answers->answers[i], cloud,
                  ard_controls_choice (controls, "shade") == ARD_SHADE_CONFIDENCE);
    }
}
