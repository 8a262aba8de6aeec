/* An experiment with what is known of it so far: an immutable snapshot for views to read. */
#pragma once

#include "experiment/outcome.h"

typedef struct ArdRequest ArdRequest;

/* Extra work that a figure needs for each model, done only while that figure is on show. It
 * returns an object, may publish partial ones to the job, and is cached for the caller. After a
 * search, @model has the best values. */
typedef void *(*ArdAnalyseFunc) (const ArdContext *context, const ArdOutcome *outcome,
                                 const ArdRequest *request, GError **error);

struct ArdRequest
{
  ArdAnalyseFunc analyse; /* NULL: nothing */
  unsigned model;         /* the id of the only model wanted, or 0 for all that are not hidden */
  size_t arguments[4];    /* the analysis's own: columns, a parameter, a count */
};

typedef enum
{
  ARD_STATE_WORKING,
  ARD_STATE_DONE,
  ARD_STATE_STOPPED,
  ARD_STATE_FAILED,
} ArdState;

/* How far a piece of work has come. */
typedef struct
{
  ArdState state;
  bool stale;        /* the value beside it was made for other settings */
  const char *error; /* where it failed */
} ArdStatus;

/* A stale value may come from another study, but always has the same task, classes and columns. Its
 * own predictions say which rows it was scored on. */
typedef struct
{
  const ArdModelSpec *model;
  const ArdOutcome *outcome; /* NULL, or with predictions */
  const ArdSearch *search;   /* the model's search so far, or NULL */
  ArdStatus status;
  const void *analysis; /* NULL, or made by the results' request's function */
  ArdStatus analysis_status;
} ArdModelResult;

typedef struct
{
  const ArdExperiment *experiment; /* complete */
  const ArdStudy *study;
  const ArdNotes *notes; /* of the study; never NULL, but they may come a moment later */
  ArdRequest request;
  size_t n_models;
  ArdModelResult *models; /* in the experiment's order */
} ArdResults;
ARD_DEFINE_AUTOPTR (ArdResults)

/* Results whose models are all still to be worked out, for their maker to fill in. */
ArdResults *ard_results_new (const ArdExperiment *experiment, const ArdStudy *study,
                             const ArdNotes *notes);

/* Runs everything on the calling thread and the pool. A model that fails does not fail the rest. */
ArdResults *ard_results_compute (const ArdContext *context, const ArdExperiment *experiment,
                                 GError **error);
/* The same without running any model, for views of the data alone. */
ArdResults *ard_results_compute_data (const ArdContext *context, const ArdExperiment *experiment,
                                      GError **error);
/* @results with the analysis that @request asks for. */
ArdResults *ard_results_analyse (const ArdContext *context, const ArdResults *results,
                                 const ArdRequest *request);

/* Whether @request is for this model, and the same as @other. */
bool ard_request_covers (const ArdRequest *request, const ArdModelSpec *model);
bool ard_request_equal (const ArdRequest *request, const ArdRequest *other);
/* The analysis of one whole @outcome, through the cache. */
void *ard_request_run (const ArdContext *context, const ArdOutcome *outcome,
                       const ArdRequest *request, GError **error);

/* The model with that id, or NULL. */
const ArdModelResult *ard_results_model (const ArdResults *results, unsigned id);
/* Whether any model or analysis is still at work. */
bool ard_results_busy (const ArdResults *results);
