/* A copy on disk of a document's unsaved changes, which only a crash leaves behind. */
#pragma once

#include "app/document.h"

typedef struct ArdRecovery ArdRecovery;

/* Follows @document, which must outlive it. */
ArdRecovery *ard_recovery_new (ArdDocument *document);
/* Removes the copy. */
void ard_recovery_free (ArdRecovery *recovery);

typedef struct ArdLeftover
{
  const ArdExperiment *experiment;
  const char *path; /* the experiment's own file, or NULL */
  const char *copy;
  int64_t time;
  const struct ArdLeftover *older; /* or NULL */
} ArdLeftover;
ARD_DEFINE_AUTOPTR (ArdLeftover)

/* The newest copy that no other process keeps, or NULL. Ask before any document has changes. */
ArdLeftover *ard_leftover_find (void);
void ard_leftover_discard (const ArdLeftover *leftover);
/* Opens it in the document. The old copy goes once that has worked. */
void ard_recovery_restore (ArdRecovery *recovery, const ArdLeftover *leftover);
/* Call it before opening anything else: a leftover that failed to open then stays on disk. */
void ard_recovery_abandon (ArdRecovery *recovery);
