/* Results as tables and as JSON. */
#pragma once

#include "experiment/results.h"

#include <json-glib/json-glib.h>

/* What `ardoise-cli run --json` prints. */
JsonNode *ard_report_json (const ArdResults *results);

/* One row a model, with every metric on training and test rows. Like every file, these two are the
 * same in every locale. */
ArdTable *ard_scoreboard_table (const ArdResults *results);

/* One row for each row of the data set's table: its number, its set ("train", "test", or missing
 * where it is left out), its target, and each model's prediction and scores. It reads every row. */
ArdTable *ard_predictions_table (const ArdResults *results);

/* The same, with the models' names in the user's language. */
ArdTable *ard_predictions_table_to_show (const ArdResults *results);

/* Adds the member "notes": their texts. */
void ard_report_add_notes (JsonBuilder *builder, const ArdNotes *notes);
/* The study's notes, then each model's after its name. */
ArdNotes *ard_report_notes (const ArdResults *results);
