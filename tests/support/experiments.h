/* Experiments for tests. Each function fails the test where it cannot do its job. */
#pragma once

#include "experiment/results.h"

#include <json-glib/json-glib.h>

/* An experiment on the CSV file at @path. @members is more of its JSON object, or "", with single
 * quotes for double ones. */
ArdExperiment *test_experiment_on (const char *path, const char *members);
/* The same on one of the example data sets, such as "iris". */
ArdExperiment *test_experiment_on_example (const char *name, const char *members);

/* A fresh run, with no cache. */
ArdResults *test_run (const ArdExperiment *experiment);

/* The report of @results without its timings, to compare two runs. */
char *test_report_text (const ArdResults *results);

/* The first note that contains @words, or NULL. */
const ArdNote *test_find_note (const ArdNotes *notes, const char *words);
