/* A ROC or precision-recall curve as it is drawn: its mean height over each of many narrow strips.
 * That keeps its area exactly, costs the same to draw for any number of rows, and makes the macro
 * average a plain mean, whose area is the mean of the classes' areas. */
#pragma once

#include "plot/figures/compare/cut.h"
#include "plot/marks.h"

constexpr int ARD_TRACE_STRIPS = 2048;

/* In place of a class: the mean of those whose curve is defined. */
constexpr size_t ARD_MACRO = SIZE_MAX - 1;

typedef enum
{
  ARD_TRACE_ROC,
  ARD_TRACE_PR,
} ArdTraceKind;

typedef struct
{
  ArdTraceKind kind;
  size_t n_curves; /* that it averages; with none there is nothing to draw */
  double area;     /* the AUC or the average precision, from the curves themselves; or NaN */
  double chance;   /* the share of positive rows */
  double heights[ARD_TRACE_STRIPS];
} ArdTrace;

/* For a class, ARD_CONFIDENCE or ARD_MACRO. Borrowed from @predictions. */
const ArdTrace *ard_trace (const ArdPredictions *predictions, ArdTraceKind kind, size_t k);

void ard_trace_draw (ArdCanvas *canvas, const ArdPlot *plot, const ArdTrace *trace,
                     ArdStroke stroke);

/* The distance from @point to the drawn line, and the @values of its nearest point. */
double ard_trace_nearest (const ArdTrace *trace, const ArdPlot *plot, ArdPoint point,
                          ArdPoint *values);

/* Where a cut lies on a curve of that kind. */
ArdPoint ard_trace_point (ArdTraceKind kind, const ArdCut *cut);
/* The cut at one of the scores of a defined @curve that comes nearest to those @values. */
ArdCut ard_trace_cut (ArdTraceKind kind, const ArdCurve *curve, ArdPoint values);
