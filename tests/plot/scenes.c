#include "plot/scenes.h"

#include "experiment/experiment-file.h"
#include "support/support.h"

ArdExperiment *
scene_experiment (const char *path, const char *members)
{
  g_autofree char *rest = g_strdelimit (g_strdup (members), "'", '"');
  g_autofree char *json =
      g_strdup_printf ("{\"format\": 1, \"data\": {\"files\": [\"%s\"]}, %s}", path, rest);
  g_autoptr (GError) error = NULL;
  g_autoptr (ArdExperiment) experiment = ard_experiment_parse (json, strlen (json), ".", &error);
  g_assert_no_error (error);
  g_autoptr (ArdDataset) dataset = ard_dataset_get (&(ArdContext){}, experiment, &error);
  g_assert_no_error (error);
  g_autoptr (ArdExperiment) complete = ard_experiment_complete (experiment, dataset);

  return ard_experiment_copy (complete);
}

const char *
scene_hostile_file (size_t n_classes)
{
  static const char *const endings[] = { "<b>&amp;</i>", "100%s %n", "two\nlines", "中文 עברית",
                                         "]]> \"\"q\"\"" };
  g_autoptr (GString) csv = g_string_new ("\"a <span>very</span> long name for a first column & "
                                          "more of it\",huge,constant,\"two\nlines\",label\n");
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (size_t i = 0; i < 8 * MAX (n_classes, 10); i++)
    {
      size_t k = i % n_classes;
      g_string_append_printf (
          csv, "%zu,%de300,7,%s,\"the class of rows with a long name number %zu %s\"\n",
          10 * k + g_rand_int (random) % 25, (int)(g_rand_int (random) % 19) - 9,
          i % 3 ? "<a>" : "&", k, endings[k % G_N_ELEMENTS (endings)]);
    }
  return test_write_file ("hostile.csv", csv->str);
}

ArdResults *
scene_results (ArdCache *cache, const ArdExperiment *experiment, const char *figure)
{
  ArdContext context = { cache };
  g_autoptr (GError) error = NULL;
  g_autoptr (ArdResults) results = ard_results_compute (&context, experiment, &error);
  g_assert_no_error (error);

  ArdRequest request = {};
  if (figure != NULL)
    request = ard_figure_request (ard_figure_find (figure), &(ArdScene){ results });
  return request.analyse != NULL ? ard_results_analyse (&context, results, &request)
                                 : ard_ref (results);
}

Drawing *
scene_draw (const char *figure, const ArdScene *scene, ArdSize size, ArdTheme theme)
{
  Drawing *drawing = ard_new (Drawing);

  drawing->surface = ard_attach (
      drawing, cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int)size.width, (int)size.height),
      (GDestroyNotify)cairo_surface_destroy, 0);

  cairo_t *cr = cairo_create (drawing->surface);
  drawing->picture = ard_adopt (drawing, ard_figure_draw (ard_figure_find (figure), scene, &theme,
                                                          cr, size.width, size.height, NULL));
  g_assert_cmpstr (cairo_status_to_string (cairo_status (cr)), ==,
                   cairo_status_to_string (CAIRO_STATUS_SUCCESS));
  cairo_destroy (cr);
  cairo_surface_flush (drawing->surface);
  return drawing;
}

Drawing *
scene_draw_plain (const ArdExperiment *experiment, const char *figure)
{
  g_autoptr (ArdResults) results = scene_results (NULL, experiment, figure);

  return scene_draw (figure, &(ArdScene){ results }, (ArdSize){ 700, 400 }, (ArdTheme){ false, 1 });
}

const ArdDrawnLabel *
drawing_find (const Drawing *drawing, const char *text)
{
  size_t count;
  const ArdDrawnLabel *labels = ard_picture_labels (drawing->picture, &count);

  for (size_t i = 0; i < count; i++)
    if (g_str_equal (labels[i].text, text))
      return &labels[i];
  return NULL;
}

ArdPoint
drawing_locate (const Drawing *drawing, const char *text)
{
  const ArdDrawnLabel *label = drawing_find (drawing, text);

  if (label == NULL)
    g_error ("“%s” is not drawn in: %s", text, ard_picture_description (drawing->picture));
  return ard_rect_centre (label->box);
}

uint32_t
drawing_pixel (const Drawing *drawing, int x, int y)
{
  const unsigned char *row = cairo_image_surface_get_data (drawing->surface)
                             + y * cairo_image_surface_get_stride (drawing->surface);

  return ((const uint32_t *)row)[x] & 0xffffff;
}
