#include "base/error.h"
#include "plot/export.h"
#include "plot/scenes.h"
#include "support/support.h"

#define TREE "'models': [{'learner': 'decision_tree', 'name': '<svg> & </text>'}]"

static GBytes *
export_figure (const ArdExperiment *experiment, const char *figure, ArdImageFormat format)
{
  g_autoptr (ArdResults) results = scene_results (NULL, experiment, figure);
  g_autoptr (GError) error = NULL;
  GBytes *bytes = ard_export_figure (ard_figure_find (figure), &(ArdScene){ results },
                                     &(ArdTheme){ false, 1 }, format, 600, 400, &error);

  g_assert_no_error (error);
  return bytes;
}

static size_t
count_in (GBytes *bytes, const char *text)
{
  size_t size, count = 0, length = strlen (text);
  const char *data = g_bytes_get_data (bytes, &size);

  for (size_t i = 0; i + length <= size; i++)
    count += memcmp (data + i, text, length) == 0;
  return count;
}

static void
test_formats (void)
{
  g_autoptr (ArdExperiment) experiment =
      scene_experiment (test_source_path ("data/examples/concrete.csv"), TREE);

  ard_experiment_set_option (experiment, "residuals", "mode", "predicted");

  /* The header of 1200 × 800 pixels. */
  g_autoptr (GBytes) png = export_figure (experiment, "residuals", ARD_IMAGE_PNG);
  g_assert_cmpmem ((const char *)g_bytes_get_data (png, NULL) + 12, 12,
                   "IHDR\0\0\x04\xb0\0\0\x03\x20", 12);

  /* Points stay shapes. */
  g_autoptr (GBytes) svg = export_figure (experiment, "residuals", ARD_IMAGE_SVG);
  g_assert_cmpuint (count_in (svg, "<image"), ==, 0);
  g_assert_cmpuint (count_in (svg, "<path"), >, 258);

  g_autoptr (GBytes) pdf = export_figure (experiment, "residuals", ARD_IMAGE_PDF);
  g_assert_cmpmem (g_bytes_get_data (pdf, NULL), 5, "%PDF-", 5);
  g_assert_cmpuint (count_in (pdf, "%%EOF"), ==, 1);
}

static void
test_markup_in_names (void)
{
  g_autoptr (ArdExperiment) experiment =
      scene_experiment (scene_hostile_file (5), "'target': 'label', 'repeated_splits': 2, " TREE);

  for (size_t f = 0; ard_figures[f] != NULL; f++)
    {
      g_autoptr (GBytes) svg = export_figure (experiment, ard_figures[f]->name, ARD_IMAGE_SVG);
      g_autoptr (GMarkupParseContext) parser =
          g_markup_parse_context_new (&(GMarkupParser){}, 0, NULL, NULL);
      g_autoptr (GError) error = NULL;

      if (g_markup_parse_context_parse (parser, g_bytes_get_data (svg, NULL),
                                        (gssize)g_bytes_get_size (svg), &error))
        g_markup_parse_context_end_parse (parser, &error);
      g_assert_no_error (error);
      g_assert_cmpuint (count_in (svg, "<svg"), ==, 1);
      g_assert_cmpuint (count_in (svg, "<b>"), ==, 0);
    }
}

static void
test_no_hints_on_paper (void)
{
  g_autoptr (ArdExperiment) experiment =
      scene_experiment (test_source_path ("data/examples/iris.csv"), TREE);
  g_autoptr (ArdResults) results = scene_results (NULL, experiment, "threshold");

  for (int still = 0; still <= 1; still++)
    {
      g_autoptr (Drawing) drawing =
          scene_draw ("threshold", &(ArdScene){ results }, (ArdSize){ 700, 400 },
                      (ArdTheme){ .scale = 1, .still = still });
      g_assert_cmpint (strstr (ard_picture_description (drawing->picture), "Drag it") == NULL, ==,
                       still);
    }
}

static void
test_handout (void)
{
  g_autoptr (ArdExperiment) experiment = scene_experiment (
      scene_hostile_file (26), "'target': 'label', 'cross_validation': {'folds': 2}, " TREE);
  g_autoptr (ArdJob) job = ard_job_new (NULL, NULL);
  g_autoptr (GError) error = NULL;

  ard_experiment_add_model (experiment, ard_model_spec (ard_learner_find ("linear_regression")));

  g_autoptr (ArdResults) results = scene_results (NULL, experiment, NULL);
  g_autoptr (GBytes) pdf = ard_export_handout (&(ArdContext){ .job = job }, results, &error);
  g_assert_no_error (error);
  g_assert_cmpmem (g_bytes_get_data (pdf, NULL), 5, "%PDF-", 5);
  /* The text, then six figures, two to a page. Later versions of cairo compress the list. */
  if (cairo_version () < CAIRO_VERSION_ENCODE (1, 17, 0))
    g_assert_cmpuint (count_in (pdf, "/MediaBox [ 0 0 595.276 841.89 ]"), ==, 4);

  ard_job_cancel (job);
  g_assert_null (ard_export_handout (&(ArdContext){ .job = job }, results, &error));
  g_assert_error (error, ARD_ERROR, ARD_ERROR_CANCELLED);
}

/* Runs `ardoise-cli plot` on the irises, and expects that exit status and complaint. */
static void
assert_command (const char *words, const char *file, int status, const char *complaint)
{
  const char *output = test_write_file (file, NULL);
  g_autofree char *program =
      g_test_build_filename (G_TEST_BUILT, "src", "cli", "ardoise-cli", NULL);
  g_auto (GStrv) more = g_strsplit (words, " ", 0);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *errors = NULL;
  g_autoptr (GError) error = NULL;
  int wait_status;

  g_strv_builder_add_many (builder, program, "plot", test_source_path ("data/examples/iris.csv"),
                           "-o", output, NULL);
  g_strv_builder_addv (builder, (const char **)more);

  g_auto (GStrv) arguments = g_strv_builder_end (builder);
  g_assert_true (
      g_spawn_sync (NULL, arguments, NULL, 0, NULL, NULL, NULL, &errors, &wait_status, NULL));
  g_spawn_check_wait_status (wait_status, &error);
  g_test_message ("%s: %s", words, errors);
  g_assert_cmpint (error != NULL ? error->code : 0, ==, status);
  g_assert_nonnull (strstr (errors, complaint));
  g_assert_cmpint (g_file_test (output, G_FILE_TEST_EXISTS), ==, status == 0);
}

static void
test_command (void)
{
  assert_command ("roc --option mode=class --option class=virginica --dark --size 640x480", "a.png",
                  0, "");
  assert_command ("threshold --model decision_tree --option threshold=0.3 --scale 1.4", "b.SVG", 0,
                  "");
  assert_command ("handout", "c.pdf", 0, "");
  assert_command ("rock", "no.png", 2, "confusion, roc, pr");
  assert_command ("roc", "no.gif", 2, ".png, .svg or .pdf");
  assert_command ("handout", "no.png", 2, "PDF");
  assert_command ("roc --size 5x5", "no.png", 2, "800x500");
  assert_command ("roc --option class=setosa --option mode=one", "no.png", 2,
                  "class, macro, classes, confidence");
  assert_command ("roc --option colour=red", "no.png", 2, "mode, rows");
  assert_command ("threshold --option threshold=2", "no.png", 2, "from 0 to 1");
  assert_command ("roc --model oak", "no.png", 2, "decision_tree, random_forest");
  assert_command ("roc --target petal_width", "no.png", 1, "classification only");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/export/formats", test_formats);
  g_test_add_func ("/export/markup-in-names", test_markup_in_names);
  g_test_add_func ("/export/no-hints-on-paper", test_no_hints_on_paper);
  g_test_add_func ("/export/handout", test_handout);
  g_test_add_func ("/export/command", test_command);
  return g_test_run ();
}
