#include "app/panels/dataset-panel.h"
#include "stand.h"

/* 40 rows, of which the last 20 repeat the first. */
static const char *
write_trees (void)
{
  static const char *const kinds[] = { "ash", "elm", "<i>oak</i>", "yew" };
  g_autoptr (GString) text = g_string_new ("Größe,age,same,kind\n");

  for (int i = 0; i < 40; i++)
    g_string_append_printf (text, "%d.5,%s,1,%s\n", i % 20 * 7 % 11,
                            i % 10 == 0  ? ""
                            : i % 20 < 9 ? "1"
                                         : "2",
                            kinds[i % 4]);
  return test_write_file ("trees.csv", text->str);
}

static void
test_target_and_task (void)
{
  g_auto (Stand) stand = stand_new (ard_dataset_panel_new, write_trees ());

  find (&stand, GTK_TYPE_LABEL, "40 rows × 4 columns");
  g_assert_false (gtk_widget_is_sensitive (find (&stand, GTK_TYPE_BUTTON, "Regression")));
  choose (&stand, "Target", "age");
  g_assert_cmpuint (stand_dataset (&stand)->n_classes, ==, 2);
  choose (&stand, "Positive class", "2");
  g_assert_cmpuint (stand_dataset (&stand)->positive, ==, 1);
  click (&stand, "Regression");
  g_assert_cmpint (stand_dataset (&stand)->task, ==, ARD_REGRESSION);
  g_assert_null (search (stand.widget, GTK_TYPE_DROP_DOWN, "Positive class"));

  click (&stand, "“age” holds numbers. Treat it as categories.");
  g_assert_cmpint (stand_dataset (&stand)->task, ==, ARD_CLASSIFICATION);

  /* A target of one value is refused, and the control goes back. */
  choose (&stand, "Target", "same");
  g_assert_cmpstr (ard_drop_down_text (find (&stand, GTK_TYPE_DROP_DOWN, "Target")), ==, "age");
  while (ard_document_can_undo (stand.document))
    stand_undo (&stand);
  g_assert_cmpstr (ard_drop_down_text (find (&stand, GTK_TYPE_DROP_DOWN, "Target")), ==, "kind");
}

static void
test_merging (void)
{
  g_auto (Stand) stand = stand_new (ard_dataset_panel_new, write_trees ());

  unfold (&stand, "Classes");
  pick (&stand, "Merge “<i>oak</i>” into another class", "Merge into “yew”");
  g_assert_cmpuint (stand_dataset (&stand)->n_classes, ==, 3);
  find (&stand, GTK_TYPE_LABEL, "20");
  click (&stand, "Separate “<i>oak</i>” from “yew”");
  g_assert_cmpuint (stand_dataset (&stand)->n_classes, ==, 4);
}

static void
test_narrow_range (void)
{
  g_autoptr (GString) text = g_string_new ("latitude,time,same,kind\n");

  for (int i = 0; i < 20; i++)
    g_string_append_printf (text, "48.85%d,%d,5,%s\n", 1 + i % 3, 1712345678 + i % 7,
                            i % 2 == 0 ? "ash" : "elm");

  g_auto (Stand) stand = stand_new (ard_dataset_panel_new, test_write_file ("park.csv", text->str));
  find (&stand, GTK_TYPE_LABEL, "48.851 to 48.853");
  find (&stand, GTK_TYPE_LABEL, "about 1.71e+09");
  find (&stand, GTK_TYPE_LABEL, "always 5");
}

static void
test_split (void)
{
  g_auto (Stand) stand = stand_new (ard_dataset_panel_new, write_trees ());

  type_in (&stand, "Value of Test rows, %", "33,3");
  g_assert_cmpfloat (stand_experiment (&stand)->test_size, ==, 0.333);
  find (&stand, GTK_TYPE_LABEL, "26 to train, 14 to test");
  tick (&stand, "Stratify", false);
  g_assert_false (stand_experiment (&stand)->stratify);

  type_in (&stand, "Seed", "4294967295");
  type_in (&stand, "Seed", "4294967296");
  g_assert_cmpuint (stand_experiment (&stand)->seed, ==, UINT32_MAX);
  click (&stand, "Draw another seed");
  g_assert_cmpuint (stand_experiment (&stand)->seed, <, 1000);

  /* The button is the note's remedy. */
  type_in (&stand, "Seed", "1");
  click (&stand, "Drop duplicates");
  g_assert_cmpuint (stand_dataset (&stand)->rows->count, ==, 20);
  g_assert_true (
      gtk_check_button_get_active (find (&stand, GTK_TYPE_CHECK_BUTTON, "Drop duplicates")));
}

static void
test_columns (void)
{
  g_auto (Stand) stand = stand_new (ard_dataset_panel_new, write_trees ());

  find (&stand, GTK_TYPE_LABEL, "4 missing");
  click (&stand, "“age” holds numbers. Treat it as categories.");
  g_assert_cmpint (stand_dataset (&stand)->table->columns[1]->type, ==, ARD_CATEGORICAL);
  click (&stand, "“age” holds categories. Treat it as numbers.");
  g_assert_cmpuint (stand_experiment (&stand)->types.count, ==, 0);

  click (&stand, "None");
  g_assert_cmpuint (stand_dataset (&stand)->n_features, ==, 1);
  tick (&stand, "Größe", false);
  g_assert_true (gtk_check_button_get_active (find (&stand, GTK_TYPE_CHECK_BUTTON, "Größe")));
  tick (&stand, "age", true);
  g_assert_cmpint (stand_dataset (&stand)->roles[1], ==, ARD_ROLE_FEATURE);

  type_in (&stand, "Find a column", "GROSS");
  g_assert_null (search (stand.widget, GTK_TYPE_CHECK_BUTTON, "age"));
  click (&stand, "None");
  g_assert_cmpuint (stand_dataset (&stand)->n_features, ==, 1);
  g_assert_cmpuint (stand_dataset (&stand)->features[0], ==, 1);
}

static void
test_wide (void)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (int row = -1; row < 12; row++)
    for (int c = 0; c <= 2000; c++)
      if (c == 2000)
        g_string_append (text, row < 0 ? "class\n" : row % 2 ? "a\n" : "b\n");
      else
        g_string_append_printf (text, row < 0 ? "gene%d," : "%d.5,", row < 0 ? c : (row * c) % 7);

  g_auto (Stand) stand = stand_new (ard_dataset_panel_new, test_write_file ("wide.csv", text->str));
  g_assert_null (search (stand.widget, GTK_TYPE_CHECK_BUTTON, "gene1999"));
  type_in (&stand, "Find a column", "1999");
  tick (&stand, "gene1999", false);
  g_assert_cmpint (stand_dataset (&stand)->roles[1999], ==, ARD_ROLE_IGNORED);

  stand_open (&stand, write_trees ());
  find (&stand, GTK_TYPE_CHECK_BUTTON, "age");
}

static void
test_generator (void)
{
  g_auto (Stand) stand = stand_new (ard_dataset_panel_new, NULL);
  g_autoptr (ArdExperiment) moons = ard_experiment_new_for_generator (ard_generator_find ("moons"));
  g_autofree char *rows =
      g_strdup_printf ("Value of %s", ard_generator_params[ARD_GENERATOR_ROWS].label);

  ard_document_open (stand.document, moons, NULL);
  type_in (&stand, rows, "80");
  g_assert_cmpuint (stand_dataset (&stand)->table->n_rows, ==, 80);
  g_assert_null (search (stand.widget, GTK_TYPE_BUTTON, "Import options"));
}

int
main (int argc, char **argv)
{
  stand_init (&argc, &argv);
  g_test_add_func ("/dataset/target-and-task", test_target_and_task);
  g_test_add_func ("/dataset/merging", test_merging);
  g_test_add_func ("/dataset/split", test_split);
  g_test_add_func ("/dataset/columns", test_columns);
  g_test_add_func ("/dataset/narrow-range", test_narrow_range);
  g_test_add_func ("/dataset/wide", test_wide);
  g_test_add_func ("/dataset/generator", test_generator);
  return stand_run ();
}
