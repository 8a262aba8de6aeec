/* Numbers as they are shown and typed in French. Run it in that locale. */
#include "app/panels/param-values.h"
#include "app/panels/stops.h"
#include "base/locale.h"
#include "base/text.h"
#include "learners/learner.h"

static void
test_shown (void)
{
  g_assert_cmpstr (ard_number_fixed (0.5234, 3).text, ==, "0,523");
  g_assert_cmpstr (ard_number_count (6497).text, ==, "6\u202f497");
  g_assert_cmpstr (ard_number_seconds (1.4).text, ==, "1,4\u00a0s");
  g_assert_cmpstr (ard_number_exact (0.25).text, ==, "0.25");
}

static void
test_typed (void)
{
  const ArdParam *params = ard_learner_find ("logistic_regression")->params;
  const ArdParam *cost = &params[ard_params_find (params, "C")];
  static const double expected[] = { 0.25, 1.5, 10 };
  g_autofree char *shown = ard_param_format_list (cost, expected, G_N_ELEMENTS (expected));
  g_autoptr (GArray) list = ard_param_parse_list (cost, ARD_CLASSIFICATION, "0,25;1.5 ; 10");

  g_assert_cmpstr (shown, ==, "0,25 ; 1,5 ; 10");
  g_assert_nonnull (list);
  g_assert_cmpmem (list->data, list->len * sizeof (double), expected, sizeof expected);
}

/* Every stop of a slider, alone or in a list, reads back from what is shown: words too. */
static void
check_read_back (const ArdParam *param, ArdTask task)
{
  g_autoptr (ArdStops) stops = ard_stops_new (param, task, 0);

  for (size_t i = 0; i < stops->count; i++)
    {
      size_t count = MIN (2, stops->count - i);
      g_autofree char *shown = ard_param_format_list (param, &stops->values[i], count);
      g_autoptr (GArray) list = ard_param_parse_list (param, task, shown);
      double typed;

      if (list == NULL)
        g_error ("“%s” is refused for %s", shown, param->name);
      g_assert_cmpmem (list->data, list->len * sizeof (double), &stops->values[i],
                       count * sizeof (double));
      g_assert_true (
          ard_param_parse (param, task, ard_param_format (param, stops->values[i]).text, &typed));
      g_assert_cmpfloat (typed, ==, stops->values[i]);
    }
}

static void
test_read_back (void)
{
  for (ArdTask task = ARD_CLASSIFICATION; task <= ARD_REGRESSION; task++)
    for (const ArdLearner *const *learner = ard_learners; *learner != NULL; learner++)
      for (size_t p = 0; p < ard_params_count ((*learner)->params); p++)
        if (((*learner)->tasks & task) && ard_param_serves (&(*learner)->params[p], 0, task))
          check_read_back (&(*learner)->params[p], task);
}

int
main (int argc, char **argv)
{
  ard_locale_init ();
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/french/shown", test_shown);
  g_test_add_func ("/french/typed", test_typed);
  g_test_add_func ("/french/read-back", test_read_back);
  return g_test_run ();
}
