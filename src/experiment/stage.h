/* Training rows on their way to a learner: encoded, then after each step.
 *
 * A first step that can rewrite its features does so in an encoding of its own, which saves the
 * memory and the time of a second matrix. The stage of that encoding is left with no samples, and
 * never has any where the step learns nothing. */
#pragma once

#include "experiment/dataset.h"
#include "steps/encoder.h"

typedef struct ArdStage ArdStage;
struct ArdStage
{
  const ArdStage *before; /* NULL for the encoding */
  const ArdEncoder *encoder;
  const ArdStep *step; /* NULL for the encoding, like the next */
  const ArdTransform *transform;

  const ArdTable *table;
  const ArdRows *rows;       /* the training rows, as the samples have them; resampling adds more */
  const ArdSamples *samples; /* what comes out. Its labels count only the classes present */
  const int32_t *classes;    /* the data set's class for each of those */
  const ArdFeature *features; /* where each column of the samples comes from */
  size_t n_features;
};
ARD_DEFINE_AUTOPTR (ArdStage)

/* The stage after the last of @steps. The column @without, unless it is SIZE_MAX, is no feature. */
ArdStage *ard_stage_get (const ArdContext *context, const ArdDataset *dataset, const ArdRows *rows,
                         size_t without, const ArdStepSpec *steps, size_t n_steps, uint32_t seed,
                         GError **error);

/* The encoding alone, where that suits, with its rows sorted and its samples left in the table. */
bool ard_stage_suits_lens (const ArdDataset *dataset, const ArdRows *rows);
ArdStage *ard_stage_get_lens (const ArdContext *context, const ArdDataset *dataset,
                              const ArdRows *rows, size_t without, GError **error);

/* The features of any @rows as they come out of @stage. NULL only where cancelled. */
ArdMatrix *ard_stage_apply (const ArdContext *context, const ArdStage *stage, const ArdTable *table,
                            const ArdRows *rows, GError **error);
