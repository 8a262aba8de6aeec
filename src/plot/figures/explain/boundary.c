/* What each model answers along two columns, as regions; or along one, as a curve. */
#include "experiment/analyses/ranking.h"
#include "plot/figures/explain/regions.h"
#include "plot/figures/explore/cloud.h"
#include "plot/figures/parts.h"

#define MAX_PANELS 12
#define MAX_POINTS 6000 /* in all the panels together */

enum
{
  SHOW_ALL,
  SHOW_SELECTED,
};

enum
{
  POINTS_TRAIN,
  POINTS_TEST,
  POINTS_NONE,
};

static const ArdChoice models_choices[] = { { "all", N_ ("All") },
                                            { "selected", N_ ("Selected model") },
                                            { NULL } };
static const ArdChoice points_choices[] = { { "train", N_ ("Training rows") },
                                            { "test", N_ ("Test rows") },
                                            { "none", N_ ("No points") },
                                            { NULL } };
static const ArdChoice shade_choices[] = { { "class", N_ ("Class") },
                                           { "confidence", N_ ("Confidence") },
                                           { NULL } };

/* One region map, or one curve. */
typedef struct
{
  ArdSeries series;
  const ArdBoundary *boundary;
  const ArdBoundaryLayer *layer;
  const ArdBoundary *ghost; /* or NULL; on the same grid, with the same layers */
  const char *title;
} Answer;

typedef struct
{
  size_t count, total;
  Answer answers[MAX_PANELS];
  ArdPlot plot; /* of the curves */
} Answers;

static bool
is_numeric_feature (const ArdDataset *dataset, size_t j)
{
  const ArdColumn *column = dataset->table->columns[j];

  return dataset->roles[j] == ARD_ROLE_FEATURE && column->type == ARD_NUMERIC
         && column->n_missing < column->n_rows;
}

static void
boundary_controls (const ArdScene *scene, ArdControls *controls)
{
  const ArdStudy *study = scene->results->study;
  /* From the training rows, since the figure reports a test score. */
  const ArdRanking *ranking = ard_ranking_get (study->dataset, study->split.train);
  bool regions = study->dataset->task == ARD_CLASSIFICATION;

  if (ranking->count < (regions ? 2 : 1))
    return;
  ard_controls_add_column (controls, scene, "x", _ ("Across"), is_numeric_feature, NULL,
                           regions ? MIN (ranking->columns[0], ranking->partner)
                                   : ranking->columns[0]);
  if (regions)
    ard_controls_add_column (controls, scene, "y", _ ("Up"), is_numeric_feature, NULL,
                             MAX (ranking->columns[0], ranking->partner));
  ard_controls_add_choice (controls, "models", _ ("Models"), models_choices, SHOW_ALL);
  ard_controls_add_choice (controls, "points", _ ("Points"), points_choices, POINTS_TRAIN);
  if (regions)
    ard_controls_add_choice (controls, "shade", _ ("Shade by"), shade_choices, 0);
}

static ArdRequest
boundary_request (const ArdScene *scene, const ArdControls *controls)
{
  const ArdModelSpec *selected = ard_experiment_selected (scene->results->experiment);
  size_t x = ard_controls_choice (controls, "x"), y = ard_controls_choice (controls, "y");
  bool one = selected != NULL && ard_controls_choice (controls, "models") == SHOW_SELECTED;

  if (x == ARD_NO_CHOICE)
    return (ArdRequest){ NULL };
  return (ArdRequest){ ard_analyse_boundary, one ? selected->id : 0, { x, y } };
}

static const ArdBoundary *
find_ghost (const ArdScene *scene, const ArdSeries *series, const ArdBoundary *boundary)
{
  if (series->ghost == NULL || scene->ghost->request.analyse != ard_analyse_boundary)
    return NULL;

  const ArdBoundary *ghost = series->ghost->analysis;
  bool alike = ghost != NULL && ghost->dataset == boundary->dataset && ghost->x == boundary->x
               && ghost->y == boundary->y && ghost->n_layers == boundary->n_layers;
  return alike ? ghost : NULL;
}

/* The baseline's one plain region would only take room from the others. */
static void
add_answers (ArdCanvas *canvas, const ArdRequest *request, const ArdSeries *series, bool alone,
             Answers *answers)
{
  const ArdBoundary *boundary = series->result->analysis;
  bool plain = series->model->learner == ard_learner_find ("baseline") && boundary->y != SIZE_MAX;

  if (boundary->x != request->arguments[0] || boundary->y != request->arguments[1]
      || (plain && !alone))
    return;
  answers->total +=
      boundary->groups != NULL ? MAX (boundary->n_layers, boundary->groups->n_levels) : 1;
  for (size_t i = 0; i < boundary->n_layers && answers->count < MAX_PANELS; i++)
    answers->answers[answers->count++] = (Answer){
      *series, boundary, &boundary->layers[i], find_ghost (canvas->scene, series, boundary),
      ard_group_title (canvas, series->label, boundary->groups, boundary->layers[i].group)
    };
}

/* NULL where there is none yet, which it says. */
static Answers *
collect_answers (ArdCanvas *canvas, const ArdRequest *request)
{
  const ArdResults *results = canvas->scene->results;
  Answers *answers = ard_array (canvas->picture, Answers, 1);
  ArdSeries series[ARD_MAX_MODELS];
  size_t count = request->model == 0
                     ? ard_series_collect (canvas, ARD_SHOW_ANALYSIS, series)
                     : ard_series_single (canvas, ARD_SHOW_ANALYSIS,
                                          ard_results_model (results, request->model), series);

  for (size_t s = 0; s < count; s++)
    add_answers (canvas, request, &series[s], count == 1, answers);
  if (count > 0 && answers->count == 0)
    ard_canvas_message (canvas, canvas->area, _ ("Working…"));
  if (answers->count < answers->total)
    ard_canvas_footnote (canvas,
                         ard_canvas_printf (canvas, _ ("Showing %s models or groups of %s."),
                                            ard_number_count (answers->count).text,
                                            ard_number_count (answers->total).text));
  return answers->count > 0 ? answers : NULL;
}

static const char *
describe_scores (ArdCanvas *canvas, const Answer *answer)
{
  const ArdMetric *metric = canvas->scene->results->study->metric;
  ArdNumber train = ard_metric_format (metric, answer->boundary->train_score);
  ArdNumber test = ard_metric_format (metric, answer->boundary->test_score);

  if (answer->layer == answer->boundary->layers)
    ard_canvas_describe (canvas, _ ("%s scores %s on the training rows and %s on the test rows."),
                         answer->series.label, train.text, test.text);
  return ard_canvas_printf (canvas, _ ("train %s · test %s"), train.text, test.text);
}

/* NULL where none are wanted. */
static const ArdRows *
choose_points (ArdCanvas *canvas, const ArdControls *controls, const ArdBoundary *boundary,
               size_t max)
{
  const ArdSplit *split = &canvas->scene->results->study->split;
  size_t choice = ard_controls_choice (controls, "points");

  if (boundary->train->count < split->train->count)
    ard_canvas_footnote (canvas,
                         ard_canvas_printf (canvas, _ ("Refitted on a sample of %s rows."),
                                            ard_number_count (boundary->train->count).text));
  if (choice == POINTS_NONE)
    return NULL;

  const ArdRows *all = choice == POINTS_TRAIN ? split->train : split->test;
  const ArdRows *rows = ard_cloud_rows (canvas, all, max);
  ard_cloud_note_sample (canvas, rows->count, all->count);
  return rows;
}

static size_t
nearest_node (double share, size_t n_nodes)
{
  return (size_t)round (CLAMP (share, 0, 1) * (double)(n_nodes - 1));
}

static bool
hover_region (const ArdRegion *region, ArdPoint point, ArdHover *hover)
{
  const Answer *answer = region->data;
  const ArdBoundary *boundary = answer->boundary;
  ArdRect rect = region->rect;
  size_t node =
      nearest_node ((ard_rect_bottom (rect) - point.y) / rect.height, boundary->n_y) * boundary->n_x
      + nearest_node ((point.x - rect.x) / rect.width, boundary->n_x);

  g_string_append_printf (hover->text, _ ("Predicted here: %s"),
                          boundary->dataset->classes[answer->layer->labels[node]]);
  if (answer->layer->confidence != NULL)
    {
      g_string_append_c (hover->text, '\n');
      g_string_append_printf (hover->text, _ ("Probability: %s"),
                              ard_number_fixed (answer->layer->confidence[node], 2).text);
    }
  return true;
}

/* The rows that the answer's own model is for. */
static const ArdRows *
rows_of_group (ArdCanvas *canvas, const Answer *answer, const ArdRows *rows)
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
draw_caption (ArdCanvas *canvas, ArdRect room, const Answer *answer, bool one_line)
{
  const char *scores = describe_scores (canvas, answer);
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
draw_panel (ArdCanvas *canvas, ArdRect cell, const Answer *answer, ArdCloud cloud, bool shade)
{
  const ArdBoundary *boundary = answer->boundary;
  bool one_line = cell.width > 280;
  ArdRect caption = ard_rect_cut (&cell, ARD_TOP,
                                  ard_label_height (ARD_TEXT_BODY)
                                      + (one_line ? 0 : ard_label_height (ARD_TEXT_SMALL)));
  ArdPlotSpec spec = {
    { .range = { boundary->x_min, boundary->x_max }, .tight = true, .no_grid = true },
    { .range = { boundary->y_min, boundary->y_max }, .tight = true, .no_grid = true },
    .small = cell.width < 400,
  };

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

static void
draw_regions (ArdCanvas *canvas, const ArdControls *controls, const Answers *answers)
{
  const ArdColumn **columns = canvas->scene->results->study->dataset->table->columns;
  const ArdBoundary *first = answers->answers[0].boundary;
  ArdCloud cloud = { columns[first->x], columns[first->y],
                     choose_points (canvas, controls, first, MAX_POINTS / answers->count),
                     ard_grouping_get (canvas, ARD_BY_CLASS) };

  ard_grouping_draw_legend (canvas, &cloud.grouping, ARD_KEY_MARKER,
                            answers->count == 2 || answers->count == 3 ? 1.8 : 1.3);
  ard_draw_shared_titles (canvas, &canvas->area, cloud.x->name, cloud.y->name);

  ArdGrid grid = ard_grid_fit (canvas->area, answers->count, 1.05, ARD_GAP);
  for (size_t i = 0; i < answers->count && !ard_job_cancelled (canvas->job); i++)
    draw_panel (canvas, ard_grid_cell (&grid, i), &answers->answers[i], cloud,
                ard_controls_choice (controls, "shade") == 1);
}

static bool
hover_curves (const ArdRegion *region, ArdPoint point, ArdHover *hover)
{
  const Answers *answers = region->data;
  const ArdBoundary *first = answers->answers[0].boundary;
  double x = ard_scale_value (&answers->plot.x, point.x);

  g_string_append_printf (hover->text, _ ("%s: %s"), first->dataset->table->columns[first->x]->name,
                          ard_number_short (x, 4).text);
  for (size_t i = 0; i < answers->count; i++)
    {
      const ArdBoundary *boundary = answers->answers[i].boundary;
      size_t node =
          nearest_node ((x - boundary->x_min) / (boundary->x_max - boundary->x_min), boundary->n_x);
      g_string_append_c (hover->text, '\n');
      g_string_append_printf (hover->text, _ ("%s: %s"), answers->answers[i].title,
                              ard_number_short (answers->answers[i].layer->values[node], 4).text);
    }
  hover->highlight = (ArdRect){ point.x, region->rect.y, 0, region->rect.height };
  return true;
}

/* A group's curve stops where its rows do. */
static void
draw_curve (ArdCanvas *canvas, const ArdPlot *plot, const ArdBoundary *boundary, size_t layer,
            ArdStroke stroke)
{
  const double *cells = boundary->dataset->table->columns[boundary->x]->values;
  double *x = ard_array (canvas->scratch, double, boundary->n_x);
  double margin = (boundary->x_max - boundary->x_min) / 40;
  ArdRange range = ARD_RANGE_EMPTY;

  for (size_t i = 0; i < boundary->train->count && boundary->groups != NULL; i++)
    if (boundary->groups->codes[boundary->train->items[i]] == boundary->layers[layer].group)
      ard_range_add (&range, cells[boundary->train->items[i]]);
  for (size_t i = 0; i < boundary->n_x; i++)
    {
      double share = (double)i / (double)(boundary->n_x - 1);
      x[i] = boundary->x_min * (1 - share) + boundary->x_max * share;
      if (boundary->groups != NULL && (x[i] < range.min - margin || x[i] > range.max + margin))
        x[i] = NAN;
    }
  ard_draw_line (canvas, plot, x, boundary->layers[layer].values, boundary->n_x, stroke);
}

static void
draw_curves_legend (ArdCanvas *canvas, const Answers *answers, const ArdGrouping *grouping)
{
  const ArdMetric *metric = canvas->scene->results->study->metric;
  /* Translators: the heading of a column of scores, with the name of a metric. */
  const char *heading = ard_canvas_printf (canvas, _ ("Test %s"), _ (metric->title));
  ArdLegend *legend = ard_legend_new (canvas, NULL, heading);

  for (size_t i = 0; i < answers->count; i++)
    {
      const Answer *answer = &answers->answers[i];
      ArdNumber score = ard_metric_format (metric, answer->boundary->test_score);

      describe_scores (canvas, answer);
      if (answer->layer == answer->boundary->layers)
        ard_legend_add (legend, ard_series_entry (&answer->series, score.text));
    }
  if (grouping->count > 1)
    ard_legend_add_classes (legend, grouping->names, grouping->count, ARD_KEY_MARKER);
  ard_legend_draw_beside (legend, &canvas->area, 1.4);
}

static void
draw_curves (ArdCanvas *canvas, const ArdControls *controls, Answers *answers)
{
  const ArdDataset *dataset = canvas->scene->results->study->dataset;
  const ArdBoundary *first = answers->answers[0].boundary;
  size_t by = ARD_BY_NOTHING;

  for (size_t i = answers->count; i-- > 0;)
    if (answers->answers[i].series.outcome->pipeline->groups != NULL)
      by = ARD_BY_COLUMN + answers->answers[i].series.outcome->pipeline->group_column;

  ArdCloud cloud = { dataset->table->columns[first->x],
                     ard_column_as (dataset->table->columns[dataset->target], ARD_NUMERIC),
                     choose_points (canvas, controls, first, MAX_POINTS),
                     ard_grouping_get (canvas, by), .pale = true };
  ArdPlotSpec spec = { { cloud.x->name, { first->x_min, first->x_max }, .tight = true },
                       ard_axis_for_column (cloud.y) };

  draw_curves_legend (canvas, answers, &cloud.grouping);
  answers->plot = ard_plot_draw (canvas, canvas->area, &spec);
  ard_canvas_add_region (canvas, (ArdRegion){ answers->plot.rect, answers, .hover = hover_curves });
  if (cloud.rows != NULL)
    ard_cloud_draw (canvas, &answers->plot, &cloud);
  for (size_t i = 0; i < answers->count; i++)
    {
      const Answer *answer = &answers->answers[i];
      size_t layer = answer->layer - answer->boundary->layers;

      if (answer->ghost != NULL)
        draw_curve (canvas, &answers->plot, answer->ghost, layer, answer->series.ghost_stroke);
      draw_curve (canvas, &answers->plot, answer->boundary, layer,
                  (ArdStroke){ ard_colour_fade (canvas->background, 0.7), ARD_LINE_WIDTH + 2.4 });
      draw_curve (canvas, &answers->plot, answer->boundary, layer, answer->series.stroke);
    }
}

static void
boundary_draw (ArdCanvas *canvas, const ArdScene *scene, const ArdControls *controls)
{
  ArdRequest request = boundary_request (scene, controls);
  bool regions = scene->results->study->dataset->task == ARD_CLASSIFICATION;

  if (regions)
    ard_canvas_heading (
        canvas, _ ("Decision boundaries"),
        _ ("Refitted on these two columns alone, each model predicts the class of the colour."));
  else
    ard_canvas_heading (
        canvas, _ ("Fitted curves"),
        _ ("Refitted on this column alone, each model predicts the height of its curve."));
  if (request.analyse == NULL)
    {
      ard_canvas_message (canvas, canvas->area,
                          regions ? _ ("This figure needs two columns of numbers.")
                                  : _ ("This figure needs columns of numbers."));
      return;
    }

  Answers *answers = collect_answers (canvas, &request);
  if (answers != NULL && regions)
    draw_regions (canvas, controls, answers);
  else if (answers != NULL)
    draw_curves (canvas, controls, answers);
}

const ArdFigure ard_figure_boundary = {
  .name = "boundary",
  .title = N_ ("Boundary"),
  .group = ARD_GROUP_EXPLAIN,
  .tasks = ARD_BOTH_TASKS,
  .controls = boundary_controls,
  .request = boundary_request,
  .draw = boundary_draw,
};
