/* The figures that compare models show the right numbers. Expected values are counted here from the
 * predictions, row by row, or read from the pixels. */
#include "plot/figures/compare/trace.h"
#include "plot/scenes.h"
#include "support/support.h"

static const ArdSize window = { 700, 400 };
static const ArdTheme light = { false, 1 };

static ArdExperiment *
wine (void)
{
  return scene_experiment (test_source_path ("data/examples/wine-white.csv"),
                           "'models': [{'learner': 'decision_tree', 'params': {'max_depth': 5}}]");
}

static ArdExperiment *
titanic (const char *learner)
{
  g_autofree char *members =
      g_strdup_printf ("'target': 'survived', 'models': [{'learner': '%s'}]", learner);

  return scene_experiment (test_source_path ("data/examples/titanic.csv"), members);
}

static const ArdPredictions *
test_predictions (const ArdResults *results)
{
  return results->models[0].outcome->test;
}

static double
score_of (const ArdPredictions *predictions, size_t k, size_t i)
{
  return ard_matrix_column (predictions->scores, k)[i];
}

/* The chance that a row of the class scores above a row of another, ties counting half. */
static double
count_pairs (const ArdPredictions *predictions, size_t k)
{
  double won = 0, pairs = 0;

  for (size_t i = 0; i < predictions->count; i++)
    for (size_t j = 0; j < predictions->count && predictions->labels[i] == (int32_t)k; j++)
      if (predictions->labels[j] != (int32_t)k)
        {
          double a = score_of (predictions, k, i), b = score_of (predictions, k, j);
          won += a > b ? 1 : a == b ? 0.5 : 0;
          pairs++;
        }
  return won / pairs;
}

/* [truly of class @k][scores at least @threshold] */
static void
count_cells (const ArdPredictions *predictions, size_t k, double threshold, size_t cells[2][2])
{
  memset (cells, 0, 4 * sizeof (size_t));
  for (size_t i = 0; i < predictions->count; i++)
    cells[predictions->labels[i] == (int32_t)k][score_of (predictions, k, i) >= threshold]++;
}

/* The mean, over the rows of the class, of the precision at that row's score. */
static double
count_precisions (const ArdPredictions *predictions, size_t k)
{
  double sum = 0, count = 0;
  size_t cells[2][2];

  for (size_t i = 0; i < predictions->count; i++)
    if (predictions->labels[i] == (int32_t)k)
      {
        count_cells (predictions, k, score_of (predictions, k, i), cells);
        sum += (double)cells[1][1] / (double)(cells[0][1] + cells[1][1]);
        count++;
      }
  return sum / count;
}

static double
expected_area (const ArdPredictions *predictions, ArdTraceKind kind, size_t k)
{
  double sum = 0;

  if (k != ARD_MACRO)
    return kind == ARD_TRACE_ROC ? count_pairs (predictions, k) : count_precisions (predictions, k);
  for (size_t each = 0; each < predictions->n_classes; each++)
    sum += expected_area (predictions, kind, each);
  return sum / (double)predictions->n_classes;
}

static void
test_trace_area (void)
{
  g_autoptr (ArdExperiment) experiment = wine ();
  g_autoptr (ArdResults) results = scene_results (NULL, experiment, NULL);
  const ArdPredictions *predictions = test_predictions (results);

  for (ArdTraceKind kind = ARD_TRACE_ROC; kind <= ARD_TRACE_PR; kind++)
    for (size_t i = 0; i <= predictions->n_classes; i++)
      {
        size_t k = i < predictions->n_classes ? i : ARD_MACRO;
        const ArdTrace *trace = ard_trace (predictions, kind, k);
        double expected = expected_area (predictions, kind, k);
        g_assert_cmpfloat_with_epsilon (trace->area, expected, 1e-12);
        g_assert_cmpfloat_with_epsilon (ard_mean (trace->heights, ARD_TRACE_STRIPS), expected,
                                        1e-12);
      }
}

/* The corners (0, 0) and (1, 1) of a plot, from the labels of its ticks. */
static ArdRect
unit_square (const Drawing *drawing)
{
  size_t count;
  const ArdDrawnLabel *labels = ard_picture_labels (drawing->picture, &count);
  ArdPoint zeros[2] = {}, ones[2] = {}; /* of the x axis, then of the y axis */
  size_t n_zeros = 0, n_ones = 0;

  for (size_t i = 0; i < count; i++)
    if (g_str_equal (labels[i].text, "0.0") && n_zeros < 2)
      zeros[n_zeros++] = ard_rect_centre (labels[i].box);
    else if (g_str_equal (labels[i].text, "1.0") && n_ones < 2)
      ones[n_ones++] = ard_rect_centre (labels[i].box);
  g_assert_cmpuint (n_zeros + n_ones, ==, 4);
  return ard_rect_between (zeros[0].x, zeros[1].y, ones[0].x, ones[1].y);
}

/* The mean height of the only coloured line. */
static double
inked_area (const Drawing *drawing)
{
  ArdRect square = unit_square (drawing);
  double sum = 0, columns = 0;

  for (int x = (int)square.x; x < ard_rect_right (square); x++)
    {
      double ink = 0, moment = 0;
      for (int y = (int)square.y - 3; y < ard_rect_bottom (square) + 3; y++)
        {
          uint32_t pixel = drawing_pixel (drawing, x, y);
          int red = (int)(pixel >> 16), blue = (int)(pixel & 0xff), weight = MAX (0, red - blue);
          ink += weight;
          moment += weight * (y + 0.5);
        }
      g_assert_cmpfloat (ink, >, 0);
      sum += (ard_rect_bottom (square) - moment / ink) / square.height;
      columns++;
    }
  return sum / columns;
}

static void
test_drawn_area (void)
{
  for (int i = 0; i < 4; i++)
    {
      ArdTraceKind kind = i % 2 ? ARD_TRACE_PR : ARD_TRACE_ROC;
      const char *figure = kind == ARD_TRACE_ROC ? "roc" : "pr";
      g_autoptr (ArdExperiment) experiment = wine ();

      experiment->models[0].colour = 2; /* solid vermilion */
      ard_experiment_set_option (experiment, figure, "mode", i < 2 ? "macro" : "class");
      ard_experiment_set_option (experiment, figure, "class", "7");

      g_autoptr (ArdResults) results = scene_results (NULL, experiment, NULL);
      g_autoptr (Drawing) drawing = scene_draw_plain (experiment, figure);
      double expected = expected_area (test_predictions (results), kind, i < 2 ? ARD_MACRO : 4);
      g_assert_nonnull (drawing_find (drawing, ard_number_fixed (expected, 3).text));
      g_assert_cmpfloat_with_epsilon (inked_area (drawing), expected, 0.004);
    }
}

static void
assert_hover (const Drawing *drawing, ArdPoint point, const char *part)
{
  g_autofree char *text = ard_picture_hover_text (drawing->picture, point.x, point.y);

  if (text == NULL || strstr (text, part) == NULL)
    g_error ("“%s” is not in the hover text “%s”", part, text);
}

static size_t
count_rows_at (const Drawing *drawing, ArdPoint point)
{
  g_autoptr (ArdRows) rows = ard_picture_rows (drawing->picture, point.x, point.y, NULL);

  g_assert_nonnull (rows);
  return rows->count;
}

static void
test_curve_hover (void)
{
  g_autoptr (ArdExperiment) experiment = titanic ("naive_bayes");
  g_autoptr (ArdResults) results = scene_results (NULL, experiment, NULL);
  g_autoptr (Drawing) drawing = scene_draw_plain (experiment, "roc");
  const ArdPredictions *predictions = test_predictions (results);
  ArdRect square = unit_square (drawing);
  size_t cells[2][2];

  count_cells (predictions, predictions->positive, 0.5, cells);

  double recall = (double)cells[1][1] / (double)(cells[1][0] + cells[1][1]);
  double alarms = (double)cells[0][1] / (double)(cells[0][0] + cells[0][1]);
  ArdPoint point = { square.x + alarms * square.width,
                     ard_rect_bottom (square) - recall * square.height };
  assert_hover (drawing, point,
                ard_printf (drawing, "(recall): %.3f\nFalse positive rate: %.3f", recall, alarms));
  g_assert_cmpuint (count_rows_at (drawing, point), ==, cells[0][1] + cells[1][1]);
}

static void
test_confusion (void)
{
  g_autoptr (ArdExperiment) experiment = wine ();
  g_autoptr (ArdResults) results = scene_results (NULL, experiment, NULL);
  const ArdPredictions *predictions = test_predictions (results);
  size_t right = 0, truly = 0, called = 0; /* of grade 5 */

  for (size_t i = 0; i < predictions->count; i++)
    {
      right += predictions->labels[i] == 2 && predictions->predicted[i] == 2;
      truly += predictions->labels[i] == 2;
      called += predictions->predicted[i] == 2;
    }

  g_autoptr (Drawing) counts = scene_draw_plain (experiment, "confusion");
  ArdPoint cell = drawing_locate (counts, ard_number_count (right).text);
  assert_hover (counts, cell, "true “5”, predicted “5”");
  assert_hover (counts, cell, ard_printf (counts, "(recall): %.1f%%", 100.0 * right / truly));
  assert_hover (counts, cell, ard_printf (counts, "(precision): %.1f%%", 100.0 * right / called));
  g_assert_cmpuint (count_rows_at (counts, drawing_locate (counts, ard_number_count (called).text)),
                    ==, called);

  /* The classes head the columns, and the totals end them. */
  g_assert_cmpfloat (drawing_locate (counts, "Predicted class").y, <, cell.y);
  g_assert_cmpfloat (drawing_locate (counts, ard_number_count (called).text).y, >, cell.y);
  g_assert_cmpuint (count_rows_at (counts, drawing_locate (counts, ard_number_count (truly).text)),
                    ==, truly);

  g_autoptr (ArdRows) rows = ard_picture_rows (counts->picture, cell.x, cell.y, NULL);
  g_assert_cmpuint (rows->count, ==, right);
  for (size_t i = 0; i < rows->count; i++)
    g_assert_cmpint (results->study->dataset->labels[rows->items[i]], ==, 2);

  for (int by_row = 0; by_row < 2; by_row++)
    {
      g_autoptr (ArdExperiment) next = ard_experiment_copy (experiment);
      ard_experiment_set_option (next, "confusion", "values", by_row ? "rows" : "columns");

      g_autoptr (Drawing) shares = scene_draw_plain (next, "confusion");
      assert_hover (shares,
                    drawing_locate (shares, ard_printf (next, "%.0f%%",
                                                        100.0 * right / (by_row ? truly : called))),
                    "true “5”, predicted “5”");
    }
}

static void
assert_matrix (const Drawing *drawing, const ArdPredictions *predictions, double threshold)
{
  static const char *const names[2][2] = { { "True negatives", "False positives" },
                                           { "False negatives", "True positives" } };
  size_t cells[2][2];

  count_cells (predictions, predictions->positive, threshold, cells);
  for (size_t i = 0; i < 4; i++)
    {
      size_t count = cells[i / 2][i % 2];
      ArdPoint cell = drawing_locate (drawing, names[i / 2][i % 2]);
      assert_hover (drawing, cell, ard_printf ((void *)drawing, ": %zu row", count));
      g_assert_cmpuint (count_rows_at (drawing, cell), ==, count);
    }

  size_t hits = cells[1][1], accepted = hits + cells[0][1];
  g_assert_nonnull (drawing_find (drawing, ard_printf ((void *)drawing, "%zu/%zu = %.3f", hits,
                                                       accepted, (double)hits / (double)accepted)));
}

/* The handle is dragged to a tick of the axis, on a projector's scale. */
static void
check_threshold (const char *learner, const char *option, double start, const char *tick,
                 double end)
{
  g_autoptr (ArdExperiment) experiment = titanic (learner);
  g_autoptr (ArdResults) results = scene_results (NULL, experiment, NULL);
  g_autoptr (Drawing) before = scene_draw_plain (experiment, "threshold");
  g_autoptr (Drawing) large = scene_draw ("threshold", &(ArdScene){ results },
                                          (ArdSize){ 1400, 800 }, (ArdTheme){ false, 2 });
  ArdPoint handle = drawing_locate (large, ard_number_fixed (start, 3).text);
  ArdGesture drag = { ARD_GESTURE_DRAG, 2 * handle.x, 2 * handle.y,
                      2 * (drawing_locate (large, tick).x - handle.x) };

  assert_matrix (before, test_predictions (results), start);
  g_assert_cmpint (ard_picture_probe (large->picture, drag.x, drag.y), ==, ARD_POINTER_DRAG);

  g_autoptr (ArdExperiment) moved = ard_picture_respond (large->picture, &drag, experiment);
  g_assert_cmpstr (ard_pairs_get (moved->view.options, option), ==, ard_number_exact (end).text);

  g_autoptr (Drawing) after = scene_draw_plain (moved, "threshold");
  assert_matrix (after, test_predictions (results), end);
}

static void
test_threshold (void)
{
  check_threshold ("naive_bayes", "threshold.threshold", 0.5, "0.2", 0.2);
  check_threshold ("svm", "threshold.margin", 0, "−1.0", -1);
}

static void
test_undefined_precision (void)
{
  g_autoptr (ArdExperiment) experiment = titanic ("baseline");
  g_autoptr (Drawing) drawing = scene_draw_plain (experiment, "threshold");

  g_assert_nonnull (drawing_find (drawing, "undefined"));
  g_assert_nonnull (strstr (ard_picture_description (drawing->picture),
                            "precision is undefined and recall is 0.000"));
}

static void
test_residuals (void)
{
  g_autoptr (ArdExperiment) experiment =
      scene_experiment (test_source_path ("data/examples/concrete.csv"),
                        "'models': [{'learner': 'linear_regression'}]");
  g_autoptr (ArdResults) results = scene_results (NULL, experiment, NULL);
  g_autoptr (Drawing) drawing = scene_draw_plain (experiment, "residuals");
  const ArdPredictions *predictions = test_predictions (results);
  size_t worst = 0;

  for (size_t i = 0; i < predictions->count; i++)
    if (predictions->values[i] - score_of (predictions, 0, i)
        > predictions->values[worst] - score_of (predictions, 0, worst))
      worst = i;

  ArdPoint end = { drawing_locate (drawing, "100").x, 200 };
  assert_hover (drawing, end,
                ard_printf (drawing, "row %s\n",
                            ard_number_count (predictions->rows->items[worst] + 1).text));
  assert_hover (drawing, end,
                ard_printf (drawing, "Error: %.3g",
                            predictions->values[worst] - score_of (predictions, 0, worst)));
}

/* Whatever a drag brings, a ghost or a stale or partial result, it is said and nothing moves. */
static void
test_axes_hold_still (void)
{
  g_autoptr (ArdExperiment) deep = wine ();
  g_autoptr (ArdExperiment) shallow = ard_experiment_copy (deep);

  shallow->models[0].params.at[ard_params_find (shallow->models[0].learner->params, "max_depth")] =
      1;

  g_autoptr (ArdResults) before = scene_results (NULL, deep, NULL);
  g_autoptr (ArdResults) now = scene_results (NULL, shallow, NULL);
  g_autoptr (ArdResults) stale = scene_results (NULL, shallow, NULL);
  g_autoptr (ArdResults) partial = scene_results (NULL, shallow, NULL);
  stale->models[0].status.stale = true;
  ((ArdOutcome *)partial->models[0].outcome)->grown = 12;

  const ArdScene scenes[] = { { now, before }, { stale }, { partial } };
  const char *const words[] = { "Faint: before the change", "Tree: out of date",
                                "Tree: 12 trees so far" };
  g_autoptr (Drawing) still = scene_draw ("roc", &(ArdScene){ before }, window, light);
  for (size_t i = 0; i < G_N_ELEMENTS (scenes); i++)
    {
      g_autoptr (Drawing) drawing = scene_draw ("roc", &scenes[i], window, light);
      g_assert_false (drawing_find (drawing, words[i])->cut);
      g_assert_cmpfloat (unit_square (drawing).x, ==, unit_square (still).x);
      g_assert_cmpfloat (unit_square (drawing).width, ==, unit_square (still).width);
      g_assert_cmpfloat (unit_square (drawing).height, ==, unit_square (still).height);
    }
}

static void
test_messages (void)
{
  static const char *const cases[][3] = {
    { "roc", "'models': []", "Add a model" },
    { "roc", "'models': [{'learner': 'knn', 'hidden': true}]", "Every model is hidden" },
    { "confusion", "'models': [{'learner': 'linear_regression', 'name': 'Mine'}]", "Mine: " },
    { "pr", "'target': 'petal_width', 'models': []", "for classification only" },
    { "residuals", "'models': [{'learner': 'svm'}]", "margins instead of probabilities" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (ArdExperiment) experiment =
          scene_experiment (test_source_path ("data/examples/iris.csv"), cases[i][1]);
      g_autoptr (Drawing) drawing = scene_draw_plain (experiment, cases[i][0]);
      g_assert_nonnull (strstr (ard_picture_description (drawing->picture), cases[i][2]));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/compare/trace-area", test_trace_area);
  g_test_add_func ("/compare/drawn-area", test_drawn_area);
  g_test_add_func ("/compare/curve-hover", test_curve_hover);
  g_test_add_func ("/compare/confusion", test_confusion);
  g_test_add_func ("/compare/threshold", test_threshold);
  g_test_add_func ("/compare/undefined-precision", test_undefined_precision);
  g_test_add_func ("/compare/residuals", test_residuals);
  g_test_add_func ("/compare/axes-hold-still", test_axes_hold_still);
  g_test_add_func ("/compare/messages", test_messages);
  return g_test_run ();
}
