#include "table/draft.h"

#include "table/numeral.h"

constexpr int ROWS_GUESSED_FROM = 64;
/* Up to so many distinct whole numbers may be the steps of a scale, such as 0, 1, 2 and "3+". */
constexpr int MOST_STEPS = 12;
constexpr int LOOKAHEAD = 16;
/* For each distinct text: its entry and buckets, and the arrays that sort it into a level. */
constexpr int BYTES_A_TEXT = 150;

static bool
may_be_numbers (const ArdTally *tally, size_t n_cells)
{
  return ard_tally_words_are_strays (tally, n_cells) || ard_tally_has_other_decimal (tally);
}

void
ard_draft_guess (ArdDraft *draft, const ArdRecords *head, size_t first_row, size_t position,
                 const ArdNotation *notation)
{
  size_t count = MIN (head->n_rows - first_row, ROWS_GUESSED_FROM);
  ArdTally tally = {};

  for (size_t row = first_row; row < first_row + count; row++)
    ard_tally_add (&tally, ard_records_cell (head, row, position), notation, 0, 1);
  draft->type = may_be_numbers (&tally, count) ? ARD_NUMERIC : ARD_CATEGORICAL;
  draft->other_decimal.count = 0;
  draft->stays_text = draft->done = draft->as_typed = false;
}

static void
forget_findings (ArdDraft *draft)
{
  for (unsigned slot = 0; slot < draft->n_slots; slot++)
    {
      g_free (draft->findings[slot].tally);
      g_clear_pointer (&draft->findings[slot].dictionary, ard_dictionary_free);
    }
  g_clear_pointer (&draft->findings, g_free);
  draft->n_slots = 0;
}

void
ard_draft_clear (ArdDraft *draft)
{
  forget_findings (draft);
  g_clear_pointer (&draft->column, ard_unref);
}

static size_t
cell_size (const ArdDraft *draft)
{
  return draft->type == ARD_NUMERIC ? sizeof (double) : sizeof (int32_t);
}

void
ard_draft_begin (ArdDraft *draft, size_t n_rows, unsigned n_slots)
{
  ard_draft_clear (draft);
  draft->column = ard_new (ArdColumn);
  draft->column->name = ard_strdup (draft->column, draft->name);
  draft->column->type = draft->type;
  draft->cells = ard_alloc (draft->column, n_rows, cell_size (draft), false);
  draft->findings = g_new0 (ArdFindings, n_slots);
  draft->n_slots = n_slots;
  draft->tally = (ArdTally){};
  draft->spellings = (ArdSpellings){};
}

static size_t
count_doubts (const ArdTally *tally)
{
  return tally != NULL
             ? tally->seen[ARD_SEEN_OTHER_DECIMAL].count + tally->seen[ARD_SEEN_GROUPED].count
             : 0;
}

/* Reads short plain numbers from @row on, and returns the first row that holds anything else. */
ARD_KERNEL (size_t, fill_short_numbers,
            (const ArdRecords *records, size_t position, char decimal, size_t row, double *values),
            (records, position, decimal, row, values))
{
  const ArdRecords local = *records;

  while (row < local.n_rows
         && ard_numeral_read_short (ard_records_raw (&local, row, position), decimal, &values[row]))
    row++;
  return row;
}

static void
fill_numbers (ArdDraft *draft, const ArdBatch *batch, size_t position, ArdFindings *findings)
{
  const ArdRecords *records = batch->records;
  double *values = (double *)draft->cells + batch->run.first;
  ArdNotation notation = batch->notation;

  if (draft->other_decimal.count > 0)
    notation.decimal = ard_other_decimal (notation.decimal);
  for (size_t row = 0; row < records->n_rows; row++)
    {
      if (!notation.numeric_marks)
        row = fill_short_numbers (records, position, notation.decimal, row, values);
      if (row == records->n_rows)
        break;

      ArdSpan cell = ard_records_cell (records, row, position);
      if (!notation.numeric_marks
          && ard_numeral_read (cell, notation.decimal, &values[row]) == ARD_NUMERAL_NUMBER)
        continue;
      if (findings->tally == NULL)
        findings->tally = g_new0 (ArdTally, 1);
      values[row] = ard_tally_add (findings->tally, cell, &notation,
                                   ARD_PLACE (batch->file, records->rows[row].line), 1);
    }
}

/* Several buckets are fetched at once, since a large dictionary is not in the cache. */
static void
fill_codes (ArdDraft *draft, const ArdBatch *batch, size_t position, ArdDictionary *dictionary)
{
  const ArdRecords *records = batch->records;
  int32_t *codes = (int32_t *)draft->cells + batch->run.first;

  for (size_t first = 0; first < records->n_rows; first += LOOKAHEAD)
    {
      size_t count = MIN (LOOKAHEAD, records->n_rows - first);
      ArdSpan cells[LOOKAHEAD];
      uint64_t keys[LOOKAHEAD];

      for (size_t i = 0; i < count; i++)
        {
          cells[i] = ard_records_cell (records, first + i, position);
          keys[i] = ard_dictionary_key (cells[i]);
          __builtin_prefetch (&dictionary->buckets[ard_dictionary_home (dictionary, keys[i])]);
        }
      for (size_t i = 0; i < count; i++)
        codes[first + i] = ard_dictionary_add (
            dictionary, keys[i], cells[i], ARD_PLACE (batch->file, records->rows[first + i].line));
    }
}

bool
ard_draft_fill (ArdDraft *draft, const ArdBatch *batch, size_t position)
{
  ArdFindings *findings = &draft->findings[batch->run.slot];
  size_t doubts = count_doubts (findings->tally);

  if (draft->type == ARD_CATEGORICAL && findings->dictionary == NULL)
    findings->dictionary = ard_dictionary_new (draft->job);
  if (draft->type == ARD_CATEGORICAL)
    fill_codes (draft, batch, position, findings->dictionary);
  else
    fill_numbers (draft, batch, position, findings);
  return count_doubts (findings->tally) > doubts;
}

size_t
ard_draft_text_bytes (const ArdDraft *draft, unsigned slot)
{
  const ArdDictionary *dictionary = draft->findings[slot].dictionary;

  return dictionary != NULL ? BYTES_A_TEXT * dictionary->n_entries + 2 * dictionary->text_bytes : 0;
}

void
ard_draft_move (ArdDraft *draft, ArdRun from, size_t to)
{
  size_t size = cell_size (draft);
  memmove ((char *)draft->cells + to * size, (char *)draft->cells + from.first * size,
           from.count * size);
}

/* A double would change a long identifier, or drop the zeros in front of a code. */
static bool
must_stay_as_typed (const ArdDraft *draft)
{
  const ArdTally *tally = &draft->tally;
  size_t n_long = tally->seen[ARD_SEEN_LONG].count;

  if (2 * n_long > ard_tally_numbers (tally, draft->column->n_rows))
    return true;
  return n_long + tally->seen[ARD_SEEN_PADDED].count > 0 && ard_names_code (draft->name);
}

static bool
is_scale_with_words (const ArdDraft *draft)
{
  const ArdColumn *column = draft->column;

  return draft->tally.seen[ARD_SEEN_WORD].count > MAX (2, column->n_rows / 100) && column->whole
         && ard_column_distinct (column, MOST_STEPS) <= MOST_STEPS;
}

/* A column of dashes alone is text. */
static bool
has_only_voids (const ArdDraft *draft)
{
  const ArdSighting *voids = &draft->tally.seen[ARD_SEEN_VOID];

  return voids->count > 0 && draft->column->n_missing == draft->column->n_rows
         && voids->example.text[0] != '#' && !ard_numeral_is_any (ard_span (voids->example.text));
}

static void
judge_numbers (ArdDraft *draft)
{
  ArdColumn *column = draft->column;
  const ArdTally *tally = &draft->tally;

  for (unsigned slot = 0; slot < draft->n_slots; slot++)
    if (draft->findings[slot].tally != NULL)
      ard_tally_merge (&draft->tally, draft->findings[slot].tally);
  column->values = draft->cells;
  ard_column_summarize (column);

  /* Being whole, its other numbers read the same with either mark, or are such as 1,250. */
  if (ard_tally_has_other_decimal (tally) && column->whole && draft->other_decimal.count == 0
      && !draft->decimal_is_set)
    {
      draft->other_decimal = tally->seen[ARD_SEEN_OTHER_DECIMAL];
      return;
    }
  draft->done = ard_tally_words_are_strays (tally, column->n_rows) && !is_scale_with_words (draft)
                && !has_only_voids (draft);
  draft->as_typed = draft->done && must_stay_as_typed (draft);
  if (!draft->done || draft->as_typed)
    {
      draft->type = ARD_CATEGORICAL;
      draft->stays_text = true;
      draft->other_decimal.count = 0;
      draft->done = false;
    }
}

static void
recode (int32_t *codes, const ArdLevels *levels, const ArdRun *runs, size_t n_runs)
{
  for (const ArdRun *run = runs; run < runs + n_runs; run++)
    {
      const int32_t *levels_of = levels->codes[run->slot];

      for (size_t row = run->first; row < run->first + run->count; row++)
        codes[row] = levels_of[codes[row]];
    }
}

static void
judge_text (ArdDraft *draft, const ArdRun *runs, size_t n_runs, const ArdNotation *notations)
{
  g_autofree ArdDictionary **dictionaries = g_new0 (ArdDictionary *, draft->n_slots + 1);
  ArdColumn *column = draft->column;

  for (unsigned slot = 0; slot < draft->n_slots; slot++)
    dictionaries[slot] = draft->findings[slot].dictionary;

  g_autoptr (ArdLevels) levels = ard_levels_new (dictionaries, draft->n_slots, draft->job);
  if (levels == NULL)
    return;
  for (size_t i = 0; i < levels->count; i++)
    {
      const ArdEntry *text = &levels->texts[i];

      if (ard_cancelled_at (draft->job, i))
        return;
      ard_tally_add (&draft->tally, (ArdSpan){ text->text, text->length },
                     &notations[ARD_PLACE_FILE (text->place)], text->place, text->count);
    }
  if (!draft->stays_text && may_be_numbers (&draft->tally, column->n_rows))
    {
      draft->type = ARD_NUMERIC;
      return;
    }

  column->decimal_comma = notations[0].decimal == ',';
  if (!ard_levels_assign (levels, notations[0].marks, true, column))
    return;
  recode (draft->cells, levels, runs, n_runs);
  column->codes = draft->cells;
  ard_column_summarize (column);
  draft->spellings = levels->spellings;
  draft->done = true;
}

void
ard_draft_judge (ArdDraft *draft, const ArdRun *runs, size_t n_runs, const ArdNotation *notations)
{
  ArdColumn *column = draft->column;

  column->n_rows = runs[n_runs - 1].first + runs[n_runs - 1].count;
  if (draft->type == ARD_NUMERIC)
    judge_numbers (draft);
  else
    judge_text (draft, runs, n_runs, notations);
  forget_findings (draft);
  if (draft->done)
    column->kind = draft->as_typed && draft->tally.seen[ARD_SEEN_LONG].count > 0
                       ? ARD_COLUMN_IDENTIFIER
                       : ard_find_kind (column, draft->standing);
}
