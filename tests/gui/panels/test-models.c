#include "app/panels/model-panel.h"
#include "app/panels/validation-bar.h"
#include "stand.h"

static void
act_on_selected (Stand *stand, const char *action)
{
  GtkWidget *heading = find (stand, GTK_TYPE_BUTTON, ard_model_title (stand_model (stand)));

  g_assert_true (gtk_widget_activate_action (heading, action, NULL));
  stand_settle (stand);
}

static void
test_cards (void)
{
  g_auto (Stand) stand = stand_new (ard_model_panel_new, example ("iris"));

  type_in (&stand, "Value of Depth", "2");
  act_on_selected (&stand, "card.duplicate");
  g_assert_cmpuint (stand_experiment (&stand)->n_models, ==, 5);
  g_assert_true (stand_model (&stand) == &stand_experiment (&stand)->models[4]);
  g_assert_cmpfloat (stand_param (&stand, "max_depth"), ==, 2);

  act_on_selected (&stand, "card.rename");
  type_in (&stand, "Name of the model", " <b>A_b</b> & c ");
  g_assert_cmpstr (stand_model (&stand)->name, ==, "<b>A_b</b> & c");
  find (&stand, GTK_TYPE_LABEL, "<b>A_b</b> & c");
  click (&stand, "Hide <b>A_b</b> & c from the figures");
  g_assert_true (stand_model (&stand)->hidden);

  act_on_selected (&stand, "card.rename");
  type_in (&stand, "Name of the model", "Baseline");
  g_assert_cmpstr (stand_model (&stand)->name, ==, "Baseline 2");

  act_on_selected (&stand, "card.remove");
  g_assert_null (search (stand.widget, GTK_TYPE_BUTTON, "Baseline 2"));
  stand_undo (&stand);
  find (&stand, GTK_TYPE_BUTTON, "Baseline 2");

  click (&stand, "Baseline");
  g_assert_null (search (stand.widget, GTK_TYPE_SCALE, NULL));
  while (stand_model (&stand) != NULL)
    act_on_selected (&stand, "card.remove");
  find (&stand, GTK_TYPE_LABEL, "There is no model yet*");
}

static void
test_adding_and_failing (void)
{
  g_auto (Stand) stand = stand_new (ard_model_panel_new, example ("iris"));

  pick (&stand, "Add a model", ard_learner_find ("naive_bayes")->title);
  g_assert_cmpstr (stand_model (&stand)->learner->name, ==, "naive_bayes");

  ArdExperiment *next = ard_document_edit (stand.document);
  ard_experiment_set_target (next, stand_dataset (&stand)->table->columns[0]);
  ard_document_commit (stand.document, next);
  stand_settle (&stand);

  const char *error = ard_document_get_results (stand.document)->models[4].status.error;
  g_assert_nonnull (error);
  find (&stand, GTK_TYPE_LABEL, error);
  find (&stand, GTK_TYPE_BUTTON, ard_learner_find ("linear_regression")->title);
}

static void
test_steps (void)
{
  g_auto (Stand) stand = stand_new (ard_model_panel_new, example ("iris"));
  const ArdStep *select = ard_step_find ("select_k_best"), *logarithm = ard_step_find ("log1p");
  g_autofree char *k = g_strdup_printf ("Value of %s", select->params[0].label);
  g_autofree char *earlier = g_strdup_printf ("Run “%s” earlier", select->title);
  g_autofree char *remove = g_strdup_printf ("Remove the step “%s”", logarithm->title);

  pick (&stand, "Add a step", select->title);
  type_in (&stand, k, "2");
  /* The petals tell the species apart, as Fisher found. */
  find (&stand, GTK_TYPE_LABEL, "Keeps 2 of 4: ?etal*, ?etal*");

  pick (&stand, "Add a step", logarithm->title);
  g_assert_true (stand_model (&stand)->steps[0].step == logarithm);
  g_assert_cmpfloat (stand_model (&stand)->steps[1].params.at[0], ==, 2);
  click (&stand, earlier);
  g_assert_true (stand_model (&stand)->steps[1].step == logarithm);
  g_assert_cmpfloat (stand_model (&stand)->steps[0].params.at[0], ==, 2);
  click (&stand, remove);
  g_assert_cmpuint (stand_model (&stand)->n_steps, ==, 1);
  g_assert_cmpstr (gtk_editable_get_text (find (&stand, GTK_TYPE_ENTRY, k)), ==, "2");
}

static void
test_more (void)
{
  g_auto (Stand) stand = stand_new (ard_model_panel_new, example ("penguins"));

  g_assert_null (search (stand.widget, GTK_TYPE_DROP_DOWN, "Class weights"));
  unfold (&stand, "More settings");
  find (&stand, GTK_TYPE_LABEL, ard_promise_describe (ARD_PROMISE_IDENTICAL));
  choose (&stand, "Class weights", "Balanced");
  g_assert_cmpfloat (stand_param (&stand, "class_weight"), ==, ARD_BALANCED);
  choose (&stand, "One model per group", "island");
  g_assert_cmpstr (stand_model (&stand)->per_group, ==, "island");

  stand_open (&stand, example ("concrete"));
  g_assert_null (search (stand.widget, GTK_TYPE_DROP_DOWN, "Class weights"));
  g_assert_null (stand_model (&stand)->per_group);
  g_assert_false (ard_document_can_undo (stand.document));
}

static void
test_validation (void)
{
  g_auto (Stand) stand = stand_new (ard_validation_bar_new, example ("iris"));

  gtk_spin_button_set_value (find (&stand, GTK_TYPE_SPIN_BUTTON, "Folds"), 3);
  stand_settle (&stand);
  gtk_spin_button_set_value (find (&stand, GTK_TYPE_SPIN_BUTTON, "Repeats"), 2);
  choose (&stand, "Rows to cross-validate on", "All rows");
  tick (&stand, "Stratified", false);

  ArdFoldSpec spec = stand_experiment (&stand)->cross_validation;
  g_assert_true (spec.folds == 3 && spec.repeats == 2 && spec.all_rows && !spec.stratify);
  g_assert_cmpuint (
      ard_document_get_results (stand.document)->models[0].outcome->cross_validation->count, ==, 6);

  tick (&stand, "Cross-validate", false);
  g_assert_cmpuint (stand_experiment (&stand)->cross_validation.folds, ==, 0);
  tick (&stand, "Cross-validate", true);
  g_assert_cmpuint (stand_experiment (&stand)->cross_validation.folds, ==, 3);
  tick (&stand, "Shuffled", false);
  g_assert_cmpuint (stand_experiment (&stand)->cross_validation.repeats, ==, 1);
}

int
main (int argc, char **argv)
{
  stand_init (&argc, &argv);
  g_test_add_func ("/models/cards", test_cards);
  g_test_add_func ("/models/adding-and-failing", test_adding_and_failing);
  g_test_add_func ("/models/steps", test_steps);
  g_test_add_func ("/models/more", test_more);
  g_test_add_func ("/models/validation", test_validation);
  return stand_run ();
}
