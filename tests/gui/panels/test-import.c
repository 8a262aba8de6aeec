#include "app/panels/import-dialog.h"
#include "stand.h"

static const char *
write_fruit (const char *header)
{
  g_autoptr (GString) text = g_string_new (header);

  for (int i = 0; i < 12; i++)
    g_string_append_printf (text, "%d,5;%s;%s\n", i * 5 % 7, i % 3 ? "EU" : "NA",
                            i % 2 ? "fig" : "plum");
  return test_write_file ("fruit.csv", text->str);
}

static void
present (Stand *stand, const ArdExperiment *experiment, const GError *error)
{
  stand->widget = GTK_WIDGET (
      ard_import_dialog_present (GTK_WINDOW (stand->window), stand->document, experiment, error));
}

static void
test_wrong_encoding (void)
{
  g_auto (Stand) stand = stand_new (NULL, NULL);

  g_signal_connect_swapped (stand.document, "refused", G_CALLBACK (present), &stand);
  stand_open (&stand, write_fruit ("co\xfbt \x80;zone;class\n"));
  g_assert_null (stand_experiment (&stand));
  find (&stand, GTK_TYPE_LABEL, "coût €");
  click (&stand, "Open as Windows-1252");
  g_assert_cmpstr (stand_dataset (&stand)->table->columns[0]->name, ==, "coût €");
}

static void
test_options (void)
{
  g_auto (Stand) stand = stand_new (NULL, write_fruit ("cost;zone;class\n"));

  g_assert_cmpuint (stand_dataset (&stand)->table->columns[1]->n_missing, ==, 4);
  present (&stand, stand_experiment (&stand), NULL);
  g_assert_cmpstr (ard_drop_down_text (find (&stand, GTK_TYPE_DROP_DOWN, "Separator")), ==,
                   "Found: Semicolon");
  gtk_editable_set_text (find (&stand, GTK_TYPE_ENTRY, "Marks of a missing value"), "?, -");
  find (&stand, GTK_TYPE_INSCRIPTION, "NA");
  click (&stand, "Apply");
  g_assert_cmpuint (stand_dataset (&stand)->table->columns[1]->n_missing, ==, 0);
  g_assert_cmpint (stand_experiment (&stand)->data.import.dialect.delimiter, ==, 0);
  stand_undo (&stand);
  g_assert_cmpuint (stand_dataset (&stand)->table->columns[1]->n_missing, ==, 4);
}

static void
test_lost_columns (void)
{
  g_auto (Stand) stand = stand_new (NULL, write_fruit ("cost;zone;class\n"));
  ArdExperiment *next = ard_document_edit (stand.document);

  next->types = ard_pairs_set (next, next->types, "cost", "categorical");
  next->ignore = ard_names_set (next, next->ignore, "zone", true);
  next->models[0].per_group = "zone";
  next->positive = "fig";
  ard_document_commit (stand.document, next);
  stand_settle (&stand);

  present (&stand, stand_experiment (&stand), NULL);
  choose (&stand, "First row", "Data");
  gtk_spin_button_set_value (find (&stand, GTK_TYPE_SPIN_BUTTON, "Lines to skip"), 3);
  click (&stand, "Apply");
  g_assert_cmpuint (stand_dataset (&stand)->table->n_rows, ==, 10);
  g_assert_cmpstr (stand_experiment (&stand)->target, ==, "column 3");
  g_assert_cmpuint (stand_experiment (&stand)->types.count, ==, 0);
  g_assert_null (stand_experiment (&stand)->models[0].per_group);
}

int
main (int argc, char **argv)
{
  stand_init (&argc, &argv);
  g_test_add_func ("/import/wrong-encoding", test_wrong_encoding);
  g_test_add_func ("/import/options", test_options);
  g_test_add_func ("/import/lost-columns", test_lost_columns);
  return stand_run ();
}
