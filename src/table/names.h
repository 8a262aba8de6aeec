/* The names of a table's columns, and where each lies in the files that are stacked. */
#pragma once

#include "table/sheet.h"

constexpr size_t ARD_ABSENT = SIZE_MAX;

typedef struct
{
  size_t count;
  const char **names;  /* distinct, never empty */
  ArdSighting renamed; /* those that had the name of another. The place is the column */
  GHashTable *taken;
} ArdNames;
ARD_DEFINE_AUTOPTR (ArdNames)

ArdNames *ard_names_new (const ArdSheet *sheet);

/* @name, or @name_2 and so on where it is taken, as it then is. It lasts as long as @names. */
const char *ard_names_claim (ArdNames *names, const char *name);

/* Fills @positions with the column of @sheet that has each of the @names of @first, or ARD_ABSENT
 * for one that holds nothing. Case, spaces and punctuation count only between names that are
 * otherwise the same. Sets @loosely if any differed so. */
bool ard_names_match (const ArdNames *names, const ArdSheet *first, const ArdSheet *sheet,
                      size_t *positions, bool *loosely, GError **error);
