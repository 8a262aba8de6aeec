#include "app/panels/model-panel.h"
#include "app/panels/report-view.h"
#include "app/panels/rows-view.h"
#include "app/panels/search-view.h"
#include "app/panels/table-view.h"
#include "plot/target-unit.h"
#include "stand.h"

/* 24 rows of ash, then 8 of yew, which are taller. Height is missing in row 2. */
static const char *
write_trees (void)
{
  g_autoptr (GString) text = g_string_new ("height,soil,kind\n");

  for (int i = 0; i < 32; i++)
    {
      if (i != 2)
        g_string_append_printf (text, "%d.5", i < 24 ? (i + 5) % 24 : 100 + i);
      g_string_append_printf (text, ",%s,%s\n", i % 2 ? "clay" : "sand", i < 24 ? "ash" : "yew");
    }
  return test_write_file ("trees.csv", text->str);
}

static bool
line_is (Stand *stand, const char *heading, const char *expected)
{
  GtkWidget *label = search (stand->widget, GTK_TYPE_LABEL, heading);
  g_autoptr (GString) line = g_string_new (NULL);

  for (int i = 0; i < 5 && label != NULL && (label = gtk_widget_get_next_sibling (label)); i++)
    g_string_append_printf (line, "|%s", gtk_label_get_text (GTK_LABEL (label)));
  return g_str_has_prefix (line->str, expected);
}

static void
test_report (void)
{
  g_auto (Stand) stand = stand_new (ard_report_view_new, write_trees ());

  test_wait_until (line_is (&stand, "yew (positive)", "|1.000|1.000|1.000|1.000|2"));

  /* Always answering ash is right for 6 of the 8 test rows. */
  choose (&stand, "Model", "Baseline");
  test_wait_until (line_is (&stand, "ash", "|0.750|1.000|0.857|0.500|6"));
  g_assert_true (line_is (&stand, "yew (positive)", "|–|0.000|0.000|0.500|2"));
  g_assert_true (line_is (&stand, "Accuracy", "|||0.750||8"));
  g_assert_true (line_is (&stand, "Macro average", "|0.375|0.500|0.429|0.500|8"));
  g_assert_true (line_is (&stand, "Weighted average", "|0.562|0.750|0.643|0.500|8"));
  choose (&stand, "Rows", "Training rows");
  test_wait_until (line_is (&stand, "Accuracy", "|||0.750||24"));

  ArdExperiment *next = ard_document_edit (stand.document);
  next->models[0].per_group = "soil";
  ard_document_commit (stand.document, next);
  test_wait_until (line_is (&stand, "All groups, pooled", "|0.750|0.429|"));
  find (&stand, GTK_TYPE_LABEL, "clay");

  stand_open (&stand, example ("concrete"));
  test_wait_until (line_is (&stand, "Rows", "|772|258"));
}

static bool
has_title (Stand *stand, unsigned position, const char *pattern)
{
  g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (
      gtk_column_view_get_columns (find (stand, GTK_TYPE_COLUMN_VIEW, NULL)), position);

  return g_pattern_match_simple (pattern, gtk_column_view_column_get_title (column));
}

/* The target runs from 0 to 39, and the feature is its opposite. */
static void
test_numbers (void)
{
  g_autoptr (GString) text = g_string_new ("x,y\n");

  for (int i = 0; i < 40; i++)
    g_string_append_printf (text, "-%d.5,%d.25\n", i, i);

  g_auto (Stand) stand = stand_new (ard_rows_view_new, test_write_file ("line.csv", text->str));
  const ArdDataset *dataset = stand_dataset (&stand);
  const ArdMetric *rmse = ard_metric_find ("rmse");

  find (&stand, GTK_TYPE_INSCRIPTION, "−1.5");
  g_assert_cmpstr (ard_number_score (dataset, rmse, 16.456).text, ==, "16.46");
  g_assert_cmpstr (ard_number_score (dataset, rmse, 9.8712).text, ==, "9.87");
  g_assert_cmpstr (ard_number_score (dataset, rmse, 7).text, ==, "7.00");
  g_assert_cmpstr (ard_number_score (dataset, rmse, 0.001234).text, ==, "0.001234");
  g_assert_cmpstr (ard_number_score (dataset, ard_metric_find ("r2"), -0.25).text, ==, "−0.250");
}

static void
test_rows (void)
{
  g_auto (Stand) stand = stand_new (ard_rows_view_new, write_trees ());
  ArdTableView *table = find (&stand, ARD_TYPE_TABLE_VIEW, NULL);
  g_autoptr (ArdRows) some = ard_rows_new (2);

  test_wait_until (ard_table_view_count (table) == 32);
  pick (&stand, "Sort by…", "height");
  test_wait_until (ard_table_view_row (table, 0) == 19);
  g_assert_cmpuint (ard_table_view_row (table, 31), ==, 2);
  pick (&stand, "Sort by…", "height, largest first");
  test_wait_until (ard_table_view_row (table, 0) == 31);
  find (&stand, GTK_TYPE_INSCRIPTION, "131.5");
  g_assert_cmpuint (ard_table_view_row (table, 31), ==, 2);

  ard_rows_append (some, 25);
  ard_rows_append (some, 0);
  ard_rows_view_show_rows (ARD_ROWS_VIEW (stand.widget), some, "<b>two</b>");
  find (&stand, GTK_TYPE_LABEL, "2 rows · <b>two</b>");
  test_wait_until (ard_table_view_row (table, 0) == 25);
  pick (&stand, "Sort by…", "Original order");
  test_wait_until (ard_table_view_row (table, 0) == 0);
  g_assert_true (has_title (&stand, 3, "height"));
  click (&stand, "All rows");
  g_assert_true (has_title (&stand, 3, "Baseline*"));
  g_assert_cmpuint (ard_table_view_count (table), ==, 32);

  /* What a click on the third header does. */
  GtkColumnView *view = find (&stand, GTK_TYPE_COLUMN_VIEW, NULL);
  g_autoptr (GtkColumnViewColumn) kind =
      g_list_model_get_item (gtk_column_view_get_columns (view), 2);
  gtk_column_view_sort_by_column (view, kind, GTK_SORT_DESCENDING);
  test_wait_until (ard_table_view_row (table, 0) == 24);

  tick (&stand, "Scores", true);
  find (&stand, GTK_TYPE_INSCRIPTION, "0.750");

  ard_rows_view_show_rows (ARD_ROWS_VIEW (stand.widget), some, NULL);
  stand_open (&stand, example ("breast-cancer"));
  test_wait_until (ard_table_view_count (table) == 569);
  g_assert_cmpuint (g_list_model_get_n_items (G_LIST_MODEL (gtk_column_view_get_model (view))), <,
                    40);
  gtk_adjustment_set_value (
      gtk_scrollbar_get_adjustment (GTK_SCROLLBAR (gtk_widget_get_last_child (GTK_WIDGET (table)))),
      1000);
  find (&stand, GTK_TYPE_INSCRIPTION, "569");
  click (&stand, "Next columns");
  find (&stand, GTK_TYPE_LABEL, "Columns 17–32 of 38");
}

static void
test_search (void)
{
  g_auto (Stand) stand = stand_new (ard_search_view_new, example ("iris"));
  ArdTableView *table = find (&stand, ARD_TYPE_TABLE_VIEW, NULL);

  type_in (&stand, "Values of Depth", "1, deep");
  g_assert_false (gtk_widget_is_sensitive (find (&stand, GTK_TYPE_BUTTON, "Start")));
  type_in (&stand, "Values of Depth", "1, 3");
  type_in (&stand, "Values of Rows per leaf", "100 2 60");
  find (&stand, GTK_TYPE_LABEL, "6 settings, 18 fits");
  g_assert_false (ard_document_can_undo (stand.document));

  /* A stump names two of the three species, and leaves of 60 rows allow no split. */
  click (&stand, "Start");
  test_wait_until (ard_table_view_count (table) == 6 && ard_table_view_row (table, 0) == 4);
  g_assert_true (gtk_widget_is_sensitive (find (&stand, GTK_TYPE_BUTTON, "Start")));
  click (&stand, "Keep best");
  g_assert_cmpfloat (stand_param (&stand, "max_depth"), ==, 3);
  g_assert_cmpfloat (stand_param (&stand, "min_samples_leaf"), ==, 2);
  g_assert_cmpuint (stand_model (&stand)->search.n_axes, ==, 0);

  g_signal_emit_by_name (table, "activated", 2);
  g_assert_cmpfloat (stand_param (&stand, "min_samples_leaf"), ==, 60);
  click (&stand, "Apply best");
  g_assert_cmpfloat (stand_param (&stand, "min_samples_leaf"), ==, 2);
  click (&stand, "Heatmap");
  g_assert_cmpstr (stand_experiment (&stand)->view.figure, ==, "tuning");
  g_assert_cmpuint (ard_panel_model_result (stand.widget)->search->done, ==, 6);

  choose (&stand, "Model", "Baseline");
  find (&stand, GTK_TYPE_LABEL, "This model has no parameter to search.");
  g_assert_cmpuint (ard_table_view_count (table), ==, 0);
}

static GtkWidget *
search_beside_models (ArdDocument *document)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  gtk_box_append (GTK_BOX (box), ard_search_view_new (document));
  gtk_box_append (GTK_BOX (box), ard_model_panel_new (document));
  return box;
}

/* Its scores came from the model as it was. */
static void
test_search_table_goes_stale (void)
{
  g_auto (Stand) stand = stand_new (search_beside_models, example ("iris"));
  ArdTableView *table = find (&stand, ARD_TYPE_TABLE_VIEW, NULL);

  type_in (&stand, "Values of Depth", "1, 3");
  type_in (&stand, "Values of Rows per leaf", "1, 2");
  click (&stand, "Start");
  click (&stand, "Keep best");
  type_in (&stand, "Value of Depth", "7");
  find (&stand, GTK_TYPE_LABEL, "*The model now has another setting.");
  g_assert_cmpuint (ard_table_view_count (table), ==, 4);

  ArdExperiment *next;
  ArdModelSpec *model = ard_panel_edit_model (find (&stand, ARD_TYPE_SEARCH_VIEW, NULL), &next);
  model->params.at[ard_params_find (model->learner->params, "ccp_alpha")] = 0.1;
  ard_panel_commit (find (&stand, ARD_TYPE_SEARCH_VIEW, NULL), next);
  test_wait_until (ard_table_view_count (table) == 0);
  g_assert_null (search (stand.widget, GTK_TYPE_BUTTON, "Apply best"));
}

static void
test_stopping_a_search (void)
{
  g_auto (Stand) stand = stand_new (search_beside_models, example ("wine-white"));
  GtkEditable *depth = find (&stand, GTK_TYPE_EDITABLE, "Value of Depth");
  GtkWidget *view = find (&stand, ARD_TYPE_SEARCH_VIEW, NULL);

  type_in (&stand, "Values of Depth", "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20");
  gtk_spin_button_set_value (find (&stand, GTK_TYPE_SPIN_BUTTON, "Folds"), 100);
  g_signal_emit_by_name (find (&stand, GTK_TYPE_BUTTON, "Start"), "clicked");
  find (&stand, GTK_TYPE_LABEL, "* of 100 tried*");
  g_assert_cmpstr (gtk_editable_get_text (depth), ==, "No limit");

  click (&stand, "Stop");
  find (&stand, GTK_TYPE_LABEL, "Stopped at * of 100*");
  g_assert_cmpstr (gtk_editable_get_text (depth), ==, "No limit");
  g_assert_cmpint (ard_panel_model_result (view)->status.state, ==, ARD_STATE_DONE);
  g_assert_false (ard_panel_model_result (view)->status.stale);

  click (&stand, "Apply best");
  g_assert_cmpfloat (stand_param (&stand, "max_depth"), >=, 1);
  g_assert_cmpfloat (g_ascii_strtod (gtk_editable_get_text (depth), NULL), ==,
                     stand_param (&stand, "max_depth"));
}

int
main (int argc, char **argv)
{
  stand_init (&argc, &argv);
  g_test_add_func ("/views/report", test_report);
  g_test_add_func ("/views/numbers", test_numbers);
  g_test_add_func ("/views/rows", test_rows);
  g_test_add_func ("/views/search", test_search);
  g_test_add_func ("/views/stale-search", test_search_table_goes_stale);
  g_test_add_func ("/views/stopping-a-search", test_stopping_a_search);
  return stand_run ();
}
