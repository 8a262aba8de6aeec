/* The bars of a histogram, for one group of rows or several. */
#pragma once

#include "experiment/analyses/binning.h"
#include "plot/toolkit.h"

typedef enum
{
  ARD_BARS_OVERLAID, /* side by side, for categories */
  ARD_BARS_STACKED,
  ARD_BARS_SHARES, /* overlaid, each group in percent of its own rows */
} ArdBarStyle;

/* The axes that hold the bars, without titles. */
ArdPlotSpec ard_bars_plot (const ArdHistogram *histogram, ArdBarStyle style);
/* In the colours of the groups' @looks; see ard_look(). */
void ard_bars_draw (ArdCanvas *canvas, const ArdPlot *plot, const ArdHistogram *histogram,
                    ArdBarStyle style, const size_t *looks);

/* Writes the total of each bin over its stacked bar, unless they are too narrow. */
void ard_bars_label (ArdCanvas *canvas, const ArdPlot *plot, const ArdHistogram *histogram);

/* Translucent histograms in those colours, each with its outline above all the fills, from
 * a height for each bin of each. */
void ard_draw_overlaid_bins (ArdCanvas *canvas, const ArdPlot *plot, const ArdBins *bins,
                             double *const *heights, const size_t *looks, size_t count);

/* The bin under a point and its whole column of the plot; false where there is none. */
bool ard_bins_locate (const ArdBins *bins, const ArdPlot *plot, ArdPoint point, size_t *bin,
                      ArdRect *column);
/* What a bin holds, for people: "9.5 to 10", "3" or a level. */
char *ard_histogram_bin_name (const ArdHistogram *histogram, size_t bin);
