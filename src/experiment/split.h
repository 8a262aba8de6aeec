/* Training and test rows, drawn exactly as scikit-learn draws them. */
#pragma once

#include "experiment/dataset.h"

/* Both are objects, of table rows, and neither is empty. */
typedef struct
{
  const ArdRows *train;
  const ArdRows *test;
} ArdSplit;

typedef struct
{
  size_t count;
  ArdSplit *items;
  const ArdNotes *notes;
} ArdSplits;
ARD_DEFINE_AUTOPTR (ArdSplits)

/* ShuffleSplit or StratifiedShuffleSplit of the data set's rows. */
ArdSplits *ard_splits_draw (const ArdDataset *dataset, double test_size, bool stratify,
                            size_t count, uint32_t seed, ArdJob *job, GError **error);

/* KFold or StratifiedKFold of @rows, repeat after repeat. */
ArdSplits *ard_splits_fold (const ArdDataset *dataset, const ArdRows *rows, const ArdFoldSpec *spec,
                            uint32_t seed, ArdJob *job, GError **error);
