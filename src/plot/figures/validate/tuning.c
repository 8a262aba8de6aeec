/* What a model's parameters do to its score: along one of them, or over its search. */
#include "experiment/analyses/tuning.h"
#include "plot/figures/validate/views.h"

enum
{
  VIEW_CURVE,
  VIEW_SEARCH,
};

static const ArdChoice view_choices[] = { { "curve", N_ ("One parameter") },
                                          { "search", N_ ("Grid search") },
                                          { NULL } };

static bool
has_params (const ArdModelSpec *model)
{
  return ard_params_count (model->learner->params) > 0;
}

static void
add_param (ArdControls *controls, const ArdParam *params, ArdTask task)
{
  ArdChoice choices[ARD_MAX_PARAMS];
  size_t count = 0, initial = ARD_NO_CHOICE;

  for (size_t p = 0; params[p].name != NULL; p++)
    if (params[p].only == 0 || params[p].only == task)
      {
        choices[count++] = (ArdChoice){ params[p].name, _ (params[p].label), p };
        if (initial == ARD_NO_CHOICE && params[p].type != ARD_PARAM_CHOICE)
          initial = p;
      }
  ard_controls_add_list (controls, "parameter", _ ("Parameter"), choices, count, initial);
}

static void
tuning_controls (const ArdScene *scene, ArdControls *controls)
{
  const ArdModelResult *result = ard_controls_add_model (controls, scene, has_params);

  if (result == NULL)
    return;
  if (result->model->search.n_axes > 0
      && ard_controls_add_choice (controls, "view", _ ("View"), view_choices, VIEW_SEARCH)
             == VIEW_SEARCH)
    ard_controls_add_search_page (controls, result);
  else
    add_param (controls, result->model->learner->params, scene->results->study->dataset->task);
}

static ArdRequest
tuning_request (const ArdScene *scene, const ArdControls *controls)
{
  size_t param = ard_controls_choice (controls, "parameter");
  size_t folds = scene->results->experiment->cross_validation.folds;

  if (param == ARD_NO_CHOICE)
    return (ArdRequest){ NULL };
  return (ArdRequest){ ard_analyse_tuning,
                       ard_controls_model (controls, scene)->model->id,
                       { param, folds > 0 ? folds : ARD_FOLDS_DEFAULT.folds } };
}

static void
tuning_draw (ArdCanvas *canvas, const ArdScene *scene, const ArdControls *controls)
{
  const ArdModelResult *result = ard_controls_model (controls, scene);
  size_t param = ard_controls_choice (controls, "parameter");

  if (ard_controls_choice (controls, "view") == VIEW_SEARCH)
    ard_draw_search_map (canvas, controls, result);
  else if (param != ARD_NO_CHOICE)
    ard_draw_tuning_curve (canvas, result, param);
  else
    ard_canvas_message (canvas, canvas->area, _ ("Add a model that has parameters to tune them."));
}

const ArdFigure ard_figure_tuning = {
  .name = "tuning",
  .title = N_ ("Tuning"),
  .group = ARD_GROUP_VALIDATE,
  .tasks = ARD_BOTH_TASKS,
  .controls = tuning_controls,
  .request = tuning_request,
  .draw = tuning_draw,
};
