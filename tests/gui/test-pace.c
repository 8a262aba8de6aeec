#include "app/pace.h"

constexpr GTimeSpan MS = G_TIME_SPAN_MILLISECOND;

/* One model, whose @answer, an object or NULL, stands for its predictions. */
static ArdResults *
results_with (ArdState state, const void *answer)
{
  static const ArdModelSpec model = { .id = 1 };
  ArdResults *results = ard_new (ArdResults);
  ArdOutcome *outcome = ard_adopt (results, ard_new (ArdOutcome));
  outcome->test = answer;
  results->n_models = 1;
  results->models = ard_array (results, ArdModelResult, 1);
  results->models[0] = (ArdModelResult){ &model, answer ? outcome : NULL,
                                         .status = { state, .stale = state != ARD_STATE_DONE } };
  return results;
}

static bool
looks_stale (ArdPace *pace, ArdState state, const void *answer, int64_t now)
{
  g_autoptr (ArdResults) results = results_with (state, answer);
  ard_pace_update (pace, results, now);
  g_autoptr (ArdResults) steady = ard_pace_steady (pace, results);
  g_assert_cmpint (results->models[0].status.stale, ==, state != ARD_STATE_DONE);
  return steady->models[0].status.stale;
}

static void
test_quick_answers (void)
{
  ArdPace pace = {};
  for (int64_t now = 0; now < 3000 * MS; now += 100 * MS)
    {
      g_autoptr (ArdScratch) answer = ard_scratch_new ();
      g_assert_false (looks_stale (&pace, ARD_STATE_WORKING, answer, now));
      g_assert_false (looks_stale (&pace, ARD_STATE_WORKING, answer, now + 90 * MS));
    }
}

static void
test_slow_answers (void)
{
  ArdPace pace = {};
  g_autoptr (ArdScratch) first = ard_scratch_new ();
  g_autoptr (ArdScratch) second = ard_scratch_new ();
  g_assert_false (looks_stale (&pace, ARD_STATE_WORKING, first, 0));
  g_assert_true (looks_stale (&pace, ARD_STATE_WORKING, first, 400 * MS));
  g_assert_true (looks_stale (&pace, ARD_STATE_WORKING, second, 500 * MS));
  g_assert_false (looks_stale (&pace, ARD_STATE_DONE, second, 600 * MS));
  g_assert_false (looks_stale (&pace, ARD_STATE_WORKING, second, 700 * MS));
  g_assert_true (looks_stale (&pace, ARD_STATE_STOPPED, second, 710 * MS));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pace/quick-answers-never-look-stale", test_quick_answers);
  g_test_add_func ("/pace/slow-answers-stay-stale-until-done", test_slow_answers);
  return g_test_run ();
}
