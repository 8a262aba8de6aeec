/* Tables for people at a terminal. */
#pragma once

#include "base/object.h"

/* An object. */
typedef struct ArdTextTable ArdTextTable;
ARD_DEFINE_AUTOPTR (ArdTextTable)

/* One letter for each column: 'l' to align it left, 'r' to align it right. */
ArdTextTable *ard_text_table_new (const char *alignments);
/* Adds the next cell, row after row. */
void ard_text_table_add (ArdTextTable *table, const char *text);
void ard_text_table_print (const ArdTextTable *table);

/* @text with spaces for its control characters, which a terminal would obey. */
char *ard_text_for_terminal (const char *text);
