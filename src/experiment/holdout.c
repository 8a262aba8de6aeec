#include "experiment/holdout.h"

#include "base/pool.h"
#include "experiment/key.h"

/* When a growing ensemble is first shown, and how often after that, in seconds. */
constexpr double FIRST_SHOW = 0.045;
constexpr double NEXT_SHOW = 0.25;

typedef struct
{
  const ArdStudy *study;
  const ArdModelSpec *model;
  const ArdWatcher *watcher;
} Request;

static double
now (void)
{
  return (double)g_get_monotonic_time () / G_USEC_PER_SEC;
}

static GString *
fit_key (const char *stage, const ArdStudy *study, const ArdModelSpec *model)
{
  GString *key = ard_key_new (stage, study->dataset, study->split.train, NULL);

  ard_key_add_model (key, model, study->dataset->task);
  return key;
}

static ArdPipeline *
fit (const ArdContext *context, const ArdStudy *study, const ArdModelSpec *model,
     const ArdPipeline *previous, GError **error)
{
  return ard_pipeline_fit (context, study->dataset, model, study->seed, study->split.train,
                           previous, error);
}

static ArdHoldout *
score (const ArdContext *context, const ArdStudy *study, const ArdPipeline *pipeline,
       double fit_seconds, double whole_seconds, GError **error)
{
  g_autoptr (ArdHoldout) holdout = ard_new (ArdHoldout);
  double start = now ();

  holdout->pipeline = ard_adopt (holdout, ard_ref (pipeline));
  holdout->fit_seconds = fit_seconds;
  holdout->whole_seconds = whole_seconds;
  ard_job_expect_rows (context->job, study->split.test->count + study->split.train->count);
  holdout->test =
      ard_adopt (holdout, ard_pipeline_predict (context, pipeline, study->split.test, error));
  holdout->predict_seconds = now () - start;
  if (holdout->test != NULL)
    holdout->train =
        ard_adopt (holdout, ard_pipeline_predict (context, pipeline, study->split.train, error));
  ard_job_expect_rows (context->job, 0);
  return holdout->train != NULL ? g_steal_pointer (&holdout) : NULL;
}

/* The largest ensemble fitted so far with the other settings the same, as the cache keeps it. */
typedef struct
{
  const ArdPipeline *pipeline;
  double seconds; /* that all its members took */
} Family;
ARD_DEFINE_AUTOPTR (Family)

/* How large to make the ensemble next, so as to have something to show in @time_left. */
static double
next_size (double size, double wanted, double seconds_a_member, double time_left)
{
  double threads = ard_pool_threads ();

  if (seconds_a_member == 0)
    return MIN (size + threads, wanted);
  if ((wanted - size) * seconds_a_member < time_left + FIRST_SHOW / 2)
    return wanted;
  return MIN (size + threads * MAX (1, ceil (time_left / seconds_a_member / threads)), wanted);
}

static ArdHoldout *
grow (const ArdContext *context, const Request *request, int param, GError **error)
{
  const ArdStudy *study = request->study;
  ArdModelSpec model = *request->model;
  double wanted = ard_param_effective (&model.learner->params[param], model.params.at[param],
                                       study->dataset->task);

  model.params.at[param] = NAN;
  g_autoptr (GString) key = fit_key ("family", study, &model);
  g_autoptr (Family) family = ard_cache_peek (context->cache, key->str);
  double size = family != NULL ? family->pipeline->params.at[param] : 0;
  double show_at = now () + FIRST_SHOW;
  double fit_seconds = 0;
  double seconds_a_member = 0;

  for (;;)
    {
      double start = now ();
      double next = request->watcher != NULL && size < wanted
                        ? next_size (size, wanted, seconds_a_member, show_at - start)
                        : wanted;

      model.params.at[param] = next;
      g_autoptr (ArdPipeline) pipeline =
          fit (context, study, &model, family != NULL ? family->pipeline : NULL, error);
      if (pipeline == NULL)
        return NULL;
      fit_seconds += now () - start;

      double seconds = family != NULL ? family->seconds : 0;
      if (next > size)
        {
          seconds += now () - start;
          seconds_a_member = MAX (now () - start, 1e-6) / (next - size);
          size = next;
          ard_unref (family);
          family = ard_new (Family);
          family->seconds = seconds;
          family->pipeline = ard_adopt (family, ard_ref (pipeline));
          ard_cache_put (context->cache, key->str, family);
        }
      if (next == wanted || request->watcher == NULL)
        return score (context, study, pipeline, fit_seconds, seconds * next / size, error);

      ard_job_set_progress (context->job, size / wanted);
      if (now () < show_at)
        continue;

      start = now ();
      g_autoptr (ArdHoldout) partial =
          score (context, study, pipeline, fit_seconds, seconds, error);
      if (partial == NULL)
        return NULL;
      partial->grown = (size_t)size;
      request->watcher->show (partial, request->watcher->data);
      show_at = now () + MAX (NEXT_SHOW, 3 * (now () - start));
    }
}

static void *
make_holdout (const ArdContext *context, const void *data, GError **error)
{
  const Request *request = data;
  int growing = ard_params_find_flag (request->model->learner->params, ARD_PARAM_GROWS);

  if (growing >= 0)
    return grow (context, request, growing, error);

  double start = now ();
  g_autoptr (ArdPipeline) pipeline = fit (context, request->study, request->model, NULL, error);
  double seconds = now () - start;

  return pipeline != NULL ? score (context, request->study, pipeline, seconds, seconds, error)
                          : NULL;
}

ArdHoldout *
ard_holdout_get (const ArdContext *context, const ArdStudy *study, const ArdModelSpec *model,
                 const ArdWatcher *watcher, GError **error)
{
  g_autoptr (GString) key = fit_key ("holdout", study, model);
  return ard_cache_get (context, key->str, make_holdout, &(Request){ study, model, watcher },
                        error);
}
