/* Times the real window under a real pointer, and prints Markdown tables.
 *
 *   tests/gui/with-display _build/tests/bench/bench-window LARGE.csv SMALL.csv... */
#include "app/window.h"

#include "app/application.h"
#include "app/figure-view.h"
#include "app/panels/model-panel.h"
#include "app/score-row.h"
#include "app/tabs.h"
#include "app/toolkit.h"
#include "base/locale.h"
#include "bench/window-probe.h"
#include "experiment/experiment-file.h"
#include "experiment/lane.h"
#include "gui/on-show.h"
#include "gui/waiting.h"

#include <math.h>
#include <unistd.h>

#define LAUNCH_VARIABLE "ARDOISE_LAUNCHED_AT"
constexpr double PATIENCE = 20.0;
constexpr int N_STEPS = 7;
constexpr double DRAG_SECONDS = 1.0;
constexpr double POINTER_INTERVAL = 0.008;

typedef struct
{
  ArdWindow *window;
  ArdDocument *document;
  ArdFigureView *figure;

  /* What the last frame showed. */
  unsigned n_frames;
  unsigned n_answers; /* frames that had new scores for the selected model */
  uint64_t answer;
  size_t n_curves;
} Bench;

static double
milliseconds_since (double start)
{
  return 1000 * (probe_now () - start);
}

static void *
first_on_show (void *top, GType type)
{
  g_autoptr (GPtrArray) found = test_on_show (top, type);
  return found->len ? found->pdata[0] : NULL;
}

/* Which scores of the selected model the figure holds, painted or about to be; 0 for none. */
static uint64_t
drawn_answer (Bench *bench)
{
  const ArdResults *drawn = ard_figure_view_get_drawn (bench->figure);
  const ArdOutcome *outcome =
      drawn ? ard_results_model (drawn, ard_experiment_selected (drawn->experiment)->id)->outcome
            : NULL;
  return outcome ? ard_object_id (outcome->test) : 0;
}

static void
on_painted (Bench *bench)
{
  bench->n_frames++;
  if (bench->figure == NULL)
    bench->figure = first_on_show (bench->window, ARD_TYPE_FIGURE_VIEW);
  if (bench->figure == NULL)
    return;
  bench->n_answers += drawn_answer (bench) != bench->answer;
  bench->answer = drawn_answer (bench);

  const ArdResults *drawn = ard_figure_view_get_drawn (bench->figure);
  bench->n_curves = 0;
  for (size_t i = 0; drawn && i < drawn->n_models; i++)
    bench->n_curves += drawn->models[i].outcome != NULL;
}

static void
open_files (Bench *bench, char **paths)
{
  g_autoptr (ArdExperiment) experiment = ard_experiment_new_for_files ((const char *const *)paths);
  ard_document_open (bench->document, experiment, NULL);
}

static void
settle (Bench *bench)
{
  probe_wait (PATIENCE, test_is_settled (bench->document));
  probe_wait_for_rest ();
  probe_run_for (0.03);
}

static void
time_launch (Bench *bench, GtkApplication *application, char **paths)
{
  bench->window = ard_window_new (application);
  bench->document = ard_window_get_document (bench->window);
  open_files (bench, paths);
  gtk_window_present (GTK_WINDOW (bench->window));
  g_signal_connect_swapped (gtk_widget_get_frame_clock (GTK_WIDGET (bench->window)), "after-paint",
                            G_CALLBACK (on_painted), bench);
  test_wait_until (bench->n_curves > 0
                   && bench->n_curves == ard_document_get_results (bench->document)->n_models);

  g_print ("| Window | Measured |\n|---|---|\n");
  g_print ("| Launch to every model's ROC curve | %.0f ms |\n",
           milliseconds_since (g_ascii_strtod (g_getenv (LAUNCH_VARIABLE), NULL)));
  g_print ("| Resident memory then | %.0f MB |\n", probe_resident_megabytes ());
  settle (bench);
  probe_run_for (1);
  double used = probe_cpu_time ();
  probe_run_for (2);
  g_print ("| CPU when idle | %.2f%% |\n", 100 * (probe_cpu_time () - used) / 2);
}

/* The model is the selected one, so its sliders are on show. */
static unsigned
add_model (Bench *bench, const ArdLearner *learner)
{
  ArdExperiment *next = ard_document_edit (bench->document);
  ard_experiment_add_model (next, ard_model_spec (learner));
  unsigned id = next->view.model = next->models[next->n_models - 1].id;
  ard_document_commit (bench->document, next);
  return id;
}

static double
handle_position (GtkRange *slider)
{
  int start, end;
  gtk_range_get_slider_range (slider, &start, &end);
  return (start + end) / 2.0;
}

static void
point_along (GtkRange *slider, double x)
{
  probe_point_at (slider, x, gtk_widget_get_height (GTK_WIDGET (slider)) / 2.0);
}

static int
compare_numbers (const void *a, const void *b)
{
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Single steps from rest, to values that were never tried. Returns where the pointer ends. */
static double
time_steps (Bench *bench, GtkRange *slider, double x, double direction)
{
  GtkAdjustment *range = gtk_range_get_adjustment (slider);
  double stride = ceil (gtk_widget_get_width (GTK_WIDGET (slider))
                        / (gtk_adjustment_get_upper (range) - gtk_adjustment_get_lower (range)));
  double drawn[N_STEPS], painted[N_STEPS];
  for (int i = 0; i < N_STEPS; i++)
    {
      settle (bench);
      uint64_t before = bench->answer;
      double start = probe_now ();
      x += direction * stride;
      point_along (slider, x);
      probe_wait (PATIENCE, drawn_answer (bench) != before);
      drawn[i] = milliseconds_since (start);
      probe_wait (PATIENCE, bench->answer != before);
      painted[i] = milliseconds_since (start);
    }
  qsort (drawn, N_STEPS, sizeof *drawn, compare_numbers);
  qsort (painted, N_STEPS, sizeof *painted, compare_numbers);
  g_print (" %.0f ms | %.0f ms | %.0f ms |", drawn[N_STEPS / 2], painted[N_STEPS / 2],
           painted[N_STEPS - 1]);
  return x;
}

static void
time_drag (Bench *bench, GtkRange *slider, double from, double to)
{
  unsigned n_frames = bench->n_frames, n_answers = bench->n_answers;
  double start = probe_now (), elapsed;
  probe_take_stall ();
  while ((elapsed = probe_now () - start) < DRAG_SECONDS)
    {
      point_along (slider, from + (to - from) * elapsed / DRAG_SECONDS);
      probe_run_for (POINTER_INTERVAL);
    }
  g_print (" %.0f | %.0f | %.0f ms |\n", (bench->n_frames - n_frames) / elapsed,
           (bench->n_answers - n_answers) / elapsed, 1000 * probe_take_stall ());
}

static void
time_slider (Bench *bench, const ArdLearner *learner)
{
  add_model (bench, learner);
  settle (bench);
  probe_run_for (0.4); /* the card unfolds */
  GtkRange *slider =
      first_on_show (first_on_show (bench->window, ARD_TYPE_MODEL_PANEL), GTK_TYPE_SCALE);
  if (slider)
    {
      double width = gtk_widget_get_width (GTK_WIDGET (slider)), x = handle_position (slider);
      bool rightwards = x < width / 2;
      g_print ("| %s |", learner->title);
      point_along (slider, x);
      probe_set_button (true);
      x = time_steps (bench, slider, x, rightwards ? 1 : -1);
      time_drag (bench, slider, x, rightwards ? width : 0);
      probe_set_button (false);
      probe_run_for (0.05);
      ard_document_undo (bench->document);
    }
  ard_document_undo (bench->document);
}

static void
time_sliders (Bench *bench)
{
  g_print ("\n| First slider of | Step to new figure | To painted frame | The same, at worst | "
           "Frames a second in a "
           "drag | Of which with new scores | Longest stall |\n|---|---|---|---|---|---|---|\n");
  for (const ArdLearner *const *learner = ard_learners; *learner; learner++)
    if ((*learner)->tasks & ARD_CLASSIFICATION)
      time_slider (bench, *learner);
}

static void
print_step (const char *what, double start, double end)
{
  g_print ("| %s | %.0f ms | %.0f ms |\n", what, 1000 * (end - start), 1000 * probe_take_stall ());
}

static void
time_loading (Bench *bench, char *path)
{
  settle (bench);
  probe_take_stall ();
  open_files (bench, (char *[]){ path, NULL });
  probe_wait (PATIENCE, ard_document_get_loading_progress (bench->document) > 0.2);
  double start = probe_now ();
  ard_document_cancel_loading (bench->document);
  print_step ("Cancel the reading", start, probe_wait_for_rest ());

  start = probe_now ();
  open_files (bench, (char *[]){ path, NULL });
  test_wait_until (!ard_document_get_loading (bench->document));
  double end = probe_now ();
  probe_run_for (1);
  print_step ("Open", start, end);
}

static bool
is_drawn (Bench *bench, const ArdTab *tab, unsigned n_frames)
{
  return bench->n_frames > n_frames && (!tab->figure || ard_figure_view_get_drawn (bench->figure));
}

/* The models go on training meanwhile. */
static void
time_view (Bench *bench, const ArdTab *tab)
{
  unsigned n_frames = bench->n_frames;
  double start = probe_now ();
  g_action_group_activate_action (G_ACTION_GROUP (bench->window), "tab",
                                  g_variant_new_string (tab->name));
  probe_wait (PATIENCE, is_drawn (bench, tab, n_frames));
  double end = probe_now ();
  GtkWidget *view = gtk_widget_get_parent (GTK_WIDGET (bench->figure));
  for (int percent = 0; percent < 100; percent++)
    {
      probe_point_at (view, gtk_widget_get_width (view) * percent / 100.0,
                      gtk_widget_get_height (view) * (0.7 - 0.004 * percent));
      probe_run_for (POINTER_INTERVAL);
    }
  g_autofree char *what = g_strdup_printf ("Show and hover: %s", tab->title);
  print_step (what, start, end);
}

static GtkWidget *
find_stop_button (Bench *bench)
{
  g_autoptr (GPtrArray) buttons = test_on_show (bench->window, GTK_TYPE_BUTTON);
  for (unsigned i = 0; i < buttons->len; i++)
    if (gtk_widget_get_ancestor (buttons->pdata[i], ARD_TYPE_SCORE_ROW)
        && g_strcmp0 (gtk_buildable_get_buildable_id (buttons->pdata[i]), "stop") == 0)
      return buttons->pdata[i];
  return NULL;
}

/* From the release of the button until nothing computes. Quick learners leave nothing to stop. */
static void
time_stop (Bench *bench, const ArdLearner *learner)
{
  add_model (bench, learner);
  probe_wait (1.2, test_is_settled (bench->document));
  GtkWidget *button = find_stop_button (bench);
  if (button && !test_is_settled (bench->document))
    {
      probe_point_at (button, 8, 8);
      probe_set_button (true);
      probe_run_for (0.05);
      double start = probe_now ();
      probe_set_button (false);
      g_autofree char *what = g_strdup_printf ("Stop: %s", learner->title);
      print_step (what, start, probe_wait_for_rest ());
    }
  ard_document_undo (bench->document);
}

static void
time_large_file (Bench *bench, char *path)
{
  g_print ("\n| Large file | Takes | Longest stall |\n|---|---|---|\n");
  time_loading (bench, path);
  probe_wait (PATIENCE, bench->n_curves >= 3);
  for (const ArdTab *tab = ard_tabs (); tab->name; tab++)
    if (tab->tasks & ARD_CLASSIFICATION)
      time_view (bench, tab);

  ard_runner_stop (ard_document_get_runner (bench->document), 0);
  for (const ArdLearner *const *learner = ard_learners; *learner; learner++)
    if ((*learner)->tasks & ARD_CLASSIFICATION)
      time_stop (bench, *learner);

  add_model (bench, ard_learner_find ("xgboost_style"));
  ard_runner_resume (ard_document_get_runner (bench->document), 0);
  probe_run_for (1);
  double start = probe_now ();
  gtk_window_destroy (GTK_WINDOW (bench->window));
  print_step ("Close in mid-training", start, probe_wait_for_rest ());
}

int
main (int argc, char **argv)
{
  if (argc < 3)
    {
      g_printerr ("Usage: bench-window LARGE.csv SMALL.csv...\n");
      return 2;
    }
  /* It starts again, so that loading the libraries is part of the launch. */
  if (!g_getenv (LAUNCH_VARIABLE))
    {
      char now[G_ASCII_DTOSTR_BUF_SIZE];
      g_setenv (LAUNCH_VARIABLE, g_ascii_dtostr (now, sizeof now, probe_now ()), TRUE);
      return execv (argv[0], argv);
    }

  Bench bench = {};
  ard_prefer_software_drawing ();
  ard_locale_init ();
  g_autoptr (ArdApplication) application = ard_application_new ();
  g_application_set_default (G_APPLICATION (application));
  g_application_register (G_APPLICATION (application), NULL, NULL);
  time_launch (&bench, GTK_APPLICATION (application), argv + 2);
  probe_start ();
  time_sliders (&bench);
  time_large_file (&bench, argv[1]);
  probe_finish ();
  ard_lanes_drain ();
  return 0;
}
