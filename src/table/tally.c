#include "table/tally.h"

#include "table/import.h"
#include "table/numeral.h"

#include <math.h>

const char *const ard_usual_missing_marks[] = { "NA",  "N/A",  "n/a",  "#N/A", "#NA", "<NA>", "NaN",
                                                "nan", "NULL", "null", "\\N",  "?",   NULL };

void
ard_sighting_add (ArdSighting *sighting, ArdSpan example, ArdPlace place, size_t count)
{
  if (sighting->count == 0 || place < sighting->place)
    {
      sighting->place = place;
      sighting->example = ard_span_excerpt (example);
    }
  sighting->count += count;
}

void
ard_sighting_merge (ArdSighting *sighting, const ArdSighting *other)
{
  size_t count = sighting->count + other->count;

  if (other->count > 0 && (sighting->count == 0 || other->place < sighting->place))
    *sighting = *other;
  sighting->count = count;
}

ArdNotation
ard_notation (char decimal, const char *const *marks)
{
  ArdNotation notation = { decimal, marks != NULL ? marks : ard_usual_missing_marks };

  for (size_t i = 0; marks != NULL && marks[i] != NULL; i++)
    notation.numeric_marks |= ard_numeral_is_any (ard_span (marks[i]));
  return notation;
}

bool
ard_is_void (ArdSpan cell)
{
  static const char *const fillers[] = { "-",    "--",   "---",  "–",      "—",     ".",
                                         "..",   "...",  "…",    "na",     "N.A.",  "n.a.",
                                         "n.d.", "NAN",  "-nan", "#NAME?", "#NOM?", "nd",
                                         "ns",   "n.s.", "nc",   "n.c.",   NULL };

  /* The errors of spreadsheets, in any language, and the ##### of a column too narrow. */
  if (cell.length > 2 && cell.text[0] == '#')
    if (cell.text[cell.length - 1] == '!' || cell.text[cell.length - 1] == '#')
      return true;
  return ard_span_among (cell, fillers);
}

/* The mark −999 also stands for −999.0. */
static bool
is_numeric_mark (double value, const ArdNotation *notation)
{
  double mark;

  for (size_t i = 0; notation->marks[i] != NULL; i++)
    if (ard_numeral_value (ard_span (notation->marks[i]), notation->decimal, &mark)
        && mark == value)
      return true;
  return false;
}

/* One bit for each ArdSeen that the cell is. */
static unsigned
classify (ArdSpan cell, const ArdNotation *notation, double *value)
{
  ArdNumeral numeral = ard_numeral_read (cell, notation->decimal, value);
  double other;

  if ((numeral & ARD_NUMERAL_NUMBER) != 0
      && !(notation->numeric_marks && is_numeric_mark (*value, notation)))
    return (numeral & ARD_NUMERAL_GROUPED ? 1U << ARD_SEEN_GROUPED : 0)
           | (numeral & ARD_NUMERAL_SYMBOL ? 1U << ARD_SEEN_SYMBOL : 0)
           | (numeral & ARD_NUMERAL_PADDED ? 1U << ARD_SEEN_PADDED : 0)
           | (numeral & ARD_NUMERAL_LONG ? 1U << ARD_SEEN_LONG : 0);

  *value = NAN;
  if (cell.length == 0)
    return 1U << ARD_SEEN_BLANK;
  if ((numeral & ARD_NUMERAL_NUMBER) != 0 || ard_span_among (cell, notation->marks))
    return 1U << ARD_SEEN_MARK;
  if (numeral == ARD_NUMERAL_INFINITE || ard_is_void (cell))
    return 1U << ARD_SEEN_VOID;
  if (ard_numeral_read (cell, ard_other_decimal (notation->decimal), &other) != 0)
    return 1U << ARD_SEEN_WORD | 1U << ARD_SEEN_OTHER_DECIMAL;
  return 1U << ARD_SEEN_WORD;
}

double
ard_tally_add (ArdTally *tally, ArdSpan cell, const ArdNotation *notation, ArdPlace place,
               size_t count)
{
  double value = NAN;
  unsigned seen = classify (cell, notation, &value);

  if ((seen & 1U << ARD_SEEN_WORD) != 0 && (tally->word_ones & tally->word_zeros) == 0)
    {
      uint64_t hash = ard_hash_text (cell.text, cell.length);
      tally->word_ones |= hash;
      tally->word_zeros |= ~hash;
    }
  for (; seen != 0; seen &= seen - 1)
    ard_sighting_add (&tally->seen[__builtin_ctz (seen)], cell, place, count);
  return value;
}

void
ard_tally_merge (ArdTally *tally, const ArdTally *other)
{
  for (size_t i = 0; i < ARD_N_SEEN; i++)
    ard_sighting_merge (&tally->seen[i], &other->seen[i]);
  tally->word_ones |= other->word_ones;
  tally->word_zeros |= other->word_zeros;
}

size_t
ard_tally_numbers (const ArdTally *tally, size_t n_cells)
{
  for (size_t i = 0; i <= ARD_SEEN_WORD; i++)
    n_cells -= tally->seen[i].count;
  return n_cells;
}

bool
ard_tally_words_are_strays (const ArdTally *tally, size_t n_cells)
{
  size_t numbers = ard_tally_numbers (tally, n_cells);
  size_t words = tally->seen[ARD_SEEN_WORD].count;
  bool one_word = (tally->word_ones & tally->word_zeros) == 0;

  return numbers >= (words <= 2 ? 2 : 9) * words || (one_word && numbers > 12);
}

bool
ard_tally_has_other_decimal (const ArdTally *tally)
{
  size_t words = tally->seen[ARD_SEEN_WORD].count;
  return words > 0 && words == tally->seen[ARD_SEEN_OTHER_DECIMAL].count;
}
