/* Any bytes give an experiment or a message, and an experiment that is saved opens as itself. */
#include "experiment/experiment-file.h"
#include "fuzz.h"

#define FOLDER "/course/week"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (ArdExperiment) experiment =
      ard_experiment_parse ((const char *)data, size, FOLDER, &error);

  if (experiment == NULL)
    {
      g_assert_true (error != NULL && g_utf8_validate (error->message, -1, NULL));
      return 0;
    }

  g_autofree char *saved = ard_experiment_to_json (experiment, FOLDER);
  g_autoptr (ArdExperiment) opened = ard_experiment_parse (saved, strlen (saved), FOLDER, &error);
  g_assert_no_error (error);

  g_autofree char *saved_again = ard_experiment_to_json (opened, FOLDER);
  g_assert_cmpstr (saved, ==, saved_again);
  return 0;
}
