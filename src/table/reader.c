#include "table/reader.h"

#include "base/error.h"
#include "base/pool.h"
#include "table/import.h"

#include <glib/gi18n.h>
#include <stdatomic.h>

/* The share of the progress bar that is left for judging the columns. */
constexpr double JUDGING_SHARE = 0.1;

/* A chunk, and what reading it has shown. */
typedef struct
{
  size_t file;
  ArdPiece piece;
  bool doubts_decimal;
  ArdSighting odd_rows[ARD_N_ODD];
  GError *error;
} Part;

typedef struct
{
  alignas (64) ArdRecords records;
} Lane;

typedef struct
{
  ArdReading *reading;
  ArdJob *job;
  ArdNotation *notations; /* of each file */
  Part *parts;
  ArdRun *runs; /* of each part: at first the room that it has, then the rows that it gave */
  size_t n_parts;
  Lane *lanes; /* for each slot */
  unsigned n_slots;
  size_t *pending; /* the columns of this round */
  size_t n_pending;
  bool first_round;
  atomic_size_t bytes;        /* that this round needs, which grows with each new text */
  atomic_size_t first_failed; /* part */
} Reader;

/* Leaves in @records only the rows of data. */
static void
sift_rows (const ArdStacked *file, Part *part, ArdRecords *records)
{
  const ArdSheet *sheet = file->sheet;
  size_t count = 0;

  memset (part->odd_rows, 0, sizeof part->odd_rows);
  for (size_t row = 0; row < records->n_rows && records->rows[row].line < sheet->end_line; row++)
    {
      ArdRecord record = records->rows[row];
      ArdOddRow odd = ARD_N_ODD;
      size_t example = 0;

      if (ard_sheet_is_header (sheet, records, row))
        odd = ARD_ODD_HEADER;
      else if (record.n_cells < sheet->n_needed)
        odd = ard_records_is_comment (records, row) && 2 * record.n_cells <= sheet->n_needed
                  ? ARD_ODD_COMMENT
                  : ARD_ODD_SHORT;
      else if (record.n_cells > file->width && ard_records_extent (records, row) > file->width)
        {
          odd = ARD_ODD_LONG;
          example = ard_records_extent (records, row) - 1;
        }
      if (odd != ARD_N_ODD)
        ard_sighting_add (&part->odd_rows[odd], ard_records_cell (records, row, example),
                          ARD_PLACE (part->file, record.line), 1);
      if (odd != ARD_ODD_HEADER && odd != ARD_ODD_COMMENT)
        records->rows[count++] = record;
    }
  records->n_rows = count;
}

static bool
fill_part (Reader *reader, Part *part, ArdRun *run, unsigned slot)
{
  const ArdStacked *file = &reader->reading->files[part->file];
  const ArdSheet *sheet = file->sheet;
  ArdRecords *records = &reader->lanes[slot].records;

  if (!ard_records_read (records, sheet->source, part->piece, sheet->syntax, &part->error))
    return false;
  sift_rows (file, part, records);
  if (reader->first_round ? records->n_rows > run->count : records->n_rows != run->count)
    return ard_source_fail_changed (sheet->source, &part->error);
  run->count = records->n_rows;
  run->slot = slot;

  ArdBatch batch = { records, part->file, reader->notations[part->file], *run };
  size_t growth = 0;

  for (size_t i = 0; i < reader->n_pending; i++)
    {
      size_t column = reader->pending[i];
      ArdDraft *draft = &reader->reading->drafts[column];
      size_t before = ard_draft_text_bytes (draft, slot);

      part->doubts_decimal |= ard_draft_fill (draft, &batch, file->positions[column]);
      growth += ard_draft_text_bytes (draft, slot) - before;
    }

  size_t needed = atomic_fetch_add (&reader->bytes, growth) + growth;
  return growth == 0 || ard_check_memory ((double)needed, &part->error);
}

/* Parts before a failed one are still read, so that the first fault is the one reported. */
static void
read_part (void *data, size_t index, unsigned slot)
{
  Reader *reader = data;
  size_t failed = reader->first_failed;

  if (index > failed || ard_job_cancelled (reader->job))
    return;
  if (reader->first_round)
    ard_job_set_progress (reader->job,
                          (1 - JUDGING_SHARE) * (double)index / (double)reader->n_parts);
  if (fill_part (reader, &reader->parts[index], &reader->runs[index], slot))
    return;
  while (index < failed && !atomic_compare_exchange_weak (&reader->first_failed, &failed, index))
    continue;
}

/* Closes the gaps that were left for rows which proved blank, or no data. */
static void
close_gaps (void *data, size_t index, unsigned slot)
{
  const Reader *reader = data;
  size_t row = 0;

  for (const ArdRun *run = reader->runs; run < reader->runs + reader->n_parts; row += run++->count)
    if (run->first != row)
      ard_draft_move (&reader->reading->drafts[index], *run, row);
}

static bool
count_rows (Reader *reader, GError **error)
{
  ArdReading *reading = reader->reading;

  ard_parallel_for_sized (reading->names->count, reading->names->count * reading->n_rows,
                          close_gaps, reader);
  reading->n_rows = 0;
  for (size_t i = 0; i < reader->n_parts; i++)
    {
      reader->runs[i].first = reading->n_rows;
      reading->n_rows += reader->runs[i].count;
      reading->files[reader->parts[i].file].n_rows += reader->runs[i].count;
      for (size_t odd = 0; odd < ARD_N_ODD; odd++)
        ard_sighting_merge (&reading->odd_rows[odd], &reader->parts[i].odd_rows[odd]);
    }
  for (size_t i = 0; i < reading->n_files; i++)
    if (reading->files[i].n_rows == 0)
      return ard_fail_no_rows (reading->files[i].sheet, error);
  return true;
}

/* The first few parts that cast doubt on a file's decimal mark decide it. */
static bool
revise_decimals (Reader *reader)
{
  bool changed = false;
  size_t tries = 0;

  for (const Part *part = reader->parts; part < reader->parts + reader->n_parts; part++)
    {
      if (part > reader->parts && part[-1].file != part->file)
        tries = 0;
      if (part->doubts_decimal && tries++ < 3)
        changed |= ard_sheet_revise_decimal (reader->reading->files[part->file].sheet, part->piece);
    }
  return changed;
}

static void
guess_type (void *data, size_t index, unsigned slot)
{
  const Reader *reader = data;
  const ArdSheet *sheet = reader->reading->files[0].sheet;

  ard_draft_guess (&reader->reading->drafts[index], &sheet->head, sheet->layout->data, index,
                   &reader->notations[0]);
}

static void
guess_types (Reader *reader, const ArdDialect *dialect)
{
  const ArdReading *reading = reader->reading;

  for (size_t i = 0; i < reading->n_files; i++)
    reader->notations[i] = ard_notation (reading->files[i].sheet->decimal.mark, dialect->missing);
  ard_parallel_for_sized (reading->names->count, 500 * reading->names->count, guess_type, reader);
}

static void
judge_column (void *data, size_t index, unsigned slot)
{
  const Reader *reader = data;

  if (!ard_job_cancelled (reader->job))
    ard_draft_judge (&reader->reading->drafts[reader->pending[index]], reader->runs,
                     reader->n_parts, reader->notations);
}

/* Lists the columns that are still to be read, and makes room for them. */
static bool
begin_round (Reader *reader, GError **error)
{
  ArdReading *reading = reader->reading;
  double bytes = 0;

  reader->n_pending = 0;
  for (size_t i = 0; i < reading->names->count; i++)
    {
      bytes += (double)reading->n_rows * (reading->drafts[i].type == ARD_NUMERIC ? 8 : 4);
      if (!reading->drafts[i].done)
        reader->pending[reader->n_pending++] = i;
    }
  if (!ard_check_memory (bytes, error))
    return false;
  reader->bytes = (size_t)bytes;
  for (size_t i = 0; i < reader->n_pending; i++)
    ard_draft_begin (&reading->drafts[reader->pending[i]], reading->n_rows, reader->n_slots);
  return true;
}

static bool
read_rounds (Reader *reader, const ArdDialect *dialect, GError **error)
{
  guess_types (reader, dialect);
  for (reader->first_round = true; begin_round (reader, error); reader->first_round = false)
    {
      if (reader->n_pending == 0)
        return true;
      ard_parallel_for (reader->n_parts, read_part, reader);
      if (!ard_job_check (reader->job, error))
        return false;
      if (reader->first_failed < reader->n_parts)
        {
          g_propagate_error (error, g_steal_pointer (&reader->parts[reader->first_failed].error));
          return false;
        }
      if (reader->first_round && !count_rows (reader, error))
        return false;
      if (reader->first_round && revise_decimals (reader))
        guess_types (reader, dialect);
      else
        ard_parallel_for_sized (reader->n_pending, 4 * reader->n_pending * reader->reading->n_rows,
                                judge_column, reader);
      if (!ard_job_check (reader->job, error))
        return false;
    }
  return false;
}

static void
list_parts (Reader *reader, void *owner)
{
  const ArdReading *reading = reader->reading;
  size_t total = 0;
  size_t row = 0;

  for (size_t file = 0; file < reading->n_files; file++)
    total += reading->files[file].sheet->n_chunks;
  reader->parts = ard_array (owner, Part, total);
  reader->runs = ard_array (owner, ArdRun, total);
  for (size_t file = 0; file < reading->n_files; file++)
    for (size_t i = 0; i < reading->files[file].sheet->n_chunks; i++)
      {
        const ArdChunk *chunk = &reading->files[file].sheet->chunks[i];

        reader->parts[reader->n_parts] = (Part){ file, chunk->piece };
        reader->runs[reader->n_parts++] = (ArdRun){ row, chunk->n_rows };
        row += chunk->n_rows;
      }
  reader->first_failed = total;
}

static bool
read_files (ArdReading *reading, const ArdDialect *dialect, ArdJob *job, size_t *culprit,
            GError **error)
{
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  Reader reader = { reading, job, .n_slots = ard_pool_threads () };

  reader.notations = ard_array (scratch, ArdNotation, reading->n_files);
  reader.lanes = ard_array (scratch, Lane, reader.n_slots);
  reader.pending = ard_array (scratch, size_t, reading->names->count);
  list_parts (&reader, scratch);

  bool done = read_rounds (&reader, dialect, error);
  if (reader.first_failed < reader.n_parts)
    *culprit = reader.parts[reader.first_failed].file;
  for (size_t i = 0; i < reader.n_parts; i++)
    g_clear_error (&reader.parts[i].error);
  for (unsigned slot = 0; slot < reader.n_slots; slot++)
    ard_records_clear (&reader.lanes[slot].records);
  for (size_t i = 0; done && i < reading->n_files; i++)
    done = ard_source_check_unchanged (reading->files[i].sheet->source, error);
  return done;
}

static bool
stack (ArdReading *reading, ArdSheet *sheet, GError **error)
{
  ArdStacked *file = &reading->files[reading->n_files++];
  size_t n_columns = reading->names->count;
  bool loosely = false;

  *file = (ArdStacked){ sheet, ard_array (reading, size_t, n_columns) };
  for (size_t i = 0; i < n_columns; i++)
    file->positions[i] = i;
  if (file > reading->files
      && !ard_names_match (reading->names, reading->files[0].sheet, sheet, file->positions,
                           &loosely, error))
    return false;
  reading->loose_names |= loosely;
  for (size_t i = 0; i < n_columns; i++)
    if (file->positions[i] != ARD_ABSENT)
      file->width = MAX (file->width, file->positions[i] + 1);

  reading->n_rows += sheet->n_rows;
  if (reading->n_rows <= ARD_MAX_ROWS)
    return true;
  return ard_fail (
      error, ARD_ERROR_LIMIT,
      _ ("With “%s”, there are more than %s rows, which is the limit. Keep a sample of them."),
      sheet->source->name, ard_number_count (ARD_MAX_ROWS).text);
}

static void
clear_drafts (void *data)
{
  ArdReading *reading = data;

  for (size_t i = 0; i < reading->names->count; i++)
    ard_draft_clear (&reading->drafts[i]);
}

ArdReading *
ard_read_sheets (ArdSheet *const *sheets, size_t n_sheets, const ArdDialect *dialect, ArdJob *job,
                 size_t *culprit, GError **error)
{
  g_autoptr (ArdReading) reading = ard_new (ArdReading);
  const ArdSheet *first = sheets[0];

  reading->names = ard_adopt (reading, ard_names_new (first));
  reading->files = ard_array (reading, ArdStacked, n_sheets);
  reading->drafts = ard_array (reading, ArdDraft, first->n_columns);
  ard_attach (reading, reading, clear_drafts, 0);
  for (size_t i = 0; i < first->n_columns; i++)
    {
      ArdDraft *draft = &reading->drafts[i];

      draft->name = reading->names->names[i];
      draft->standing =
          (ArdStanding){ first->layout->has_header && ard_sheet_heading (first, i).length == 0,
                         i == 0, first->n_needed };
      draft->job = job;
      draft->decimal_is_set = dialect->decimal != 0;
    }
  for (size_t i = 0; i < n_sheets; i++)
    if (!stack (reading, sheets[i], error))
      return NULL;
  return read_files (reading, dialect, job, culprit, error) ? g_steal_pointer (&reading) : NULL;
}
