/* Works the real window at random, without waiting for its models, then checks the scoreboard
 * against `ardoise-cli run` on the saved experiment.
 *
 *   meson test -C _build-asan gui-stress --verbose --timeout-multiplier 0 \
 *     --test-args 'ACTIONS [SEED]' */
#include "app/application.h"
#include "app/score-row.h"
#include "app/tabs.h"
#include "app/window.h"
#include "experiment/experiment-file.h"
#include "experiment/lane.h"
#include "experiment/sweep.h"
#include "gui/on-show.h"
#include "gui/waiting.h"
#include "plot/target-unit.h"
#include "support/support.h"

#include <json-glib/json-glib.h>
#include <malloc.h>

constexpr int MOST_MODELS = 7;
constexpr int ACTIONS_A_ROUND = 500;
/* Room for the glyphs and icons that GTK has yet to meet. */
constexpr int MOST_GROWTH_MEGABYTES = 100;

/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
size_t __sanitizer_get_current_allocated_bytes (void) __attribute__ ((weak));

static unsigned n_actions = 250;
static unsigned seed = 1;

typedef struct
{
  GRand *random;
  GtkApplication *application;
  ArdWindow *window;
  ArdDocument *document;
  size_t first_megabytes;
} Stress;

static int
below (Stress *stress, size_t limit)
{
  return g_rand_int_range (stress->random, 0, (int)limit);
}

static void
activate (Stress *stress, const char *action, GVariant *parameter)
{
  g_action_group_activate_action (G_ACTION_GROUP (stress->window), action, parameter);
}

/* Any of the window's widgets of that type that are on show, or NULL. */
static void *
pick (Stress *stress, GType type)
{
  g_autoptr (GPtrArray) found = test_on_show (stress->window, type);
  return found->len ? found->pdata[below (stress, found->len)] : NULL;
}

static void
run_for (unsigned milliseconds)
{
  int64_t end = g_get_monotonic_time () + milliseconds * G_TIME_SPAN_MILLISECOND;
  do
    if (!g_main_context_iteration (NULL, FALSE))
      g_usleep (500);
  while (g_get_monotonic_time () < end);
}

static void
on_painted (bool *painted)
{
  *painted = true;
}

static void
wait_for_frame (Stress *stress)
{
  bool painted = false;
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (stress->window));
  gulong handler =
      g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (on_painted), &painted);
  gtk_widget_queue_draw (GTK_WIDGET (stress->window));
  test_wait_until (painted);
  g_signal_handler_disconnect (clock, handler);
}

/* Discards changes where asked, and closes every other dialog and menu. */
static void
dismiss_dialogs (Stress *stress)
{
  g_autolist (GtkWindow) windows = gtk_window_list_toplevels ();
  g_list_foreach (windows, (GFunc)(void (*) (void))g_object_ref, NULL);
  for (GList *link = windows; link; link = link->next)
    if (!ARD_IS_WINDOW (link->data))
      {
        g_autoptr (GPtrArray) buttons = test_on_show (link->data, GTK_TYPE_BUTTON);
        unsigned i = 0;
        while (i < buttons->len
               && g_strcmp0 (gtk_button_get_label (buttons->pdata[i]), "_Discard") != 0)
          i++;
        if (i < buttons->len)
          g_signal_emit_by_name (buttons->pdata[i], "clicked");
        else
          gtk_window_close (link->data);
      }
}

static void
drag_slider (Stress *stress)
{
  g_autoptr (GtkRange) scale = pick (stress, GTK_TYPE_SCALE);
  if (!scale)
    return;
  GtkAdjustment *adjustment = gtk_range_get_adjustment (g_object_ref (scale));
  ard_document_begin_drag (stress->document);
  for (int moves = 1 + below (stress, 4);
       moves-- > 0 && gtk_widget_get_mapped (GTK_WIDGET (scale));)
    {
      double lower = gtk_adjustment_get_lower (adjustment),
             upper = gtk_adjustment_get_upper (adjustment);
      gtk_range_set_value (scale,
                           lower + (upper - lower) * g_rand_double_range (stress->random, 0, 0.7));
      run_for (below (stress, 8));
    }
  ard_document_end_drag (stress->document);
}

static void
choose (Stress *stress)
{
  GtkDropDown *list = pick (stress, GTK_TYPE_DROP_DOWN);
  unsigned count = list && gtk_drop_down_get_model (list)
                       ? g_list_model_get_n_items (gtk_drop_down_get_model (list))
                       : 0;
  if (count)
    gtk_drop_down_set_selected (list, below (stress, count));
}

static void
toggle (Stress *stress)
{
  void *widget = pick (stress, below (stress, 2) ? GTK_TYPE_CHECK_BUTTON : GTK_TYPE_SWITCH);
  gboolean active;
  if (!widget)
    return;
  g_object_get (widget, "active", &active, NULL);
  g_object_set (widget, "active", !active, NULL);
}

/* Not those that close the window, or open a menu or the file dialog. */
static void
click (Stress *stress)
{
  const GType avoided[] = { GTK_TYPE_WINDOW_CONTROLS, GTK_TYPE_MENU_BUTTON, GTK_TYPE_DROP_DOWN };
  GtkWidget *button = pick (stress, GTK_TYPE_BUTTON);
  for (size_t i = 0; button && i < G_N_ELEMENTS (avoided); i++)
    if (gtk_widget_get_ancestor (button, avoided[i]))
      return;
  if (button
      && g_strcmp0 (gtk_actionable_get_action_name (GTK_ACTIONABLE (button)), "win.open") != 0)
    g_signal_emit_by_name (button, "clicked");
}

static void
select_model (Stress *stress)
{
  GtkWidget *row = pick (stress, ARD_TYPE_SCORE_ROW);
  if (row)
    gtk_widget_activate (row);
}

static void
change_models (Stress *stress)
{
  ArdExperiment *next = ard_document_edit (stress->document);
  size_t n_learners = 1;
  while (ard_learners[n_learners])
    n_learners++;
  if ((size_t)below (stress, MOST_MODELS) < next->n_models)
    ard_experiment_remove_model (next, next->models[below (stress, next->n_models)].id);
  else
    ard_experiment_add_model (next, ard_model_spec (ard_learners[below (stress, n_learners)]));
  ard_document_commit (stress->document, next);
}

static void
change_question (Stress *stress)
{
  const ArdTable *table = ard_document_get_results (stress->document)->study->dataset->table;
  ArdExperiment *next = ard_document_edit (stress->document);
  if (below (stress, 2))
    ard_experiment_set_target (next, table->columns[below (stress, table->n_columns)]);
  else
    ard_experiment_set_task (next,
                             next->task == ARD_REGRESSION ? ARD_CLASSIFICATION : ARD_REGRESSION);
  ard_document_commit (stress->document, next);
}

static void
change_tab (Stress *stress)
{
  const ArdTab *tabs = ard_tabs ();
  size_t count = 1;
  while (tabs[count].name)
    count++;
  activate (stress, "tab", g_variant_new_string (tabs[below (stress, count)].name));
}

/* The keyboard's pointer reaches the figure's hover, clicks, drags and wheel. */
static void
point_in_figure (Stress *stress)
{
  static const unsigned keys[] = { GDK_KEY_Left, GDK_KEY_Right, GDK_KEY_Up,    GDK_KEY_Down,
                                   GDK_KEY_plus, GDK_KEY_minus, GDK_KEY_Return };
  GtkWidget *figure = pick (stress, g_type_from_name ("ArdFigureView"));
  g_autoptr (GListModel) controllers = figure ? gtk_widget_observe_controllers (figure) : NULL;
  for (unsigned i = 0; controllers && i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);
      unsigned key = keys[below (stress, G_N_ELEMENTS (keys))];
      GdkModifierType modifiers = below (stress, 4) ? 0 : GDK_SHIFT_MASK;
      gboolean handled;
      for (int n = 1 + below (stress, 12); n > 0 && GTK_IS_EVENT_CONTROLLER_KEY (controller); n--)
        g_signal_emit_by_name (controller, "key-pressed", key, 0, modifiers, &handled);
    }
}

static void
use_action (Stress *stress)
{
  static const char *const actions[] = { "undo",        "undo",        "undo",         "redo",
                                         "redo",        "stop",        "reload",       "present",
                                         "data-panel",  "model-panel", "forget-ghost", "python",
                                         "copy-figure", "start-page",  "new-seed" };
  const char *action = actions[below (stress, G_N_ELEMENTS (actions))];
  activate (stress, action, NULL);
  if (g_str_equal (action, "start-page"))
    activate (stress, action, NULL);
}

static void
resize (Stress *stress)
{
  gtk_window_unmaximize (GTK_WINDOW (stress->window));
  gtk_window_set_default_size (GTK_WINDOW (stress->window), 800 + below (stress, 480),
                               500 + below (stress, 220));
  activate (stress, "zoom", g_variant_new_int32 (below (stress, 3) - 1));
}

static void
open_something (Stress *stress)
{
  static const char *const names[] = { "iris.csv",    "penguins.csv", "olives.csv",
                                       "titanic.csv", "concrete.csv", "absent.csv" };
  static const char *const generators[] = { "moons", "lines", "needle" };
  g_autofree char *path = g_build_filename (test_source_path ("data/examples"),
                                            names[below (stress, G_N_ELEMENTS (names))], NULL);
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);
  if (below (stress, 4))
    activate (stress, "open-recent", g_variant_new_string (uri));
  else
    activate (stress, "open-generator",
              g_variant_new_string (generators[below (stress, G_N_ELEMENTS (generators))]));
}

static void
open_window (Stress *stress)
{
  stress->window = ard_window_new (stress->application);
  /* GTK 4.8 leaks a focused widget that is hidden and removed within one frame, and with it the
   * document, whose end is waited for here. */
  gtk_widget_set_can_focus (GTK_WIDGET (stress->window), FALSE);
  stress->document = ard_window_get_document (stress->window);
  activate (stress, "open-generator", g_variant_new_string ("moons"));
  gtk_window_present (GTK_WINDOW (stress->window));
  test_wait_until (ard_document_get_results (stress->document));
}

static void
close_window (Stress *stress)
{
  void *document = stress->document;
  g_object_add_weak_pointer (document, &document);
  gtk_window_close (GTK_WINDOW (stress->window));
  while (document)
    {
      dismiss_dialogs (stress);
      run_for (5);
    }
}

static void
replace_window (Stress *stress)
{
  close_window (stress);
  open_window (stress);
}

static void
act (Stress *stress)
{
  static const struct
  {
    void (*run) (Stress *stress);
    int percent;
  } actions[] = {
    { drag_slider, 18 },    { choose, 12 },       { toggle, 6 },          { click, 12 },
    { select_model, 3 },    { change_models, 8 }, { change_question, 4 }, { change_tab, 13 },
    { point_in_figure, 7 }, { use_action, 11 },   { resize, 2 },          { open_something, 3 },
    { replace_window, 1 },
  };
  size_t chosen = 0;
  for (int roll = below (stress, 100); roll >= actions[chosen].percent; chosen++)
    roll -= actions[chosen].percent;
  if (g_test_verbose ())
    g_test_message ("Action %zu", chosen);
  actions[chosen].run (stress);
  if (below (stress, 3))
    run_for (below (stress, 10));
  else
    wait_for_frame (stress);
  dismiss_dialogs (stress);
}

/* A report has null for a score that is not defined. */
static double
score_of (JsonNode *node)
{
  return JSON_NODE_HOLDS_NULL (node) ? NAN : json_node_get_double (node);
}

static double
mean_of (JsonArray *folds)
{
  unsigned count = json_array_get_length (folds);
  g_autofree double *scores = g_new (double, count);
  double mean, spread;
  for (unsigned i = 0; i < count; i++)
    scores[i] = score_of (json_array_get_element (folds, i));
  ard_summarise_scores (scores, count, &mean, &spread);
  return mean;
}

static void
check_row (GtkWidget *row, const ArdDataset *dataset, const ArdMetric *metric, JsonObject *expected)
{
  static const char *const sides[] = { "train", "test" };
  g_autoptr (GPtrArray) labels = test_on_show (row, GTK_TYPE_LABEL);
  if (json_object_has_member (expected, "error"))
    {
      g_assert_cmpstr (gtk_label_get_text (labels->pdata[1]), ==,
                       json_object_get_string_member (expected, "error"));
      return;
    }

  for (size_t i = 0; i < G_N_ELEMENTS (sides); i++)
    {
      JsonObject *scores = json_object_get_object_member (expected, sides[i]);
      g_assert_cmpstr (gtk_label_get_text (labels->pdata[1 + i]), ==,
                       ard_number_score (dataset, metric,
                                         score_of (json_object_get_member (scores, metric->name)))
                           .text);
    }
  if (json_object_has_member (expected, "cross_validation"))
    {
      double mean = mean_of (json_object_get_array_member (expected, "cross_validation"));
      g_assert_true (g_str_has_prefix (gtk_label_get_text (labels->pdata[4]),
                                       ard_number_score (dataset, metric, mean).text));
    }
}

/* What `ardoise-cli run --json` prints for @experiment, once saved. */
static JsonNode *
run_afresh (const ArdExperiment *experiment)
{
  g_autoptr (GError) error = NULL;
  const char *path = test_write_file ("stress.ardoise", NULL);
  ard_experiment_save (experiment, NULL, path, &error);
  g_assert_no_error (error);

  const char *arguments[] = { g_test_get_filename (G_TEST_BUILT, "src", "cli", "ardoise-cli", NULL),
                              "run", "--json", path, NULL };
  g_autofree char *output = NULL;
  g_autofree char *complaints = NULL;
  g_spawn_sync (NULL, (char **)arguments, NULL, 0, NULL, NULL, &output, &complaints, NULL, &error);
  g_assert_no_error (error);
  /* A model that fails is an error of the command too, so a sanitizer is known by its words. */
  if (*output == '\0' || strstr (complaints, "Sanitizer"))
    g_error ("%s", complaints);
  JsonNode *report = json_from_string (output, &error);
  g_assert_no_error (error);
  return report;
}

static void
check_scoreboard (Stress *stress)
{
  const ArdExperiment *shown = ard_document_get_experiment (stress->document);
  g_autoptr (JsonNode) node = run_afresh (shown);
  JsonObject *report = json_node_get_object (node);
  JsonArray *models = json_object_get_array_member (report, "models");
  const ArdMetric *metric = ard_metric_find (json_object_get_string_member (report, "metric"));

  g_autoptr (GPtrArray) rows = test_on_show (stress->window, ARD_TYPE_SCORE_ROW);
  g_assert_cmpuint (rows->len, ==, json_array_get_length (models));
  for (unsigned i = 0; i < rows->len; i++)
    {
      const ArdModelSpec *model =
          ard_experiment_model (shown, ard_score_row_get_model (rows->pdata[i]));
      g_autoptr (GPtrArray) labels = test_on_show (rows->pdata[i], GTK_TYPE_LABEL);
      g_assert_cmpstr (gtk_label_get_text (labels->pdata[0]), ==, ard_model_title (model));
      check_row (rows->pdata[i], ard_document_get_results (stress->document)->study->dataset,
                 metric, json_array_get_object_element (models, model - shown->models));
    }
}

static void
settle (Stress *stress)
{
  test_wait_until (!ard_document_get_loading (stress->document));
  dismiss_dialogs (stress);
  activate (stress, "tab", g_variant_new_string ("report"));
  wait_for_frame (stress);
  ard_runner_resume (ard_document_get_runner (stress->document), 0);
  wait_for_frame (stress);
  test_wait_until (test_is_settled (stress->document));
  wait_for_frame (stress);
}

/* In use on the heap, which leaves out what AddressSanitizer keeps in quarantine. */
static size_t
heap_megabytes (void)
{
  if (__sanitizer_get_current_allocated_bytes)
    return __sanitizer_get_current_allocated_bytes () >> 20;
  struct mallinfo2 heap = mallinfo2 ();
  return (heap.uordblks + heap.hblkhd) >> 20;
}

/* With the window closed, no cache or history is left to account for growth. */
static void
check_memory (Stress *stress, unsigned done)
{
  close_window (stress);
  ard_lanes_drain ();
  size_t used = heap_megabytes ();
  g_test_message ("After %u actions, the scoreboard is right and %zu MB are in use", done, used);
  if (!stress->first_megabytes)
    stress->first_megabytes = used;
  g_assert_cmpuint (used, <=, stress->first_megabytes + MOST_GROWTH_MEGABYTES);
}

static void
test_stress (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (ArdApplication) application = ard_application_new ();
  Stress stress = { random, GTK_APPLICATION (application) };
  g_application_set_default (G_APPLICATION (application));
  g_assert_true (g_application_register (G_APPLICATION (application), NULL, NULL));

  for (unsigned done = 0; done < n_actions;)
    {
      open_window (&stress);
      for (unsigned end = MIN (done + ACTIONS_A_ROUND, n_actions); done < end; done++)
        act (&stress);
      settle (&stress);
      check_scoreboard (&stress);
      check_memory (&stress, done);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  if (argc > 1)
    n_actions = g_ascii_strtoull (argv[1], NULL, 10);
  if (argc > 2)
    seed = g_ascii_strtoull (argv[2], NULL, 10);
  g_test_add_func ("/window/stress", test_stress);
  return g_test_run ();
}
