/* What the cells of a column are, counted so that its type is decided on all of them. */
#pragma once

#include "table/span.h"

#include <stdint.h>

/* A line of one of the stacked files. Earlier places are smaller. */
typedef uint64_t ArdPlace;
#define ARD_PLACE(file, line) ((ArdPlace)(file) << 32 | (line))
#define ARD_PLACE_FILE(place) ((size_t)((place) >> 32))
#define ARD_PLACE_LINE(place) ((uint32_t)(place))

/* How often something was seen, and its first example. */
typedef struct
{
  size_t count;
  ArdPlace place;
  ArdExcerpt example;
} ArdSighting;

void ard_sighting_add (ArdSighting *sighting, ArdSpan example, ArdPlace place, size_t count);
void ard_sighting_merge (ArdSighting *sighting, const ArdSighting *other);

typedef enum
{
  /* A cell that is no number is one of these. */
  ARD_SEEN_BLANK,
  ARD_SEEN_MARK, /* a missing mark */
  ARD_SEEN_VOID, /* stands where a number could not: #DIV/0!, inf, a dash */
  ARD_SEEN_WORD,

  ARD_SEEN_OTHER_DECIMAL, /* a word that is a number with the other decimal mark */

  /* Numbers, as in ArdNumeral. */
  ARD_SEEN_GROUPED,
  ARD_SEEN_SYMBOL,
  ARD_SEEN_PADDED,
  ARD_SEEN_LONG,
  ARD_N_SEEN,
} ArdSeen;

/* Plain numbers leave no trace: they are what remains of the column's cells. */
typedef struct
{
  ArdSighting seen[ARD_N_SEEN];
  uint64_t word_ones, word_zeros; /* the bits that are so in the hash of any word */
} ArdTally;

/* How the cells of a file are to be read. */
typedef struct
{
  char decimal;
  const char *const *marks;
  bool numeric_marks; /* some are numbers, such as −999 */
} ArdNotation;

ArdNotation ard_notation (char decimal, const char *const *marks);

/* Whether a trimmed cell that is no number and no mark only says that there is no number. */
bool ard_is_void (ArdSpan cell);

/* Counts a trimmed cell that occurs @count times, first at @place. Returns its value, or NaN. */
double ard_tally_add (ArdTally *tally, ArdSpan cell, const ArdNotation *notation, ArdPlace place,
                      size_t count);
void ard_tally_merge (ArdTally *tally, const ArdTally *other);

size_t ard_tally_numbers (const ArdTally *tally, size_t n_cells);

/* Whether its words are few, or are one word that stands for a missing number. */
bool ard_tally_words_are_strays (const ArdTally *tally, size_t n_cells);
/* Whether it has words, and they are all numbers with the other decimal mark. */
bool ard_tally_has_other_decimal (const ArdTally *tally);
