/* The text of one file, in UTF-8, to be read in pieces by any thread. A large UTF-8 file stays on
 * the disk, so that reading it takes little more memory than its columns. */
#pragma once

#include "base/job.h"
#include "table/span.h"

typedef struct
{
  const char *name; /* for messages */
  size_t start;     /* past any byte-order mark */
  size_t length;
  bool truncated;       /* only the beginning of the file is here */
  const char *encoding; /* that it was read in */

  const char *bytes; /* or NULL, to read from the descriptor */
  int descriptor;
  int64_t modified;
} ArdSource;
ARD_DEFINE_AUTOPTR (ArdSource)

/* Both refuse what is plainly no text table, and say what it is. Bytes past @most are left out. */
ArdSource *ard_source_open (const char *path, const char *encoding, size_t most, ArdJob *job,
                            GError **error);
/* @bytes must outlast the source. */
ArdSource *ard_source_new (const char *name, const char *bytes, size_t length, const char *encoding,
                           ArdJob *job, GError **error);

/* Not yet checked to be UTF-8. Fails where the file has shrunk. */
bool ard_source_read (const ArdSource *source, size_t offset, size_t length, char *into,
                      GError **error);

/* Checks that @piece of the source, which begins on @line, is UTF-8. */
bool ard_source_check_text (const ArdSource *source, ArdSpan piece, uint32_t line, GError **error);

bool ard_source_check_unchanged (const ArdSource *source, GError **error);
/* Returns false. */
bool ard_source_fail_changed (const ArdSource *source, GError **error);
