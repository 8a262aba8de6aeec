#include "experiment/outcome.h"

#include "experiment/holdout.h"
#include "metrics/confusion.h"
#include "metrics/curve.h"

#include <glib/gi18n.h>

/* Folds that should take longer than this do not hold back the scores of the split. */
constexpr double BRIEF_SECONDS = 0.03;

/* The parts of an outcome that are in so far. All are borrowed. */
typedef struct
{
  ArdJob *job;
  const ArdExperiment *experiment;
  const ArdStudy *study;
  ArdModelSpec model;
  const ArdSearch *search;
  const ArdHoldout *holdout;
  const ArdScores *cross_validation;
  const ArdScores *repeated_splits;
} Parts;

static void
add_holdout (ArdOutcome *outcome, const ArdHoldout *holdout)
{
  const ArdMetric *metric = outcome->study->metric;

  ard_hold (outcome, holdout);
  outcome->pipeline = holdout->pipeline;
  outcome->train = holdout->train;
  outcome->test = holdout->test;
  outcome->grown = holdout->grown;
  outcome->fit_seconds = holdout->fit_seconds;
  outcome->whole_seconds = holdout->whole_seconds;
  outcome->predict_seconds = holdout->predict_seconds;
  outcome->train_score = metric->measure (holdout->train);
  outcome->test_score = metric->measure (holdout->test);
  if (holdout->test->task == ARD_CLASSIFICATION)
    {
      ard_confusion (holdout->test);
      ard_curves_prepare (holdout->test);
    }
}

static ArdOutcome *
assemble (const Parts *parts)
{
  ArdOutcome *outcome = ard_new (ArdOutcome);
  ArdNotes *notes = ard_adopt (outcome, ard_notes_new ());

  ard_hold (outcome, parts->experiment); /* for the strings of the model */
  outcome->study = ard_hold (outcome, parts->study);
  outcome->model = parts->model;
  outcome->search = ard_hold (outcome, parts->search);
  outcome->cross_validation = ard_hold (outcome, parts->cross_validation);
  outcome->repeated_splits = ard_hold (outcome, parts->repeated_splits);
  outcome->notes = notes;
  if (parts->holdout != NULL)
    {
      add_holdout (outcome, parts->holdout);
      ard_notes_extend (notes, outcome->pipeline->notes);
    }
  if (parts->search != NULL)
    ard_notes_extend (notes, parts->search->notes);
  if (parts->search != NULL && (parts->cross_validation != NULL || parts->repeated_splits != NULL))
    ard_notes_add (notes, (ArdNote){ ARD_NOTE_MODEL },
                   _ ("The search chose its setting on rows that the folds and repeats score "
                      "again, so they flatter it. The test score is fair."));
  if (parts->cross_validation != NULL)
    ard_notes_extend (notes, parts->cross_validation->notes);
  return outcome;
}

/* Defines a watcher's function that publishes the parts so far with a partial @member. */
#define DEFINE_SHOW(member)                                                                        \
  static void show_##member (const void *partial, void *data)                                      \
  {                                                                                                \
    Parts parts = *(Parts *)data;                                                                  \
    parts.member = partial;                                                                        \
    ard_job_publish (parts.job, assemble (&parts));                                                \
  }

DEFINE_SHOW (search)
DEFINE_SHOW (holdout)
DEFINE_SHOW (cross_validation)
DEFINE_SHOW (repeated_splits)

static const ArdWatcher *
watch (ArdWatcher *watcher, void (*show) (const void *, void *))
{
  const Parts *parts = watcher->data;

  watcher->show = show;
  return ard_job_wants_partials (parts->job) ? watcher : NULL;
}

ArdOutcome *
ard_outcome_get (const ArdContext *context, const ArdStudy *study, const ArdExperiment *experiment,
                 const ArdModelSpec *model, GError **error)
{
  const ArdFoldSpec *folds = &experiment->cross_validation;
  g_autoptr (ArdScratch) owner = ard_scratch_new ();
  Parts parts = { context->job, experiment, study, *model };
  ArdWatcher watcher = { .data = &parts };

  if (model->search.n_axes > 0)
    {
      parts.search = ard_adopt (
          owner, ard_search (context, study, model, false, watch (&watcher, show_search), error));
      if (parts.search == NULL)
        return NULL;
      ard_search_apply (parts.search, parts.search->best, &parts.model);
    }

  parts.holdout = ard_adopt (
      owner, ard_holdout_get (context, study, &parts.model, watch (&watcher, show_holdout), error));
  if (parts.holdout == NULL)
    return NULL;

  double more_fits = (double)folds->folds * folds->repeats + experiment->repeated_splits;
  if (more_fits * (parts.holdout->fit_seconds + parts.holdout->predict_seconds) > BRIEF_SECONDS
      && ard_job_wants_partials (context->job))
    show_holdout (parts.holdout, &parts);

  if (experiment->repeated_splits > 0)
    {
      parts.repeated_splits = ard_adopt (
          owner, ard_repeat_splits (context, study, &parts.model, experiment->repeated_splits,
                                    watch (&watcher, show_repeated_splits), error));
      if (parts.repeated_splits == NULL)
        return NULL;
    }
  if (folds->folds > 0)
    {
      parts.cross_validation =
          ard_adopt (owner, ard_cross_validate (context, study, &parts.model, folds,
                                                watch (&watcher, show_cross_validation), error));
      if (parts.cross_validation == NULL)
        return NULL;
    }
  return assemble (&parts);
}
