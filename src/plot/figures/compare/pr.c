#include "plot/figures/compare/curve-figure.h"

static const char about_the_area[] = N_ ("The nearer the top right corner, the better; AP, the "
                                         "average precision, is the area under a curve.");

static const ArdCurveFigure pr = {
  .kind = ARD_TRACE_PR,
  .titles = {
    [ARD_CURVES_CLASS] = N_ ("Precision and recall for class “%s”"),
    [ARD_CURVES_MACRO] = N_ ("Precision and recall, averaged over the classes"),
    [ARD_CURVES_CLASSES] = N_ ("Precision and recall of each class: %s"),
    [ARD_CURVES_CONFIDENCE] = N_ ("Precision and recall of right answers"),
  },
  .sentences = {
    [ARD_CURVES_CLASS] = about_the_area,
    [ARD_CURVES_MACRO] = about_the_area,
    [ARD_CURVES_CLASSES] = N_ ("The nearer the top right corner, the better; a mark on the right shows each class’s chance level."),
    [ARD_CURVES_CONFIDENCE] = N_ ("Going left keeps only the most confident answers; going right ends at the model’s accuracy."),
  },
  .x_title = N_ ("Recall"),
  .y_title = N_ ("Precision"),
  .confidence_x_title = N_ ("Right answers accepted"),
  .confidence_y_title = N_ ("Accuracy of accepted answers"),
  /* Translators: short for average precision. */
  .area_title = N_ ("AP"),
  .area_text = N_ ("%s: average precision %s"),
};

static void
draw (ArdCanvas *canvas, const ArdScene *scene, const ArdControls *controls)
{
  ard_curve_figure_draw (&pr, canvas, controls);
}

const ArdFigure ard_figure_pr = {
  .name = "pr",
  /* Translators: short for precision and recall. */
  .title = N_ ("PR"),
  .group = ARD_GROUP_COMPARE,
  .tasks = ARD_CLASSIFICATION,
  .controls = ard_curve_figure_controls,
  .draw = draw,
};
