/* The view of `residuals` with a panel for each model: predicted against actual. */
#include "plot/figures/compare/residuals.h"

static void
add_value_range (ArdRange *range, const ArdPredictions *predictions)
{
  ard_range_add_all (range, predictions->values, predictions->count);
  ard_range_add_all (range, predictions->scores->data, predictions->count);
}

static ArdPoints
prediction_points (const ArdPredictions *predictions, const ArdPointStyle *style)
{
  return (ArdPoints){ .count = predictions->count,
                      .x = predictions->values,
                      .y = predictions->scores->data,
                      .rows = predictions->rows->items,
                      .n_styles = 1,
                      .styles = style };
}

static void
draw_scatter (ArdCanvas *canvas, const ArdPanels *panels, size_t index, const ArdResiduals *model)
{
  ArdPlot plot = ard_panels_draw (canvas, panels, index);
  ArdPointStyle style = { model->series.stroke.colour },
                ghost = { ard_colour_fade (canvas->muted, 0.25) };
  ArdPoints points = prediction_points (model->now, &style);

  if (model->before != NULL)
    {
      ArdPoints before = prediction_points (model->before, &ghost);
      ard_draw_points (canvas, &plot, &before);
      ard_canvas_ghost_status (canvas);
    }
  points.describe = ard_residuals_describe;
  points.data = model;
  ard_draw_points (canvas, &plot, &points);
  ard_draw_segment (canvas, (ArdPoint){ plot.x.start, plot.y.start },
                    (ArdPoint){ plot.x.end, plot.y.end }, ard_stroke_reference (canvas));
}

void
ard_draw_against_actual (ArdCanvas *canvas, const ArdResiduals *models, size_t count)
{
  const ArdDataset *dataset = models[0].dataset;
  ArdCaption captions[ARD_MAX_MODELS];
  ArdRange range = ARD_RANGE_EMPTY;

  for (size_t m = 0; m < count; m++)
    {
      const ArdResiduals *model = &models[m];

      captions[m] =
          ard_compare_caption (canvas, &model->series, "R²", ard_residuals_measure ("r2", model));
      add_value_range (&range, model->now);
      if (model->before != NULL)
        add_value_range (&range, model->before);
    }

  /* Translators: the name of the column that is predicted. */
  const char *actual =
      ard_printf (canvas->scratch, _ ("Actual %s"), dataset->table->columns[dataset->target]->name);
  ArdPlotSpec plot = { { actual, ard_range_round (range) },
                       { _ ("Predicted"), ard_range_round (range) },
                       .max_aspect = 2.6 };
  ArdPanels panels = ard_panels_lay_out (canvas, &(ArdPanelsSpec){ count, captions, plot, 1.25 });

  ard_panels_draw_titles (canvas, &panels);
  for (size_t m = 0; m < count && !ard_job_cancelled (canvas->job); m++)
    draw_scatter (canvas, &panels, m, &models[m]);
}
