#include "experiment/edit.h"
#include "experiment/lane.h"
#include "experiment/runner.h"
#include "support/experiments.h"
#include "support/support.h"

#include <string.h>

typedef struct
{
  ArdRunner *runner;
  char *refusal;
  int n_changes;
} Fixture;

static void
on_changed (void *data)
{
  Fixture *fixture = data;

  fixture->n_changes++;
  g_assert_true (ard_runner_results (fixture->runner) != NULL || fixture->refusal != NULL
                 || ard_runner_is_loading (fixture->runner));
}

static void
on_refused (const ArdExperiment *experiment, const GError *error, void *data)
{
  Fixture *fixture = data;
  fixture->refusal = g_strdup (error->message);
}

static void
set_up (Fixture *fixture, const void *unused)
{
  fixture->runner = ard_runner_new (&(ArdRunnerCallbacks){ on_changed, on_refused }, fixture);
}

static void
tear_down (Fixture *fixture, const void *unused)
{
  ard_runner_free (fixture->runner);
  ard_lanes_drain ();
  g_free (fixture->refusal);
}

static const ArdResults *
submit (Fixture *fixture, ArdExperiment *taken)
{
  ard_runner_set_experiment (fixture->runner, taken);
  ard_unref (taken);
  while (ard_runner_is_loading (fixture->runner))
    g_main_context_iteration (NULL, TRUE);
  return ard_runner_results (fixture->runner);
}

static ArdExperiment *
edit (Fixture *fixture)
{
  return ard_experiment_copy (ard_runner_results (fixture->runner)->experiment);
}

static const ArdModelResult *
result_of (Fixture *fixture, size_t index)
{
  return &ard_runner_results (fixture->runner)->models[index];
}

static const ArdResults *
settle (Fixture *fixture)
{
  while (ard_runner_is_loading (fixture->runner)
         || ard_results_busy (ard_runner_results (fixture->runner)))
    g_main_context_iteration (NULL, TRUE);
  return ard_runner_results (fixture->runner);
}

static void
set_param (ArdModelSpec *model, const char *name, double value)
{
  model->params.at[ard_params_find (model->learner->params, name)] = value;
}

static void
assert_equals_fresh_run (const ArdResults *results)
{
  g_autoptr (ArdResults) fresh = test_run (results->experiment);
  g_autofree char *expected = test_report_text (fresh);
  g_autofree char *found = test_report_text (results);

  g_assert_cmpstr (found, ==, expected);
}

static void
edit_at_random (ArdExperiment *experiment, GRand *random)
{
  ArdModelSpec *model =
      &experiment->models[g_rand_int_range (random, 0, (int)experiment->n_models)];
  size_t n_params = ard_params_count (model->learner->params);
  size_t n_learners = 0, n_steps = 0;
  double values[4];

  while (ard_learners[n_learners] != NULL)
    n_learners++;
  while (ard_steps[n_steps] != NULL)
    n_steps++;

  switch (g_rand_int_range (random, 0, 16))
    {
    case 0:
      experiment->seed = g_rand_int_range (random, 0, 3);
      break;
    case 1:
      experiment->cross_validation.folds = g_rand_boolean (random) ? 2 : 0;
      break;
    case 2:
      experiment->ignore =
          ard_names_set (experiment, experiment->ignore, "sex", g_rand_boolean (random));
      break;
    case 3:
      ard_experiment_remove_model (experiment, model->id);
      ard_experiment_add_model (
          experiment, ard_model_spec (ard_learners[g_rand_int_range (random, 0, (int)n_learners)]));
      break;
    case 4:
      model->n_steps = 1;
      model->steps[0] = (ArdStepSpec){ ard_steps[g_rand_int_range (random, 0, (int)n_steps)],
                                       ard_values_unset () };
      break;
    case 5:
      model->per_group = g_rand_boolean (random) ? "island" : NULL;
      break;
    case 6:
      ard_experiment_merge_class (experiment, "Gentoo", g_rand_boolean (random) ? "Adelie" : NULL);
      break;
    default:
      if (n_params > 0)
        {
          size_t i = g_rand_int_range (random, 0, (int)n_params);
          size_t count =
              ard_search_suggest (&model->learner->params[i], ARD_CLASSIFICATION, 4, values, 4);

          model->params.at[i] = values[g_rand_int_range (random, 0, (int)MIN (count, 3))];
        }
    }
}

/* Edits come in bursts, most of them while the models are still training. */
static void
test_cached_equals_fresh (Fixture *fixture, const void *unused)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (ArdExperiment) current =
      ard_ref (submit (fixture, test_experiment_on_example ("penguins", ""))->experiment);

  for (int burst = 0; burst < 25; burst++)
    {
      for (int i = 0; i < 8; i++)
        {
          ArdExperiment *next = ard_experiment_copy (current);

          edit_at_random (next, random);
          ard_runner_set_experiment (fixture->runner, next);
          ard_unref (current);
          current = next;
          g_usleep (g_rand_int_range (random, 0, 500));
          g_main_context_iteration (NULL, FALSE);
        }
      assert_equals_fresh_run (settle (fixture));
    }
}

static void
test_only_the_changed_model_trains (Fixture *fixture, const void *unused)
{
  submit (fixture, test_experiment_on_example ("iris", ""));
  g_autoptr (ArdResults) before = ard_ref (settle (fixture));
  ArdExperiment *next = edit (fixture);

  set_param (&next->models[2], "max_depth", 1);
  submit (fixture, next);
  g_assert_true (result_of (fixture, 2)->status.stale);
  g_assert_true (result_of (fixture, 2)->outcome == before->models[2].outcome);
  g_assert_cmpint (result_of (fixture, 3)->status.state, ==, ARD_STATE_DONE);

  settle (fixture);
  g_assert_false (result_of (fixture, 2)->status.stale);
  /* A stump tells two of three equal classes apart. */
  g_assert_cmpfloat_with_epsilon (result_of (fixture, 2)->outcome->train_score, 2.0 / 3, 0.01);
  g_assert_true (result_of (fixture, 3)->outcome == before->models[3].outcome);
}

/* Fewer trees are not fitted again, but keep their share of the time. */
static void
test_a_smaller_ensemble_keeps_its_time (Fixture *fixture, const void *unused)
{
  submit (fixture, test_experiment_on_example ("iris", "'models': [{'learner': 'random_forest'}]"));
  double hundred = settle (fixture)->models[0].outcome->whole_seconds;
  ArdExperiment *next = edit (fixture);

  set_param (&next->models[0], "n_estimators", 25);
  submit (fixture, next);
  double quarter = settle (fixture)->models[0].outcome->whole_seconds;
  g_assert_cmpfloat (hundred, >, 0);
  g_assert_cmpfloat_with_epsilon (quarter / hundred, 0.25, 1e-9);
}

/* The main loop does not turn once the parameter is set. */
static void
test_await (Fixture *fixture, const void *unused)
{
  submit (fixture, test_experiment_on_example ("iris", ""));
  settle (fixture);
  ArdExperiment *next = edit (fixture);

  set_param (&next->models[2], "max_depth", 1);
  submit (fixture, next);
  g_assert_true (ard_runner_await (fixture->runner, G_MAXINT64, G_MAXINT64));
  g_assert_true (result_of (fixture, 2)->status.stale);

  fixture->n_changes = 0;
  g_assert_false (ard_runner_await (fixture->runner, 0, g_get_monotonic_time ()));
  g_assert_cmpint (fixture->n_changes, ==, 0);

  g_assert_true (ard_runner_await (fixture->runner, 0, g_get_monotonic_time () + G_TIME_SPAN_HOUR));
  g_assert_cmpint (fixture->n_changes, ==, 1);
  g_assert_cmpfloat_with_epsilon (result_of (fixture, 2)->outcome->train_score, 2.0 / 3, 0.01);
}

static void
test_refusal_changes_nothing (Fixture *fixture, const void *unused)
{
  submit (fixture, test_experiment_on_example ("iris", ""));
  g_autoptr (ArdResults) before = ard_ref (settle (fixture));
  const ArdResults *after =
      submit (fixture, test_experiment_on (test_write_file ("absent.csv", NULL), ""));

  g_assert_nonnull (strstr (fixture->refusal, "absent.csv"));
  g_assert_true (after->experiment == before->experiment);
  g_assert_true (after->models[3].outcome == before->models[3].outcome);
}

static void
test_ensembles_grow_and_stop (Fixture *fixture, const void *unused)
{
  submit (fixture, test_experiment_on_example ("wine-white",
                                               "'models': [{'learner': 'random_forest', 'params': "
                                               "{'n_estimators': 5000, 'max_features': 'all'}}]"));
  while (result_of (fixture, 0)->outcome == NULL)
    g_main_context_iteration (NULL, TRUE);
  g_assert_cmpuint (result_of (fixture, 0)->outcome->grown, >, 0);

  ard_runner_stop (fixture->runner, 0);
  g_assert_cmpint (result_of (fixture, 0)->status.state, ==, ARD_STATE_STOPPED);
  g_assert_nonnull (result_of (fixture, 0)->outcome);
  ard_runner_resume (fixture->runner, 1);
  g_assert_cmpint (result_of (fixture, 0)->status.state, ==, ARD_STATE_WORKING);

  ArdExperiment *next = edit (fixture);
  set_param (&next->models[0], "n_estimators", 7);
  submit (fixture, next);
  assert_equals_fresh_run (settle (fixture));
}

/* The search would take many minutes, and is still running when the runner is freed. */
static void
test_a_search_holds_nothing_up (Fixture *fixture, const void *unused)
{
  submit (fixture,
          test_experiment_on_example (
              "wine-white", "'models': [{'learner': 'random_forest', 'params': {'n_estimators': "
                            "500}, 'search': {'folds': 500, 'grid': {'max_depth': [20, 21, 22, "
                            "23]}}}, {'learner': 'decision_tree'}]"));
  for (int depth = 1; depth <= 5; depth++)
    {
      ArdExperiment *next = edit (fixture);

      set_param (&next->models[1], "max_depth", depth);
      submit (fixture, next);
      while (result_of (fixture, 1)->status.state == ARD_STATE_WORKING)
        g_main_context_iteration (NULL, TRUE);
      g_assert_cmpfloat (result_of (fixture, 1)->outcome->pipeline->params.at[0], ==, depth);
    }
  g_assert_cmpint (result_of (fixture, 0)->status.state, ==, ARD_STATE_WORKING);
}

static void
count_down (void *live)
{
  --*(int *)live;
}

static void *
make_megabyte (const ArdContext *context, const void *live, GError **error)
{
  ArdScratch *value = ard_scratch_new ();

  ++*(int *)live;
  ard_attach (value, (void *)live, count_down, 1 << 20);
  return value;
}

/* As a small result holds the large stage that it came from. */
static void *
make_holder (const ArdContext *context, const void *large, GError **error)
{
  ArdScratch *holder = ard_scratch_new ();

  ard_hold (holder, large);
  return holder;
}

static void
test_cache_is_bounded (void)
{
  int live = 0;
  g_autoptr (ArdCache) cache = ard_cache_new (4 << 20);
  ArdContext context = { cache };
  g_autoptr (ArdScratch) held = ard_cache_get (&context, "held", make_megabyte, &live, NULL);

  for (int i = 0; i < 26; i++)
    {
      char name = (char)('a' + i);
      g_autoptr (ArdScratch) large =
          ard_cache_get (&context, (char[]){ name, '\0' }, make_megabyte, &live, NULL);

      ard_unref (ard_cache_get (&context, (char[]){ name, '+', '\0' }, make_holder, large, NULL));
      g_assert_cmpint (live, <=, 10);
    }

  g_autoptr (ArdScratch) again = ard_cache_peek (cache, "held");
  g_autoptr (ArdScratch) recent = ard_cache_peek (cache, "y");
  g_assert_true (again == held);
  g_assert_nonnull (recent);
  g_assert_null (ard_cache_peek (cache, "a"));
}

/* SMOTE looks for neighbours too, but answers no rows. */
static void
test_neighbours_report_progress (void)
{
  static const char *const models[] = { "'knn'", "'naive_bayes', 'steps': [{'step': 'smote'}]" };

  for (size_t i = 0; i < G_N_ELEMENTS (models); i++)
    {
      g_autofree char *members =
          g_strdup_printf ("'target': 'Status', 'models': [{'learner': %s}]", models[i]);
      g_autoptr (ArdExperiment) experiment = test_experiment_on_example ("credit", members);
      g_autoptr (ArdStudy) study = ard_study_get (&(ArdContext){}, experiment, NULL);
      g_autoptr (ArdJob) job = ard_job_new (NULL, NULL);
      g_autoptr (ArdOutcome) outcome =
          ard_outcome_get (&(ArdContext){ NULL, job }, study, experiment, experiment->models, NULL);

      g_assert_nonnull (outcome);
      g_assert_cmpfloat (ard_job_progress (job), ==, i == 0 ? 1 : -1);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/runner/cached-equals-fresh", Fixture, NULL, set_up, test_cached_equals_fresh,
              tear_down);
  g_test_add ("/runner/only-the-changed-model", Fixture, NULL, set_up,
              test_only_the_changed_model_trains, tear_down);
  g_test_add ("/runner/smaller-ensemble", Fixture, NULL, set_up,
              test_a_smaller_ensemble_keeps_its_time, tear_down);
  g_test_add ("/runner/await", Fixture, NULL, set_up, test_await, tear_down);
  g_test_add ("/runner/refusal", Fixture, NULL, set_up, test_refusal_changes_nothing, tear_down);
  g_test_add ("/runner/grow-and-stop", Fixture, NULL, set_up, test_ensembles_grow_and_stop,
              tear_down);
  g_test_add ("/runner/search", Fixture, NULL, set_up, test_a_search_holds_nothing_up, tear_down);
  g_test_add_func ("/runner/progress-of-neighbours", test_neighbours_report_progress);
  g_test_add_func ("/cache/is-bounded", test_cache_is_bounded);
  return g_test_run ();
}
