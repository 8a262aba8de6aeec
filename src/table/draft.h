/* A column while it is read. Its type is first guessed from the head of the file, and then judged
 * on all its cells. Where the guess was wrong, the column is read again. */
#pragma once

#include "table/kind.h"
#include "table/levels.h"
#include "table/records.h"

/* Rows of the table that one thread has read. */
typedef struct
{
  size_t first;
  size_t count;
  unsigned slot;
} ArdRun;

/* What one thread has found in a column. Both are made on first need. */
typedef struct
{
  ArdTally *tally;
  ArdDictionary *dictionary;
} ArdFindings;

typedef struct
{
  const char *name;
  ArdStanding standing;
  bool decimal_is_set; /* by the user */
  ArdJob *job;

  /* How it is to be read. */
  ArdColumnType type;
  ArdSighting other_decimal; /* if any, the cells for which it alone has the other mark */
  bool stays_text;           /* it has been tried as numbers */
  bool done;

  ArdColumn *column;
  void *cells;           /* the column's values or codes */
  ArdFindings *findings; /* for each slot */
  unsigned n_slots;

  /* Once done. */
  ArdTally tally;
  ArdSpellings spellings;
  bool as_typed; /* it holds numbers that only text keeps whole */
} ArdDraft;

/* Rows of one chunk, to be read into the table from @run. */
typedef struct
{
  const ArdRecords *records;
  size_t file;
  ArdNotation notation;
  ArdRun run;
} ArdBatch;

/* Chooses the type from some rows of @head, and forgets any earlier reading. */
void ard_draft_guess (ArdDraft *draft, const ArdRecords *head, size_t first_row, size_t position,
                      const ArdNotation *notation);

/* Makes room for a reading of up to @n_rows. */
void ard_draft_begin (ArdDraft *draft, size_t n_rows, unsigned n_slots);

/* Reads the cells at @position of each row. True if any casts doubt on the decimal mark. */
bool ard_draft_fill (ArdDraft *draft, const ArdBatch *batch, size_t position);

/* About what the texts that @slot has met will take, at the height of the judging. */
size_t ard_draft_text_bytes (const ArdDraft *draft, unsigned slot);

void ard_draft_move (ArdDraft *draft, ArdRun from, size_t to);

/* After a reading, either finishes the column or says how to read it next. The runs cover the rows
 * without gaps, and there is a notation for each file. Once its job is cancelled, the draft is
 * only fit to be cleared. */
void ard_draft_judge (ArdDraft *draft, const ArdRun *runs, size_t n_runs,
                      const ArdNotation *notations);

void ard_draft_clear (ArdDraft *draft);
