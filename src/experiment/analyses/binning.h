/* Histograms: equal bins over a range, and the rows counted into them. */
#pragma once

#include "base/rows.h"
#include "table/column.h"

/* Each bin holds its lower edge, and the last its upper edge too. */
typedef struct
{
  size_t count; /* at least 1 */
  double start, end;
  bool whole; /* the edges fall halfway between whole numbers */
} ArdBins;

/* NumPy's @wanted bins from @min to @max. Where the values are @whole, at most @wanted bins that
 * each cover as many whole numbers, so that the bars show no false comb. */
ArdBins ard_bins_new (double min, double max, bool whole, size_t wanted);
/* Edge @i, from 0 to the count. */
double ard_bins_edge (const ArdBins *bins, size_t i);
/* The bin of @value, which is not NaN; the nearest where it is outside. */
size_t ard_bins_find (const ArdBins *bins, double value);

/* A categorical column has a bin a level, from −0.5 on. */
typedef struct
{
  const ArdColumn *column;
  const ArdRows *rows;
  const int32_t *groups; /* of each row of the column, negative to leave it out; NULL for one */
  size_t n_groups;
  ArdBins bins;
  const size_t *counts; /* those of the first bin, group by group, then those of the second… */
  const size_t *totals; /* of each bin */
  size_t n_missing;
} ArdHistogram;
ARD_DEFINE_AUTOPTR (ArdHistogram)

/* Holds @column and @rows. @groups must outlast any call to ard_histogram_rows(). */
ArdHistogram *ard_histogram_new (const ArdColumn *column, const ArdRows *rows,
                                 const int32_t *groups, size_t n_groups, size_t wanted);
/* The rows counted in @bin. */
ArdRows *ard_histogram_rows (const ArdHistogram *histogram, size_t bin);
