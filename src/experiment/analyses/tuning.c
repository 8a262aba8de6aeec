#include "experiment/analyses/tuning.h"

#include "experiment/key.h"

#include <string.h>

constexpr int USUAL_POINTS = 16;
constexpr int MAX_POINTS = 64;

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

typedef struct
{
  const ArdContext *context;
  const ArdMetric *metric;
  const char *key;        /* under which the cache has the curve so far */
  const ArdTuning *known; /* before this run */
} Work;

/* A curve of which no point is done. */
static ArdTuning *
tuning_new (const ArdStudy *study, const ArdModelSpec *model)
{
  const ArdGridAxis *axis = model->search.axes;
  g_autofree char *settings = describe_settings (study, *model, axis->param);
  ArdTuning *tuning = ard_new (ArdTuning);
  ArdSearch *search = ard_adopt (tuning, ard_new (ArdSearch));
  ArdCandidate *candidates = ard_array (search, ArdCandidate, axis->count);

  for (size_t i = 0; i < axis->count; i++)
    {
      candidates[i] = (ArdCandidate){ model->params, false, NAN, NAN, NAN };
      candidates[i].params.at[axis->param] = axis->values[i];
    }
  *search =
      (ArdSearch){ ard_search_spec_copy (search, &model->search), axis->count, 0, candidates };
  *tuning = (ArdTuning){ search, ard_strdup (tuning, settings) };
  return tuning;
}

/* The known curve, with the points that it lacks taken from @rest in turn. The cache keeps it. */
static ArdTuning *
fill_in (const Work *work, const ArdSearch *rest)
{
  const ArdSearch *known = work->known->search;
  ArdTuning *tuning = ard_new (ArdTuning);
  ArdSearch *search = ard_adopt (tuning, ard_new (ArdSearch));
  ArdCandidate *candidates = ard_array (search, ArdCandidate, known->count);

  *search = (ArdSearch){ ard_search_spec_copy (search, &known->spec), known->count, 0, candidates,
                         .notes = ard_hold (search, rest->notes) };
  for (size_t i = 0, next = 0; i < known->count; i++)
    {
      candidates[i] = known->candidates[i].done ? known->candidates[i] : rest->candidates[next++];
      if (candidates[i].done
          && (search->done++ == 0
              || ard_metric_is_better (work->metric, candidates[i].score,
                                       candidates[search->best].score)))
        search->best = i;
    }
  *tuning = (ArdTuning){ search, ard_strdup (tuning, work->known->settings) };
  ard_cache_put (work->context->cache, work->key, tuning);
  return tuning;
}

static void
publish (const void *partial, void *data)
{
  const Work *work = data;

  ard_job_publish (work->context->job, fill_in (work, partial));
}

void *
ard_analyse_tuning (const ArdContext *context, const ArdOutcome *outcome, const ArdRequest *request,
                    GError **error)
{
  const ArdStudy *study = outcome->study;
  size_t param = request->arguments[0];
  ArdModelSpec model = outcome->model;
  double values[MAX_POINTS];
  size_t count = choose_values (&model.learner->params[param], study->dataset->task,
                                outcome->pipeline->parts[0].stage->n_features, values);
  g_autoptr (GString) key = ard_key_new ("curve so far", study, NULL);

  model.search = (ArdSearchSpec){ request->arguments[1], 1, { { param, count, values } } };
  ard_key_add_search (key, &model, study->dataset->task);

  g_autoptr (ArdTuning) known = ard_cache_peek (context->cache, key->str);
  if (known == NULL)
    known = tuning_new (study, &model);
  else if (known->search->done == count)
    return g_steal_pointer (&known);

  ArdGridAxis *missing = model.search.axes;
  missing->count = 0;
  for (size_t i = 0; i < count; i++)
    if (!known->search->candidates[i].done)
      values[missing->count++] = values[i];

  Work work = { context, study->metric, key->str, known };
  g_autoptr (ArdSearch) rest =
      ard_search (context, study, &model, true, &(ArdWatcher){ publish, &work }, error);
  return rest != NULL ? fill_in (&work, rest) : NULL;
}
