/* What every command shares: its options, its experiment, and how it complains. */
#pragma once

#include "cli/commands.h"
#include "cli/progress.h"
#include "experiment/results.h"

/* An object. */
typedef struct
{
  char **operands; /* what is left of the arguments, ending with NULL */
  size_t n_operands;
  ArdContext context; /* with a cache, and a job for the progress bar */

  /* The shared options, as typed. */
  char *target, *task, *seed, *threads, *encoding, *delimiter, *decimal, *header, *skip_lines,
      *missing;
} ArdInvocation;
ARD_DEFINE_AUTOPTR (ArdInvocation)

/* Parses the shared options and the command's own @entries, which may be NULL. @usage names the
 * operands, of which there are at least @min_operands. NULL, after saying why, on bad usage. */
ArdInvocation *ard_invocation_new (char **arguments, const char *usage, const char *summary,
                                   const GOptionEntry *entries, size_t min_operands);

/* The first @n_inputs operands as an experiment, with the options applied. */
ArdExperiment *ard_invocation_experiment (const ArdInvocation *invocation, size_t n_inputs,
                                          GError **error);

/* @compute on that experiment, under a progress bar. */
ArdResults *ard_invocation_compute (const ArdInvocation *invocation, size_t n_inputs,
                                    ArdResults *(*compute) (const ArdContext *,
                                                            const ArdExperiment *, GError **),
                                    GError **error);

/* These print to standard error, and return the status to exit with. */
ArdExit ard_complain (const GError *error);
ArdExit ard_complain_of_usage (const char *format, ...) G_GNUC_PRINTF (1, 2);
/* The notes, and the error of each model that failed. */
ArdExit ard_print_notes_and_failures (const ArdResults *results);

void ard_print_notes (const ArdNotes *notes);
