/* ardoise-cli describe: how a file is read. */
#include "base/error.h"
#include "base/pool.h"
#include "cli/invocation.h"
#include "cli/text-table.h"
#include "experiment/guess.h"
#include "experiment/json-writer.h"
#include "experiment/report.h"

#include <glib/gi18n.h>

constexpr int LEVELS_IN_JSON = 50;
constexpr int LEVELS_IN_TEXT = 4;

/* A table is described even where nothing could be learnt from it. */
typedef struct
{
  const ArdTable *table;
  const ArdRole *roles;
  size_t target;
  ArdTask task;
  const ArdNotes *notes;
  size_t *distinct;
} Description;
ARD_DEFINE_AUTOPTR (Description)

static void
count_distinct (void *data, size_t index, unsigned slot)
{
  Description *description = data;
  description->distinct[index] =
      ard_column_distinct (description->table->columns[index], ARD_MAX_ROWS);
}

static void
describe_unusable (Description *description, const ArdTable *table, const ArdExperiment *experiment,
                   const char *reason)
{
  ArdNotes *notes = ard_adopt (description, ard_notes_new ());
  ArdRole *roles = ard_array (description, ArdRole, table->n_columns);

  description->table = ard_hold (description, table);
  description->target = experiment->target != NULL
                            ? (size_t)ard_table_find (table, experiment->target)
                            : ard_guess_target (table, table->n_columns);
  description->task = experiment->task != ARD_TASK_UNKNOWN
                          ? experiment->task
                          : ard_guess_task (table->columns[description->target]);
  for (size_t i = 0; i < table->n_columns; i++)
    roles[i] = table->columns[i]->kind == ARD_COLUMN_ORDINARY ? ARD_ROLE_FEATURE : ARD_ROLE_IGNORED;
  roles[description->target] = ARD_ROLE_TARGET;
  description->roles = roles;
  ard_notes_extend (notes, table->notes);
  ard_notes_add (notes, (ArdNote){ ARD_NOTE_TARGET }, "%s", reason);
  description->notes = notes;
}

static Description *
describe (const ArdContext *context, const ArdExperiment *experiment, GError **error)
{
  g_autoptr (ArdTable) table = ard_table_get (context, experiment, error);
  g_autoptr (GError) unusable = NULL;

  if (table == NULL)
    return NULL;

  g_autoptr (ArdResults) results = ard_results_compute_data (context, experiment, &unusable);
  if (results == NULL && experiment->target != NULL
      && ard_table_find (table, experiment->target) < 0)
    return ard_fail_null (error, ARD_ERROR_INVALID, "%s", unusable->message);

  Description *description = ard_new (Description);
  if (results == NULL)
    describe_unusable (description, table, experiment, unusable->message);
  else
    {
      const ArdDataset *dataset = results->study->dataset;

      *description = (Description){ dataset->table, dataset->roles, dataset->target, dataset->task,
                                    results->notes };
      ard_hold (description, results);
    }
  description->distinct = ard_array (description, size_t, table->n_columns);
  ard_parallel_for (table->n_columns, count_distinct, description);
  return description;
}

static void
add_column (JsonBuilder *builder, const Description *description, size_t index)
{
  static const char *const roles[] = { "feature", "target", "ignored" };
  const ArdColumn *column = description->table->columns[index];

  ard_json_begin_object (builder, NULL);
  ard_json_add_string (builder, "name", column->name);
  ard_json_add_string (builder, "type", column->type == ARD_NUMERIC ? "numeric" : "categorical");
  ard_json_add_string (builder, "role", roles[description->roles[index]]);
  ard_json_add_number (builder, "missing", (double)column->n_missing);
  ard_json_add_number (builder, "distinct", (double)description->distinct[index]);
  if (column->type == ARD_NUMERIC)
    {
      ard_json_add_number (builder, "mean", column->mean);
      ard_json_add_number (builder, "min", column->min);
      ard_json_add_number (builder, "max", column->max);
    }
  else
    ard_json_add_names (builder, "levels", column->levels, MIN (column->n_levels, LEVELS_IN_JSON));
  json_builder_end_object (builder);
}

static void
print_json (const Description *description)
{
  const ArdTable *table = description->table;
  g_autoptr (JsonBuilder) builder = json_builder_new ();

  ard_json_begin_object (builder, NULL);
  ard_json_add_number (builder, "rows", (double)table->n_rows);
  ard_json_add_string (builder, "delimiter", (char[]){ table->dialect.delimiter, '\0' });
  ard_json_add_string (builder, "decimal", (char[]){ table->dialect.decimal, '\0' });
  ard_json_add_boolean (builder, "header", table->dialect.header != ARD_HEADER_NO);
  ard_json_add_string (builder, "target", table->columns[description->target]->name);
  ard_json_add_string (builder, "task", ard_task_name (description->task));
  ard_report_add_notes (builder, description->notes);
  ard_json_begin_array (builder, "columns");
  for (size_t i = 0; i < table->n_columns; i++)
    add_column (builder, description, i);
  json_builder_end_array (builder);
  json_builder_end_object (builder);

  g_autoptr (JsonNode) root = json_builder_get_root (builder);
  g_autofree char *json = ard_json_to_text (root);
  g_print ("%s", json);
}

static char *
summarise_values (const ArdColumn *column)
{
  if (column->type == ARD_NUMERIC)
    return g_strdup_printf (_ ("%s to %s, mean %s"), ard_number_short (column->min, 6).text,
                            ard_number_short (column->max, 6).text,
                            ard_number_short (column->mean, 4).text);

  GString *text = g_string_new (NULL);
  for (size_t i = 0; i < column->n_levels && i <= LEVELS_IN_TEXT; i++)
    {
      g_autofree char *level =
          g_utf8_substring (column->levels[i], 0, MIN (g_utf8_strlen (column->levels[i], -1), 30));
      g_string_append_printf (text, i > 0 ? ", %s" : "%s", i < LEVELS_IN_TEXT ? level : "…");
    }
  return g_string_free (text, FALSE);
}

static void
print_text (const Description *description)
{
  const char *const roles[] = { _ ("feature"), _ ("target"), _ ("left out") };
  const char *const headings[] = { _ ("Column"),  _ ("Type"),     _ ("Role"),
                                   _ ("Missing"), _ ("Distinct"), _ ("Values") };
  const ArdTable *table = description->table;
  const ArdDialect *dialect = &table->dialect;
  g_autoptr (ArdTextTable) text = ard_text_table_new ("lllrrl");

  g_print (_ ("Rows: %s. Columns: %s. Task: %s.\n"), ard_number_count (table->n_rows).text,
           ard_number_count (table->n_columns).text,
           description->task == ARD_REGRESSION ? _ ("regression") : _ ("classification"));
  if (dialect->delimiter != 0)
    g_print (_ ("Separator: “%s”. Decimal mark: “%c”. Header: %s.\n"),
             dialect->delimiter == '\t' ? "\\t" : (char[]){ dialect->delimiter, '\0' },
             dialect->decimal, dialect->header == ARD_HEADER_NO ? _ ("no") : _ ("yes"));
  g_print ("\n");

  for (size_t i = 0; i < G_N_ELEMENTS (headings); i++)
    ard_text_table_add (text, headings[i]);
  for (size_t i = 0; i < table->n_columns; i++)
    {
      const ArdColumn *column = table->columns[i];
      g_autofree char *values = summarise_values (column);

      ard_text_table_add (text, column->name);
      ard_text_table_add (text, column->type == ARD_NUMERIC ? _ ("numeric") : _ ("categorical"));
      ard_text_table_add (text, roles[description->roles[i]]);
      ard_text_table_add (text, ard_number_count (column->n_missing).text);
      ard_text_table_add (text, ard_number_count (description->distinct[i]).text);
      ard_text_table_add (text, values);
    }
  ard_text_table_print (text);
}

ArdExit
ard_command_describe (char **arguments)
{
  gboolean json = FALSE;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, N_ ("Print JSON"), NULL },
    { NULL },
  };
  g_autoptr (ArdInvocation) invocation =
      ard_invocation_new (arguments, _ ("FILE…"), _ ("Show how a file is read"), entries, 1);
  g_autoptr (GError) error = NULL;

  if (invocation == NULL)
    return ARD_EXIT_USAGE;

  g_autoptr (ArdExperiment) experiment =
      ard_invocation_experiment (invocation, invocation->n_operands, &error);
  if (experiment == NULL)
    return ard_complain (error);

  ArdProgress *progress = ard_progress_begin (invocation->context.job);
  g_autoptr (Description) description = describe (&invocation->context, experiment, &error);
  ard_progress_end (progress);
  if (description == NULL)
    return ard_complain (error);

  if (json)
    print_json (description);
  else
    print_text (description);
  ard_print_notes (description->notes);
  return ARD_EXIT_OK;
}
