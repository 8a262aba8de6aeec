#include "plot/figures/compare/curve-figure.h"

static const ArdCurveFigure roc = {
  .kind = ARD_TRACE_ROC,
  .titles = {
    [ARD_CURVES_CLASS] = N_ ("ROC curves for class “%s”"),
    [ARD_CURVES_MACRO] = N_ ("ROC curves, averaged over the classes"),
    [ARD_CURVES_CLASSES] = N_ ("ROC curve of each class: %s"),
    [ARD_CURVES_CONFIDENCE] = N_ ("ROC curves of right against wrong answers"),
  },
  .sentences = {
    [ARD_CURVES_CLASS] = N_ ("The nearer the top left corner, the better the model ranks this class above the rest."),
    [ARD_CURVES_MACRO] = N_ ("The nearer the top left corner, the better; each class counts the same."),
    [ARD_CURVES_CLASSES] = N_ ("The nearer the top left corner, the better the class is told from the rest."),
    [ARD_CURVES_CONFIDENCE] = N_ ("Above the diagonal, a model is more confident when it is right than when it is wrong."),
  },
  .x_title = N_ ("False positive rate"),
  .y_title = N_ ("True positive rate (recall)"),
  .confidence_x_title = N_ ("Wrong answers accepted"),
  .confidence_y_title = N_ ("Right answers accepted"),
  /* Translators: the area under the ROC curve. */
  .area_title = N_ ("AUC"),
  .area_text = N_ ("%s: AUC %s"),
};

static void
draw (ArdCanvas *canvas, const ArdScene *scene, const ArdControls *controls)
{
  ard_curve_figure_draw (&roc, canvas, controls);
}

const ArdFigure ard_figure_roc = {
  .name = "roc",
  .title = N_ ("ROC"),
  .group = ARD_GROUP_COMPARE,
  .tasks = ARD_CLASSIFICATION,
  .controls = ard_curve_figure_controls,
  .draw = draw,
};
