#include "plot/picture-private.h"
#include "plot/scenes.h"
#include "support/support.h"

#include <float.h>

static void
assert_ticks (ArdRange range, bool log, size_t most, bool whole, const char *expected)
{
  ArdScale scale = ard_scale_new (range, log, 0, 0, 100);
  g_autoptr (GString) labels = g_string_new (NULL);
  ArdTicks ticks;

  ard_scale_ticks (&scale, most, whole, &ticks);
  for (size_t i = 0; i < ticks.count; i++)
    g_string_append_printf (labels, "%s ", ticks.labels[i].text);
  g_assert_cmpstr (g_strchomp (labels->str), ==, expected);
}

static void
test_round_ticks (void)
{
  assert_ticks ((ArdRange){ 0, 1 }, false, 6, false, "0.0 0.2 0.4 0.6 0.8 1.0");
  assert_ticks ((ArdRange){ 0.1, 0.3 }, false, 3, false, "0.1 0.2 0.3");
  assert_ticks ((ArdRange){ -13, 27 }, false, 5, false, "−10 0 10 20");
  assert_ticks ((ArdRange){ 0, 2 }, false, 9, true, "0 1 2");
  assert_ticks ((ArdRange){ 0, 1e300 }, false, 3, false, "0 5e+299 1e+300");
  assert_ticks ((ArdRange){ 0.001, 10 }, true, 5, false, "0.001 0.01 0.1 1 10");
  assert_ticks ((ArdRange){ 1, 50 }, true, 6, true, "1 2 5 10 20 50");
}

static void
check_any_range (ArdRange range, bool log, size_t most)
{
  ArdScale scale = ard_scale_new (range, log, 0.04, 0, 100);
  ArdTicks ticks;

  g_assert_true (isfinite (scale.range.min) && isfinite (scale.range.max));
  g_assert_cmpfloat (scale.range.min, <, scale.range.max);
  g_assert_true (isfinite (ard_scale_at (&scale, range.min))
                 && isfinite (ard_scale_value (&scale, 50)));
  ard_scale_ticks (&scale, most, false, &ticks);
  g_assert_cmpuint (ticks.count, <=, most);
  g_assert_true (ticks.count > 0 || most < 4);
  for (size_t i = 0; i < ticks.count; i++)
    {
      g_assert_cmpfloat_with_epsilon (ard_scale_at (&scale, ticks.values[i]), 50, 50.5);
      g_assert_true (i == 0 || !g_str_equal (ticks.labels[i].text, ticks.labels[i - 1].text));
    }
}

static void
test_any_range (void)
{
  static const double ends[] = { -INFINITY, -DBL_MAX, -1e300, -7,      -1e-320,         0,
                                 5e-324,    1e-300,   1e-7,   1,       1 + DBL_EPSILON, 1 + 1e-12,
                                 1e9,       1e9 + 1,  1e300,  DBL_MAX, INFINITY };

  for (size_t i = 0; i < G_N_ELEMENTS (ends); i++)
    for (size_t j = 0; j < G_N_ELEMENTS (ends); j++)
      for (size_t most = 1; most < 12; most += 3)
        for (int log = 0; log < 2; log++)
          check_any_range ((ArdRange){ ends[i], ends[j] }, log, most);
}

/* A canvas of 400 × 300 with no figure. */
static Drawing *
begin_drawing (ArdCanvas *canvas)
{
  static const ArdTheme theme = { false, 1 };
  Drawing *drawing = ard_new (Drawing);

  drawing->surface = ard_attach (drawing, cairo_image_surface_create (CAIRO_FORMAT_RGB24, 400, 300),
                                 (GDestroyNotify)cairo_surface_destroy, 0);
  drawing->picture = ard_adopt (drawing, ard_picture_new (NULL, &theme, 400, 300));
  *canvas = ard_canvas_begin (
      ard_attach (drawing, cairo_create (drawing->surface), (GDestroyNotify)cairo_destroy, 0),
      &theme, drawing->picture);
  return drawing;
}

static void
test_text (void)
{
  ArdCanvas canvas;
  g_autoptr (Drawing) drawing = begin_drawing (&canvas);
  const char *sentence = "a sentence that is far too long for the room that it is given";

  /* As markup, the tags would take no room. */
  g_assert_cmpfloat (ard_label_measure (&canvas, "<i>x</i>", (ArdTextStyle){}).width, >,
                     3 * ard_label_measure (&canvas, "x", (ArdTextStyle){}).width);

  ArdRect box =
      ard_label_draw (&canvas, 10, 10, sentence, (ArdTextStyle){ .max_width = 100, .lines = 2 });
  g_assert_cmpfloat (box.width, <=, 100.01);
  g_assert_cmpfloat (box.height, ==, 2 * ard_label_height (ARD_TEXT_BODY));
  g_assert_true (drawing_find (drawing, sentence)->cut);

  g_assert_false (ard_label_try (&canvas, canvas.area, 20, 20, "over it", (ArdTextStyle){}));
  g_assert_true (ard_label_try (&canvas, canvas.area, 395, 295, "in the corner", (ArdTextStyle){}));
  g_assert_cmpfloat (ard_rect_right (drawing_find (drawing, "in the corner")->box), <=, 400.01);
  ard_canvas_end (&canvas);
}

/* A million points become a few segments, but a spike of one point is kept. */
static void
test_thinning (void)
{
  ArdCanvas canvas;
  g_autoptr (Drawing) drawing = begin_drawing (&canvas);
  ArdPen pen = ard_pen_begin (&canvas);
  double left, top, right, bottom;

  for (int i = 0; i < 1000000; i++)
    ard_pen_to (&pen, (ArdPoint){ i * 4e-4, i == 654321 ? 5 : 150 + 100 * sin (i * 1e-5) });
  ard_pen_to (&pen, (ArdPoint){ NAN, NAN });

  cairo_path_t *path = cairo_copy_path (canvas.cr);
  g_assert_cmpint (path->num_data / 2, <, 100);
  for (int i = 0; i < path->num_data; i += 2)
    {
      double x = path->data[i + 1].point.x, y = path->data[i + 1].point.y;
      g_assert_true (y == 5 || fabs (y - 150 - 100 * sin (x / 40)) < 0.05);
    }
  cairo_path_destroy (path);
  cairo_path_extents (canvas.cr, &left, &top, &right, &bottom);
  g_assert_cmpfloat (top, ==, 5);
  g_assert_cmpfloat_with_epsilon (bottom, 250, 0.5);
  g_assert_cmpfloat_with_epsilon (right, 400, 0.01);
  ard_canvas_end (&canvas);
}

static void
describe_item (const void *data, size_t item, GString *text)
{
  g_string_append_printf (text, "item %zu", item);
}

/* Enough points to be stamped: all in one spot but the first. */
static void
test_points (void)
{
  ArdCanvas canvas;
  g_autoptr (Drawing) drawing = begin_drawing (&canvas);
  ArdPlot plot = { canvas.area, ard_scale_new ((ArdRange){ 0, 400 }, false, 0, 0, 400),
                   ard_scale_new ((ArdRange){ 0, 300 }, false, 0, 0, 300) };
  double *values = ard_array (drawing, double, 5000);

  for (size_t i = 0; i < 5000; i++)
    values[i] = i == 0 ? 50 : i == 1 ? NAN : 200;
  ard_draw_points (&canvas, &plot,
                   &(ArdPoints){ .count = 5000,
                                 .x = values,
                                 .y = values,
                                 .n_styles = 1,
                                 .styles = &(ArdPointStyle){ canvas.foreground },
                                 .describe = describe_item });
  ard_canvas_end (&canvas);

  g_autofree char *text = ard_picture_hover_text (drawing->picture, 53, 48);
  g_autoptr (ArdRows) rows = ard_picture_rows (drawing->picture, 201, 201, NULL);
  g_assert_cmpstr (text, ==, "item 0");
  g_assert_cmpuint (rows->count, ==, 4998);
  g_assert_cmpint (ard_picture_probe (drawing->picture, 100, 100), ==, ARD_POINTER_NOTHING);
  g_assert_cmpuint (drawing_pixel (drawing, 50, 50), !=, 0);
  g_assert_cmpuint (drawing_pixel (drawing, 100, 100), ==, 0);
}

static void
test_long_legend (void)
{
  ArdCanvas canvas;
  g_autoptr (Drawing) drawing = begin_drawing (&canvas);
  ArdLegend *legend = ard_legend_new (&canvas, NULL, NULL);
  ArdRect area = canvas.area;

  for (int k = 0; k < 26; k++)
    ard_legend_add (legend, (ArdLegendEntry){ ard_printf (drawing, "%c", 'A' + k), "0.500",
                                              ARD_KEY_LINE, ard_stroke_look (&canvas, k) });
  ard_legend_draw_beside (legend, &area, 1);
  ard_canvas_end (&canvas);
  for (int k = 0; k < 26; k++)
    g_assert_false (
        ard_rect_overlaps (area, drawing_find (drawing, ard_printf (drawing, "%c", 'A' + k))->box));
  g_assert_cmpfloat (area.width * area.height, >, 0.55 * 400 * 300);
}

static void
test_distinct_lines (void)
{
  ArdCanvas canvas;
  g_autoptr (Drawing) drawing = begin_drawing (&canvas);

  for (size_t i = 0; i < ARD_MAX_MODELS; i++)
    for (size_t j = 0; j < i; j++)
      {
        ArdStroke a = ard_stroke_model (&canvas, i), b = ard_stroke_model (&canvas, j);
        g_assert_true (a.colour.red != b.colour.red || a.colour.green != b.colour.green
                       || a.colour.blue != b.colour.blue);
        g_assert_true (i >= 7 || a.dashes != b.dashes);
      }
  ard_canvas_end (&canvas);
}

static void
test_saved_options (void)
{
  g_autoptr (ArdExperiment) experiment = scene_experiment (
      test_source_path ("data/examples/iris.csv"), "'models': [{'learner': 'naive_bayes'}]");
  static const struct
  {
    const char *class, *threshold;
    size_t k;
    double value;
  } saved[] = { { "virginica", "0.25", 2, 0.25 },
                { "gone", "nan", 0, 0.5 },
                { "", "0.2x", 0, 0.5 },
                { NULL, "7", 0, 1 } };

  for (size_t i = 0; i < G_N_ELEMENTS (saved); i++)
    {
      g_autoptr (ArdExperiment) next = ard_experiment_copy (experiment);
      ard_experiment_set_option (next, "threshold", "class", saved[i].class);
      ard_experiment_set_option (next, "threshold", "threshold", saved[i].threshold);

      g_autoptr (ArdResults) results = scene_results (NULL, next, NULL);
      g_autoptr (ArdControls) controls =
          ard_figure_controls (ard_figure_find ("threshold"), &(ArdScene){ results });
      g_assert_cmpuint (ard_controls_choice (controls, "class"), ==, saved[i].k);
      g_assert_cmpfloat (ard_controls_number (controls, "threshold"), ==, saved[i].value);
    }
}

static void
test_models_of_one_name (void)
{
  g_autoptr (ArdExperiment) experiment = scene_experiment (
      test_source_path ("data/examples/iris.csv"),
      "'models': [{'learner': 'knn'}, {'learner': 'knn'}, {'learner': 'knn', 'name': 'all'}]");
  g_autoptr (ArdResults) results = scene_results (NULL, experiment, NULL);
  g_autoptr (ArdControls) controls =
      ard_figure_controls (ard_figure_find ("confusion"), &(ArdScene){ results });
  const ArdControl *control = ard_controls_find (controls, "model");

  g_assert_cmpuint (control->n_choices, ==, 4);
  for (size_t i = 0; i < control->n_choices; i++)
    for (size_t j = 0; j < i; j++)
      g_assert_cmpstr (control->choices[i].id, !=, control->choices[j].id);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/toolkit/round-ticks", test_round_ticks);
  g_test_add_func ("/toolkit/any-range", test_any_range);
  g_test_add_func ("/toolkit/text", test_text);
  g_test_add_func ("/toolkit/thinning", test_thinning);
  g_test_add_func ("/toolkit/points", test_points);
  g_test_add_func ("/toolkit/long-legend", test_long_legend);
  g_test_add_func ("/toolkit/distinct-lines", test_distinct_lines);
  g_test_add_func ("/toolkit/saved-options", test_saved_options);
  g_test_add_func ("/toolkit/models-of-one-name", test_models_of_one_name);
  return g_test_run ();
}
