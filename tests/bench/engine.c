/* Times one job of the engine, and prints the result as JSON. See run.py.
 *
 * Usage: bench-engine fit|whole|read|slider|views INPUT */
#include "experiment/edit.h"
#include "experiment/experiment-file.h"
#include "experiment/json-writer.h"
#include "experiment/python.h"
#include "experiment/report.h"
#include "plot/export.h"
#include "table/csv-writer.h"

#include <stdio.h>
#include <stdlib.h>

/* A job runs this many times, or until this many seconds have gone, and its best time counts. */
constexpr int MOST_RUNS = 5;
constexpr double ENOUGH_SECONDS = 2.0;

static const ArdContext uncached = {};
static const ArdTheme theme = { .scale = 1 };
static GError *failure;

static double
now (void)
{
  return (double)g_get_monotonic_time () / G_USEC_PER_SEC;
}

static void *
need (void *object)
{
  if (object != NULL)
    return object;
  fprintf (stderr, "%s\n", failure != NULL ? failure->message : "failed");
  exit (1);
}

typedef struct
{
  const ArdExperiment *experiment;
  ArdContext context; /* with a cache */
  JsonBuilder *output;
  int run;
  double score;
  double predict_seconds;
  bool in_table; /* the rows were read where they lie */
} Bench;

static double
best_time (Bench *bench, double (*job) (Bench *bench))
{
  double best = INFINITY;
  double start = now ();

  for (bench->run = 0;
       bench->run < MOST_RUNS && (bench->run == 0 || now () - start < ENOUGH_SECONDS); bench->run++)
    best = fmin (best, job (bench));
  return best;
}

/* Encoding, steps, ranking or binning, fitting, and scoring the test rows, with nothing cached. */
static double
fit (Bench *bench)
{
  g_autoptr (ArdStudy) study = need (ard_study_get (&bench->context, bench->experiment, &failure));
  double start = now ();
  g_autoptr (ArdPipeline) pipeline =
      need (ard_pipeline_fit (&uncached, study->dataset, bench->experiment->models, study->seed,
                              study->split.train, NULL, &failure));
  double fitted = now ();
  g_autoptr (ArdPredictions) test =
      need (ard_pipeline_predict (&uncached, pipeline, study->split.test, &failure));
  double end = now ();

  const ArdStage *first = pipeline->parts->stage;
  while (first->before != NULL)
    first = first->before;
  bench->in_table = first->samples != NULL && first->samples->lens != NULL;
  bench->score = study->metric->measure (test);
  bench->predict_seconds = fmin (bench->predict_seconds, end - fitted);
  return end - start;
}

/* The part of that which a peer is spared: picking the rows out of the table, and encoding them. */
static double
pick (Bench *bench)
{
  g_autoptr (ArdStudy) study = need (ard_study_get (&bench->context, bench->experiment, &failure));
  double start = now ();
  g_autoptr (ArdStage) stage = need (ard_stage_get (&uncached, study->dataset, study->split.train,
                                                    SIZE_MAX, NULL, 0, study->seed, &failure));
  g_autoptr (ArdMatrix) test =
      need (ard_stage_apply (&uncached, stage, stage->table, study->split.test, &failure));

  return now () - start;
}

/* From the file to the last score. */
static double
whole (Bench *bench)
{
  double start = now ();
  g_autoptr (ArdCache) cache = ard_cache_new (ARD_CACHE_BYTES);
  g_autoptr (ArdResults) results =
      need (ard_results_compute (&(ArdContext){ cache }, bench->experiment, &failure));
  const ArdOutcome *outcome = need ((void *)results->models[0].outcome);

  bench->score = outcome->search != NULL ? outcome->search->candidates[outcome->search->best].score
                                         : outcome->test_score;
  return now () - start;
}

static double
read_table (Bench *bench)
{
  double start = now ();
  g_autoptr (ArdTable) table = need (ard_table_get (&uncached, bench->experiment, &failure));

  return now () - start;
}

static void
draw (const Bench *bench, const ArdFigure *figure, const ArdResults *results)
{
  ArdRequest request = ard_figure_request (figure, &(ArdScene){ results });
  g_autoptr (ArdResults) analysed = ard_results_analyse (&bench->context, results, &request);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, 740, 420);
  cairo_t *cr = cairo_create (surface);

  ard_unref (ard_figure_draw (figure, &(ArdScene){ analysed }, &theme, cr, 740, 420, NULL));
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
}

/* One step of the first model's depth, to the redrawn ROC. */
static double
slider (Bench *bench)
{
  double start = now ();
  g_autoptr (ArdExperiment) next = ard_experiment_copy (bench->experiment);

  next->models[0].params.at[ard_params_find (next->models[0].learner->params, "max_depth")] =
      10 + bench->run;
  g_autoptr (ArdResults) results = need (ard_results_compute (&bench->context, next, &failure));
  draw (bench, ard_figure_find ("roc"), results);
  return now () - start;
}

static void
lap (const Bench *bench, const char *name, double *start)
{
  ard_json_add_number (bench->output, name, now () - *start);
  *start = now ();
}

/* Each figure's first drawing, its analysis included, and each export. */
static void
views (const Bench *bench)
{
  g_autoptr (ArdResults) results =
      need (ard_results_compute (&bench->context, bench->experiment, &failure));
  const ArdFigure *residuals = ard_figure_find ("residuals");

  draw (bench, residuals, results); /* loads the fonts */
  double start = now ();
  for (const ArdFigure *const *figure = ard_figures; *figure != NULL; figure++)
    if ((*figure)->tasks & results->study->dataset->task)
      {
        draw (bench, *figure, results);
        lap (bench, (*figure)->name, &start);
      }
  g_bytes_unref (need (ard_export_figure (residuals, &(ArdScene){ results }, &theme, ARD_IMAGE_SVG,
                                          740, 420, &failure)));
  lap (bench, "SVG", &start);
  g_bytes_unref (need (ard_export_handout (&bench->context, results, &failure)));
  lap (bench, "handout", &start);
  g_autoptr (ArdTable) predictions = ard_predictions_table (results);
  g_bytes_unref (ard_table_to_csv (predictions, true));
  lap (bench, "predictions", &start);
  g_free (ard_python_script (results, NULL));
  lap (bench, "Python", &start);
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    double (*job) (Bench *);
  } jobs[] = { { "fit", fit }, { "whole", whole }, { "read", read_table }, { "slider", slider } };

  if (argc != 3)
    return 2;

  g_autoptr (ArdExperiment) experiment =
      need (ard_experiment_open ((const char *const *)argv + 2, &failure));
  g_autoptr (ArdCache) cache = ard_cache_new (ARD_CACHE_BYTES);
  g_autoptr (JsonBuilder) output = json_builder_begin_object (json_builder_new ());
  Bench bench = { experiment, { cache }, output, .score = NAN, .predict_seconds = NAN };

  for (size_t i = 0; i < G_N_ELEMENTS (jobs); i++)
    if (g_str_equal (argv[1], jobs[i].name))
      {
        ard_json_add_number (output, "seconds", best_time (&bench, jobs[i].job));
        ard_json_add_number (output, "score", bench.score);
        ard_json_add_number (output, "predict_seconds", bench.predict_seconds);
      }
  if (g_str_equal (argv[1], "fit") && !bench.in_table)
    ard_json_add_number (output, "pick_seconds", best_time (&bench, pick));
  if (g_str_equal (argv[1], "views"))
    views (&bench);

  g_autoptr (JsonNode) root = json_builder_get_root (json_builder_end_object (output));
  g_autofree char *json = ard_json_to_text (root);
  fputs (json, stdout);
  return 0;
}
