#include "app/panels/param-values.h"
#include "app/panels/selected-sliders.h"
#include "app/panels/stops.h"
#include "stand.h"

#include <math.h>

static const ArdParam *
param_of (const char *learner, const char *name)
{
  const ArdParam *params = ard_learner_find (learner)->params;

  return &params[ard_params_find (params, name)];
}

static void
check_stops (const ArdParam *params, ArdTask task)
{
  for (size_t p = 0; p < ard_params_count (params); p++)
    {
      const ArdParam *param = &params[p];
      g_autoptr (ArdStops) stops = ard_stops_new (param, task, 0);
      double initial = ard_param_default (param, task), previous = -1, typed;

      if (!ard_param_serves (param, 0, task))
        continue;
      g_test_message ("%s", param->name);
      g_assert_cmpfloat (stops->values[ard_stops_find (stops, initial)], ==, initial);
      for (size_t i = 0; i < stops->count; i++)
        {
          double value = stops->values[i];

          /* What is shown is what is stored. */
          g_assert_true (
              ard_param_parse (param, task, ard_param_format (param, value).text, &typed));
          g_assert_cmpfloat (typed, ==, value);
          g_assert_true (value < 0 || value > previous);
          previous = MAX (previous, value);
        }
    }
}

static void
test_every_parameter (void)
{
  for (ArdTask task = ARD_CLASSIFICATION; task <= ARD_REGRESSION; task++)
    {
      for (size_t i = 0; ard_learners[i] != NULL; i++)
        if (ard_learners[i]->tasks & task)
          check_stops (ard_learners[i]->params, task);
      for (size_t i = 0; ard_steps[i] != NULL; i++)
        if (ard_steps[i]->tasks & task)
          check_stops (ard_steps[i]->params, task);
      check_stops (ard_generator_params, task);
    }
}

static void
test_words_and_ends (void)
{
  const ArdParam *features = param_of ("random_forest", "max_features");
  g_autoptr (ArdStops) few = ard_stops_new (features, ARD_CLASSIFICATION, 3);
  g_autoptr (ArdStops) ridge =
      ard_stops_new (param_of ("linear_regression", "alpha"), ARD_REGRESSION, 0);

  g_assert_cmpuint (few->count, ==, 5);
  g_assert_cmpstr (ard_param_word (features, few->values[0])->name, ==, "sqrt");
  g_assert_cmpfloat (few->values[3], ==, 3);
  g_assert_cmpstr (ard_param_word (features, few->values[4])->name, ==, "all");
  g_assert_cmpfloat (ridge->values[0], ==, 0);
}

static void
test_typing (void)
{
  const ArdParam *depth = param_of ("decision_tree", "max_depth");
  const ArdParam *cost = param_of ("logistic_regression", "C");
  static const char *const wrong[] = { "", "-1", "0", "2.5", "1,000", "nan", "inf", "3 m", "1e99" };
  double value;

  for (size_t i = 0; i < G_N_ELEMENTS (wrong); i++)
    g_assert_false (ard_param_parse (depth, ARD_CLASSIFICATION, wrong[i], &value));
  g_assert_true (ard_param_parse (cost, ARD_CLASSIFICATION, " 0,25 ", &value));
  g_assert_cmpfloat (value, ==, 0.25);

  g_autoptr (GArray) list = ard_param_parse_list (depth, ARD_CLASSIFICATION, "2,4 8; 2, no LIMIT");
  g_assert_cmpmem (list->data, list->len * sizeof (double), ((double[]){ 2, 4, 8, ARD_WORD (0) }),
                   4 * sizeof (double));
  g_assert_null (ard_param_parse_list (depth, ARD_CLASSIFICATION, "2, deep"));
}

static void
test_controls (void)
{
  g_auto (Stand) stand = stand_new (ard_selected_sliders_new, example ("iris"));
  GtkRange *depth = find (&stand, GTK_TYPE_SCALE, "Depth");
  GtkEditable *entry = find (&stand, GTK_TYPE_ENTRY, "Value of Depth");

  g_assert_false (ard_document_can_undo (stand.document));
  gtk_range_set_value (depth, 3);
  stand_settle (&stand);
  g_assert_cmpfloat (stand_param (&stand, "max_depth"), ==, 3);
  g_assert_cmpstr (gtk_editable_get_text (entry), ==, "3");

  type_in (&stand, "Value of Depth", "500");
  g_assert_cmpfloat (stand_param (&stand, "max_depth"), ==, 500);
  type_in (&stand, "Value of Depth", "deep");
  g_assert_cmpfloat (stand_param (&stand, "max_depth"), ==, 500);
  find (&stand, GTK_TYPE_LABEL, "Type a whole number from 1 to *");

  stand_undo (&stand);
  g_assert_true (find (&stand, GTK_TYPE_SCALE, "Depth") == depth);
  g_assert_cmpfloat (gtk_range_get_value (depth), ==, 3);
  g_assert_true (ard_document_can_redo (stand.document));

  click (&stand, "Reset Depth to No limit");
  g_assert_true (isnan (stand_param (&stand, "max_depth")));
  g_assert_cmpstr (gtk_editable_get_text (entry), ==, "No limit");
}

static void
test_choosing_a_model (void)
{
  g_auto (Stand) stand = stand_new (ard_selected_sliders_new, example ("iris"));

  choose (&stand, "Model", ard_learner_find ("random_forest")->title);
  g_assert_cmpstr (stand_model (&stand)->learner->name, ==, "random_forest");
  g_assert_false (ard_document_can_undo (stand.document));
  gtk_range_set_value (find (&stand, GTK_TYPE_SCALE, "Features per split"), 50);
  g_assert_cmpfloat (stand_param (&stand, "max_features"), ==, ARD_WORD (1));
}

static void
test_idle_while_hidden (void)
{
  g_auto (Stand) stand = stand_new (ard_selected_sliders_new, example ("iris"));
  GtkRange *depth = find (&stand, GTK_TYPE_SCALE, "Depth");

  gtk_range_set_value (depth, 3);
  gtk_widget_set_visible (stand.widget, FALSE);
  stand_undo (&stand);
  g_assert_cmpfloat (gtk_range_get_value (depth), ==, 3);
  gtk_widget_set_visible (stand.widget, TRUE);
  stand_settle (&stand);
  g_assert_cmpfloat (gtk_range_get_value (depth), >, 3);
}

int
main (int argc, char **argv)
{
  stand_init (&argc, &argv);
  g_test_add_func ("/slider/every-parameter", test_every_parameter);
  g_test_add_func ("/slider/words-and-ends", test_words_and_ends);
  g_test_add_func ("/slider/typing", test_typing);
  g_test_add_func ("/slider/controls", test_controls);
  g_test_add_func ("/slider/choosing-a-model", test_choosing_a_model);
  g_test_add_func ("/slider/idle-while-hidden", test_idle_while_hidden);
  return stand_run ();
}
