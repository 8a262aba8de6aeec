#include "experiment/validation.h"

#include "experiment/key.h"
#include "experiment/sweep.h"

/* The stages of so many splits are worth keeping for the next move of a slider. */
constexpr int MOST_CACHED_SPLITS = 20;

typedef struct
{
  ArdSweep sweep;
  ArdContext context;
  const ArdStudy *study;
  const ArdModelSpec *model;
  const ArdFoldSpec *folds; /* or NULL, for re-drawn splits */
  const ArdWatcher *watcher;
  const ArdSplits *splits;
  double *test;
  double *train;
} Validation;

static bool
score_split (const ArdSweep *sweep, size_t index, GError **error)
{
  const Validation *v = (const Validation *)sweep;
  const ArdSplit *split = &v->splits->items[index];
  g_autoptr (ArdPipeline) pipeline = ard_pipeline_fit (&v->context, v->study->dataset, v->model,
                                                       v->study->seed, split->train, NULL, error);

  return pipeline != NULL
         && ard_study_score (&v->context, v->study, pipeline, split->test, &v->test[index], error)
         && (v->train == NULL
             || ard_study_score (&v->context, v->study, pipeline, split->train, &v->train[index],
                                 error));
}

/* The first @done of @count scores; the rest are NaN. */
static const double *
copy_scores (ArdScores *owner, const double *scores)
{
  double *copy = ard_array (owner, double, owner->count);

  for (size_t i = 0; i < owner->count; i++)
    copy[i] = i < owner->done ? scores[i] : NAN;
  return copy;
}

static void *
gather_scores (const ArdSweep *sweep, const atomic_bool *finished)
{
  const Validation *v = (const Validation *)sweep;
  ArdScores *scores = ard_new (ArdScores);

  scores->count = sweep->count;
  while (scores->done < scores->count && finished[scores->done])
    scores->done++;
  scores->test = copy_scores (scores, v->test);
  scores->train = v->train != NULL ? copy_scores (scores, v->train) : NULL;
  scores->notes = ard_hold (scores, v->splits->notes);
  ard_summarise_scores (scores->test, scores->done, &scores->mean, &scores->spread);
  return scores;
}

static void *
validate (const ArdContext *context, const void *data, GError **error)
{
  Validation v = *(const Validation *)data;
  const ArdStudy *study = v.study;
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  g_autoptr (ArdSplits) splits =
      v.folds != NULL ? ard_study_folds (context, study, v.folds, error)
                      : ard_splits_draw (study->dataset, study->test_size, study->stratify,
                                         v.sweep.count, study->seed, context->job, error);

  if (splits == NULL)
    return NULL;
  v.sweep = (ArdSweep){ splits->count, score_split, gather_scores };
  v.context =
      (ArdContext){ v.folds != NULL && splits->count <= MOST_CACHED_SPLITS ? context->cache : NULL,
                    context->job };
  v.splits = splits;
  v.test = ard_array (scratch, double, splits->count);
  v.train = v.folds == NULL ? ard_array (scratch, double, splits->count) : NULL;
  return ard_sweep (&v.sweep, context->job, v.watcher, error);
}

ArdScores *
ard_cross_validate (const ArdContext *context, const ArdStudy *study, const ArdModelSpec *model,
                    const ArdFoldSpec *folds, const ArdWatcher *watcher, GError **error)
{
  g_autoptr (GString) key = ard_key_new ("cross-validation", study, NULL);

  ard_key_add_folds (key, folds);
  ard_key_add_model (key, model, study->dataset->task);
  return ard_cache_get (
      context, key->str, validate,
      &(Validation){ .study = study, .model = model, .folds = folds, .watcher = watcher }, error);
}

ArdScores *
ard_repeat_splits (const ArdContext *context, const ArdStudy *study, const ArdModelSpec *model,
                   size_t count, const ArdWatcher *watcher, GError **error)
{
  g_autoptr (GString) key = ard_key_new ("repeated splits", study, NULL);

  ard_key_add_number (key, (double)count);
  ard_key_add_model (key, model, study->dataset->task);
  return ard_cache_get (
      context, key->str, validate,
      &(Validation){ .sweep.count = count, .study = study, .model = model, .watcher = watcher },
      error);
}
