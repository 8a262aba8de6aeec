/* The four panels of the figure `threshold`, and what they show together. */
#pragma once

#include "plot/figures/compare/compare.h"
#include "plot/figures/compare/trace.h"

/* It belongs to the picture. Pairs are for negative rows, then positive ones. */
typedef struct
{
  ArdSeries series;
  const ArdPredictions *predictions;
  const ArdPredictions *ghost; /* or NULL */
  size_t k;                    /* a class, or ARD_CONFIDENCE */
  const ArdCurve *curve;
  const ArdControl *control; /* the threshold's */
  ArdCut cut;

  const char *score_title;
  const char *truths[2];
  const char *answers[2];
  const char *cells[2][2]; /* as the cut's counts */
  ArdColour colours[2];
} ArdThresholdView;

/* The histograms of the scores, over precision and recall, on one axis that can be dragged. */
void ard_threshold_draw_scores (ArdCanvas *canvas, ArdRect area, const ArdThresholdView *view);
void ard_threshold_draw_roc (ArdCanvas *canvas, ArdRect area, const ArdThresholdView *view);
void ard_threshold_draw_matrix (ArdCanvas *canvas, ArdRect area, const ArdThresholdView *view);

/* Moves the threshold in @copy. */
void ard_threshold_set (const ArdThresholdView *view, double threshold, ArdExperiment *copy);
/* "0.523", or a word for NaN. */
ArdNumber ard_threshold_format_rate (double rate);
/* Adds a cut's threshold and rates to a hover text. */
void ard_threshold_describe (const ArdCut *cut, ArdHover *hover);
