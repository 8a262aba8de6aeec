/* Finding what separates the cells. */
#pragma once

#include "table/records.h"

/* Completes @syntax from the @head of a file. A delimiter that is set already is kept. */
void ard_find_separator (const ArdSource *source, ArdPiece head, ArdSyntax *syntax);
