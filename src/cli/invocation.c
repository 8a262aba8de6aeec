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
    print_line ("", _ ("Name its encoding with --encoding, for example windows-1252 or UTF-16."));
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
                  ard_printf (notes, _ ("%s: %s"), ard_model_name (result->model), failure));
      status = ARD_EXIT_FAILURE;
    }
  return status;
}

void
ard_print_exactly (const char *text)
{
  fputs (text, stdout);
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
check_options (const ArdInvocation *self)
{
  if (self->delimiter != NULL && delimiter_of (self->delimiter) == '\0')
    {
      ard_complain_of_usage (_ ("--delimiter must be one character, or “tab”."));
      return false;
    }
  return check_number ("--seed", self->seed, 0, UINT32_MAX)
         && check_number ("--threads", self->threads, 1, ARD_MAX_THREADS)
         && check_number ("--skip-lines", self->skip_lines, 0, ARD_MAX_ROWS)
         && check_word ("--task", self->task, "classification", "regression")
         && check_word ("--decimal", self->decimal, ".", ",")
         && check_word ("--header", self->header, "yes", "no");
}

static bool
parse_options (ArdInvocation *self, char ***arguments, const char *usage, const char *summary,
               const GOptionEntry *entries)
{
  gboolean no_vectors = FALSE;
  /* As file names, texts pass through unconverted: UTF-8 works in the C locale too. */
  const GOptionEntry shared[] = {
    { "target", 0, 0, G_OPTION_ARG_FILENAME, &self->target, N_ ("The column to predict"),
      N_ ("COLUMN") },
    { "task", 0, 0, G_OPTION_ARG_FILENAME, &self->task, N_ ("“classification” or “regression”"),
      N_ ("TASK") },
    { "seed", 0, 0, G_OPTION_ARG_FILENAME, &self->seed, N_ ("The seed of every random draw"), "N" },
    { "threads", 0, 0, G_OPTION_ARG_FILENAME, &self->threads, N_ ("How many threads to use"), "N" },
    { "encoding", 0, 0, G_OPTION_ARG_FILENAME, &self->encoding,
      N_ ("The files’ encoding, if not UTF-8"), N_ ("NAME") },
    { "delimiter", 0, 0, G_OPTION_ARG_FILENAME, &self->delimiter,
      N_ ("What separates cells: a character, or “tab”"), "C" },
    { "decimal", 0, 0, G_OPTION_ARG_FILENAME, &self->decimal, N_ ("The decimal mark: “.” or “,”"),
      "C" },
    { "header", 0, 0, G_OPTION_ARG_FILENAME, &self->header,
      N_ ("Whether the first row holds names"), "yes|no" },
    { "skip-lines", 0, 0, G_OPTION_ARG_FILENAME, &self->skip_lines, N_ ("Lines to skip at the top"),
      "N" },
    { "missing", 0, 0, G_OPTION_ARG_FILENAME, &self->missing,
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
    ard_attach (self, *(char **)entry->arg_data, g_free, 0);
  ard_cpu_allow_vectors (!no_vectors);
  return check_options (self);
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
  g_autoptr (ArdInvocation) self = ard_new (ArdInvocation);
  char **rest = g_strdupv (arguments);
  bool parsed = parse_options (self, &rest, usage, summary, entries);

  ard_attach (self, rest, (GDestroyNotify)g_strfreev, 0);
  if (!parsed)
    return NULL;

  self->operands = rest + 1 + (g_strcmp0 (rest[1], "--") == 0);
  self->n_operands = g_strv_length (self->operands);
  if (self->n_operands < min_operands)
    {
      ard_complain_of_usage (_ ("Something is missing: %s %s"), g_get_prgname (), usage);
      return NULL;
    }
  if (self->threads != NULL)
    ard_pool_set_threads (number_of (self->threads));
  self->context.cache = ard_adopt (self, ard_cache_new (ARD_CACHE_BYTES));
  self->context.job = ard_adopt (self, ard_job_new (NULL, NULL));
  return g_steal_pointer (&self);
}

static void
apply_import_options (const ArdInvocation *self, ArdExperiment *experiment)
{
  ArdDialect *dialect = &experiment->data.import.dialect;

  if (self->encoding != NULL)
    dialect->encoding = ard_strdup (experiment, self->encoding);
  if (self->delimiter != NULL)
    dialect->delimiter = delimiter_of (self->delimiter);
  if (self->decimal != NULL)
    dialect->decimal = *self->decimal;
  if (self->header != NULL)
    dialect->header = g_str_equal (self->header, "yes") ? ARD_HEADER_YES : ARD_HEADER_NO;
  if (self->skip_lines != NULL)
    dialect->skip_lines = (int)number_of (self->skip_lines);
  if (self->missing != NULL)
    dialect->missing =
        ard_attach (experiment, g_strsplit (self->missing, ",", -1), (GDestroyNotify)g_strfreev, 0);
}

ArdExperiment *
ard_invocation_experiment (const ArdInvocation *self, size_t n_inputs, GError **error)
{
  g_autofree const char **paths = g_new0 (const char *, n_inputs + 1);

  memcpy ((void *)paths, self->operands, n_inputs * sizeof *paths);
  ArdExperiment *experiment = ard_experiment_open (paths, error);
  if (experiment == NULL)
    return NULL;

  apply_import_options (self, experiment);
  if (self->seed != NULL)
    experiment->seed = (uint32_t)number_of (self->seed);
  if (self->target != NULL && g_strcmp0 (self->target, experiment->target) != 0)
    {
      if (experiment->target != NULL)
        ard_experiment_forget_target (experiment);
      experiment->target = ard_attach (experiment, g_utf8_make_valid (self->target, -1), g_free, 0);
    }
  if (self->task != NULL)
    ard_experiment_set_task (
        experiment, g_str_equal (self->task, "regression") ? ARD_REGRESSION : ARD_CLASSIFICATION);
  return experiment;
}
