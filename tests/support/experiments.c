#include "support/experiments.h"

#include "experiment/experiment-file.h"
#include "experiment/json-writer.h"
#include "experiment/report.h"
#include "support/support.h"

#include <string.h>

ArdExperiment *
test_experiment_on (const char *path, const char *members)
{
  g_autofree char *json = g_strdup_printf ("{'format': 1, 'data': {'files': ['%s']}%s%s}", path,
                                           *members != '\0' ? ", " : "", members);
  g_autoptr (GError) error = NULL;
  ArdExperiment *experiment =
      ard_experiment_parse (g_strdelimit (json, "'", '"'), strlen (json), NULL, &error);

  g_assert_no_error (error);
  return experiment;
}

ArdExperiment *
test_experiment_on_example (const char *name, const char *members)
{
  g_autofree char *relative = g_strdup_printf ("data/examples/%s.csv", name);
  return test_experiment_on (test_source_path (relative), members);
}

ArdResults *
test_run (const ArdExperiment *experiment)
{
  g_autoptr (GError) error = NULL;
  ArdResults *results = ard_results_compute (&(ArdContext){}, experiment, &error);

  g_assert_no_error (error);
  return results;
}

char *
test_report_text (const ArdResults *results)
{
  g_autoptr (JsonNode) report = ard_report_json (results);
  JsonArray *models = json_object_get_array_member (json_node_get_object (report), "models");

  json_object_remove_member (json_node_get_object (report), "notes");
  for (unsigned i = 0; i < json_array_get_length (models); i++)
    {
      json_object_remove_member (json_array_get_object_element (models, i), "fit_seconds");
      json_object_remove_member (json_array_get_object_element (models, i), "predict_seconds");
    }
  return ard_json_to_text (report);
}

const ArdNote *
test_find_note (const ArdNotes *notes, const char *words)
{
  for (size_t i = 0; i < notes->count; i++)
    if (strstr (notes->items[i].text, words) != NULL)
      return &notes->items[i];
  return NULL;
}
