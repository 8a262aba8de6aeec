/* Experiments on the example data, for the tests of analyses and of the figures that show them. */
#pragma once

#include "experiment/experiment-file.h"
#include "experiment/results.h"
#include "support/support.h"

#include <string.h>

/* @members are those of the file after "format", with ' for ". Files are found in data/examples. */
static inline ArdExperiment *
fixture_experiment (const char *members)
{
  g_autofree char *json = g_strdelimit (g_strdup_printf ("{'format': 1, %s}", members), "'", '"');
  g_autoptr (GError) error = NULL;
  ArdExperiment *experiment =
      ard_experiment_parse (json, strlen (json), test_source_path ("data/examples"), &error);

  g_assert_no_error (error);
  return experiment;
}

static inline ArdResults *
fixture_results (const ArdContext *context, const char *members)
{
  g_autoptr (ArdExperiment) experiment = fixture_experiment (members);
  g_autoptr (GError) error = NULL;
  ArdResults *results = ard_results_compute (context, experiment, &error);

  g_assert_no_error (error);
  for (size_t m = 0; m < results->n_models; m++)
    g_assert_cmpstr (results->models[m].status.error, ==, NULL);
  return results;
}

#define assert_close(actual, ...)                                                                  \
  G_STMT_START                                                                                     \
  {                                                                                                \
    const double wanted[] = { __VA_ARGS__ };                                                       \
    const double *close_values = actual;                                                           \
    for (size_t at = 0; at < G_N_ELEMENTS (wanted); at++)                                          \
      g_assert_cmpfloat_with_epsilon (close_values[at], wanted[at], 1e-8);                         \
  }                                                                                                \
  G_STMT_END
