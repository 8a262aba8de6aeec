/* A boosted model: constant margins, to which each round adds one tree for each margin. */
#pragma once

#include "learners/boosting/loss.h"
#include "learners/boosting/tree.h"
#include "learners/learner.h"
#include "learners/recall.h"

/* An object, shared by the models that were grown from one another. It is only ever used after
 * the same earlier rounds. */
typedef struct
{
  ArdBoostTree *trees;
} ArdRound;

typedef struct
{
  ArdModel base;
  ArdLoss loss;
  const ArdBinning *binning;
  size_t n_rounds;
  const ArdRound **rounds;
  ArdRecall *recall;
} ArdEnsemble;
ARD_DEFINE_AUTOPTR (ArdEnsemble)

/* The margins of the rows of @x, for the caller to change. NULL if @job is cancelled. */
ArdMatrix *ard_ensemble_margins (const ArdEnsemble *ensemble, const ArdMatrix *x, ArdJob *job);
/* Keeps @margins, which nobody may change from now on, as those of @x. */
void ard_ensemble_remember (const ArdEnsemble *ensemble, const ArdMatrix *x,
                            const ArdMatrix *margins);

/* For ArdLearner. */
void ard_ensemble_predict (const ArdModel *model, const ArdMatrix *x, ArdMatrix *scores,
                           ArdJob *job);
void ard_ensemble_importance (const ArdModel *model, double *shares);
/* The trees come round by round, one for each margin. A node's one value is what the tree adds to
 * that margin, on average over the node's training rows; it has no impurity. */
ArdDiagram *ard_ensemble_diagram (const ArdModel *model, size_t index, const ArdSamples *samples);
