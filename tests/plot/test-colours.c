/* A colour means one thing: read from the keys of legends. */
#include "plot/scenes.h"
#include "support/support.h"

#define TREE "'models': [{'learner': 'decision_tree', 'params': {'max_depth': 3}}]"

static Drawing *
draw (const char *example, const char *members, const char *figure)
{
  g_autofree char *path = g_strconcat ("data/examples/", example, NULL);
  g_autoptr (ArdExperiment) experiment = scene_experiment (test_source_path (path), members);

  return scene_draw_plain (experiment, figure);
}

/* The colour of the box or marker before the first text that reads @label. */
static uint32_t
key_colour (const Drawing *drawing, const char *label)
{
  const ArdDrawnLabel *text = drawing_find (drawing, label);

  g_assert_nonnull (text);
  return drawing_pixel (drawing, (int)text->box.x - 13, (int)ard_rect_centre (text->box).y);
}

/* The bad loans come first among the classes, and are the positive one. */
static void
test_threshold (void)
{
  g_autoptr (Drawing) histograms = draw ("credit.csv", "'target': 'Status', " TREE, "histograms");
  g_autoptr (Drawing) threshold = draw ("credit.csv", "'target': 'Status', " TREE, "threshold");

  g_assert_cmphex (key_colour (histograms, "bad"), ==, 0x0072b2);
  g_assert_cmphex (key_colour (threshold, "bad (314 rows)"), ==, 0x0072b2);
  g_assert_cmphex (key_colour (threshold, "good (800 rows)"), ==, key_colour (histograms, "good"));
}

static void
test_merging (void)
{
  static const char *const figures[] = { "histograms", "pairs", "boundary", "tree" };
  g_autoptr (Drawing) before = draw ("iris.csv", TREE, "histograms");

  for (size_t f = 0; f < G_N_ELEMENTS (figures); f++)
    {
      g_autoptr (Drawing) after =
          draw ("iris.csv", "'merge_classes': {'setosa': 'versicolor'}, " TREE, figures[f]);
      g_assert_cmphex (key_colour (after, "versicolor"), ==, key_colour (before, "versicolor"));
      g_assert_cmphex (key_colour (after, "virginica"), ==, key_colour (before, "virginica"));
    }

  g_autoptr (Drawing) renamed = draw (
      "iris.csv", "'merge_classes': {'setosa': 'wild', 'versicolor': 'wild'}, " TREE, "histograms");
  g_assert_cmphex (key_colour (renamed, "wild"), ==, key_colour (before, "setosa"));
  g_assert_cmphex (key_colour (renamed, "virginica"), ==, key_colour (before, "virginica"));
}

/* Beside the curves of models, the points of groups are grey. */
static void
test_groups_under_curves (void)
{
  g_autoptr (Drawing) drawing = draw ("penguins.csv",
                                      "'target': 'bill_depth_mm', 'models': [{'learner': "
                                      "'linear_regression', 'per_group': 'species'}]",
                                      "boundary");
  ArdRect name = drawing_find (drawing, "Adelie")->box;
  uint32_t darkest = 0xffffff;

  for (int x = (int)name.x - 40; x < name.x; x++)
    darkest = MIN (darkest, drawing_pixel (drawing, x, (int)ard_rect_centre (name).y));
  g_assert_cmphex (darkest, <, 0xc00000);
  g_assert_cmpint (abs ((int)(darkest >> 16) - (int)(darkest & 0xff)), <, 8);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/colours/threshold", test_threshold);
  g_test_add_func ("/colours/merging", test_merging);
  g_test_add_func ("/colours/groups-under-curves", test_groups_under_curves);
  return g_test_run ();
}
