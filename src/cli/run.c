/* ardoise-cli run: trains the models and prints their scores. */
#include "cli/invocation.h"
#include "cli/text-table.h"
#include "experiment/json-writer.h"
#include "experiment/report.h"
#include "table/csv-writer.h"

#include <glib/gi18n.h>

static void
add_mean_and_spread (ArdTextTable *text, const ArdMetric *metric, const ArdScores *scores)
{
  if (scores != NULL)
    ard_text_table_add (text,
                        ard_printf (text, "%s ± %s", ard_metric_format (metric, scores->mean).text,
                                    ard_metric_format (metric, scores->spread).text));
}

static void
print_scoreboard (const ArdResults *results)
{
  const ArdMetric *metric = results->study->metric;
  const ArdMetric *second = ard_metric_find (metric->task == ARD_REGRESSION ? "rmse" : "roc_auc");
  bool folds = results->experiment->cross_validation.folds > 0;
  bool splits = results->experiment->repeated_splits > 0;
  g_autofree char *alignments = g_strndup ("lrrrrrr", 5 + folds + splits);
  g_autoptr (ArdTextTable) text = ard_text_table_new (alignments);

  ard_text_table_add (text, _ ("Model"));
  ard_text_table_add (text, C_ ("score", "Train"));
  ard_text_table_add (text, C_ ("score", "Test"));
  ard_text_table_add (text, _ (second->title));
  if (folds)
    ard_text_table_add (text, _ ("Cross-validation"));
  if (splits)
    ard_text_table_add (text, _ ("Repeated splits"));
  ard_text_table_add (text, _ ("Time"));

  for (const ArdModelResult *result = results->models; result < results->models + results->n_models;
       result++)
    {
      const ArdOutcome *outcome = result->outcome;

      if (outcome == NULL)
        continue;
      ard_text_table_add (text, ard_model_title (result->model));
      ard_text_table_add (text, ard_metric_format (metric, outcome->train_score).text);
      ard_text_table_add (text, ard_metric_format (metric, outcome->test_score).text);
      ard_text_table_add (text, ard_metric_format (second, second->measure (outcome->test)).text);
      add_mean_and_spread (text, metric, outcome->cross_validation);
      add_mean_and_spread (text, metric, outcome->repeated_splits);
      ard_text_table_add (
          text, ard_number_seconds (outcome->fit_seconds + outcome->predict_seconds).text);
    }
  ard_text_table_print (text);
}

/* Takes over @line. */
static void
print_line (char *line)
{
  g_autofree char *plain = ard_text_for_terminal (line);

  g_print ("%s\n", plain);
  g_free (line);
}

static void
print_best_setting (const ArdModelResult *result, const ArdMetric *metric)
{
  const ArdSearch *search = result->search;
  const ArdCandidate *best = &search->candidates[search->best];
  g_autoptr (GString) setting = g_string_new (NULL);

  for (size_t i = 0; i < search->spec.n_axes; i++)
    {
      size_t index = search->spec.axes[i].param;
      const ArdParam *param = &result->model->learner->params[index];

      g_string_append_printf (setting, "%s%s = %s", i > 0 ? ", " : "", param->name,
                              ard_param_format (param, best->params.at[index]).text);
    }
  print_line (
      g_strdup_printf (_ ("%s: the best of %s settings is %s, which cross-validates at %s."),
                       ard_model_title (result->model), ard_number_count (search->count).text,
                       setting->str, ard_metric_format (metric, best->score).text));
}

static void
print_text (const ArdResults *results)
{
  const ArdStudy *study = results->study;
  const ArdDataset *dataset = study->dataset;

  print_line (g_strdup_printf (_ ("Target: %s. Training rows: %s. Test rows: %s. Score: %s."),
                               dataset->table->columns[dataset->target]->name,
                               ard_number_count (study->split.train->count).text,
                               ard_number_count (study->split.test->count).text,
                               _ (study->metric->title)));
  if (dataset->n_classes == 2)
    print_line (g_strdup_printf (_ ("Positive class: %s."), dataset->classes[dataset->positive]));
  g_print ("\n");
  print_scoreboard (results);
  for (size_t i = 0; i < results->n_models; i++)
    if (results->models[i].search != NULL)
      print_best_setting (&results->models[i], study->metric);
}

static void
print_json (const ArdResults *results)
{
  g_autoptr (JsonNode) report = ard_report_json (results);
  g_autofree char *json = ard_json_to_text (report);

  g_print ("%s", json);
}

/* Does nothing without a @path. */
static bool
save_table (const ArdResults *results, ArdTable *(*make) (const ArdResults *), const char *path,
            GError **error)
{
  if (path == NULL)
    return true;
  if (!ard_experiment_check_output (results->experiment, path, error))
    return false;

  g_autoptr (ArdTable) table = make (results);
  return ard_table_save_csv (table, true, path, error);
}

ArdExit
ard_command_run (char **arguments)
{
  gboolean json = FALSE;
  g_autofree char *predictions = NULL;
  g_autofree char *scores = NULL;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, N_ ("Print JSON"), NULL },
    { "predictions", 0, 0, G_OPTION_ARG_FILENAME, &predictions, N_ ("Save each row’s predictions"),
      N_ ("OUT.csv") },
    { "scores", 0, 0, G_OPTION_ARG_FILENAME, &scores, N_ ("Save each model’s scores"),
      N_ ("OUT.csv") },
    { NULL },
  };
  g_autoptr (ArdInvocation) invocation = ard_invocation_new (
      arguments, _ ("INPUT"), _ ("Train the models and print their scores"), entries, 1);
  g_autoptr (GError) error = NULL;

  if (invocation == NULL)
    return ARD_EXIT_USAGE;

  g_autoptr (ArdResults) results =
      ard_invocation_compute (invocation, invocation->n_operands, ard_results_compute, &error);
  if (results == NULL)
    return ard_complain (error);

  if (json)
    print_json (results);
  else
    print_text (results);

  ArdExit status = ard_print_notes_and_failures (results);
  if (!save_table (results, ard_predictions_table, predictions, &error)
      || !save_table (results, ard_scoreboard_table, scores, &error))
    return ard_complain (error);
  return status;
}
