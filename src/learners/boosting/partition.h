/* Sending the rows of a node to its two children. */
#pragma once

#include "base/job.h"

/* Copies @rows to @parted, those whose code is not above @bin first, and returns their number. The
 * order within a side is left to chance. If @job is cancelled, @parted is left unfinished. */
size_t ard_partition_by_code (const uint8_t *codes, uint8_t bin, const uint32_t *rows, size_t count,
                              uint32_t *parted, ArdJob *job);
