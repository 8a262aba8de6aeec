/* The codes of the features that a tree may use, laid out for filling histograms.
 *
 * A channel is one byte a row: a feature's code or, for a bundle, which of its features is in its
 * upper bin, from 1, and 0 for none. A panel holds up to eight channels row by row, so that one
 * load fetches them and their histograms fit the fastest cache. */
#pragma once

#include "learners/boosting/bins.h"

constexpr int ARD_LANES = 8;

typedef struct
{
  const uint32_t *features;
  unsigned n_features; /* above 1 for a bundle */
  unsigned size;       /* its number of bins, rounded up to a multiple of ARD_LANES */
  size_t offset;       /* the sum of the sizes before it */
} ArdChannel;

typedef struct
{
  const ArdChannel *channels;
  unsigned width; /* their number */
  uint8_t *codes; /* ARD_LANES bytes a row, the unused ones 0 */
} ArdPanel;

typedef struct
{
  size_t n_channels;
  ArdChannel *channels; /* in the order of the features; constant features have none */
  size_t n_panels;
  ArdPanel *panels;
  size_t size; /* of all the channels */

  uint32_t *features;
  uint8_t *codes;
} ArdPanels;

/* With room for any @n_features of the features of @bins. */
ArdPanels *ard_panels_new (const ArdBinned *bins, size_t n_features);
/* Lays out @features, which ascend. Leaves the codes unfinished if @job is cancelled. */
void ard_panels_fill (ArdPanels *panels, const ArdBinned *bins, const uint32_t *features,
                      size_t n_features, ArdJob *job);

/* All the features: worked out once, and borrowed from @bins. NULL if @job is cancelled. */
const ArdPanels *ard_panels_of (const ArdBinned *bins, ArdJob *job);
/* The largest size that panels of @n_features of these features can have. */
size_t ard_panels_max_size (const ArdBinned *bins, size_t n_features);
