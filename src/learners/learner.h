/* What a learner declares, and the list of them.
 *
 * To add one, write NAME.c with a `const ArdLearner ard_learner_NAME`, and add NAME to the list in
 * meson.build. The window, the file format, the Python export and the common tests follow. */
#pragma once

#include "base/job.h"
#include "base/notes.h"
#include "base/param.h"

/* How closely results agree with the Python library's, strongest first. */
typedef enum
{
  ARD_PROMISE_IDENTICAL,
  ARD_PROMISE_ROUNDING,  /* within 1e-8 */
  ARD_PROMISE_OPTIMUM,   /* probabilities within 1e-4 */
  ARD_PROMISE_ACCURACY,  /* accuracy within 0.005 */
  ARD_PROMISE_ALGORITHM, /* the same scores on average over seeds */
} ArdPromise;

/* The Python counterpart of a learner or step. */
typedef struct
{
  const char *module;
  const char *classifier;
  const char *regressor;
  const char *arguments; /* always passed, beside the parameters; may be NULL */
  bool seeded;           /* takes random_state */
  const char *penalised; /* or NULL: the regressor where the first parameter may be above 0 */
} ArdPython;

/* The first member of every learner's own model, which is an object. */
typedef struct
{
  const ArdNotes *notes; /* or NULL */
} ArdModel;
ARD_DEFINE_AUTOPTR (ArdModel)

/* What a learner or a step is fitted on. A learner of classes is given at least two. */
typedef struct
{
  const ArdSamples *samples; /* an object: hold it to keep it */
  ArdValues params;          /* resolved and in range */
  uint32_t seed;
  ArdJob *job;
  /* NULL, or a model fitted on these samples with the same seed and parameters, but for the one
   * marked ARD_PARAM_GROWS, which may be larger or smaller. Its members are shared and only the
   * missing ones are fitted; the result is exactly that of a fresh fit. */
  const ArdModel *previous;
} ArdFit;

/* One node of a tree, as shown to people. Node 0 is the root. */
typedef struct
{
  int32_t feature;  /* −1 for a leaf */
  double threshold; /* rows not above it go left */
  uint32_t left, right;
  size_t n_rows;
  double impurity;     /* NaN for a correction */
  const double *value; /* the share of each class, or the one mean or correction */
} ArdDiagramNode;

typedef struct
{
  size_t n_trees; /* in the model that this tree comes from */
  size_t n_nodes;
  ArdDiagramNode *nodes;
} ArdDiagram;
ARD_DEFINE_AUTOPTR (ArdDiagram)

typedef struct
{
  const char *name;  /* in files */
  const char *title; /* short, marked with N_() */
  const char *help;  /* a sentence or two, marked with N_() */
  ArdTask tasks;
  const ArdParam *params;
  bool scaled;  /* its default steps are standard_scale */
  bool margins; /* its scores are signed margins, not probabilities */
  ArdPython python;
  ArdPromise promise;

  /* NULL with an error where it is cancelled, or cannot run: that it says before it starts. It
   * leaves the job's progress and partial results to its caller. */
  ArdModel *(*fit) (const ArdFit *fit, GError **error);
  /* Fills @scores, zeroed, with a row for each row of @x: a column a class, or one column of
   * predicted values. If @job is cancelled it may stop early, and the caller discards them. Slow
   * ones call ard_job_count_rows(). */
  void (*predict) (const ArdModel *model, const ArdMatrix *x, ArdMatrix *scores, ArdJob *job);

  /* The rest may be NULL. */

  /* The same as predict. A learner that has it needs no matrix and no order of the rows, so without
   * steps it is given samples that are still in the table. For regression only. */
  void (*predict_lens) (const ArdModel *model, const ArdLens *x, ArdMatrix *scores, ArdJob *job);
  /* The class of each row, where that is not simply its first highest score. */
  void (*decide) (const ArdModel *model, const ArdMatrix *scores, int32_t *labels);
  /* Whether these parameters give results identical to Python's, whatever the promise. */
  bool (*identical) (const ArdValues *params, ArdTask task);
  /* Adds each feature's share of the impurity decrease or gain to @shares, zeroed. */
  void (*importance) (const ArdModel *model, double *shares);
  /* A row a feature; one column for a number or for the second of two classes, else one a class. */
  const ArdMatrix *(*coefficients) (const ArdModel *model);
  /* Tree @index, or the last where there are not so many. */
  ArdDiagram *(*diagram) (const ArdModel *model, size_t index, const ArdSamples *samples);
  bool corrections; /* those trees hold corrections, as in gradient boosting, and not answers */
} ArdLearner;

/* In the order of the menu, ending with NULL. */
extern const ArdLearner *const ard_learners[];
const ArdLearner *ard_learner_find (const char *name);

/* The promise as a translated sentence. */
const char *ard_promise_describe (ArdPromise promise);

/* Parameters that several learners declare alike. */
#define ARD_BALANCED ARD_WORD (1)
#define ARD_PARAM_CLASS_WEIGHT ARD_PARAM_CLASS_WEIGHT_AS (NULL)
#define ARD_PARAM_CLASS_WEIGHT_AS(expression)                                                      \
  {                                                                                                \
    .name = "class_weight",                                                                        \
    .label = N_ ("Class weights"),                                                                 \
    .help = N_ ("Balanced weights make a rare class count as much as a common one."),              \
    .type = ARD_PARAM_CHOICE,                                                                      \
    .only = ARD_CLASSIFICATION,                                                                    \
    .initial = ARD_WORD (0),                                                                       \
    .words = { { NULL, N_ ("Equal") }, { "balanced", N_ ("Balanced"), .python = (expression) } },  \
  }
