/* The way of a file: source.c gives its text; sheet.c finds its separator, header and decimal mark,
 * and cuts it into chunks; reader.c shares those out among the threads; draft.c makes each column;
 * import-notes.c tells what was done. */
#include "table/import.h"

#include "base/error.h"
#include "table/import-notes.h"
#include "table/numeral.h"

#include <glib/gi18n.h>

constexpr size_t PREVIEW_BYTES = 4 << 20;

typedef struct
{
  const ArdImport *import;
  const ArdSource *const *sources;
  size_t n_sources;
  size_t preview_rows;
  ArdJob *job;
  ArdQuoting *quotings; /* of each file */
} Request;

/* Made like a column that was read, so that its type and the order of its levels are the same. */
static ArdColumn *
new_source_column (const ArdImport *import, ArdReading *reading)
{
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  ArdDictionary *dictionary =
      ard_attach (scratch, ard_dictionary_new (NULL), (GDestroyNotify)ard_dictionary_free, 0);
  g_autoptr (ArdColumn) column = ard_new (ArdColumn);
  int32_t *codes = ard_array_raw (column, int32_t, reading->n_rows);
  int32_t *entries = ard_array (scratch, int32_t, reading->n_files);

  for (size_t file = 0; file < reading->n_files; file++)
    {
      g_autofree char *padded = g_strconcat (import->source_values[file], "        ", NULL);
      ArdSpan value = { padded, strlen (import->source_values[file]) };

      entries[file] = ard_dictionary_add (dictionary, ard_dictionary_key (value), value, 0);
    }

  g_autoptr (ArdLevels) levels = ard_levels_new (&dictionary, 1, NULL);
  ard_levels_assign (levels, (const char *const[]){ NULL }, false, column);
  for (size_t file = 0; file < reading->n_files; file++)
    for (size_t i = 0; i < reading->files[file].n_rows; i++)
      codes[column->n_rows++] = levels->codes[0][entries[file]];
  column->name = ard_strdup (column, ard_names_claim (reading->names, import->source_name));
  column->type = ARD_CATEGORICAL;
  column->codes = codes;
  ard_column_summarize (column);

  double value;
  for (size_t i = 0; i < column->n_levels; i++)
    if (ard_numeral_read (ard_span (column->levels[i]), '.', &value) != ARD_NUMERAL_NUMBER)
      return g_steal_pointer (&column);
  return ard_ref (ard_column_as (column, ARD_NUMERIC));
}

static ArdDialect
found_dialect (ArdTable *table, const ArdSheet *sheet, const ArdDialect *asked)
{
  const char **marks = NULL;

  if (asked->missing != NULL)
    marks = ard_attach (table, g_strdupv ((char **)asked->missing), (GDestroyNotify)g_strfreev, 0);
  return (ArdDialect){
    .encoding = ard_strdup (table, asked->encoding),
    .delimiter = sheet->syntax.delimiter,
    .decimal = sheet->decimal.mark,
    .header = sheet->layout->has_header ? ARD_HEADER_YES : ARD_HEADER_NO,
    .skip_lines = (int)sheet->titles.count,
    .missing = marks,
  };
}

static ArdTable *
make_table (const ArdImport *import, ArdReading *reading)
{
  const ArdSheet *first = reading->files[0].sheet;
  size_t n_drafts = reading->names->count;

  /* A separator at the end of each line makes no column. */
  while (n_drafts > first->n_needed
         && reading->drafts[n_drafts - 1].column->kind == ARD_COLUMN_EMPTY)
    n_drafts--;

  ArdTable *table = ard_table_new (reading->n_rows, n_drafts + (import->source_name != NULL));
  for (size_t i = 0; i < n_drafts; i++)
    table->columns[i] = ard_adopt (table, ard_ref (reading->drafts[i].column));
  if (import->source_name != NULL)
    table->columns[n_drafts] = ard_adopt (table, new_source_column (import, reading));
  table->dialect = found_dialect (table, first, &import->dialect);
  ard_explain_reading (table, reading, n_drafts, &import->dialect);
  return table;
}

/* Quotation marks that are taken literally must not have shifted any cell. */
static bool
check_literal_quotes (const Request *request, const ArdReading *reading, GError **error)
{
  size_t ragged = reading->odd_rows[ARD_ODD_SHORT].count + reading->odd_rows[ARD_ODD_LONG].count;

  for (size_t i = 0; i < request->n_sources; i++)
    {
      const ArdSheet *sheet = reading->files[i].sheet;

      if (sheet->syntax.quotes == ARD_QUOTES_LITERAL
          && (ragged > 0 || sheet->footers.count > 0 || sheet->layout->row_names
              || sheet->n_needed == 1))
        return ard_fail (error, ARD_ERROR_SYNTAX,
                         _ ("Line %u of “%s” opens a quotation mark that is not closed at the end "
                            "of its cell. Close it or remove it."),
                         sheet->bad_quote_line, request->sources[i]->name);
    }
  return true;
}

static ArdTable *
try_reading (const Request *request, size_t *culprit, GError **error)
{
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  ArdSheet **sheets = ard_array (scratch, ArdSheet *, request->n_sources);
  const ArdDialect *dialect = &request->import->dialect;

  for (size_t i = 0; i < request->n_sources; i++)
    {
      ArdSheetOptions options = { dialect, request->quotings[i], request->preview_rows };

      sheets[i] =
          ard_adopt (scratch, ard_sheet_new (request->sources[i], options, request->job, error));
      if (sheets[i] == NULL)
        {
          *culprit = i;
          return NULL;
        }
    }

  g_autoptr (ArdReading) reading =
      ard_read_sheets (sheets, request->n_sources, dialect, request->job, culprit, error);
  if (reading == NULL || !check_literal_quotes (request, reading, error))
    return NULL;
  return make_table (request->import, reading);
}

static bool
check_dialect (const ArdDialect *dialect, GError **error)
{
  char delimiter = dialect->delimiter;

  if (delimiter == '"' || delimiter == '\n' || delimiter == '\r' || (delimiter & 0x80) != 0)
    return ard_fail (
        error, ARD_ERROR_INVALID,
        _ ("The separator must be a plain character, other than a quotation mark or a line end."));
  if (dialect->decimal != 0 && dialect->decimal != '.' && dialect->decimal != ',')
    return ard_fail (error, ARD_ERROR_INVALID, _ ("The decimal mark must be a point or a comma."));
  return true;
}

/* A file whose quotation marks do not pair up is tried again with the next way of writing them. */
static ArdTable *
read_sources (Request request, GError **error)
{
  g_autofree ArdQuoting *quotings = g_new0 (ArdQuoting, request.n_sources);

  request.quotings = quotings;
  if (!check_dialect (&request.import->dialect, error))
    return NULL;
  for (;;)
    {
      GError *failure = NULL;
      size_t culprit = 0;
      ArdTable *table = try_reading (&request, &culprit, &failure);

      if (table != NULL)
        {
          ard_job_set_progress (request.job, 1);
          return table;
        }
      if (failure->domain != ARD_QUOTE_ERROR)
        {
          g_propagate_error (error, failure);
          return NULL;
        }
      if (quotings[culprit].quotes++ == ARD_QUOTES_DOUBLED)
        quotings[culprit].bad_line = (uint32_t)failure->code;
      g_error_free (failure);
    }
}

static ArdTable *
read_paths (const ArdImport *import, size_t preview_rows, ArdJob *job, GError **error)
{
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  size_t count = g_strv_length ((char **)import->paths);
  const ArdSource **sources = ard_array (scratch, const ArdSource *, count);

  if (count == 0)
    return ard_fail_null (error, ARD_ERROR_INVALID, _ ("No data file is given."));
  ard_job_set_progress (job, 0);
  for (size_t i = 0; i < count; i++)
    {
      sources[i] = ard_adopt (scratch, ard_source_open (import->paths[i], import->dialect.encoding,
                                                        preview_rows > 0 ? PREVIEW_BYTES : SIZE_MAX,
                                                        job, error));
      if (sources[i] == NULL || !ard_job_check (job, error))
        return NULL;
    }
  return read_sources ((Request){ import, sources, count, preview_rows, job }, error);
}

ArdTable *
ard_import (const ArdImport *import, ArdJob *job, GError **error)
{
  return read_paths (import, 0, job, error);
}

ArdTable *
ard_import_preview (const char *path, const ArdDialect *dialect, size_t n_rows, GError **error)
{
  const char *paths[] = { path, NULL };
  return read_paths (&(ArdImport){ paths, *dialect }, CLAMP (n_rows, 1, ARD_MAX_ROWS), NULL, error);
}

ArdTable *
ard_import_bytes (const char *name, const char *bytes, size_t length, const ArdDialect *dialect,
                  ArdJob *job, GError **error)
{
  g_autoptr (ArdSource) source =
      ard_source_new (name, bytes, length, dialect->encoding, job, error);
  const ArdSource *sources[] = { source };

  return source != NULL
             ? read_sources ((Request){ &(ArdImport){ .dialect = *dialect }, sources, 1, 0, job },
                             error)
             : NULL;
}
