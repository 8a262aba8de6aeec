#include "experiment/results.h"

#include "experiment/key.h"

#include <string.h>

ArdResults *
ard_results_new (const ArdExperiment *experiment, const ArdStudy *study, const ArdNotes *notes)
{
  ArdResults *results = ard_new (ArdResults);

  results->experiment = ard_hold (results, experiment);
  results->study = ard_hold (results, study);
  results->notes = ard_hold (results, notes);
  results->n_models = experiment->n_models;
  results->models = ard_array (results, ArdModelResult, experiment->n_models);
  for (size_t i = 0; i < experiment->n_models; i++)
    results->models[i] =
        (ArdModelResult){ &experiment->models[i], .status.state = ARD_STATE_STOPPED,
                          .analysis_status.state = ARD_STATE_DONE };
  return results;
}

ArdResults *
ard_results_compute_data (const ArdContext *context, const ArdExperiment *experiment,
                          GError **error)
{
  g_autoptr (ArdStudy) study = ard_study_get (context, experiment, error);

  if (study == NULL)
    return NULL;

  g_autoptr (ArdExperiment) complete = ard_experiment_complete (experiment, study->dataset);
  g_autoptr (ArdNotes) notes = ard_study_notes (study, complete, context->job);
  return ard_results_new (complete, study, notes);
}

/* Takes over @error. */
static ArdStatus
final_status (ArdResults *owner, GError *error)
{
  ArdStatus status = { ARD_STATE_DONE };

  if (error != NULL)
    status = (ArdStatus){ ARD_STATE_FAILED, .error = ard_strdup (owner, error->message) };
  g_clear_error (&error);
  return status;
}

ArdResults *
ard_results_compute (const ArdContext *context, const ArdExperiment *experiment, GError **error)
{
  g_autoptr (ArdResults) results = ard_results_compute_data (context, experiment, error);

  for (size_t i = 0; results != NULL && i < results->n_models; i++)
    {
      ArdModelResult *result = &results->models[i];
      GError *failure = NULL;

      result->outcome =
          ard_adopt (results, ard_outcome_get (context, results->study, results->experiment,
                                               result->model, &failure));
      result->search = result->outcome != NULL ? result->outcome->search : NULL;
      result->status = final_status (results, failure);
    }
  return results != NULL && ard_job_check (context->job, error) ? g_steal_pointer (&results) : NULL;
}

bool
ard_request_covers (const ArdRequest *request, const ArdModelSpec *model)
{
  return request->analyse != NULL
         && (request->model != 0 ? request->model == model->id : !model->hidden);
}

bool
ard_request_equal (const ArdRequest *request, const ArdRequest *other)
{
  return request->analyse == other->analyse && request->model == other->model
         && memcmp (request->arguments, other->arguments, sizeof request->arguments) == 0;
}

typedef struct
{
  const ArdOutcome *outcome;
  const ArdRequest *request;
} Analysing;

static void *
analyse (const ArdContext *context, const void *data, GError **error)
{
  const Analysing *analysing = data;
  void *analysis =
      analysing->request->analyse (context, analysing->outcome, analysing->request, error);

  if (analysis == NULL || ard_job_check (context->job, error))
    return analysis;
  ard_unref (analysis);
  return NULL;
}

void *
ard_request_run (const ArdContext *context, const ArdOutcome *outcome, const ArdRequest *request,
                 GError **error)
{
  g_autoptr (GString) key = ard_key_new ("analysis", outcome->study, NULL);

  ard_key_add_number (key, (double)(uintptr_t)request->analyse);
  for (size_t i = 0; i < G_N_ELEMENTS (request->arguments); i++)
    g_string_append_printf (key, " %zu", request->arguments[i]);
  ard_key_add_model (key, &outcome->model, outcome->study->dataset->task);
  return ard_cache_get (context, key->str, analyse, &(Analysing){ outcome, request }, error);
}

ArdResults *
ard_results_analyse (const ArdContext *context, const ArdResults *results,
                     const ArdRequest *request)
{
  ArdResults *analysed = ard_results_new (results->experiment, results->study, results->notes);

  ard_hold (analysed, results);
  analysed->request = *request;
  for (size_t i = 0; i < results->n_models; i++)
    {
      ArdModelResult *result = &analysed->models[i];
      GError *failure = NULL;

      *result = results->models[i];
      result->analysis = NULL;
      if (result->outcome != NULL && ard_request_covers (request, result->model))
        result->analysis =
            ard_adopt (analysed, ard_request_run (context, result->outcome, request, &failure));
      result->analysis_status = final_status (analysed, failure);
    }
  return analysed;
}

const ArdModelResult *
ard_results_model (const ArdResults *results, unsigned id)
{
  const ArdModelSpec *model = ard_experiment_model (results->experiment, id);
  return model != NULL ? &results->models[model - results->experiment->models] : NULL;
}

bool
ard_results_busy (const ArdResults *results)
{
  for (size_t i = 0; i < results->n_models; i++)
    if (results->models[i].status.state == ARD_STATE_WORKING
        || results->models[i].analysis_status.state == ARD_STATE_WORKING)
      return true;
  return false;
}
