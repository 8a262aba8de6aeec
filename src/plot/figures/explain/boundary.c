/* What each model answers along two columns, as regions; or along one, as a curve. */

#include "plot/figures/explain/answers.h"

enum
{
  SHOW_ALL,
  SHOW_SELECTED,
};

static const ArdChoice models_choices[] = { { "all", N_ ("All models") },
                                            { "selected", N_ ("Selected model") },
                                            { NULL } };
static const ArdChoice points_choices[] = { { "train", N_ ("Training rows") },
                                            { "test", N_ ("Test rows") },
                                            { "none", N_ ("No points") },
                                            { NULL } };
static const ArdChoice shade_choices[] = { { "class", N_ ("Class") },
                                           { "confidence", N_ ("Confidence") },
                                           { NULL } };

static bool
is_feature_axis (const ArdDataset *dataset, size_t j)
{
  return dataset->roles[j] == ARD_ROLE_FEATURE && ard_column_is_axis (dataset, j);
}

static void
boundary_controls (const ArdScene *scene, ArdControls *controls)
{
  const ArdStudy *study = scene->results->study;
  bool regions = study->dataset->task == ARD_CLASSIFICATION;
  size_t x, y;

  /* From the training rows, since the figure reports a test score. */
  ard_usual_axes (study->dataset, study->split.train, &x, &y);
  if ((regions ? y : x) == SIZE_MAX)
    return;
  ard_controls_add_column (controls, scene, "x", _ ("Across"), is_feature_axis, NULL, x);
  if (regions)
    ard_controls_add_column (controls, scene, "y", _ ("Up"), is_feature_axis, NULL, y);
  ard_controls_add_choice (controls, "models", _ ("Models"), models_choices, SHOW_ALL);
  ard_controls_add_choice (controls, "points", _ ("Points"), points_choices, ARD_POINTS_TRAIN);
  if (regions)
    ard_controls_add_choice (controls, "shade", _ ("Shade by"), shade_choices, ARD_SHADE_CLASS);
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

static void
boundary_draw (ArdCanvas *canvas, const ArdScene *scene, const ArdControls *controls)
{
  ArdRequest request = boundary_request (scene, controls);
  bool regions = scene->results->study->dataset->task == ARD_CLASSIFICATION;

  if (regions && ard_controls_choice (controls, "shade") == ARD_SHADE_CONFIDENCE)
    ard_canvas_heading (
        canvas, _ ("Decision boundaries"),
        _ ("Each model is refitted on these two columns alone. The fainter a colour, "
           "the less sure it is."));
  else if (regions)
    ard_canvas_heading (
        canvas, _ ("Decision boundaries"),
        _ ("Refitted on these two columns alone, each model predicts the class of the colour."));
  else
    ard_canvas_heading (
        canvas, _ ("Fitted curves"),
        _ ("Refitted on this column alone, each model predicts the height of its curve."));
  if (request.analyse == NULL)
    {
      ard_canvas_message (
          canvas, canvas->area,
          regions ? _ ("This figure needs two features, each of numbers or of a few categories.")
                  : _ ("This figure needs a feature of numbers or of a few categories."));
      return;
    }

  ArdAnswers *answers = ard_answers_collect (canvas, &request);
  if (answers != NULL && regions)
    ard_draw_region_maps (canvas, controls, answers);
  else if (answers != NULL)
    ard_draw_fitted_curves (canvas, controls, answers);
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
