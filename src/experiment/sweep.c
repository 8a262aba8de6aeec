#include "experiment/sweep.h"

#include "base/pool.h"
#include "experiment/key.h"

constexpr int FIRST_SHOW_MICROSECONDS = 60000;
constexpr int NEXT_SHOW_MICROSECONDS = 200000;

typedef struct
{
  const ArdSweep *sweep;
  ArdJob *job;
  const ArdWatcher *watcher;
  int64_t next_show;
  atomic_bool *finished;
  GError **errors;
  atomic_size_t n_finished;
  atomic_size_t first_failure;
} Run;

static void
run_item (void *data, size_t index, unsigned slot)
{
  Run *run = data;
  size_t first = run->first_failure;

  if (index > first)
    return;
  if (!ard_job_check (run->job, &run->errors[index])
      || !run->sweep->run (run->sweep, index, &run->errors[index]))
    {
      while (index < first && !atomic_compare_exchange_weak (&run->first_failure, &first, index))
        continue;
      return;
    }
  run->finished[index] = true;
  ard_job_set_progress (run->job, (double)++run->n_finished / (double)run->sweep->count);

  /* Slot 0 is the caller's thread. */
  if (slot == 0 && run->watcher != NULL && g_get_monotonic_time () >= run->next_show)
    {
      void *partial = run->sweep->gather (run->sweep, run->finished);

      run->watcher->show (partial, run->watcher->data);
      ard_unref (partial);
      run->next_show = g_get_monotonic_time () + NEXT_SHOW_MICROSECONDS;
    }
}

void *
ard_sweep (const ArdSweep *sweep, ArdJob *job, const ArdWatcher *watcher, GError **error)
{
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  Run run = {
    sweep,
    job,
    watcher,
    g_get_monotonic_time () + FIRST_SHOW_MICROSECONDS,
    ard_array (scratch, atomic_bool, sweep->count),
    ard_array (scratch, GError *, sweep->count),
    .first_failure = SIZE_MAX,
  };

  ard_job_set_progress (job, 0);
  ard_parallel_for (sweep->count, run_item, &run);
  if (run.first_failure == SIZE_MAX)
    return sweep->gather (sweep, run.finished);

  g_propagate_error (error, g_steal_pointer (&run.errors[run.first_failure]));
  for (size_t i = 0; i < sweep->count; i++)
    g_clear_error (&run.errors[i]);
  return NULL;
}

void
ard_summarise_scores (const double *scores, size_t count, double *mean, double *spread)
{
  g_autofree double *defined = g_new (double, count + 1);
  size_t n = 0;

  for (size_t i = 0; i < count; i++)
    if (!isnan (scores[i]))
      defined[n++] = scores[i];
  *mean = n > 0 ? ard_mean (defined, n) : NAN;
  *spread = n > 0 ? sqrt (ard_variance (defined, n, *mean)) : NAN;
}

typedef struct
{
  const ArdStudy *study;
  const ArdRows *rows;
  const ArdFoldSpec *spec;
} Folding;

static void *
make_folds (const ArdContext *context, const void *data, GError **error)
{
  const Folding *folding = data;
  return ard_splits_fold (folding->study->dataset, folding->rows, folding->spec,
                          folding->study->seed, context->job, error);
}

ArdSplits *
ard_study_folds (const ArdContext *context, const ArdStudy *study, const ArdFoldSpec *spec,
                 GError **error)
{
  const ArdRows *rows = spec->all_rows ? study->dataset->rows : study->split.train;
  g_autoptr (GString) key = ard_key_new ("folds", study->dataset, rows, NULL);

  ard_key_add_number (key, study->seed);
  ard_key_add_folds (key, spec);
  return ard_cache_get (context, key->str, make_folds, &(Folding){ study, rows, spec }, error);
}

bool
ard_study_score (const ArdContext *context, const ArdStudy *study, const ArdPipeline *pipeline,
                 const ArdRows *rows, double *score, GError **error)
{
  g_autoptr (ArdPredictions) predictions = ard_pipeline_predict (context, pipeline, rows, error);

  if (predictions == NULL)
    return false;
  *score = study->metric->measure (predictions);
  return true;
}
