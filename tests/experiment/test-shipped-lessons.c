/* What the prompts of data/lessons tell a class to expect does happen. */
#include "experiment/edit.h"
#include "experiment/experiment-file.h"
#include "metrics/confusion.h"
#include "metrics/curve.h"
#include "plot/figure.h"
#include "support/experiments.h"
#include "support/support.h"

#include <string.h>

/* A lesson, as a teacher changes it step by step. */
typedef struct
{
  ArdContext context;
  ArdExperiment *experiment;
  ArdResults *results; /* NULL after a change */
} Lesson;

static ArdExperiment *
change (Lesson *lesson)
{
  g_autoptr (ArdExperiment) before = lesson->experiment;

  ard_unref (g_steal_pointer (&lesson->results));
  return lesson->experiment = ard_experiment_copy (before);
}

static const ArdOutcome *
outcome (Lesson *lesson, size_t model)
{
  if (lesson->results == NULL)
    lesson->results = ard_results_compute (&lesson->context, lesson->experiment, NULL);
  g_assert_nonnull (lesson->results->models[model].outcome);
  return lesson->results->models[model].outcome;
}

static double
score (Lesson *lesson, size_t model, const char *metric)
{
  return ard_metric_find (metric)->measure (outcome (lesson, model)->test);
}

static size_t
class_named (Lesson *lesson, const char *name)
{
  return ard_dataset_find_class (outcome (lesson, 0)->study->dataset, name);
}

static const ArdOutcome *
slide (Lesson *lesson, size_t model, const char *param, double value)
{
  ArdModelSpec *spec = &change (lesson)->models[model];

  spec->params.at[ard_params_find (spec->learner->params, param)] = value;
  return outcome (lesson, model);
}

static void
switch_on (Lesson *lesson, const char *column)
{
  ArdExperiment *experiment = change (lesson);
  experiment->ignore = ard_names_set (experiment, experiment->ignore, column, false);
}

static double
gap (const ArdOutcome *scored)
{
  return scored->train_score - scored->test_score;
}

/* Each option that a prompt sets is one that its figure offers, with that value. */
static void
assert_prompt_opens (Lesson *lesson, const ArdPrompt *prompt)
{
  const ArdFigure *figure = ard_figure_find (prompt->view.figure);

  if (figure == NULL)
    {
      g_assert_true (g_str_equal (prompt->view.figure, "report")
                     || g_str_equal (prompt->view.figure, "grid"));
      return;
    }
  ard_experiment_follow_prompt (change (lesson), prompt);
  outcome (lesson, 0);

  g_autoptr (ArdControls) controls = ard_figure_controls (figure, &(ArdScene){ lesson->results });
  for (const ArdPair *option = prompt->view.options.items;
       option < prompt->view.options.items + prompt->view.options.count; option++)
    {
      const char *found = NULL;

      for (const ArdControl *control = controls->items; control < controls->items + controls->count;
           control++)
        if (g_str_equal (control->name, strchr (option->key, '.') + 1))
          found = control->choices[control->chosen].id;
      if (g_strcmp0 (found, option->value) != 0)
        g_error ("%s is %s, not %s, for: %s", option->key, found != NULL ? found : "absent",
                 option->value, prompt->text);
    }
}

static void
set_up (Lesson *lesson, const void *name)
{
  g_autofree char *relative = g_strconcat ("data/lessons/", name, ARD_EXTENSION, NULL);
  g_autoptr (ArdExperiment) opened = ard_experiment_load (test_source_path (relative), NULL);

  *lesson = (Lesson){ { ard_cache_new (ARD_CACHE_BYTES) }, ard_ref (opened) };
  for (size_t i = 0; i < opened->lesson.n_prompts; i++)
    assert_prompt_opens (lesson, &opened->lesson.prompts[i]);
}

static void
tear_down (Lesson *lesson, const void *name)
{
  ard_unref (lesson->results);
  ard_unref (lesson->experiment);
  ard_unref (lesson->context.cache);
}

static void
test_first_classifier (Lesson *lesson, const void *name)
{
  const ArdConfusion *forest = ard_confusion (outcome (lesson, 3)->test);
  double accuracy = score (lesson, 3, "accuracy");

  g_assert_cmpint (outcome (lesson, 0)->test->predicted[0], ==, class_named (lesson, "6"));
  g_assert_cmpfloat_with_epsilon (score (lesson, 0, "accuracy"), 0.45, 0.005);
  for (size_t other = 0; other < 3; other++)
    g_assert_cmpfloat (accuracy, >, score (lesson, other, "accuracy"));
  g_assert_cmpfloat (ard_recall (forest, class_named (lesson, "3")), ==, 0);
  g_assert_cmpfloat (ard_recall (forest, class_named (lesson, "9")), ==, 0);

  change (lesson)->drop_duplicates = true;
  g_assert_cmpfloat (score (lesson, 3, "accuracy"), <, accuracy - 0.05);
}

static void
test_overfitting (Lesson *lesson, const void *name)
{
  double stump = outcome (lesson, 0)->test_score;
  double moderate = slide (lesson, 0, "max_depth", 2)->test_score;
  double moderate_gap = gap (outcome (lesson, 0));
  double one_neighbour = outcome (lesson, 1)->test_score;

  g_assert_cmpfloat (moderate, >, stump + 0.05);
  g_assert_cmpfloat (slide (lesson, 0, "max_depth", 20)->train_score, ==, 1);
  g_assert_cmpfloat (gap (outcome (lesson, 0)), >, moderate_gap + 0.03);

  g_assert_cmpfloat (outcome (lesson, 1)->train_score, ==, 1);
  g_assert_cmpfloat (slide (lesson, 1, "n_neighbors", 9)->test_score, >, one_neighbour + 0.02);
  g_assert_cmpfloat (slide (lesson, 1, "n_neighbors", 100)->test_score, <, one_neighbour);

  double small_gap = gap (slide (lesson, 2, "gamma", 100));
  g_assert_cmpfloat (small_gap, >, 0.08);
  change (lesson)->data.generator_params.at[ARD_GENERATOR_ROWS] = 2000;
  g_assert_cmpfloat (gap (outcome (lesson, 2)), <, small_gap);
}

static void
test_roc_and_pr (Lesson *lesson, const void *name)
{
  size_t seven = class_named (lesson, "7");

  for (size_t boosted = 1; boosted <= 2; boosted++)
    {
      const ArdPredictions *test = outcome (lesson, boosted)->test;

      g_assert_cmpfloat (ard_curve (test, seven)->auc, >,
                         ard_curve (outcome (lesson, 0)->test, seven)->auc + 0.05);
      g_assert_cmpfloat (ard_curve (test, class_named (lesson, "4"))->auc, >, 0.8);
      g_assert_cmpfloat (ard_curve (test, class_named (lesson, "4"))->average_precision, <, 0.5);
      g_assert_cmpuint (ard_confusion (test)->support[class_named (lesson, "3")], <=, 5);
      g_assert_cmpuint (ard_confusion (test)->support[class_named (lesson, "9")], <=, 5);
    }
}

static void
test_regression (Lesson *lesson, const void *name)
{
  double linear = score (lesson, 1, "r2");

  g_assert_cmpfloat (score (lesson, 2, "r2"), <, linear);
  g_assert_cmpfloat (slide (lesson, 2, "max_depth", 6)->test_score, >, linear);

  ArdModelSpec *model = &change (lesson)->models[1];
  model->steps[model->n_steps++] = (ArdStepSpec){ ard_step_find ("log1p"), ard_values_unset () };
  g_assert_cmpfloat (linear, <, 0.7);
  g_assert_cmpfloat (score (lesson, 1, "r2"), >, 0.75);
}

static void
test_two_lines (Lesson *lesson, const void *name)
{
  g_assert_cmpfloat (score (lesson, 1, "r2"), >, score (lesson, 0, "r2") + 0.5);
  switch_on (lesson, "group");
  g_assert_cmpfloat_with_epsilon (score (lesson, 0, "r2"), score (lesson, 1, "r2"), 0.01);
}

static double
slope (const ArdPart *part)
{
  return part->learner->coefficients (part->model)->data[0];
}

static void
test_penguins (Lesson *lesson, const void *name)
{
  g_assert_cmpfloat (slope (outcome (lesson, 0)->pipeline->parts), <, 0);
  for (size_t species = 0; species < 3; species++)
    g_assert_cmpfloat (slope (&outcome (lesson, 1)->pipeline->parts[species]), >, 0);
  g_assert_cmpfloat (score (lesson, 0, "r2"), <, 0.1);
  g_assert_cmpfloat (score (lesson, 1, "r2"), >, 0.7);
}

static void
test_credit (Lesson *lesson, const void *name)
{
  const ArdScores *one = outcome (lesson, 0)->cross_validation;

  g_assert_cmpfloat_with_epsilon (score (lesson, 0, "roc_auc"), score (lesson, 1, "roc_auc"), 0.01);
  g_assert_cmpfloat_with_epsilon (one->mean, outcome (lesson, 1)->cross_validation->mean,
                                  one->spread);
}

static void
test_rare_positives (Lesson *lesson, const void *name)
{
  const ArdCurve *plain = ard_curve (outcome (lesson, 0)->test, class_named (lesson, "bad"));
  size_t point = 0;

  g_assert_cmpfloat_with_epsilon (score (lesson, 0, "accuracy"), 0.95, 0.005);
  g_assert_cmpfloat (score (lesson, 0, "recall"), ==, 0);
  g_assert_cmpfloat_with_epsilon (score (lesson, 1, "recall"), 0.7, 0.02);
  g_assert_cmpfloat (score (lesson, 1, "precision"), <, 0.2);
  g_assert_cmpfloat (score (lesson, 1, "roc_auc"), <=, plain->auc);

  while (plain->thresholds[point + 1] >= 0.05)
    point++;
  g_assert_cmpfloat_with_epsilon ((double)plain->true_positives[point] / (double)plain->positives,
                                  score (lesson, 1, "recall"), 0.05);
}

static void
test_how_sure (Lesson *lesson, const void *name)
{
  double means[100];
  double lowest = 1, highest = 0;

  change (lesson)->repeated_splits = 100;
  lesson->experiment->cross_validation.repeats = 100;

  const ArdScores *splits = outcome (lesson, 0)->repeated_splits;
  for (size_t i = 0; i < 100; i++)
    {
      means[i] = ard_mean (outcome (lesson, 0)->cross_validation->test + 10 * i, 10);
      lowest = MIN (lowest, splits->test[i]);
      highest = MAX (highest, splits->test[i]);
    }
  g_assert_cmpfloat (ard_mean (splits->train, 100), >, splits->mean + 0.05);
  g_assert_cmpfloat (highest - lowest, >, 0.1);
  g_assert_cmpfloat (sqrt (ard_variance (means, 100, ard_mean (means, 100))), <,
                     splits->spread / 2);

  double honest = splits->mean;
  switch_on (lesson, "area");
  g_assert_cmpfloat (outcome (lesson, 0)->repeated_splits->mean, >, honest + 0.06);
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    void (*test) (Lesson *, const void *);
  } lessons[] = {
    { "1-first-classifier", test_first_classifier },
    { "2-overfitting", test_overfitting },
    { "3-roc-and-pr", test_roc_and_pr },
    { "4-regression", test_regression },
    { "5a-two-lines", test_two_lines },
    { "5b-penguins", test_penguins },
    { "5c-credit", test_credit },
    { "6-rare-positives", test_rare_positives },
    { "7-how-sure", test_how_sure },
  };

  g_test_init (&argc, &argv, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS (lessons); i++)
    {
      g_autofree char *path = g_strconcat ("/shipped/", lessons[i].name, NULL);
      g_test_add (path, Lesson, lessons[i].name, set_up, lessons[i].test, tear_down);
    }
  return g_test_run ();
}
