/* From what each thread has met in a column of text to the column's levels. */
#pragma once

#include "table/column.h"
#include "table/dictionary.h"

/* Labels that differ only by case, spacing or a final full stop. */
typedef struct
{
  ArdSighting rare; /* the cells that are not spelt in the commonest way */
  ArdExcerpt usual; /* how the example is usually spelt */
  bool merged;
} ArdSpellings;

typedef struct
{
  size_t count;
  ArdEntry *texts;   /* distinct and sorted */
  ArdScratch *block; /* holds their bytes */
  /* For each dictionary and each of its entries, a position among the texts; after
   * ard_levels_assign(), among the column's levels. */
  int32_t **codes;
  size_t n_dictionaries;
  size_t n_codes; /* of all dictionaries, which follow codes[0] */
  ArdSpellings spellings;
  ArdJob *job;
} ArdLevels;
ARD_DEFINE_AUTOPTR (ArdLevels)

/* Any of the @dictionaries may be NULL. Returns NULL once @job is cancelled. */
ArdLevels *ard_levels_new (ArdDictionary *const *dictionaries, size_t n_dictionaries, ArdJob *job);

/* Gives @column its levels: the texts, less blanks and @marks, and with @tidy, less stray
 * spellings. False once the job is cancelled. */
bool ard_levels_assign (ArdLevels *levels, const char *const *marks, bool tidy, ArdColumn *column);
