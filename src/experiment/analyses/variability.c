#include "experiment/analyses/variability.h"

#include "base/sort.h"
#include "experiment/analyses/watcher.h"
#include "experiment/sweep.h"

constexpr int USUAL_RUNS = 100;
constexpr int FEWEST_RUNS = 5;
constexpr int MAX_ROWS_IN_RUNS = 10000000;

enum
{
  ARGUMENT_FOLDS,
  ARGUMENT_REPEATS,
  ARGUMENT_FLAGS,
  ARGUMENT_SPLITS,
};

enum
{
  FLAG_SHUFFLE = 1 << 0,
  FLAG_STRATIFY = 1 << 1,
  FLAG_ALL_ROWS = 1 << 2,
  FLAG_OWN = 1 << 3, /* the experiment's own folds, whose scores the outcome has */
};

/* The fits go round by round, a round being the folds of one cross-validation and then one re-drawn
 * split, which is why the three kinds grow together. */
typedef struct
{
  ArdSweep sweep;
  const ArdOutcome *outcome;
  ArdContext context;
  ArdFoldSpec spec;
  size_t n_splits;
  const ArdSplits *splits, *folds; /* NULL where the outcome has their scores already */
  double *train, *test, *fold_scores;
} Work;

static ArdRequest
request_new (ArdAnalyseFunc analyse, unsigned model, const ArdFoldSpec *spec, size_t splits)
{
  size_t flags = (spec->shuffle ? FLAG_SHUFFLE : 0) | (spec->stratify ? FLAG_STRATIFY : 0)
                 | (spec->all_rows ? FLAG_ALL_ROWS : 0);

  return (ArdRequest){ analyse, model, { spec->folds, spec->repeats, flags, splits } };
}

ArdFoldSpec
ard_request_folds (const ArdRequest *request)
{
  size_t flags = request->arguments[ARGUMENT_FLAGS];

  return (ArdFoldSpec){ request->arguments[ARGUMENT_FOLDS], request->arguments[ARGUMENT_REPEATS],
                        flags & FLAG_SHUFFLE, flags & FLAG_STRATIFY, flags & FLAG_ALL_ROWS };
}

ArdRequest
ard_folds_request (const ArdExperiment *experiment)
{
  ArdFoldSpec spec = experiment->cross_validation;

  if (spec.folds == 0)
    spec = ARD_FOLDS_DEFAULT;
  return request_new (ard_analyse_folds, 0, &spec, 0);
}

void *
ard_analyse_folds (const ArdContext *context, const ArdOutcome *outcome, const ArdRequest *request,
                   GError **error)
{
  ArdFoldSpec spec = ard_request_folds (request);
  ArdWatcher watcher = ard_watcher_for_job (context->job);

  return ard_cross_validate (context, outcome->study, &outcome->model, &spec, &watcher, error);
}

ArdRequest
ard_variability_request (const ArdExperiment *experiment, const ArdDataset *dataset, unsigned model)
{
  size_t usual = CLAMP (MAX_ROWS_IN_RUNS / dataset->rows->count, FEWEST_RUNS, USUAL_RUNS);
  size_t splits = experiment->repeated_splits > 1 ? experiment->repeated_splits : usual;
  ArdFoldSpec spec = experiment->cross_validation;

  /* Like the splits that they are compared with, the default folds draw on all the rows. */
  if (spec.folds == 0)
    {
      spec = ARD_FOLDS_DEFAULT;
      spec.all_rows = true;
    }
  bool own = spec.repeats > 1 && spec.shuffle;
  spec.repeats = own ? spec.repeats : usual;
  spec.shuffle = true;

  ArdRequest request = request_new (ard_analyse_variability, model, &spec, splits);
  request.arguments[ARGUMENT_FLAGS] |= own ? FLAG_OWN : 0;
  return request;
}

/* Each run is the mean of @stride scores. */
static ArdRuns
runs_new (void *owner, const double *scores, size_t stride, size_t done, size_t wanted)
{
  ArdRuns runs = { wanted, MIN (done, wanted), 0, NULL, NAN, NAN, NAN };
  double *kept = ard_array (owner, double, runs.done);

  for (size_t i = 0; i < runs.done; i++)
    {
      double spread;
      ard_summarise_scores (scores + i * stride, stride, &kept[runs.count], &spread);
      runs.count += isfinite (kept[runs.count]) != 0;
    }

  runs.scores = kept;
  ard_summarise_scores (kept, runs.count, &runs.mean, &runs.spread);
  if (runs.count > 0)
    {
      g_autofree double *copy = g_memdup2 (kept, runs.count * sizeof *kept);
      runs.median = ard_quantile (copy, runs.count, 0.5);
    }
  return runs;
}

static void *
gather_runs (const ArdSweep *sweep, const atomic_bool *finished)
{
  const Work *work = (const Work *)sweep;
  ArdVariability *result = ard_new (ArdVariability);
  size_t n_fits = 0;

  while (n_fits < sweep->count && finished[n_fits])
    n_fits++;

  size_t rounds = n_fits / (work->spec.folds + 1);
  result->folds = work->spec;
  result->runs[ARD_RUNS_TRAIN] = runs_new (result, work->train, 1, rounds, work->n_splits);
  result->runs[ARD_RUNS_TEST] = runs_new (result, work->test, 1, rounds, work->n_splits);
  result->runs[ARD_RUNS_CROSS] =
      runs_new (result, work->fold_scores, work->spec.folds, rounds, work->spec.repeats);
  return result;
}

static bool
run_fit (const ArdSweep *sweep, size_t index, GError **error)
{
  const Work *work = (const Work *)sweep;
  const ArdStudy *study = work->outcome->study;
  size_t n_folds = work->spec.folds, round = index / (n_folds + 1), fold = index % (n_folds + 1);
  bool redrawn = fold == n_folds;
  const ArdSplits *splits = redrawn ? work->splits : work->folds;
  size_t at = redrawn ? round : round * n_folds + fold;

  if (splits == NULL || at >= splits->count)
    return true;

  const ArdSplit *split = &splits->items[at];
  g_autoptr (ArdPipeline) pipeline =
      ard_pipeline_fit (&work->context, study->dataset, &work->outcome->model, study->seed,
                        split->train, NULL, error);
  return pipeline != NULL
         && ard_study_score (&work->context, study, pipeline, split->test,
                             redrawn ? &work->test[at] : &work->fold_scores[at], error)
         && (!redrawn
             || ard_study_score (&work->context, study, pipeline, split->train, &work->train[at],
                                 error));
}

static bool
prepare_splits (Work *work, void *owner, GError **error)
{
  const ArdStudy *study = work->outcome->study;
  const ArdScores *known = work->outcome->repeated_splits;
  size_t count = work->n_splits;

  if (known != NULL && known->done == count)
    {
      work->train = ard_memdup (owner, known->train, count, sizeof (double));
      work->test = ard_memdup (owner, known->test, count, sizeof (double));
      return true;
    }
  work->train = ard_array (owner, double, count);
  work->test = ard_array (owner, double, count);
  work->splits =
      ard_adopt (owner, ard_splits_draw (study->dataset, study->test_size, study->stratify, count,
                                         study->seed, work->context.job, error));
  return work->splits != NULL;
}

static bool
prepare_folds (Work *work, const ArdScores *known, void *owner, GError **error)
{
  if (known != NULL && known->done == (size_t)work->spec.folds * work->spec.repeats)
    {
      work->fold_scores = ard_memdup (owner, known->test, known->done, sizeof (double));
      return true;
    }
  work->folds =
      ard_adopt (owner, ard_study_folds (&work->context, work->outcome->study, &work->spec, error));
  if (work->folds == NULL)
    return false;
  work->spec.folds = work->folds->count / work->spec.repeats;
  work->fold_scores = ard_array (owner, double, work->folds->count);
  return true;
}

void *
ard_analyse_variability (const ArdContext *context, const ArdOutcome *outcome,
                         const ArdRequest *request, GError **error)
{
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  ArdWatcher watcher = ard_watcher_for_job (context->job);
  bool own = request->arguments[ARGUMENT_FLAGS] & FLAG_OWN;
  /* No cache: hundreds of stages, each used once, would push out those that sliders need. */
  Work work = { { 0, run_fit, gather_runs },
                outcome,
                { NULL, context->job },
                ard_request_folds (request),
                request->arguments[ARGUMENT_SPLITS] };

  if (!prepare_splits (&work, scratch, error)
      || !prepare_folds (&work, own ? outcome->cross_validation : NULL, scratch, error))
    return NULL;
  work.sweep.count = MAX (work.n_splits, work.spec.repeats) * (work.spec.folds + 1);
  return ard_sweep (&work.sweep, context->job, &watcher, error);
}

ArdVariability *
ard_variability_so_far (const ArdOutcome *outcome, const ArdRequest *request)
{
  static const ArdScores none;
  ArdFoldSpec spec = ard_request_folds (request);
  size_t n_splits = request->arguments[ARGUMENT_SPLITS];
  const ArdScores *splits = outcome->repeated_splits, *folds = outcome->cross_validation;

  if (splits == NULL || splits->count != n_splits)
    splits = &none;
  if (folds == NULL || !(request->arguments[ARGUMENT_FLAGS] & FLAG_OWN))
    folds = &none;

  size_t repeats = folds->done / spec.folds;
  if (splits->done == 0 && repeats == 0)
    return NULL;

  ArdVariability *result = ard_new (ArdVariability);
  result->folds = spec;
  result->runs[ARD_RUNS_TRAIN] = runs_new (result, splits->train, 1, splits->done, n_splits);
  result->runs[ARD_RUNS_TEST] = runs_new (result, splits->test, 1, splits->done, n_splits);
  result->runs[ARD_RUNS_CROSS] = runs_new (result, folds->test, spec.folds, repeats, spec.repeats);
  return result;
}
