/* An experiment: everything that decides the results, and how they are shown.
 *
 * It is an immutable value. To change one, copy it, edit the copy, and share that:
 *
 *   g_autoptr (ArdExperiment) next = ard_experiment_copy (current);
 *   next->seed = 7;
 *
 * Strings and arrays put into the copy must belong to it (ard_strdup (next, …)) or be static.
 * Lists are replaced, never written in: see lists.h and edit.h. */
#pragma once

#include "experiment/lists.h"
#include "metrics/metric.h"
#include "steps/step.h"
#include "table/generator.h"
#include "table/import.h"

constexpr int ARD_MAX_MODELS = 24;
constexpr int ARD_MAX_STEPS = 8;
constexpr int ARD_MAX_CLASSES = 200;
constexpr int ARD_MAX_FOLDS = 1000;
constexpr int ARD_MAX_REPEATS = 1000;
constexpr int ARD_MAX_CANDIDATES = 10000;

typedef struct
{
  ArdImport import;              /* with absolute paths, unless there is a generator */
  const ArdGenerator *generator; /* or NULL */
  ArdValues generator_params;
  const char *fingerprint; /* of the table when it was saved, or NULL */
  const char *credit;      /* who made the data, or NULL */
  unsigned reading;        /* not saved: files are read again only when this changes */
} ArdDataSpec;

typedef struct
{
  const ArdStep *step;
  ArdValues params;
} ArdStepSpec;

/* The values that a search tries for one parameter. */
typedef struct
{
  size_t param; /* a position among the learner's */
  size_t count;
  const double *values;
} ArdGridAxis;

typedef struct
{
  unsigned folds;
  size_t n_axes;                    /* 0: no search */
  ArdGridAxis axes[ARD_MAX_PARAMS]; /* sorted by name */
} ArdSearchSpec;

typedef struct
{
  unsigned id;      /* not saved: never 0, and the same through every edit of this model */
  const char *name; /* or NULL */
  unsigned colour;  /* a position in the palette, which also picks the line's dashes */
  bool hidden;      /* left out of the figures */
  const ArdLearner *learner;
  ArdValues params;
  size_t n_steps;
  ArdStepSpec steps[ARD_MAX_STEPS];
  const char *per_group; /* a column, or NULL */
  ArdSearchSpec search;
} ArdModelSpec;

typedef struct
{
  unsigned folds; /* 0: no cross-validation */
  unsigned repeats;
  bool shuffle;
  bool stratify; /* has no effect on regression */
  bool all_rows; /* rather than the training rows */
} ArdFoldSpec;

#define ARD_FOLDS_DEFAULT                                                                          \
  ((ArdFoldSpec){ .folds = 5, .repeats = 1, .shuffle = true, .stratify = true })

/* What is on show. It never changes a result. */
typedef struct
{
  const char *figure; /* a figure's name, "table" or "report"; NULL for the usual one */
  ArdPairs options;   /* of all figures, each under "FIGURE.OPTION" */
  unsigned model;     /* the id of the selected model, or 0 */
} ArdView;

/* A lesson's texts are English, and go through gettext when shown. */
typedef struct
{
  const char *text;
  ArdView view; /* what it opens, if it has a figure */
} ArdPrompt;

typedef struct
{
  const char *title; /* NULL: not a lesson */
  const char *summary;
  size_t n_prompts;
  const ArdPrompt *prompts;
} ArdLesson;

typedef struct
{
  const char *origin; /* not saved: the file that it was loaded from, or NULL */
  ArdDataSpec data;
  const char *target;        /* NULL: guess */
  ArdTask task;              /* ARD_TASK_UNKNOWN: guess */
  const char *const *ignore; /* NULL: guess */
  ArdPairs types;            /* column → "numeric" or "categorical" */
  bool drop_duplicates;
  ArdPairs merge_classes; /* class → class */
  const char *positive;   /* NULL: the rarer class */
  /* Not saved: settings that no longer fit the data are dropped, where they would be errors. */
  bool forgiving;

  uint32_t seed;
  double test_size;
  bool stratify;
  const ArdMetric *metric; /* NULL: the task's default */
  ArdFoldSpec cross_validation;
  unsigned repeated_splits; /* 0: none */

  bool start_set; /* the models are still to be chosen, once the task is known */
  size_t n_models;
  ArdModelSpec *models;

  ArdView view;
  ArdLesson lesson;
} ArdExperiment;
ARD_DEFINE_AUTOPTR (ArdExperiment)

/* The defaults, on CSV files. Several get a source column that holds their names. */
ArdExperiment *ard_experiment_new_for_files (const char *const *paths);
ArdExperiment *ard_experiment_new_for_generator (const ArdGenerator *generator);
/* The defaults, with no data yet. */
ArdExperiment *ard_experiment_new (void);
ArdExperiment *ard_experiment_copy (const ArdExperiment *experiment);

/* The model with that id, or NULL. Write through it only in a copy not yet shared. */
ArdModelSpec *ard_experiment_model (const ArdExperiment *experiment, unsigned id);
/* The selected model; otherwise the first tree, or else the last model; NULL with none. */
const ArdModelSpec *ard_experiment_selected (const ArdExperiment *experiment);
/* The data's name for people: its files', or its generator's. */
char *ard_experiment_title (const ArdExperiment *experiment);

/* Refuses to let an export at @path replace the experiment's file or its data. */
bool ard_experiment_check_output (const ArdExperiment *experiment, const char *path,
                                  GError **error);

/* A copy of @search whose arrays belong to @owner. */
ArdSearchSpec ard_search_spec_copy (void *owner, const ArdSearchSpec *search);

/* A value for ArdDataSpec's reading that no experiment has had. */
unsigned ard_next_reading (void);

/* A model with its learner's default parameters and steps. */
ArdModelSpec ard_model_spec (const ArdLearner *learner);
/* Its name for people, and in JSON and scripts. */
const char *ard_model_title (const ArdModelSpec *model);
const char *ard_model_name (const ArdModelSpec *model);
/* The weakest promise of its parts. */
ArdPromise ard_model_promise (const ArdModelSpec *model, ArdTask task);
/* The counterpart of its learner, with these settings. */
ArdPython ard_model_python (const ArdModelSpec *model);
/* False, with the reason, where the model's learner does not serve @task. */
bool ard_model_suits (const ArdModelSpec *model, ArdTask task, GError **error);
