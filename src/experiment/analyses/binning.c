#include "experiment/analyses/binning.h"

/* Above this, doubles no longer tell a whole number from its neighbour's half. */
constexpr double LARGEST_WHOLE = 1e15;

ArdBins
ard_bins_new (double min, double max, bool whole, size_t wanted)
{
  if (isnan (min))
    return (ArdBins){ 1, 0, 1 };
  if (whole && MAX (fabs (min), fabs (max)) < LARGEST_WHOLE)
    {
      double width = ceil ((max - min + 1) / (double)wanted);
      double count = ceil ((max - min + 1) / width);
      return (ArdBins){ (size_t)count, min - 0.5, min - 0.5 + count * width, true };
    }
  if (min < max)
    return (ArdBins){ wanted, min, max };

  double half = MAX (0.5, fabs (min) * 1e-6);
  return (ArdBins){ 1, MAX (min - half, -G_MAXDOUBLE), MIN (max + half, G_MAXDOUBLE) };
}

/* Halves, so that the widest range does not overflow. */
static inline double
half_width (const ArdBins *bins)
{
  return (bins->end / 2 - bins->start / 2) / (double)bins->count;
}

static inline double
edge_at (const ArdBins *bins, double half, size_t i)
{
  return 2 * (bins->start / 2 + (double)i * half);
}

double
ard_bins_edge (const ArdBins *bins, size_t i)
{
  return i == bins->count ? bins->end : edge_at (bins, half_width (bins), i);
}

/* As in NumPy, the edges settle what the division leaves in doubt. */
static inline size_t
find_bin (const ArdBins *bins, double half, double value)
{
  double position = (value / 2 - bins->start / 2) / half;
  size_t last = bins->count - 1;
  size_t bin = position > 0 ? (size_t)MIN (position, (double)last) : 0;

  if (bin > 0 && value < edge_at (bins, half, bin))
    return bin - 1;
  return bin < last && value >= edge_at (bins, half, bin + 1) ? bin + 1 : bin;
}

size_t
ard_bins_find (const ArdBins *bins, double value)
{
  return find_bin (bins, half_width (bins), value);
}

static ArdBins
column_bins (const ArdColumn *column, const ArdRows *rows, size_t wanted)
{
  if (column->type == ARD_CATEGORICAL)
    {
      size_t n_levels = MAX (column->n_levels, 1);
      return ard_bins_new (0, (double)n_levels - 1, true, n_levels);
    }
  if (rows->count == column->n_rows)
    return ard_bins_new (column->min, column->max, column->whole, wanted);

  double min = NAN, max = NAN;
  for (size_t i = 0; i < rows->count; i++)
    {
      min = fmin (min, column->values[rows->items[i]]);
      max = fmax (max, column->values[rows->items[i]]);
    }
  return ard_bins_new (min, max, column->whole, wanted);
}

ArdHistogram *
ard_histogram_new (const ArdColumn *column, const ArdRows *rows, const int32_t *groups,
                   size_t n_groups, size_t wanted)
{
  ArdHistogram *histogram = ard_new (ArdHistogram);
  ArdBins bins = column_bins (column, rows, wanted);
  size_t *counts = ard_array (histogram, size_t, bins.count * n_groups);
  size_t *totals = ard_array (histogram, size_t, bins.count);
  double half = half_width (&bins);
  size_t n_missing = 0;

  for (size_t i = 0; i < rows->count; i++)
    {
      uint32_t row = rows->items[i];
      int32_t group = groups != NULL ? groups[row] : 0;
      double value = ard_column_number (column, row);

      if (group >= 0 && isnan (value))
        n_missing++;
      else if (group >= 0)
        counts[find_bin (&bins, half, value) * n_groups + group]++;
    }
  for (size_t i = 0; i < bins.count * n_groups; i++)
    totals[i / n_groups] += counts[i];

  *histogram = (ArdHistogram){ ard_hold (histogram, column),
                               ard_hold (histogram, rows),
                               groups,
                               n_groups,
                               bins,
                               counts,
                               totals,
                               n_missing };
  return histogram;
}

ArdRows *
ard_histogram_rows (const ArdHistogram *histogram, size_t bin)
{
  ArdRows *found = ard_rows_new (histogram->totals[bin]);
  double half = half_width (&histogram->bins);

  for (size_t i = 0; i < histogram->rows->count; i++)
    {
      uint32_t row = histogram->rows->items[i];
      double value = ard_column_number (histogram->column, row);

      if (!isnan (value) && find_bin (&histogram->bins, half, value) == bin
          && (histogram->groups == NULL || histogram->groups[row] >= 0))
        ard_rows_append (found, row);
    }
  return found;
}
