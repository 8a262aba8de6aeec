/* The one operation behind every result: fit this model on these rows, score those.
 *
 * Encoding, steps and learner see the training rows only. With a cache, the stages before the
 * learner are shared between models, candidates and slider moves. */
#pragma once

#include "experiment/stage.h"
#include "metrics/predictions.h"

/* Encoding, steps and learner, fitted on all the training rows or on one group's. */
typedef struct
{
  int32_t group;             /* a level of the group column, ARD_MISSING, or ARD_ALL_GROUPS */
  const ArdStage *stage;     /* the last one: its samples are what the learner saw */
  const ArdLearner *learner; /* the model's, or the baseline where the rows are of one class */
  const ArdModel *model;
} ArdPart;

constexpr int ARD_ALL_GROUPS = -2;

typedef struct
{
  const ArdDataset *dataset;
  ArdValues params;        /* resolved */
  const ArdColumn *groups; /* categorical; NULL unless the model is per group */
  size_t group_column;
  size_t n_parts; /* one, or one a group and, last, one of all rows if some group is absent */
  const ArdPart *parts;
  const ArdNotes *notes;
} ArdPipeline;
ARD_DEFINE_AUTOPTR (ArdPipeline)

/* The @rows are distinct. The model's search is not run. @previous is NULL, or was fitted with the
 * same arguments but for the parameter marked ARD_PARAM_GROWS. */
ArdPipeline *ard_pipeline_fit (const ArdContext *context, const ArdDataset *dataset,
                               const ArdModelSpec *model, uint32_t seed, const ArdRows *rows,
                               const ArdPipeline *previous, GError **error);

/* NULL where cancelled, or too large for memory. */
ArdPredictions *ard_pipeline_predict (const ArdContext *context, const ArdPipeline *pipeline,
                                      const ArdRows *rows, GError **error);

/* The same for rows of another @table, such as a grid of points or one with a column shuffled. It
 * has the columns that the model uses at the same positions, with the same types and levels; the
 * others may be NULL. Nothing is cached, and the truth is left for the caller to fill in. */
ArdPredictions *ard_pipeline_predict_table (const ArdPipeline *pipeline, const ArdTable *table,
                                            const ArdRows *rows, ArdJob *job, GError **error);

/* The predictions of a per-group model for the rows of one @group. They may be none. */
ArdPredictions *ard_pipeline_group_predictions (const ArdPipeline *pipeline,
                                                const ArdPredictions *predictions, int32_t group);
