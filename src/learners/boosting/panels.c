#include "learners/boosting/panels.h"

#include "base/cpu.h"
#include "base/pool.h"
#include "base/rows.h"

#include <string.h>

constexpr int BLOCK_ROWS = 2048;

typedef struct
{
  const ArdPanels *panels;
  const ArdBinned *bins;
  ArdJob *job;
} Packing;

static size_t
whole_lanes (size_t count)
{
  return (count + ARD_LANES - 1) / ARD_LANES * ARD_LANES;
}

size_t
ard_panels_max_size (const ArdBinned *bins, size_t n_features)
{
  size_t size = 0;

  for (size_t j = 0; j < bins->binning->n_features; j++)
    size += whole_lanes (bins->binning->features[j].n_bins);
  return MIN (size, n_features * ARD_MAX_BINS);
}

ArdPanels *
ard_panels_new (const ArdBinned *bins, size_t n_features)
{
  ArdPanels *panels = ard_new (ArdPanels);
  size_t n_bundles = 0;

  for (size_t j = 0; j < bins->binning->n_features; j++)
    n_bundles += bins->bundles[j] == j;

  size_t lanes = whole_lanes (MIN (n_features, n_bundles));
  panels->features = ard_array_raw (panels, uint32_t, n_features);
  panels->channels = ard_array_raw (panels, ArdChannel, lanes);
  panels->panels = ard_array_raw (panels, ArdPanel, lanes / ARD_LANES);
  panels->codes = ard_array_raw (panels, uint8_t, lanes * bins->n_rows);
  return panels;
}

static void
list_channels (ArdPanels *panels, const ArdBinned *bins, const uint32_t *features,
               size_t n_features)
{
  const ArdFeatureBins *all = bins->binning->features;
  size_t n_kept = 0;

  for (size_t j = 0; j < n_features; j++)
    if (all[features[j]].n_bins > 1)
      panels->features[n_kept++] = features[j];

  panels->n_channels = panels->size = 0;
  for (size_t j = 0, count; j < n_kept; j += count)
    {
      const uint32_t *run = panels->features + j;

      count = 1;
      while (j + count < n_kept && bins->bundles[run[count]] == bins->bundles[run[0]])
        count++;
      size_t size = whole_lanes (count > 1 ? count + 1 : all[run[0]].n_bins);
      panels->channels[panels->n_channels++] = (ArdChannel){ run, count, size, panels->size };
      panels->size += size;
    }
}

ARD_KERNEL (void, merge_codes,
            (uint8_t *restrict merged, const uint8_t *restrict codes, size_t count, uint8_t code),
            (merged, codes, count, code))
{
  for (size_t i = 0; i < count; i++)
    merged[i] |= codes[i] != 0 ? code : 0;
}

ARD_KERNEL (void, interleave, (const uint8_t *const *lanes, size_t count, uint8_t *restrict rows),
            (lanes, count, rows))
{
  const uint8_t *from[ARD_LANES];

  memcpy (from, lanes, sizeof from);
  for (size_t i = 0; i < count; i++)
#pragma GCC unroll 8
    for (size_t lane = 0; lane < ARD_LANES; lane++)
      rows[i * ARD_LANES + lane] = from[lane][i];
}

static void
pack_block (const ArdPanel *panel, const ArdBinned *bins, size_t begin, size_t count)
{
  static const uint8_t zeros[BLOCK_ROWS];
  uint8_t merged[ARD_LANES][BLOCK_ROWS];
  const uint8_t *lanes[ARD_LANES];

  for (size_t lane = 0; lane < ARD_LANES; lane++)
    if (lane >= panel->width)
      lanes[lane] = zeros;
    else if (panel->channels[lane].n_features == 1)
      lanes[lane] = ard_binned_column (bins, panel->channels[lane].features[0]) + begin;
    else
      {
        const ArdChannel *bundle = &panel->channels[lane];

        lanes[lane] = memset (merged[lane], 0, count);
        for (size_t j = 0; j < bundle->n_features; j++)
          merge_codes (merged[lane], ard_binned_column (bins, bundle->features[j]) + begin, count,
                       j + 1);
      }
  interleave (lanes, count, panel->codes + begin * ARD_LANES);
}

static void
pack_panel (void *data, size_t index, unsigned slot)
{
  const Packing *packing = data;
  size_t n_rows = packing->bins->n_rows;

  for (size_t begin = 0; begin < n_rows && !ard_job_cancelled (packing->job); begin += BLOCK_ROWS)
    pack_block (&packing->panels->panels[index], packing->bins, begin,
                MIN (BLOCK_ROWS, n_rows - begin));
}

void
ard_panels_fill (ArdPanels *panels, const ArdBinned *bins, const uint32_t *features,
                 size_t n_features, ArdJob *job)
{
  Packing packing = { panels, bins, job };

  list_channels (panels, bins, features, n_features);
  panels->n_panels = whole_lanes (panels->n_channels) / ARD_LANES;
  for (size_t p = 0; p < panels->n_panels; p++)
    {
      size_t first = p * panels->n_channels / panels->n_panels;
      size_t end = (p + 1) * panels->n_channels / panels->n_panels;

      panels->panels[p] = (ArdPanel){ panels->channels + first, end - first,
                                      panels->codes + p * bins->n_rows * ARD_LANES };
    }
  ard_parallel_for_sized (panels->n_panels, n_features * bins->n_rows / 8, pack_panel, &packing);
}

const ArdPanels *
ard_panels_of (const ArdBinned *bins, ArdJob *job)
{
  static char memo;
  const ArdPanels *known = ard_memo_find (bins, &memo, 0);

  if (known != NULL)
    return known;

  g_autoptr (ArdRows) features = ard_rows_new_range (bins->binning->n_features);
  ArdPanels *panels = ard_panels_new (bins, features->count);
  ard_panels_fill (panels, bins, features->items, features->count, job);
  if (!ard_job_cancelled (job))
    return ard_memo_keep (bins, &memo, 0, panels);
  ard_unref (panels);
  return NULL;
}
