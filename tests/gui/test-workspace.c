/* What the panels do together, in the whole window. */
#include "app/application.h"
#include "app/figure-view.h"
#include "app/panels/widgets.h"
#include "app/scoreboard.h"
#include "app/toast.h"
#include "app/window.h"
#include "panels/stand.h"

static GtkApplication *application;

static Stand
open_window (const char *path)
{
  ArdWindow *window = ard_window_new (application);
  Stand stand = { g_object_ref (ard_window_get_document (window)), GTK_WIDGET (window),
                  GTK_WIDGET (window) };

  gtk_window_present (GTK_WINDOW (window));
  stand_open (&stand, path);
  return stand;
}

static void
show_tab (Stand *stand, const char *name)
{
  gtk_widget_activate_action (stand->window, "win.tab", "s", name);
  stand_settle (stand);
}

static void
test_back_from_rows (void)
{
  g_auto (Stand) stand = open_window (example ("iris"));
  g_autoptr (ArdRows) rows = ard_rows_new_range (3);
  GtkWidget *figure = find (&stand, ARD_TYPE_FIGURE_VIEW, NULL);

  show_tab (&stand, "confusion");
  g_signal_emit_by_name (figure, "rows-picked", rows, "some");
  find (&stand, GTK_TYPE_LABEL, "3 rows · some");
  g_assert_true (gtk_widget_is_focus (find (&stand, GTK_TYPE_BUTTON, "Back")));
  click (&stand, "Back");
  g_assert_cmpstr (stand_experiment (&stand)->view.figure, ==, "confusion");
  g_assert_true (gtk_widget_is_focus (figure));

  show_tab (&stand, "table");
  find (&stand, GTK_TYPE_LABEL, "150 rows*");
  g_assert_null (search (stand.widget, GTK_TYPE_BUTTON, "Back"));
}

static void
test_validation_bar_follows_figure (void)
{
  g_auto (Stand) stand = open_window (example ("iris"));

  show_tab (&stand, "variability");
  GtkDropDown *rows = find (&stand, GTK_TYPE_DROP_DOWN, "Rows to cross-validate on");
  test_wait_until (g_strcmp0 (ard_drop_down_text (rows), "All rows") == 0);
  choose (&stand, "View", "Fold by fold");
  test_wait_until (g_strcmp0 (ard_drop_down_text (rows), "Training rows") == 0);
}

static bool
follows_frames (GtkWidget *widget)
{
  return g_signal_handler_find (gtk_widget_get_frame_clock (widget), G_SIGNAL_MATCH_DATA, 0, 0,
                                NULL, NULL, widget)
         != 0;
}

static void
test_hidden_progress_rests (void)
{
  g_auto (Stand) stand = open_window (example ("iris"));
  GtkWidget *bar =
      ard_widget_find (find (&stand, ARD_TYPE_SCOREBOARD, NULL), GTK_TYPE_PROGRESS_BAR, false);

  gtk_widget_set_visible (bar, TRUE);
  gtk_progress_bar_pulse (GTK_PROGRESS_BAR (bar));
  g_assert_true (follows_frames (bar));
  gtk_widget_set_visible (bar, FALSE);
  g_assert_false (follows_frames (bar));
}

static bool
says (ArdToast *toast, const char *text)
{
  return search (GTK_WIDGET (toast), GTK_TYPE_LABEL, text) != NULL;
}

/* Two slow exports run, and a save comes between. */
static void
test_toast (void)
{
  g_auto (Stand) stand = open_window (example ("iris"));
  ArdToast *toast = ard_window_get_toast (ARD_WINDOW (stand.window));

  ard_toast_hold (toast, "Slow", "win.cancel-export");
  ard_toast_hold (toast, "Slow", "win.cancel-export");
  g_assert_true (says (toast, "Slow") && says (toast, "Cancel"));
  ard_toast_say (toast, "<b>Saved");
  ard_toast_release (toast);
  g_assert_true (says (toast, "<b>Saved") && !says (toast, "Cancel"));
  test_wait_until (says (toast, "Slow") && says (toast, "Cancel"));
  ard_toast_release (toast);
  g_assert_false (gtk_widget_get_visible (GTK_WIDGET (toast)));

  ard_toast_say (toast, "Saved");
  ard_toast_dismiss (toast);
  g_assert_false (gtk_widget_get_visible (GTK_WIDGET (toast)));
}

/* Clearing a stand waits for its document to go. */
static void
test_closing_frees_the_document (void)
{
  const GType types[] = { ARD_TYPE_FIGURE_VIEW, GTK_TYPE_SCALE, GTK_TYPE_ENTRY,
                          GTK_TYPE_LIST_VIEW };

  for (size_t i = 0; i < G_N_ELEMENTS (types); i++)
    {
      g_auto (Stand) stand = open_window (example ("iris"));

      test_wait_until (gtk_window_is_active (GTK_WINDOW (stand.window)));
      g_assert_true (gtk_widget_grab_focus (ard_widget_find (stand.window, types[i], true)));
    }
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);

  g_autoptr (ArdApplication) own = ard_application_new ();
  application = GTK_APPLICATION (own);
  g_application_register (G_APPLICATION (own), NULL, NULL);
  g_test_add_func ("/workspace/back-from-rows", test_back_from_rows);
  g_test_add_func ("/workspace/validation-bar-follows-figure", test_validation_bar_follows_figure);
  g_test_add_func ("/workspace/hidden-progress-rests", test_hidden_progress_rests);
  g_test_add_func ("/workspace/toast", test_toast);
  g_test_add_func ("/workspace/closing-frees-the-document", test_closing_frees_the_document);
  return stand_run ();
}
