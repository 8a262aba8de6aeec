/* The lessons and the example data that come with the program. */
#pragma once

#include "experiment/experiment.h"

typedef struct
{
  const char *path;
  const ArdExperiment *experiment;
} ArdShipped;

typedef struct
{
  size_t count;
  ArdShipped *items; /* by file name */
} ArdCatalogue;
ARD_DEFINE_AUTOPTR (ArdCatalogue)

/* The experiments in @shelf, "lessons" or "examples": under $ARDOISE_DATA_DIR, which `meson devenv`
 * sets, or else where the program is installed. */
ArdCatalogue *ard_catalogue_load (const char *shelf);
