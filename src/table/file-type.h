/* Files chosen by mistake. Each is refused by what it is, with what to do instead. */
#pragma once

#include "table/span.h"

/* Given the first bytes of a file as they are on the disk. */
bool ard_check_signature (const char *name, ArdSpan opening, GError **error);

/* Given the first bytes of its text, which may be cut anywhere and need not be valid. */
bool ard_check_opening (const char *name, ArdSpan opening, GError **error);
