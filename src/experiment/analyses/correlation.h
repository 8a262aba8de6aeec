/* The correlations between columns, clustered so that those that move together are neighbours. */
#pragma once

#include "base/job.h"
#include "base/rows.h"
#include "experiment/analyses/clustering.h"
#include "table/table.h"

typedef enum
{
  ARD_PEARSON,
  ARD_SPEARMAN, /* Pearson's on ranks */
} ArdCorrelationMethod;

typedef struct
{
  size_t count;
  const size_t *columns; /* of the table */
  /* Each pair over the rows that have both values, as in pandas; NaN where either is constant. */
  const ArdMatrix *r;
  const ArdClustering *clustering; /* by the distance 1 − |r| */
} ArdCorrelations;
ARD_DEFINE_AUTOPTR (ArdCorrelations)

/* Of at least one column; a categorical one counts by its codes. NULL only where cancelled. */
ArdCorrelations *ard_correlate (const ArdTable *table, const size_t *columns, size_t count,
                                const ArdRows *rows, ArdCorrelationMethod method, ArdJob *job);

/* Takes the mean from @values, and brings their sum of squares to 1; NaN stays NaN. False, leaving
 * zeros, where they do not vary. */
bool ard_standardise (double *values, size_t count);
