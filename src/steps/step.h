/* What a step between encoding and the learner declares, and the list of them.
 *
 * To add one, write NAME.c with a `const ArdStep ard_step_NAME`, and add NAME to meson.build. */
#pragma once

#include "learners/learner.h"

/* The first member of every step's own fitted state, which is an object. */
typedef struct
{
  const ArdNotes *notes; /* or NULL */
  /* For a selection, the features that come out, ascending. NULL where all do. */
  const size_t *kept;
  size_t n_kept;
  /* For a step that changes the training rows and leaves other rows alone, the new samples. */
  const ArdSamples *resampled;
} ArdTransform;
ARD_DEFINE_AUTOPTR (ArdTransform)

/* Turns @count @values of one @feature into new ones in @out, which may be the same array. */
typedef void (*ArdRewriteFunc) (const ArdTransform *transform, size_t feature, const double *values,
                                size_t count, double *out);

typedef struct
{
  const char *name;  /* in files */
  const char *title; /* short, marked with N_() */
  const char *help;  /* marked with N_() */
  ArdTask tasks;
  const ArdParam *params;
  ArdPython python;
  ArdPromise promise;

  /* Learns from the training rows, which may all be of one class. */
  ArdTransform *(*fit) (const ArdFit *fit, GError **error);
  /* New features, all finite, for any rows. NULL for a step that resamples. */
  ArdMatrix *(*apply) (const ArdTransform *transform, const ArdMatrix *x);
  /* Optional: the same, for a step that changes each value by itself. */
  ArdRewriteFunc rewrite;
  /* For such a step: as a first one it may be fitted on no samples, and rewrite rows as they are
   * picked. */
  bool learns_nothing;
  /* For a selection: as a first step it may be fitted on samples that are still in the table. The
   * features that it drops are then never picked. */
  bool reads_lens;
} ArdStep;

/* In the order of the menu, ending with NULL. */
extern const ArdStep *const ard_steps[];
const ArdStep *ard_step_find (const char *name);
