/* What all the models of an experiment share: the data set and its split. */
#pragma once

#include "experiment/split.h"

typedef struct
{
  const ArdDataset *dataset;
  ArdSplit split;
  const ArdNotes *split_notes;
  uint32_t seed;
  double test_size;
  bool stratify;
  const ArdMetric *metric;
} ArdStudy;
ARD_DEFINE_AUTOPTR (ArdStudy)

ArdStudy *ard_study_get (const ArdContext *context, const ArdExperiment *experiment,
                         GError **error);

/* @experiment with the guesses written in: target, task, ignored columns and the start set. */
ArdExperiment *ard_experiment_complete (const ArdExperiment *experiment, const ArdDataset *dataset);

/* All that the user should know of the files, the data set and the split. It reads every row. */
ArdNotes *ard_study_notes (const ArdStudy *study, const ArdExperiment *experiment, ArdJob *job);

/* Whether what was scored in one study can be shown beside the other: they have the same task,
 * classes and columns, and the same row numbers. */
bool ard_studies_comparable (const ArdStudy *a, const ArdStudy *b);
