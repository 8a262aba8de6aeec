#include "experiment/analyses/tuning.h"

#include "experiment/key.h"

#include <string.h>

#define USUAL_POINTS 16
#define MAX_POINTS 64

static void
publish (const void *partial, void *job)
{
  ard_job_publish (job, ard_ref (partial));
}

ArdWatcher
ard_watcher_for_job (ArdJob *job)
{
  return (ArdWatcher){ publish, job };
}

/* A short range of whole numbers, such as a depth, matters most at its start: every value is tried
 * there, and fewer further on. */
static size_t
choose_values (const ArdParam *param, ArdTask task, size_t n_features, double *values)
{
  if (param->type != ARD_PARAM_INTEGER || param->flags & (ARD_PARAM_LOG | ARD_PARAM_FEATURES)
      || param->slider_max >= MAX_POINTS)
    return ard_search_suggest (param, task, n_features, values, USUAL_POINTS);

  size_t count = 0, last = (size_t)param->slider_max;
  for (size_t n = (size_t)param->slider_min; n <= last; n++)
    if (n <= 8 || n % (n <= 16 ? 2 : 5) == 0 || n == last)
      values[count++] = (double)n;
  return count;
}

static char *
describe_settings (const ArdStudy *study, ArdModelSpec model, size_t param)
{
  GString *key = ard_key_new ("tuning", study, NULL);

  model.params.at[param] = NAN;
  ard_key_add_model (key, &model, study->dataset->task);
  return g_string_free (key, false);
}

bool
ard_tuning_is_current (const ArdTuning *tuning, const ArdStudy *study, const ArdModelSpec *model)
{
  g_autofree char *settings = describe_settings (study, *model, tuning->search->spec.axes[0].param);

  return strcmp (settings, tuning->settings) == 0;
}

static ArdTuning *
tuning_new (const ArdSearch *search, const char *settings)
{
  ArdTuning *tuning = ard_new (ArdTuning);

  *tuning = (ArdTuning){ ard_hold (tuning, search), ard_strdup (tuning, settings) };
  return tuning;
}

typedef struct
{
  ArdJob *job;
  const char *settings;
} Listener;

static void
publish_tuning (const void *partial, void *data)
{
  const Listener *listener = data;

  ard_job_publish (listener->job, tuning_new (partial, listener->settings));
}

void *
ard_analyse_tuning (const ArdContext *context, const ArdOutcome *outcome, const ArdRequest *request,
                    GError **error)
{
  const ArdPipeline *pipeline = outcome->pipeline;
  size_t param = request->arguments[0];
  ArdModelSpec model = outcome->model;
  g_autofree char *settings = describe_settings (outcome->study, model, param);
  ArdWatcher watcher = { publish_tuning, &(Listener){ context->job, settings } };
  double values[MAX_POINTS];
  size_t count = choose_values (&model.learner->params[param], pipeline->dataset->task,
                                pipeline->parts[0].stage->samples->x->n_columns, values);

  model.search = (ArdSearchSpec){ request->arguments[1], 1, { { param, count, values } } };
  g_autoptr (ArdSearch) search =
      ard_search (context, outcome->study, &model, true, &watcher, error);
  return search != NULL ? tuning_new (search, settings) : NULL;
}
