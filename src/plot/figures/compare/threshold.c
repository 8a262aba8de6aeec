#include "plot/figures/compare/threshold.h"

#include "experiment/edit.h"

enum
{
  ONE_CLASS,
  CONFIDENCE,
};

static size_t
chosen_curve (const ArdControls *controls)
{
  return ard_controls_choice (controls, "mode") == CONFIDENCE
             ? ARD_CONFIDENCE
             : ard_controls_choice (controls, "class");
}

/* The curves of the test rows are worked out already, and their ends are the extreme scores. */
static void
add_score_range (ArdRange *range, const ArdResults *results, unsigned id, size_t k)
{
  const ArdModelResult *result = results != NULL ? ard_results_model (results, id) : NULL;

  if (result == NULL || result->outcome == NULL)
    return;

  const ArdCurve *curve = ard_curve (result->outcome->test, k);
  ard_range_add (range, curve->thresholds[0]);
  ard_range_add (range, curve->thresholds[curve->count - 1]);
}

/* Margins have an option of their own, so that a probability is never taken for one. */
static void
add_margin (const ArdScene *scene, ArdControls *controls, const ArdModelResult *result)
{
  size_t n_classes = scene->results->study->dataset->n_classes, k = chosen_curve (controls);
  /* Among many classes a score counts duels won, and the usual winner wins them all. */
  double initial = n_classes > 2 ? n_classes - 1.5 : k == ARD_CONFIDENCE ? 1 : 0;
  ArdRange range = { initial - 1, initial + 1 };

  add_score_range (&range, scene->results, result->model->id, k);
  add_score_range (&range, scene->ghost, result->model->id, k);
  ard_controls_add_number (controls, "margin", _ ("Threshold"), floor (range.min), ceil (range.max),
                           0.01, initial);
}

/* A full-grown tree scores only 0 and 1, which leaves a threshold nothing to do. */
static unsigned
last_graded_model (const ArdExperiment *experiment)
{
  for (size_t m = experiment->n_models; m-- > 0;)
    {
      const ArdModelSpec *model = &experiment->models[m];
      if (!model->hidden && !g_str_equal (model->learner->name, "baseline")
          && !g_str_equal (model->learner->name, "decision_tree"))
        return model->id;
    }
  return 0;
}

static void
add_controls (const ArdScene *scene, ArdControls *controls)
{
  static const ArdChoice modes[] = { { "class", N_ ("One class") },
                                     { "confidence", N_ ("Right against wrong") },
                                     { NULL } };
  size_t mode = ard_controls_add_choice (controls, "mode", _ ("Show"), modes, ONE_CLASS);
  bool two = scene->results->study->dataset->n_classes == 2;

  if (mode == ONE_CLASS)
    ard_compare_add_class (controls, scene);

  const ArdModelResult *result =
      ard_controls_add_model_or (controls, scene, last_graded_model (scene->results->experiment));
  if (result != NULL && result->model->learner->margins)
    add_margin (scene, controls, result);
  else
    /* Between two classes, no answer is given with less than even odds. */
    ard_controls_add_number (controls, "threshold", _ ("Threshold"), 0, 1, 0.005,
                             mode == CONFIDENCE && two ? 0.75 : 0.5);
}

void
ard_threshold_set (const ArdThresholdView *view, double threshold, ArdExperiment *copy)
{
  const ArdControl *control = view->control;

  ard_experiment_set_option (copy, "threshold", control->name,
                             ard_number_exact (CLAMP (threshold, control->min, control->max)).text);
}

ArdNumber
ard_threshold_format_rate (double rate)
{
  ArdNumber number = ard_typeset_fixed (rate, 3);

  if (isnan (rate))
    /* Translators: a precision or a recall of 0 out of 0. */
    g_strlcpy (number.text, C_ ("rate", "undefined"), sizeof number.text);
  return number;
}

void
ard_threshold_describe (const ArdCut *cut, ArdHover *hover)
{
  ard_hover_add (hover, _ ("Threshold: %s"), ard_typeset_short (cut->threshold, 3).text);
  ard_hover_add (hover, _ ("Precision: %s"), ard_threshold_format_rate (cut->precision).text);
  ard_hover_add (hover, _ ("Recall: %s"), ard_threshold_format_rate (cut->recall).text);
  ard_hover_add (hover, _ ("False positive rate: %s"),
                 ard_threshold_format_rate (cut->false_positive_rate).text);
}

static void
name_by_confidence (ArdCanvas *canvas, ArdThresholdView *view)
{
  /* Vermilion, so that wrong answers stand out, and blue. */
  view->colours[0] = ard_theme_class_colour (canvas->theme, 1);
  view->colours[1] = ard_theme_class_colour (canvas->theme, 0);
  view->score_title = _ ("Confidence in the answer");
  view->truths[0] = C_ ("answers", "Wrong");
  view->truths[1] = C_ ("answers", "Right");
  view->answers[0] = C_ ("answers", "Rejected");
  view->answers[1] = C_ ("answers", "Accepted");
  view->cells[0][0] = _ ("Wrong, rejected");
  view->cells[0][1] = _ ("Wrong, accepted");
  view->cells[1][0] = _ ("Right, rejected");
  view->cells[1][1] = _ ("Right, accepted");
}

static void
name_by_class (ArdCanvas *canvas, ArdThresholdView *view)
{
  const ArdDataset *dataset = canvas->scene->results->study->dataset;
  const char *name = dataset->classes[view->k];

  view->colours[0] =
      dataset->n_classes == 2 ? ard_stroke_class (canvas, 1 - view->k).colour : canvas->muted;
  view->colours[1] = ard_stroke_class (canvas, view->k).colour;
  view->score_title = ard_canvas_printf (
      canvas, view->predictions->margins ? _ ("Margin for “%s”") : _ ("Probability of “%s”"), name);
  view->truths[0] = view->answers[0] =
      dataset->n_classes == 2 ? dataset->classes[1 - view->k] : C_ ("classes", "Others");
  view->truths[1] = view->answers[1] = name;
  view->cells[0][0] = _ ("True negatives");
  view->cells[0][1] = _ ("False positives");
  view->cells[1][0] = _ ("False negatives");
  view->cells[1][1] = _ ("True positives");
}

static void
fill_view (ArdCanvas *canvas, const ArdControls *controls, ArdThresholdView *view)
{
  view->predictions = ard_compare_predictions (controls, view->series.result);
  view->ghost = ard_compare_predictions (controls, view->series.ghost);
  view->k = chosen_curve (controls);
  view->curve = ard_curve (view->predictions, view->k);
  view->control = &controls->items[controls->count - 1];
  view->cut = ard_cut_at (view->curve, view->control->value);

  if (view->k == ARD_CONFIDENCE)
    name_by_confidence (canvas, view);
  else
    name_by_class (canvas, view);
}

static void
draw_heading (ArdCanvas *canvas, const ArdControls *controls, const ArdModelResult *result)
{
  const char *title = result != NULL
                          ? ard_printf (canvas->scratch, _ ("Threshold on the test rows: %s"),
                                        ard_model_title (result->model))
                          : _ ("Threshold");

  ard_canvas_heading (
      canvas, title,
      chosen_curve (controls) == ARD_CONFIDENCE
          ? ard_canvas_with_hint (canvas, _ ("Answers to the right of the line are accepted."),
                                  _ ("Drag it to ask for more confidence, or less."))
          : ard_canvas_with_hint (canvas,
                                  _ ("Rows to the right of the line are answered positive."),
                                  _ ("Drag it to trade precision for recall.")));
}

static void
draw (ArdCanvas *canvas, const ArdScene *scene, const ArdControls *controls)
{
  const ArdModelResult *result = ard_controls_model (controls, scene);
  ArdThresholdView *view = ard_array (canvas->picture, ArdThresholdView, 1);

  draw_heading (canvas, controls, result);
  if (!ard_series_single (canvas, ARD_SHOW_OUTCOME, result, &view->series))
    return;
  fill_view (canvas, controls, view);

  ArdRect left = canvas->area;
  ArdRect right =
      ard_rect_cut (&left, ARD_RIGHT, fmax (0.37 * left.width, fmin (180, left.width / 2)));
  ard_rect_cut (&left, ARD_RIGHT, 1.5 * ARD_GAP);
  ard_threshold_draw_scores (canvas, left, view);
  ard_threshold_draw_roc (canvas, ard_rect_cut (&right, ARD_TOP, 0.54 * right.height), view);
  ard_rect_cut (&right, ARD_TOP, ARD_GAP);
  ard_threshold_draw_matrix (canvas, right, view);
  ard_series_veil (canvas, &view->series, canvas->area);
  if (view->ghost != NULL)
    ard_canvas_ghost_status (canvas);

  ard_canvas_describe (canvas, _ ("At a threshold of %s, precision is %s and recall is %s."),
                       ard_typeset_short (view->cut.threshold, 3).text,
                       ard_threshold_format_rate (view->cut.precision).text,
                       ard_threshold_format_rate (view->cut.recall).text);
}

const ArdFigure ard_figure_threshold = {
  .name = "threshold",
  .title = N_ ("Threshold"),
  .group = ARD_GROUP_COMPARE,
  .tasks = ARD_CLASSIFICATION,
  .controls = add_controls,
  .draw = draw,
};
