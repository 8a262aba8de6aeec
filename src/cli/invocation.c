#include "cli/invocation.h"

#include "base/cpu.h"
#include "base/error.h"
#include "base/pool.h"
#include "cli/text-table.h"
#include "experiment/edit.h"
#include "experiment/experiment-file.h"
#include "experiment/report.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <string.h>

ArdExit
ard_complain_of_usage (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_printerr ("ardoise-cli: %s\n%s\n", message, _ ("Add --help to see how it is used."));
  return ARD_EXIT_USAGE;
}

static void
print_line (const char *prefix, const char *message)
{
  g_autofree char *plain = ard_text_for_terminal (message);
  g_printerr ("%s%s\n", prefix, plain);
}

ArdExit
ard_complain (const GError *error)
{
  print_line ("ardoise-cli: ", error->message);
  if (g_error_matches (error, ARD_ERROR, ARD_ERROR_ENCODING))
    print_line ("", _ ("Name it with --encoding."));
  return ARD_EXIT_FAILURE;
}

void
ard_print_notes (const ArdNotes *notes)
{
  for (size_t i = 0; i < notes->count; i++)
    print_line (_ ("Note: "), notes->items[i].text);
}

ArdExit
ard_print_notes_and_failures (const ArdResults *results)
{
  g_autoptr (ArdNotes) notes = ard_report_notes (results);
  ArdExit status = ARD_EXIT_OK;

  ard_print_notes (notes);
  for (const ArdModelResult *result = results->models; result < results->models + results->n_models;
       result++)
    {
      const char *failure =
          result->status.error != NULL ? result->status.error : result->analysis_status.error;

      if (failure == NULL)
        continue;
      print_line ("ardoise-cli: ",
                  ard_printf (notes, _ ("%s: %s"), ard_model_title (result->model), failure));
      status = ARD_EXIT_FAILURE;
    }
  return status;
}

static bool
check_number (const char *option, const char *text, guint64 min, guint64 max)
{
  if (text == NULL || g_ascii_string_to_unsigned (text, 10, min, max, NULL, NULL))
    return true;
  ard_complain_of_usage (_ ("%s must be a whole number from %s to %s."), option,
                         ard_number_exact ((double)min).text, ard_number_exact ((double)max).text);
  return false;
}

static bool
check_word (const char *option, const char *text, const char *one, const char *other)
{
  if (text == NULL || g_str_equal (text, one) || g_str_equal (text, other))
    return true;
  ard_complain_of_usage (_ ("%s must be “%s” or “%s”."), option, one, other);
  return false;
}

static char
delimiter_of (const char *text)
{
  if (g_str_equal (text, "tab") || g_str_equal (text, "\\t"))
    return '\t';
  return strlen (text) == 1 && strchr ("\"\r\n", *text) == NULL ? *text : '\0';
}

static bool
check_options (const ArdInvocation *invocation)
{
  if (invocation->delimiter != NULL && delimiter_of (invocation->delimiter) == '\0')
    {
      ard_complain_of_usage (_ ("--delimiter must be one character, or “tab”."));
      return false;
    }
  return check_number ("--seed", invocation->seed, 0, UINT32_MAX)
         && check_number ("--threads", invocation->threads, 1, ARD_MAX_THREADS)
         && check_number ("--skip-lines", invocation->skip_lines, 0, ARD_MAX_ROWS)
         && check_word ("--task", invocation->task, "classification", "regression")
         && check_word ("--decimal", invocation->decimal, ".", ",")
         && check_word ("--header", invocation->header, "yes", "no");
}

static bool
parse_options (ArdInvocation *invocation, char ***arguments, const char *usage, const char *summary,
               const GOptionEntry *entries)
{
  gboolean no_vectors = FALSE;
  /* As file names, texts pass through unconverted: UTF-8 works in the C locale too. */
  const GOptionEntry shared[] = {
    { "target", 0, 0, G_OPTION_ARG_FILENAME, &invocation->target, N_ ("The column to predict"),
      N_ ("COLUMN") },
    { "task", 0, 0, G_OPTION_ARG_FILENAME, &invocation->task,
      N_ ("“classification” or “regression”"), N_ ("TASK") },
    { "seed", 0, 0, G_OPTION_ARG_FILENAME, &invocation->seed, N_ ("The seed of every random draw"),
      "N" },
    { "threads", 0, 0, G_OPTION_ARG_FILENAME, &invocation->threads, N_ ("How many threads to use"),
      "N" },
    { "encoding", 0, 0, G_OPTION_ARG_FILENAME, &invocation->encoding,
      N_ ("The files’ encoding, if not UTF-8"), N_ ("NAME") },
    { "delimiter", 0, 0, G_OPTION_ARG_FILENAME, &invocation->delimiter,
      N_ ("What separates cells: a character, or “tab”"), "C" },
    { "decimal", 0, 0, G_OPTION_ARG_FILENAME, &invocation->decimal,
      N_ ("The decimal mark: “.” or “,”"), "C" },
    { "header", 0, 0, G_OPTION_ARG_FILENAME, &invocation->header,
      N_ ("Whether the first row holds names"), "yes|no" },
    { "skip-lines", 0, 0, G_OPTION_ARG_FILENAME, &invocation->skip_lines,
      N_ ("Lines to skip at the top"), "N" },
    { "missing", 0, 0, G_OPTION_ARG_FILENAME, &invocation->missing,
      N_ ("What stands for a missing value, separated by commas"), N_ ("MARKS") },
    { "no-vectors", 0, 0, G_OPTION_ARG_NONE, &no_vectors,
      N_ ("Do without the processor’s vector instructions"), NULL },
    { NULL },
  };
  g_autoptr (GOptionContext) options = g_option_context_new (usage);
  g_autoptr (GError) error = NULL;

  g_option_context_set_summary (options, summary);
  if (entries != NULL)
    g_option_context_add_main_entries (options, entries, GETTEXT_PACKAGE);
  g_option_context_add_main_entries (options, shared, GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv (options, arguments, &error))
    {
      ard_complain_of_usage ("%s", error->message);
      return false;
    }

  for (const GOptionEntry *entry = shared; entry->arg == G_OPTION_ARG_FILENAME; entry++)
    ard_attach (invocation, *(char **)entry->arg_data, g_free, 0);
  ard_cpu_allow_vectors (!no_vectors);
  return check_options (invocation);
}

static guint64
number_of (const char *text)
{
  return g_ascii_strtoull (text, NULL, 10);
}

ArdInvocation *
ard_invocation_new (char **arguments, const char *usage, const char *summary,
                    const GOptionEntry *entries, size_t min_operands)
{
  g_autoptr (ArdInvocation) invocation = ard_new (ArdInvocation);
  char **rest = g_strdupv (arguments);
  bool parsed = parse_options (invocation, &rest, usage, summary, entries);

  ard_attach (invocation, rest, (GDestroyNotify)g_strfreev, 0);
  if (!parsed)
    return NULL;

  invocation->operands = rest + 1 + (g_strcmp0 (rest[1], "--") == 0);
  invocation->n_operands = g_strv_length (invocation->operands);
  if (invocation->n_operands < min_operands)
    {
      ard_complain_of_usage (_ ("Something is missing: %s %s"), g_get_prgname (), usage);
      return NULL;
    }
  if (invocation->threads != NULL)
    ard_pool_set_threads (number_of (invocation->threads));
  invocation->context.cache = ard_adopt (invocation, ard_cache_new (ARD_CACHE_BYTES));
  invocation->context.job = ard_adopt (invocation, ard_job_new (NULL, NULL));
  return g_steal_pointer (&invocation);
}

static void
apply_import_options (const ArdInvocation *invocation, ArdExperiment *experiment)
{
  ArdDialect *dialect = &experiment->data.import.dialect;

  if (invocation->encoding != NULL)
    dialect->encoding = ard_strdup (experiment, invocation->encoding);
  if (invocation->delimiter != NULL)
    dialect->delimiter = delimiter_of (invocation->delimiter);
  if (invocation->decimal != NULL)
    dialect->decimal = *invocation->decimal;
  if (invocation->header != NULL)
    dialect->header = g_str_equal (invocation->header, "yes") ? ARD_HEADER_YES : ARD_HEADER_NO;
  if (invocation->skip_lines != NULL)
    dialect->skip_lines = (int)number_of (invocation->skip_lines);
  if (invocation->missing != NULL)
    dialect->missing = ard_attach (experiment, g_strsplit (invocation->missing, ",", -1),
                                   (GDestroyNotify)g_strfreev, 0);
}

ArdExperiment *
ard_invocation_experiment (const ArdInvocation *invocation, size_t n_inputs, GError **error)
{
  g_autofree const char **paths = g_new0 (const char *, n_inputs + 1);

  memcpy ((void *)paths, invocation->operands, n_inputs * sizeof *paths);
  ArdExperiment *experiment = ard_experiment_open (paths, error);
  if (experiment == NULL)
    return NULL;

  apply_import_options (invocation, experiment);
  if (invocation->seed != NULL)
    experiment->seed = (uint32_t)number_of (invocation->seed);
  if (invocation->target != NULL && g_strcmp0 (invocation->target, experiment->target) != 0)
    {
      if (experiment->target != NULL)
        ard_experiment_forget_target (experiment);
      experiment->target =
          ard_attach (experiment, g_utf8_make_valid (invocation->target, -1), g_free, 0);
    }
  if (invocation->task != NULL)
    ard_experiment_set_task (experiment, g_str_equal (invocation->task, "regression")
                                             ? ARD_REGRESSION
                                             : ARD_CLASSIFICATION);
  return experiment;
}

ArdResults *
ard_invocation_compute (const ArdInvocation *invocation, size_t n_inputs,
                        ArdResults *(*compute) (const ArdContext *, const ArdExperiment *,
                                                GError **),
                        GError **error)
{
  g_autoptr (ArdExperiment) experiment = ard_invocation_experiment (invocation, n_inputs, error);

  if (experiment == NULL)
    return NULL;

  ArdProgress *progress = ard_progress_begin (invocation->context.job);
  ArdResults *results = compute (&invocation->context, experiment, error);
  ard_progress_end (progress);
  return results;
}
