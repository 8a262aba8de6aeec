#include "plot/figures/explain/answers.h"

#include "plot/figures/parts.h"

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
             ArdAnswers *answers)
{
  const ArdBoundary *boundary = series->result->analysis;
  bool plain = series->model->learner == ard_learner_find ("baseline") && boundary->y != SIZE_MAX;

  if (boundary->x != request->arguments[0] || boundary->y != request->arguments[1]
      || (plain && !alone))
    return;
  answers->total +=
      boundary->groups != NULL ? MAX (boundary->n_layers, boundary->groups->n_levels) : 1;
  for (size_t i = 0; i < boundary->n_layers && answers->count < ARD_MAX_ANSWERS; i++)
    answers->answers[answers->count++] = (ArdAnswer){
      *series, boundary, &boundary->layers[i], find_ghost (canvas->scene, series, boundary),
      ard_group_title (canvas, series->label, boundary->groups, boundary->layers[i].group)
    };
}

ArdAnswers *
ard_answers_collect (ArdCanvas *canvas, const ArdRequest *request)
{
  const ArdResults *results = canvas->scene->results;
  ArdAnswers *answers = ard_array (canvas->picture, ArdAnswers, 1);
  ArdSeries series[ARD_MAX_MODELS];
  size_t count = request->model == 0
                     ? ard_series_collect (canvas, ARD_SHOW_ANALYSIS, series)
                     : ard_series_single (canvas, ARD_SHOW_ANALYSIS,
                                          ard_results_model (results, request->model), series);

  for (size_t s = 0; s < count; s++)
    add_answers (canvas, request, &series[s], count == 1, answers);
  if (count > 0 && answers->count == 0)
    ard_canvas_message (canvas, canvas->area, _ ("Working…"));
  if (answers->count > 0)
    ard_note_failed_analysis (canvas);
  for (size_t i = 0; i < answers->count; i++)
    if (answers->answers[i].ghost != NULL)
      ard_canvas_ghost_status (canvas);
  if (answers->count < answers->total)
    ard_canvas_footnote (canvas,
                         ard_canvas_printf (canvas, _ ("Showing %s models or groups of %s."),
                                            ard_number_count (answers->count).text,
                                            ard_number_count (answers->total).text));
  return answers->count > 0 ? answers : NULL;
}

const ArdRows *
ard_answers_points (ArdCanvas *canvas, const ArdControls *controls, const ArdBoundary *boundary,
                    size_t max)
{
  const ArdSplit *split = &canvas->scene->results->study->split;
  size_t choice = ard_controls_choice (controls, "points");

  if (boundary->train->count < split->train->count)
    ard_canvas_footnote (canvas,
                         ard_canvas_printf (canvas, _ ("Refitted on a sample of %s rows."),
                                            ard_number_count (boundary->train->count).text));
  if (choice == ARD_POINTS_NONE)
    return NULL;

  const ArdRows *all = choice == ARD_POINTS_TRAIN ? split->train : split->test;
  const ArdRows *rows = ard_cloud_rows (canvas, all, max);
  ard_cloud_note_sample (canvas, rows->count, all->count);
  return rows;
}

size_t
ard_nearest_node (double share, size_t n_nodes)
{
  return (size_t)round (CLAMP (share, 0, 1) * (double)(n_nodes - 1));
}

ArdAxis
ard_grid_axis (const ArdColumn *column, double min, double max)
{
  ArdAxis axis = ard_axis_for_column (column);

  axis.range = (ArdRange){ min, max };
  axis.tight = true;
  return axis;
}
