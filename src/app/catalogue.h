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

/* @experiment as it should be saved at @path. Example data that it reads is copied beside that,
 * where it can be, so that the folder can be handed out. Any thread may call it. */
ArdExperiment *ard_catalogue_pack (const ArdExperiment *experiment, const char *path);
