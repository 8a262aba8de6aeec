/* The boundary figure for numbers: the curves of all the models over the points. */
#include "plot/figures/explain/answers.h"
#include "plot/figures/parts.h"
#include "plot/target-unit.h"

static bool
hover_curves (const ArdRegion *region, ArdPoint point, ArdHover *hover)
{
  const ArdAnswers *answers = region->data;
  const ArdBoundary *first = answers->answers[0].boundary;
  const ArdColumn *column = first->dataset->table->columns[first->x];
  double x = ard_scale_value (&answers->plot.x, point.x);

  ard_hover_add (hover, _ ("%s: %s"), column->name,
                 column->type == ARD_NUMERIC
                     ? ard_typeset_short (x, 4).text
                     : column->levels[(size_t)CLAMP (round (x), 0, (double)column->n_levels - 1)]);
  for (size_t i = 0; i < answers->count; i++)
    {
      const ArdBoundary *boundary = answers->answers[i].boundary;
      size_t node = ard_nearest_node ((x - boundary->x_min) / (boundary->x_max - boundary->x_min),
                                      boundary->n_x);
      ard_hover_add (hover, _ ("%s: %s"), answers->answers[i].title,
                     ard_typeset_short (answers->answers[i].layer->values[node], 4).text);
    }
  hover->highlight = (ArdRect){ point.x, region->rect.y, 0, region->rect.height };
  return true;
}

/* The x of each node, or NaN: a group's curve stops where its rows do. */
static const double *
curve_nodes (ArdCanvas *canvas, const ArdBoundary *boundary, int32_t group)
{
  const ArdColumn *column = boundary->dataset->table->columns[boundary->x];
  double *x = ard_array (canvas->scratch, double, boundary->n_x);
  double margin = column->type == ARD_NUMERIC ? (boundary->x_max - boundary->x_min) / 40 : 0.5;
  ArdRange range = ARD_RANGE_EMPTY;

  for (size_t i = 0; i < boundary->train->count && boundary->groups != NULL; i++)
    if (boundary->groups->codes[boundary->train->items[i]] == group)
      ard_range_add (&range, ard_column_number (column, boundary->train->items[i]));
  for (size_t i = 0; i < boundary->n_x; i++)
    {
      double share = (double)i / (double)(boundary->n_x - 1);
      x[i] = boundary->x_min * (1 - share) + boundary->x_max * share;
      if (boundary->groups != NULL && (x[i] < range.min - margin || x[i] > range.max + margin))
        x[i] = NAN;
    }
  return x;
}

static void
draw_curve (ArdCanvas *canvas, const ArdPlot *plot, const ArdBoundary *boundary, size_t layer,
            ArdStroke stroke)
{
  ard_draw_line (canvas, plot, curve_nodes (canvas, boundary, boundary->layers[layer].group),
                 boundary->layers[layer].values, boundary->n_x, stroke);
}

/* Whether the curve goes up and down so much that a thick line would blot out the others. */
static bool
is_jagged (const ArdAnswer *answer, const ArdPlot *plot)
{
  const double *values = answer->layer->values;
  double travel = 0;

  for (size_t i = 1; i < answer->boundary->n_x; i++)
    travel += fabs (values[i] - values[i - 1]);
  return travel > 6 * (plot->y.range.max - plot->y.range.min);
}

static void
draw_answer (ArdCanvas *canvas, const ArdPlot *plot, const ArdAnswer *answer, bool jagged)
{
  size_t layer = answer->layer - answer->boundary->layers;
  ArdStroke stroke = answer->series.stroke, ghost = answer->series.ghost_stroke;
  ArdStroke halo = { ard_colour_fade (canvas->background, 0.7), ARD_LINE_WIDTH + 2.4 };

  if (jagged)
    {
      stroke = (ArdStroke){ stroke.colour, 1.4 };
      ghost.width = stroke.width;
    }
  if (answer->ghost != NULL)
    draw_curve (canvas, plot, answer->ghost, layer, ghost);
  if (!jagged)
    draw_curve (canvas, plot, answer->boundary, layer, halo);
  draw_curve (canvas, plot, answer->boundary, layer, stroke);
}

/* Over the right end of its curve. */
static void
name_group (ArdCanvas *canvas, const ArdPlot *plot, const ArdAnswer *answer)
{
  const ArdBoundary *boundary = answer->boundary;
  const double *x = curve_nodes (canvas, boundary, answer->layer->group);
  ArdTextStyle style = { 13,
                         true,
                         ard_colour_mix (answer->series.stroke.colour, canvas->foreground, 0.2),
                         ARD_MIDDLE,
                         ARD_END,
                         .max_width = plot->rect.width / 3,
                         .backed = true };
  size_t last = boundary->n_x - 1;

  while (last > 0 && isnan (x[last]))
    last--;

  ArdPoint end = ard_plot_point (plot, x[last], answer->layer->values[last]);
  if (!isnan (end.x + end.y))
    ard_label_try (canvas, ard_rect_inset (plot->rect, 3), end.x, end.y - 3,
                   ard_group_name (boundary->groups, answer->layer->group), style);
}

static void
draw_curves_legend (ArdCanvas *canvas, const ArdAnswers *answers, const ArdCloud *cloud)
{
  const ArdStudy *study = canvas->scene->results->study;
  const ArdMetric *metric = study->metric;
  /* Translators: the heading of a column of scores, with the name of a metric. */
  const char *heading = ard_canvas_printf (canvas, _ ("Test %s"), _ (metric->title));
  ArdLegend *legend = ard_legend_new (canvas, NULL, heading);

  for (size_t i = 0; i < answers->count; i++)
    {
      const ArdAnswer *answer = &answers->answers[i];
      ArdNumber score = ard_number_score (study->dataset, metric, answer->boundary->test_score);

      if (answer->layer != answer->boundary->layers)
        continue;
      ard_legend_add (legend, ard_series_entry (&answer->series, score.text));
      ard_canvas_describe (
          canvas, _ ("%s scores %s on the training rows and %s on the test rows."),
          answer->series.label,
          ard_number_score (study->dataset, metric, answer->boundary->train_score).text,
          score.text);
    }
  const ArdGrouping *grouping = &cloud->grouping;
  const char *const *names = ard_legend_shorten (canvas, grouping->names, grouping->count);
  for (size_t g = 0; g < grouping->count && grouping->count > 1 && cloud->rows != NULL; g++)
    {
      ArdPointStyle style = ard_cloud_style (canvas, cloud, g);
      ard_legend_add (legend, (ArdLegendEntry){
                                  names[g], NULL, ARD_KEY_MARKER, { style.colour }, style.shape });
    }
  ard_legend_draw_beside (legend, &canvas->area, 1.4);
}

void
ard_draw_fitted_curves (ArdCanvas *canvas, const ArdControls *controls, ArdAnswers *answers)
{
  const ArdDataset *dataset = canvas->scene->results->study->dataset;
  const ArdBoundary *first = answers->answers[0].boundary;
  size_t by = ARD_BY_NOTHING;

  for (size_t i = answers->count; i-- > 0;)
    if (answers->answers[i].series.outcome->pipeline->groups != NULL)
      by = ARD_BY_COLUMN + answers->answers[i].series.outcome->pipeline->group_column;

  ArdCloud cloud = { dataset->table->columns[first->x],
                     ard_column_as (dataset->table->columns[dataset->target], ARD_NUMERIC),
                     ard_answers_points (canvas, controls, first, ARD_ANSWER_POINTS),
                     ard_grouping_get (canvas, by), .grey = true };
  ArdPlotSpec spec = { ard_grid_axis (cloud.x, first->x_min, first->x_max),
                       ard_axis_for_column (cloud.y) };

  draw_curves_legend (canvas, answers, &cloud);
  answers->plot = ard_plot_draw (canvas, canvas->area, &spec);
  ard_canvas_add_region (canvas, (ArdRegion){ answers->plot.rect, answers, .hover = hover_curves });
  if (cloud.rows != NULL)
    ard_cloud_draw (canvas, &answers->plot, &cloud);
  for (int jagged = 1; jagged >= 0; jagged--)
    for (size_t i = 0; i < answers->count; i++)
      if (is_jagged (&answers->answers[i], &answers->plot) == jagged)
        draw_answer (canvas, &answers->plot, &answers->answers[i], jagged);
  for (size_t i = 0; i < answers->count; i++)
    if (answers->answers[i].boundary->groups != NULL)
      name_group (canvas, &answers->plot, &answers->answers[i]);
}
