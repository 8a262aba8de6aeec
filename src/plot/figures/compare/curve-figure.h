/* The figure behind both `roc` and `pr`, which differ only in their words and their traces. */
#pragma once

#include "plot/figures/compare/compare.h"
#include "plot/figures/compare/trace.h"

typedef enum
{
  ARD_CURVES_CLASS,      /* every model, for one class */
  ARD_CURVES_MACRO,      /* every model, averaged over the classes */
  ARD_CURVES_CLASSES,    /* every class, for one model */
  ARD_CURVES_CONFIDENCE, /* every model, right against wrong answers */
  ARD_CURVES_MODES,
} ArdCurvesMode;

/* All texts are marked with N_(). */
typedef struct
{
  ArdTraceKind kind;
  const char *titles[ARD_CURVES_MODES]; /* given the name of the class or the model, if any */
  const char *sentences[ARD_CURVES_MODES];
  const char *x_title, *y_title;
  const char *confidence_x_title, *confidence_y_title;
  const char *area_title; /* short, over the legend's values */
  const char *area_text;  /* given a curve's name and its area */
} ArdCurveFigure;

void ard_curve_figure_controls (const ArdScene *scene, ArdControls *controls);
void ard_curve_figure_draw (const ArdCurveFigure *figure, ArdCanvas *canvas,
                            const ArdControls *controls);
