#include "app/finishing.h"

static ArdResults *
copy_results (const ArdResults *results)
{
  ArdResults *copy = ard_new (ArdResults);
  *copy = *(const ArdResults *)ard_hold (copy, results);
  copy->models = ard_memdup (copy, results->models, results->n_models, sizeof *results->models);
  return copy;
}

static ArdStatus
final_status (ArdResults *owner, const GError *error)
{
  return error ? (ArdStatus){ ARD_STATE_FAILED, .error = ard_strdup (owner, error->message) }
               : (ArdStatus){ ARD_STATE_DONE };
}

static void
finish_model (const ArdContext *context, ArdResults *owner, const ArdExperiment *experiment,
              ArdModelResult *result)
{
  g_autoptr (GError) error = NULL;
  result->outcome =
      ard_adopt (owner, ard_outcome_get (context, owner->study, experiment, result->model, &error));
  result->search = result->outcome ? result->outcome->search : NULL;
  result->status = final_status (owner, error);
}

static void
finish_analysis (const ArdContext *context, ArdResults *owner, ArdModelResult *result)
{
  g_autoptr (GError) error = NULL;
  result->analysis =
      result->outcome
          ? ard_adopt (owner, ard_request_run (context, result->outcome, &owner->request, &error))
          : NULL;
  result->analysis_status = final_status (owner, error);
}

static bool
is_unfinished (ArdStatus status)
{
  return status.state != ARD_STATE_FAILED && (status.state != ARD_STATE_DONE || status.stale);
}

bool
ard_finish_must_train (const ArdResults *results)
{
  for (size_t i = 0; i < results->n_models; i++)
    if (is_unfinished (results->models[i].status))
      return true;
  return false;
}

ArdResults *
ard_finish_models (const ArdContext *context, const ArdResults *results, GError **error)
{
  g_autoptr (ArdResults) finished = copy_results (results);
  for (size_t i = 0; i < finished->n_models; i++)
    if (is_unfinished (finished->models[i].status))
      finish_model (context, finished, finished->experiment, &finished->models[i]);
  return ard_job_check (context->job, error) ? g_steal_pointer (&finished) : NULL;
}

ArdResults *
ard_finish_figure (const ArdContext *context, const ArdResults *results, const ArdFigure *figure,
                   GError **error)
{
  g_autoptr (ArdResults) finished = copy_results (results);
  g_autoptr (ArdExperiment) work = ard_experiment_copy (results->experiment);
  ard_figure_drop_unseen_work (figure, work);
  finished->request = ard_figure_request (figure, &(ArdScene){ results });
  bool same_request = ard_request_equal (&finished->request, &results->request);

  for (size_t i = 0; i < finished->n_models; i++)
    {
      ArdModelResult *result = &finished->models[i];
      bool analysed = ard_request_covers (&finished->request, result->model);
      bool shown = analysed || (figure->group != ARD_GROUP_EXPLORE && !result->model->hidden);
      bool refitted = shown && result->status.state == ARD_STATE_WORKING;
      if (refitted)
        finish_model (context, finished, work, result);
      if (!analysed)
        result->analysis = NULL;
      else if (refitted || !same_request || result->analysis_status.state == ARD_STATE_WORKING)
        finish_analysis (context, finished, result);
    }
  return ard_job_check (context->job, error) ? g_steal_pointer (&finished) : NULL;
}
