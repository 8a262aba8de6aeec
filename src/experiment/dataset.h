/* A table with its roles: what to predict, from what, on which rows. */
#pragma once

#include "base/rows.h"
#include "experiment/cache.h"
#include "experiment/experiment.h"

typedef enum
{
  ARD_ROLE_FEATURE,
  ARD_ROLE_TARGET,
  ARD_ROLE_IGNORED,
} ArdRole;

typedef struct
{
  const ArdTable *source; /* as read */
  const ArdTable *table;  /* the same, with the experiment's types */
  const ArdRole *roles;   /* of each column */
  size_t target;
  size_t n_features; /* at least 1 */
  const size_t *features;
  const ArdRows *rows; /* those that have a target, less the duplicates if they are dropped */
  ArdTask task;

  /* The answer for each row of the table, those left out included. */
  const int32_t *labels; /* classification: ARD_MISSING without a target */
  const double *values;  /* regression: NaN without a target */

  size_t n_classes; /* after merging: at least 2, or 0 for regression */
  const char *const *classes;
  const size_t *class_counts; /* among the rows */
  size_t positive;            /* where there are two classes */

  bool forgiving; /* settings that do not fit the table were passed over */
  const ArdNotes *notes;
} ArdDataset;
ARD_DEFINE_AUTOPTR (ArdDataset)

/* The experiment's files or generated rows. */
ArdTable *ard_table_get (const ArdContext *context, const ArdExperiment *experiment,
                         GError **error);
ArdDataset *ard_dataset_get (const ArdContext *context, const ArdExperiment *experiment,
                             GError **error);

/* The same rows and answers, to be learnt from these columns alone. */
ArdDataset *ard_dataset_with_features (const ArdDataset *dataset, const size_t *features,
                                       size_t n_features);

/* The position of the class of that name, or −1. */
ptrdiff_t ard_dataset_find_class (const ArdDataset *dataset, const char *name);
/* The fingerprint of @table as an experiment file holds it. */
char *ard_fingerprint_text (const ArdTable *table);
/* Whether @table is not the one that @experiment was saved with. */
bool ard_data_has_changed (const ArdExperiment *experiment, const ArdTable *table);
