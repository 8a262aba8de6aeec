/* CSV text: commas, decimal points and UTF-8 in every locale. */
#pragma once

#include "table/table.h"

/* With @for_spreadsheet, text that a spreadsheet would run as a formula gets a leading
 * apostrophe. Without, the text reads back as the same table. */
GBytes *ard_table_to_csv (const ArdTable *table, bool for_spreadsheet);
/* The same in a file. Refuses a text that would not fit in memory. */
bool ard_table_save_csv (const ArdTable *table, bool for_spreadsheet, const char *path,
                         GError **error);
