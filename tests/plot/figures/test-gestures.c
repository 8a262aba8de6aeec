/* The figures that explore, explain and validate, used as with a pointer. Counts and thresholds are
 * those of pandas and scikit-learn on the same files. */
#include "base/pool.h"
#include "experiment/analyses/tuning.h"
#include "experiment/edit.h"
#include "experiment/lane.h"
#include "experiment/runner.h"
#include "plot/scenes.h"
#include "support/experiments.h"

constexpr int WIDTH = 700;
constexpr int HEIGHT = 400;
#define WINE_TREE(steps)                                                                           \
  "wine-white", "'models': [{'learner': 'decision_tree', 'steps': [" steps "]}]"

#define STUMPS(learner)                                                                            \
  "'models': [{'learner': '" learner "', 'params': {'max_depth': 1, 'n_estimators': 3}}]"

typedef struct
{
  const ArdExperiment *experiment;
  const ArdPicture *picture;
} Shown;
ARD_DEFINE_AUTOPTR (Shown)

static ArdPicture *
draw (const ArdFigure *figure, const ArdScene *scene)
{
  g_autoptr (Drawing) drawing =
      scene_draw (figure->name, scene, (ArdSize){ WIDTH, HEIGHT }, (ArdTheme){ false, 1 });

  return ard_ref (drawing->picture);
}

/* The figure that the experiment's view names. */
static Shown *
show (const ArdExperiment *experiment)
{
  const ArdFigure *figure = ard_figure_find (experiment->view.figure);
  g_autoptr (ArdResults) results = scene_results (NULL, experiment, figure->name);
  Shown *shown = ard_new (Shown);

  shown->experiment = ard_hold (shown, results->experiment);
  shown->picture = ard_adopt (shown, draw (figure, &(ArdScene){ results }));
  return shown;
}

/* @option may be NULL. */
static Shown *
open_figure (const char *example, const char *members, const char *figure, const char *option,
             const char *value)
{
  g_autoptr (ArdExperiment) experiment = test_experiment_on_example (example, members);

  experiment->view.figure = figure;
  if (option != NULL)
    ard_experiment_set_option (experiment, figure, option, value);
  return show (experiment);
}

/* The first point, in reading order, whose hover text matches the glob @pattern. */
static ArdPoint
point_at (const Shown *shown, const char *pattern)
{
  for (int y = 0; y < HEIGHT; y += 5)
    for (int x = 0; x < WIDTH; x += 5)
      {
        g_autofree char *text = ard_picture_hover_text (shown->picture, x, y);
        if (text != NULL && g_pattern_match_simple (pattern, text))
          return (ArdPoint){ x, y };
      }
  g_error ("Nothing reads “%s” in: %s", pattern, ard_picture_description (shown->picture));
}

static Shown *
gesture (const Shown *shown, ArdGestureKind kind, ArdPoint at, double dx, double dy)
{
  g_autoptr (ArdExperiment) next = ard_picture_respond (
      shown->picture, &(ArdGesture){ kind, at.x, at.y, dx, dy }, shown->experiment);

  g_assert_nonnull (next);
  return show (next);
}

static Shown *
click (const Shown *shown, const char *pattern)
{
  return gesture (shown, ARD_GESTURE_CLICK, point_at (shown, pattern), 0, 0);
}

static size_t
count_rows (const Shown *shown, const char *pattern)
{
  ArdPoint at = point_at (shown, pattern);
  g_autoptr (ArdRows) rows = ard_picture_rows (shown->picture, at.x, at.y, NULL);

  g_assert_nonnull (rows);
  return rows->count;
}

static void
assert_says (const Shown *shown, const char *words)
{
  if (strstr (ard_picture_description (shown->picture), words) == NULL)
    g_error ("No “%s” in: %s", words, ard_picture_description (shown->picture));
}

static void
test_histogram_opens_and_lists (void)
{
  g_autoptr (Shown) grid = open_figure ("iris", "'models': []", "histograms", "bins", "12");
  g_autoptr (Shown) large = click (grid, "sepal_length: *");

  assert_says (large, "Distribution of sepal_length");
  g_assert_cmpuint (count_rows (large, "sepal_length: 4.9 to 5.2\n25 rows*"), ==, 25);
}

/* Of the 3,340 training loans, 940 are bad and 2,400 good. Synthetic rows are in no table. */
static void
test_classes_before_and_after_smote (void)
{
  g_autoptr (Shown) grid =
      open_figure ("credit",
                   "'target': 'Status', 'models': "
                   "[{'learner': 'naive_bayes', 'steps': [{'step': 'smote'}]}]",
                   "histograms", "data", "steps");
  g_autoptr (Shown) classes = click (grid, "After SMOTE: *");

  g_assert_cmpuint (count_rows (classes, "Before SMOTE: bad\n940 rows*"), ==, 940);
  g_assert_cmpuint (count_rows (classes, "After SMOTE: bad\n2*400 rows*"), ==, 940);
}

static void
test_categories_have_counts_and_no_bins (void)
{
  g_autoptr (Shown) grades =
      open_figure ("wine-white", "'models': []", "histograms", "column", "quality");
  g_autoptr (Drawing) drawing = scene_draw_plain (grades->experiment, "histograms");
  g_autoptr (ArdResults) results = scene_results (NULL, grades->experiment, NULL);
  g_autoptr (ArdControls) controls =
      ard_figure_controls (ard_figure_find ("histograms"), &(ArdScene){ results });

  g_assert_null (ard_controls_find (controls, "bins"));
  g_assert_cmpfloat (drawing_locate (drawing, "2,198").y, <, drawing_locate (drawing, "880").y);
}

/* Ranking each column once, whatever the other lacks, would give 0.114. */
static void
test_ranks_with_gaps (void)
{
  g_autoptr (Shown) shown = open_figure ("credit", "'target': 'Status', 'models': []",
                                         "correlations", "method", "spearman");

  point_at (shown, "r = 0.115\nIncome\nDebt");
  point_at (shown, "r = 0.315\nAssets\nDebt");
}

static void
test_minus_signs (void)
{
  g_autoptr (Shown) matrix = open_figure ("iris", "'models': []", "correlations", NULL, NULL);
  g_autoptr (Shown) scatter = click (matrix, "r = −0.428\nsepal_width\npetal_length");

  assert_says (scatter, "slope −0.106, intercept 3.45, r = −0.43");
}

static void
test_cells_open_the_scatter (void)
{
  g_autoptr (Shown) matrix = open_figure ("iris", "'models': []", "correlations", NULL, NULL);
  g_autoptr (Shown) scatter = click (matrix, "r = 0.963\npetal_width\npetal_length");
  g_autoptr (Shown) pairs = open_figure ("iris", "'models': []", "pairs", NULL, NULL);
  g_autoptr (Shown) other = click (pairs, "sepal_width against sepal_length*");

  assert_says (scatter, "petal_width against petal_length");
  assert_says (scatter, "slope 0.416, intercept");
  assert_says (other, "sepal_width against sepal_length");
}

static void
test_regions_name_their_class (void)
{
  g_autoptr (Shown) shown =
      open_figure ("iris", "'models': [{'learner': 'naive_bayes'}]", "boundary", "points", "none");

  /* The petals, which run upwards, are largest in virginica. */
  g_assert_cmpfloat (point_at (shown, "Predicted here: virginica*").y, <,
                     point_at (shown, "Predicted here: setosa*").y);
}

static void
test_thresholds_keep_their_unit (void)
{
  g_autoptr (Shown) scaled =
      open_figure (WINE_TREE ("{'step': 'log1p'}, {'step': 'standard_scale'}"), "tree", NULL, NULL);
  g_autoptr (Shown) titanic = open_figure ("titanic",
                                           "'target': 'survived', "
                                           "'models': [{'learner': 'decision_tree'}]",
                                           "tree", NULL, NULL);

  assert_says (scaled, "alcohol ≤ 10.85");
  assert_says (titanic, "sex = female");
}

static void
test_tree_unfolds_and_folds (void)
{
  const char *left = "*2*312 rows*\n→ alcohol ≤ 10.85";
  g_autoptr (Shown) top = open_figure (WINE_TREE (""), "tree", "levels", "1");
  g_autoptr (Shown) unfolded = click (top, left);
  g_autoptr (Shown) folded = click (unfolded, left);

  g_assert_cmpfloat (point_at (unfolded, "*→ alcohol ≤ 10.85\n→ *").y, >,
                     point_at (unfolded, left).y);
  g_assert_null (ard_pairs_get (folded->experiment->view.options, "tree.toggled"));
}

static void
test_tree_zooms_and_pans (void)
{
  g_autoptr (Shown) whole = open_figure (WINE_TREE (""), "tree", "levels", "all");
  ArdPoint root = point_at (whole, "alcohol ≤ 10.85\n*");
  g_autoptr (Shown) zoomed =
      gesture (whole, ARD_GESTURE_SCROLL, (ArdPoint){ root.x + 90, root.y }, 0, -4);
  ArdPoint before = point_at (zoomed, "alcohol ≤ 10.85\n*");
  g_autoptr (Shown) panned = gesture (zoomed, ARD_GESTURE_DRAG, before, 60, 0);

  g_assert_cmpfloat_with_epsilon (point_at (panned, "alcohol ≤ 10.85\n*").x, before.x + 60, 6);
}

/* The 37 or 38 setosa among the training rows make a leaf of their own. */
static void
test_leaf_lists_its_rows (void)
{
  g_autoptr (Shown) shown =
      open_figure ("iris", "'models': [{'learner': 'decision_tree'}]", "tree", NULL, NULL);
  ArdPoint at = point_at (shown, "Answer: setosa\n*");
  g_autoptr (ArdRows) rows = ard_picture_rows (shown->picture, at.x, at.y, NULL);

  g_assert_cmpuint (rows->count, >=, 37);
  for (size_t i = 0; i < rows->count; i++)
    g_assert_cmpuint (rows->items[i], <, 50);
}

/* The second stumps of scikit-learn's gradient boosting, whose values are then multiplied by the
 * learning rate; and the first of XGBoost. */
static void
test_boosted_trees (void)
{
  g_autoptr (Shown) numbers =
      open_figure ("concrete", STUMPS ("gradient_boosting"), "tree", "tree", "2");
  g_autoptr (Shown) strict = open_figure ("concrete", STUMPS ("xgboost_style"), "tree", NULL, NULL);
  g_autoptr (ArdExperiment) iris =
      test_experiment_on_example ("iris", STUMPS ("gradient_boosting"));

  g_assert_cmpuint (count_rows (numbers, "Correction: −0.464\n566 rows\n→ cement ≤ 352.5"), ==,
                    566);
  g_assert_cmpuint (count_rows (strict, "Correction: −3.79\n237 rows\n→ age < 28"), ==, 237);
  g_assert_cmpuint (count_rows (strict, "Correction: +1.68\n535 rows\n→ age ≥ 28"), ==, 535);

  iris->view.figure = "tree";
  ard_experiment_set_option (iris, "tree", "tree", "2");
  ard_experiment_set_option (iris, "tree", "class", "virginica");
  g_autoptr (Shown) classes = show (iris);
  assert_says (classes, "round 2 of 3");
  g_assert_cmpuint (count_rows (classes, "Correction: +0.171\n35 rows\n→ petal_width > 1.7"), ==,
                    35);
}

static double
depth_of (const Shown *shown)
{
  const ArdModelSpec *model = shown->experiment->models;

  return model->params.at[ard_params_find (model->learner->params, "max_depth")];
}

static void
test_curve_sets_the_slider (void)
{
  g_autoptr (Shown) curve =
      open_figure ("iris", "'models': [{'learner': 'decision_tree'}]", "tuning", NULL, NULL);
  g_autoptr (Shown) moved = click (curve, "Depth: 1\n*0.674*0.652*");

  g_assert_cmpfloat (depth_of (moved), ==, 1);
}

typedef struct
{
  ArdJob *job;
  size_t shown; /* the points of the latest partial curve */
} Interruption;

static void
interrupt (void *partial, void *data)
{
  g_autoptr (ArdTuning) tuning = partial;
  Interruption *interruption = data;

  g_assert_cmpuint (tuning->search->done, >=, interruption->shown);
  if (tuning->search->done >= interruption->shown + 2)
    ard_job_cancel (interruption->job);
  interruption->shown = tuning->search->done;
}

/* Each move of the slider cancels the work. The curve loses no point, and ends as if left alone. */
static void
test_curve_goes_on (void)
{
  g_autoptr (ArdCache) cache = ard_cache_new (ARD_CACHE_BYTES);
  g_autoptr (ArdExperiment) first = test_experiment_on_example (
      "wine-white", "'models': [{'learner': 'random_forest', 'params': {'n_estimators': 10}}]");
  size_t depth = ard_params_find (first->models->learner->params, "max_depth");
  ArdRequest request = { ard_analyse_tuning, 0, { depth, 5 } };
  g_autoptr (ArdResults) results = NULL;
  g_autoptr (ArdTuning) resumed = NULL;
  Interruption interruption = { NULL };
  unsigned threads = ard_pool_threads ();

  ard_pool_set_threads (1);
  for (size_t value = 1; resumed == NULL; value++)
    {
      g_autoptr (ArdExperiment) moved = ard_experiment_copy (first);
      g_autoptr (ArdJob) job = interruption.job = ard_job_new (interrupt, &interruption);

      moved->models->params.at[depth] = (double)value;
      ard_unref (results);
      results = scene_results (cache, moved, NULL);
      resumed =
          ard_request_run (&(ArdContext){ cache, job }, results->models->outcome, &request, NULL);
    }
  ard_pool_set_threads (threads);

  g_autoptr (ArdTuning) fresh =
      ard_request_run (&(ArdContext){}, results->models->outcome, &request, NULL);
  g_assert_cmpuint (resumed->search->best, ==, fresh->search->best);
  for (size_t i = 0; i < fresh->search->count; i++)
    g_assert_cmpfloat (resumed->search->candidates[i].score, ==,
                       fresh->search->candidates[i].score);
}

static void
test_cell_applies_its_setting (void)
{
  g_autoptr (Shown) map =
      open_figure ("iris",
                   "'models': [{'learner': 'decision_tree', 'search': {'folds': 5, 'grid': "
                   "{'max_depth': [1, 2, 3], "
                   "'min_samples_leaf': [1, 7], 'min_samples_split': [2, 9, 30, 40]}}}]",
                   "tuning", NULL, NULL);
  g_autoptr (Shown) applied = click (map, "0.929 ± *\nDepth = 2\n* = 1\n* = 2");

  g_assert_cmpfloat (depth_of (applied), ==, 2);
  g_assert_cmpuint (applied->experiment->models->search.n_axes, ==, 0);
}

static void
ignore_change (void *data)
{
}

/* Draws whatever the runner has, at each of its changes, until it is done. */
static ArdPicture *
follow (ArdRunner *runner, const ArdExperiment *experiment, const ArdResults *ghost)
{
  const ArdFigure *figure = ard_figure_find (experiment->view.figure);

  ard_runner_set_experiment (runner, experiment);
  for (;; g_main_context_iteration (NULL, true))
    if (ard_runner_results (runner) != NULL)
      {
        ArdRequest request =
            ard_figure_request (figure, &(ArdScene){ ard_runner_results (runner) });
        ard_runner_set_request (runner, &request);

        g_autoptr (ArdPicture) picture =
            draw (figure, &(ArdScene){ ard_runner_results (runner), ghost });
        for (int y = 0; y < HEIGHT; y += 40)
          g_free (ard_picture_hover_text (picture, WIDTH * 0.4, y));
        if (!ard_runner_is_loading (runner) && !ard_results_busy (ard_runner_results (runner)))
          return g_steal_pointer (&picture);
      }
}

/* Through missing, stale and partial results and a ghost, a figure ends as if drawn afresh. */
static void
test_figures_follow_the_runner (void)
{
  static const char *const views[][3] = {
    { "histograms", "data", "steps" },
    { "boundary", "shade", "confidence" },
    { "tree", "levels", "all" },
    { "importance", "kind", "splits" },
    { "importance", "kind", "permutation" },
    { "variability", "view", "spread" },
    { "variability", "view", "folds" },
    { "tuning", "view", "curve" },
    { "tuning", "view", "search" },
  };

  for (size_t v = 0; v < G_N_ELEMENTS (views); v++)
    {
      ArdRunner *runner = ard_runner_new (&(ArdRunnerCallbacks){ ignore_change }, NULL);
      g_autoptr (ArdExperiment) first = test_experiment_on_example (
          "penguins", "'target': 'species', 'models': [{'learner': "
                      "'decision_tree', 'search': {'grid': {'min_samples_leaf': [1, 5]}}}]");

      first->view.figure = views[v][0];
      ard_experiment_set_option (first, views[v][0], views[v][1], views[v][2]);
      ard_unref (follow (runner, first, NULL));

      g_autoptr (ArdResults) ghost = ard_ref (ard_runner_results (runner));
      g_autoptr (ArdExperiment) second = ard_experiment_copy (ghost->experiment);
      second->models->params.at[ard_params_find (second->models->learner->params, "max_depth")] = 2;
      second->seed += v % 2;
      g_autoptr (ArdPicture) followed = follow (runner, second, ghost);
      g_autoptr (Shown) fresh = show (second);
      g_autoptr (GString) said = g_string_new (ard_picture_description (followed));
      g_string_replace (said, " Faint: before the change.", "", 1);
      g_assert_cmpstr (said->str, ==, ard_picture_description (fresh->picture));
      ard_runner_free (runner);
    }
  ard_lanes_drain ();
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/histograms/open-and-list", test_histogram_opens_and_lists);
  g_test_add_func ("/histograms/smote", test_classes_before_and_after_smote);
  g_test_add_func ("/histograms/categories", test_categories_have_counts_and_no_bins);
  g_test_add_func ("/correlations/ranks-with-gaps", test_ranks_with_gaps);
  g_test_add_func ("/scatter/minus-signs", test_minus_signs);
  g_test_add_func ("/scatter/opened-from-cells", test_cells_open_the_scatter);
  g_test_add_func ("/boundary/hover", test_regions_name_their_class);
  g_test_add_func ("/tree/words", test_thresholds_keep_their_unit);
  g_test_add_func ("/tree/unfold", test_tree_unfolds_and_folds);
  g_test_add_func ("/tree/zoom-and-pan", test_tree_zooms_and_pans);
  g_test_add_func ("/tree/leaf-rows", test_leaf_lists_its_rows);
  g_test_add_func ("/tree/boosted", test_boosted_trees);
  g_test_add_func ("/tuning/goes-on", test_curve_goes_on);
  g_test_add_func ("/tuning/click", test_curve_sets_the_slider);
  g_test_add_func ("/tuning/apply-cell", test_cell_applies_its_setting);
  g_test_add_func ("/figures/follow-the-runner", test_figures_follow_the_runner);
  return g_test_run ();
}
