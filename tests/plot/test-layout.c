/* Every figure, with every choice of its controls, on many kinds of data: no text may leave the
 * figure or cover other text, and the pointer may go anywhere. A faulty drawing is saved in the
 * folder that ARDOISE_TEST_PICTURES names, if it is set. */
#include "base/locale.h"
#include "plot/scenes.h"
#include "support/support.h"

#define TREES                                                                                      \
  "{'learner': 'decision_tree', 'params': {'max_depth': 4}}, {'learner': 'random_forest', "        \
  "'params': {'n_estimators': 3, 'max_depth': 3}}"
#define MAX_CHOICES                                                                                \
  5 /* of a longer list, such as of columns, the first two and the last are tried */

typedef struct
{
  const char *name;
  const char *file; /* an example, or NULL for a hostile file with that many classes */
  size_t n_classes;
  const char *members;
  size_t copies; /* of the first model, to add */
  bool defaults_only;
} Case;

static const Case cases[] = {
  { "two-classes", "titanic.csv", 0,
    "'target': 'survived', 'models': [{'learner': 'baseline'}, {'learner': 'naive_bayes'}, " TREES
    "]" },
  { "many-classes", "olives.csv", 0, "'models': [" TREES "]" },
  { "margins-and-groups", "penguins.csv", 0,
    "'target': 'species', 'models': [{'learner': 'svm'}, {'learner': 'decision_tree', 'per_group': "
    "'island'}]",
    .defaults_only = true },
  { "regression", "penguins.csv", 0,
    "'target': 'body_mass_g', 'models': [{'learner': 'linear_regression'}, " TREES "]" },
  { "boosting", "penguins.csv", 0,
    "'target': 'species', 'models': [{'learner': 'xgboost_style', 'params': {'n_estimators': 2}}]",
    .defaults_only = true },
  { "twelve-models", "iris.csv", 0,
    "'models': [{'learner': 'naive_bayes', 'name': 'A model whose <name> goes on & on, as if it "
    "had no end at all'}]",
    11, true },
  { "hostile-26-classes", NULL, 26, "'target': 'label', 'ignore': [], 'models': [" TREES "]" },
  { "hostile-200-classes", NULL, 200,
    "'target': 'label', 'ignore': [], 'models': [{'learner': 'decision_tree', 'params': "
    "{'max_depth': 2}}]",
    .defaults_only = true },
  { "huge-target", NULL, 2,
    "'target': 'huge', 'task': 'regression', 'ignore': [], 'models': [{'learner': 'baseline'}, "
    "{'learner': 'knn'}]",
    .defaults_only = true },
  { "no-models", "iris.csv", 0, "'models': []" },
  { "failed-model", "iris.csv", 0, "'models': [{'learner': 'linear_regression'}]" },
};

typedef struct
{
  const Case *test;
  const ArdFigure *figure;
  ArdCache *cache;
  size_t n_drawn;
} Walk;

/* NULL, or what is wrong. */
static char *
find_fault (const Drawing *drawing, ArdRect page)
{
  size_t count;
  const ArdDrawnLabel *labels = ard_picture_labels (drawing->picture, &count);

  if (count == 0)
    return g_strdup ("there is no text");
  for (size_t i = 0; i < count; i++)
    {
      ArdRect box = labels[i].box;
      if (!ard_rect_contains (page, box.x, box.y)
          || !ard_rect_contains (page, ard_rect_right (box), ard_rect_bottom (box)))
        return g_strdup_printf ("“%s” is clipped", labels[i].text);
      for (size_t j = 0; j < i; j++)
        if (ard_rect_overlaps (ard_rect_inset (box, 0.1), labels[j].box))
          return g_strdup_printf ("“%s” covers “%s”", labels[i].text, labels[j].text);
    }
  return NULL;
}

static void
point_at (const Drawing *drawing, const ArdResults *results, double x, double y)
{
  ArdPointerKind kind = ard_picture_probe (drawing->picture, x, y);
  g_autofree char *text = ard_picture_hover_text (drawing->picture, x, y);
  g_autofree char *title = NULL;
  g_autoptr (ArdRows) rows = ard_picture_rows (drawing->picture, x, y, &title);

  g_assert_true (text == NULL || (kind != ARD_POINTER_NOTHING && g_utf8_validate (text, -1, NULL)));
  g_assert_true (rows == NULL || title != NULL);
  for (size_t i = 0; rows != NULL && i < rows->count; i++)
    g_assert_cmpuint (rows->items[i], <, results->study->dataset->table->n_rows);
  for (int gesture = ARD_GESTURE_CLICK; gesture <= ARD_GESTURE_SCROLL; gesture++)
    ard_unref (ard_picture_respond (drawing->picture, &(ArdGesture){ gesture, x, y, 900, -3 },
                                    results->experiment));
}

static void
sweep_pointer (const Drawing *drawing, const ArdResults *results, ArdSize size)
{
  cairo_t *cr = cairo_create (drawing->surface);

  for (int i = 0; i < 24; i++)
    point_at (drawing, results, size.width * (i + 0.5) / 24, size.height * (i * 7 % 24 + 0.5) / 24);
  ard_picture_draw_hover (drawing->picture, cr, size.width / 3, size.height / 2);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy (cr);
}

static void
report_fault (const Walk *walk, const Drawing *drawing, const char *settings, const char *fault)
{
  const char *folder = g_getenv ("ARDOISE_TEST_PICTURES");
  g_autofree char *name =
      g_strdup_printf ("%s-%s-%zu.png", walk->test->name, walk->figure->name, walk->n_drawn);

  g_test_message ("%s,%s: %s", name, settings, fault);
  g_test_fail ();
  if (folder != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      cairo_surface_write_to_png (drawing->surface, path);
    }
}

/* In the smallest window, the usual one, and a dark presentation: @n_views of them in turn. */
static void
check_views (Walk *walk, const ArdResults *results, const char *settings, size_t n_views)
{
  static const struct
  {
    ArdSize size;
    ArdTheme theme;
  } views[] = { { { 450, 380 }, { false, 1 } },
                { { 700, 400 }, { false, 1 } },
                { { 1000, 620 }, { true, 1.4 } } };

  for (size_t i = 0; i < n_views; i++, walk->n_drawn++)
    {
      ArdSize size = views[walk->n_drawn % G_N_ELEMENTS (views)].size;
      ArdTheme theme = views[walk->n_drawn % G_N_ELEMENTS (views)].theme;
      g_autoptr (Drawing) drawing =
          scene_draw (walk->figure->name, &(ArdScene){ results }, size, theme);
      g_autofree char *fault = find_fault (
          drawing, (ArdRect){ 0, 0, size.width / theme.scale, size.height / theme.scale });

      if (fault != NULL)
        report_fault (walk, drawing, settings, fault);
      g_assert_cmpstr (ard_picture_description (drawing->picture), !=, "");
      sweep_pointer (drawing, results, size);
    }
}

/* The @i-th value to try, or NULL to skip it. A number is tried at its least, and doubled. */
static char *
value_to_try (const ArdControl *control, size_t i)
{
  if (control->type == ARD_CONTROL_NUMBER)
    return g_strdup (
        ard_number_exact (i == 0 ? control->min : fmin (control->max, 2 * control->value + 1))
            .text);
  if (i == control->chosen
      || (control->n_choices > MAX_CHOICES && i >= 2 && i + 1 < control->n_choices))
    return NULL;
  return g_strdup (control->choices[i].id);
}

/* Draws @experiment, then changes in turn each control that was not already among the @known. */
static void
explore (Walk *walk, const ArdExperiment *experiment, const ArdControls *known,
         const char *settings, int depth)
{
  g_autoptr (ArdResults) results = scene_results (walk->cache, experiment, walk->figure->name);
  g_autoptr (ArdControls) controls = ard_figure_controls (walk->figure, &(ArdScene){ results });

  check_views (walk, results, settings, depth == 0 ? 3 : 1);
  for (size_t c = 0; c < controls->count && depth < 2 && !walk->test->defaults_only; c++)
    {
      const ArdControl *control = &controls->items[c];
      size_t n_values = control->type == ARD_CONTROL_NUMBER ? 2 : control->n_choices;

      for (size_t i = 0;
           i < n_values && (known == NULL || ard_controls_find (known, control->name) == NULL); i++)
        {
          g_autofree char *value = value_to_try (control, i);
          if (value == NULL)
            continue;

          g_autoptr (ArdExperiment) next = ard_experiment_copy (experiment);
          ard_experiment_set_option (next, walk->figure->name, control->name, value);
          explore (walk, next, controls,
                   ard_printf (next, "%s %s=%s", settings, control->name, value), depth + 1);
        }
    }
}

static void
test_case (const void *data)
{
  const Case *test = data;
  g_autofree char *example = g_strconcat ("data/examples/", test->file, NULL);
  g_autoptr (ArdExperiment) experiment = scene_experiment (
      test->file != NULL ? test_source_path (example) : scene_hostile_file (test->n_classes),
      test->members);
  g_autoptr (ArdCache) cache = ard_cache_new (ARD_CACHE_BYTES);

  /* A few of each keep the figure of variability quick. */
  experiment->repeated_splits = 3;
  for (size_t i = 0; i < test->copies; i++)
    ard_experiment_add_model (experiment, experiment->models[0]);
  for (size_t f = 0; ard_figures[f] != NULL; f++)
    explore (&(Walk){ test, ard_figures[f], cache }, experiment, NULL, "", 0);
}

/* Whatever the window does, no size may break cairo's context or divide by zero. */
static void
test_odd_sizes (void)
{
  static const ArdSize sizes[] = {
    { 1, 1 }, { 125, 125 }, { 130, 900 }, { 1500, 130 }, { 260, 220 }
  };
  g_autoptr (ArdExperiment) experiment = scene_experiment (
      test_source_path ("data/examples/iris.csv"), "'repeated_splits': 3, 'models': [" TREES "]");

  for (size_t f = 0; ard_figures[f] != NULL; f++)
    {
      g_autoptr (ArdResults) results = scene_results (NULL, experiment, ard_figures[f]->name);
      for (size_t i = 0; i < G_N_ELEMENTS (sizes); i++)
        {
          g_autoptr (Drawing) drawing = scene_draw (ard_figures[f]->name, &(ArdScene){ results },
                                                    sizes[i], (ArdTheme){ false, 1 });
          sweep_pointer (drawing, results, sizes[i]);
        }
    }
}

/* Ten panels in a small window keep their whole names, their scores and the ticks of their axes. */
static void
test_many_boundaries (void)
{
  g_autoptr (ArdExperiment) experiment = scene_experiment (
      test_source_path ("data/examples/penguins.csv"),
      "'target': 'species', 'models': [{'learner': 'naive_bayes', 'name': 'Gradient boosting'}]");

  for (size_t i = 1; i < 10; i++)
    ard_experiment_add_model (experiment, experiment->models[0]);

  g_autoptr (ArdResults) results = scene_results (NULL, experiment, "boundary");
  g_autoptr (Drawing) drawing = scene_draw ("boundary", &(ArdScene){ results },
                                            (ArdSize){ 490, 450 }, (ArdTheme){ false, 1 });
  size_t count;
  const ArdDrawnLabel *labels = ard_picture_labels (drawing->picture, &count);

  for (size_t i = 0; i < count; i++)
    g_assert_cmpstr (labels[i].cut ? labels[i].text : NULL, ==, NULL);
  g_assert_nonnull (drawing_find (drawing, "40"));
  g_assert_nonnull (drawing_find (drawing, "200"));
}

int
main (int argc, char **argv)
{
  ard_locale_init ();
  g_test_init (&argc, &argv, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/layout/", cases[i].name, NULL);
      g_test_add_data_func (path, &cases[i], test_case);
    }
  g_test_add_func ("/layout/many-boundaries", test_many_boundaries);
  g_test_add_func ("/layout/odd-sizes", test_odd_sizes);
  return g_test_run ();
}
