#include "learners/boosting/splitter.h"

#include "base/cpu.h"
#include "base/pool.h"

#include <math.h>
#include <string.h>

/* From this many rows, threads share out a histogram's rows as well as its panels. */
constexpr int MANY_ROWS = 6000;
constexpr int BIN_MASK = ARD_MAX_BINS - 1;

/* What is needed to rate the splits of one node. */
typedef struct
{
  float lambda;
  float mean; /* G / (H + 2λ) */
  int32_t hessian;
  int32_t min_hessian;
} Rating;

typedef struct
{
  const ArdBoostSplitter *splitter;
  ArdBud *buds[2];
  Rating ratings[2];
  bool filled;
} Search;

/* A number that grows with the merit of a split, given the sums of one side, or 0 if it is not
 * allowed. Its lowest byte tells the bin, and favours the lowest: merits within about three
 * parts in 100,000 count as equal.
 *
 * With a and b the two sides' H + λ, the gain rises with (G − a · mean)² / ab. Unlike the textbook
 * form, this one loses nothing in single precision when the node's mean is large. */
ARD_INLINE int32_t
rate (Rating rating, int32_t gradient, int32_t hessian, int32_t bin)
{
  int32_t rest = rating.hessian - hessian;
  float a = (float)hessian + rating.lambda;
  float b = (float)rest + rating.lambda;
  float excess = (float)gradient - a * rating.mean;
  union
  {
    float merit;
    int32_t bits;
  } key = { excess * excess / (a * b) };

  return ((key.bits | BIN_MASK) ^ bin) & -(MIN (hessian, rest) >= rating.min_hessian);
}

ARD_KERNEL (void, rate_histogram,
            (const ArdPanel *panel, const int32_t *histogram, Rating rating, int32_t *keys),
            (panel, histogram, rating, keys))
{
  for (unsigned lane = 0; lane < panel->width; lane++)
    {
      int32_t size = (int32_t)(panel->channels[lane].size / ARD_LANES * ARD_LANES);
      const int32_t *gradients = histogram + 2 * panel->channels[lane].offset;
      const int32_t *hessians = gradients + size;
      int32_t best = 0;

      for (int32_t bin = 0; bin < size; bin++)
        {
          int32_t key = rate (rating, gradients[bin], hessians[bin], bin);
          best = MAX (best, key);
        }
      keys[lane] = best;
    }
}

typedef int32_t Lanes __attribute__ ((vector_size (ARD_LANES * sizeof (int32_t))));

/* Gives the same keys without a histogram: tries each row's own codes as thresholds, in all the
 * channels at once. */
ARD_KERNEL (void, rate_rows,
            (const ArdPanel *panel, const ArdSlopePair *pairs, const ArdBud *bud, Rating rating,
             int32_t *restrict keys),
            (panel, pairs, bud, rating, keys))
{
  Lanes codes[ARD_MAX_FEW_ROWS], gradients[ARD_MAX_FEW_ROWS], hessians[ARD_MAX_FEW_ROWS];
  Lanes bundles = {};
  size_t count = bud->count;
  bool any_bundle = false;

  for (unsigned lane = 0; lane < panel->width; lane++)
    if (panel->channels[lane].n_features > 1)
      {
        bundles[lane] = -1;
        any_bundle = true;
      }
  for (size_t i = 0; i < count; i++)
    {
      const uint8_t *row = panel->codes + (size_t)bud->rows[i] * ARD_LANES;

      codes[i] = (Lanes){ row[0], row[1], row[2], row[3], row[4], row[5], row[6], row[7] };
      gradients[i] = (Lanes){} + ard_pair_gradient (pairs[bud->rows[i]]);
      hessians[i] = (Lanes){} + ard_pair_hessian (pairs[bud->rows[i]]);
    }

  memset (keys, 0, ARD_LANES * sizeof *keys);
  for (size_t i = 0; i < count; i++)
    {
      Lanes top = codes[i], gradient = {}, hessian = {};
      Lanes bottom = bundles & (top - (top == 0));

      for (size_t j = 0; j < count; j++)
        {
          Lanes outside = codes[j] > top;

          if (any_bundle)
            outside |= bottom > codes[j];
          gradient += gradients[j] & ~outside;
          hessian += hessians[j] & ~outside;
        }
#pragma GCC unroll 1
      for (int lane = 0; lane < ARD_LANES; lane++)
        {
          int32_t key = rate (rating, gradient[lane], hessian[lane], top[lane]);
          keys[lane] = MAX (keys[lane], key);
        }
    }
}

size_t
ard_boost_splitter_few_rows (const ArdPanels *panels)
{
  double bins = (double)panels->size / (double)MAX (panels->n_panels, 1);
  return MIN ((size_t)sqrt (bins + 64), ARD_MAX_FEW_ROWS);
}

static int32_t *
keys_of (const ArdBoostSplitter *splitter, size_t panel, size_t which)
{
  return splitter->keys + (2 * panel + which) * ARD_LANES;
}

/* All the work on one panel is done in one go, while its histograms are in the cache. */
static void
search_panel (void *data, size_t index, unsigned slot)
{
  const Search *search = data;
  const ArdBoostSplitter *splitter = search->splitter;
  const ArdPanel *panel = &splitter->panels->panels[index];
  const ArdBud *first = search->buds[0];

  if (first->histogram != NULL && !search->filled)
    {
      if (ard_job_cancelled (splitter->job))
        return;
      ard_boost_histogram_fill (first->histogram, panel, splitter->pairs, first->rows,
                                first->count);
    }
  if (search->buds[1] != NULL)
    ard_boost_histogram_subtract (search->buds[1]->histogram, first->histogram, panel);

  for (size_t which = 0; which < 2; which++)
    {
      const ArdBud *bud = search->buds[which];
      int32_t *keys = keys_of (splitter, index, which);

      if (bud == NULL || bud->min_hessian == 0)
        continue;
      if (bud->histogram != NULL && bud->count > 12)
        rate_histogram (panel, bud->histogram, search->ratings[which], keys);
      else
        rate_rows (panel, splitter->pairs, bud, search->ratings[which], keys);
    }
}

/* The sums of the side that @bin stands for, and in @next the next bin that the node has. */
static ArdSlopePair
sum_side (const ArdBoostSplitter *splitter, const ArdBud *bud, const ArdPanel *panel, unsigned lane,
          unsigned bin, unsigned *next)
{
  const ArdChannel *channel = &panel->channels[lane];
  unsigned bottom = channel->n_features > 1 ? bin : 0;
  ArdSlopePair side = 0;

  if (bud->histogram != NULL)
    {
      const int32_t *gradients = bud->histogram + 2 * channel->offset;
      const int32_t *hessians = gradients + channel->size;

      *next = bin + 1;
      while (*next + 1 < channel->size && hessians[*next] == hessians[bin])
        ++*next;
      return ard_pair (gradients[bin], hessians[bin]);
    }

  unsigned lowest = BIN_MASK;
  for (size_t i = 0; i < bud->count; i++)
    {
      unsigned code = panel->codes[(size_t)bud->rows[i] * ARD_LANES + lane];

      side += splitter->pairs[bud->rows[i]] & -(ArdSlopePair)(code - bottom <= bin - bottom);
      lowest = MIN (lowest, code | -(unsigned)(code <= bin));
    }
  *next = lowest;
  return side;
}

static unsigned
place_threshold (const ArdFeatureBins *bins, ArdGapRule rule, unsigned bin, unsigned next)
{
  if (rule != ARD_GAP_MIDDLE)
    return rule == ARD_GAP_BOTTOM ? bin : next - 1;

  double middle = bins->centres[bin] / 2 + bins->centres[next] / 2;
  for (unsigned span = next - bin; span > 1; span -= span / 2)
    bin += bins->centres[bin + span / 2] <= middle ? span / 2 : 0;
  return bin;
}

static double
exact_gain (ArdSlopePair left, ArdSlopePair all, double lambda)
{
  double a = ard_pair_hessian (left) + lambda;
  double b = ard_pair_hessian (all - left) + lambda;
  double cross = ard_pair_gradient (left) * b - ard_pair_gradient (all - left) * a;
  double gradient = ard_pair_gradient (all);

  return (cross * cross / (a * b)
          - gradient * gradient * lambda / (ard_pair_hessian (all) + lambda))
         / (a + b);
}

static void
choose (const ArdBoostSplitter *splitter, ArdBud *bud, size_t which)
{
  const ArdPanels *panels = splitter->panels;
  uint64_t best = 0;
  size_t place = 0;
  uint32_t luck = bud->tie_seed;

  for (size_t p = 0; p < panels->n_panels; p++)
    for (unsigned lane = 0; lane < panels->panels[p].width; lane++)
      {
        uint32_t key = keys_of (splitter, p, which)[lane];
        uint64_t score = ((uint64_t)(key | BIN_MASK) << 32 | luck) & -(uint64_t)(key != 0);

        place = score > best ? p * ARD_LANES + lane : place;
        best = MAX (best, score);
        luck += bud->tie_seed;
      }
  if (best == 0)
    return;

  const ArdPanel *panel = &panels->panels[place / ARD_LANES];
  unsigned lane = place % ARD_LANES, next;
  const ArdChannel *channel = &panel->channels[lane];
  unsigned bin = ~keys_of (splitter, place / ARD_LANES, which)[lane] & BIN_MASK;
  ArdSlopePair side = sum_side (splitter, bud, panel, lane, bin, &next);

  if (channel->n_features > 1)
    bud->best = (ArdBinSplit){ true, 0, channel->features[bin - 1], bud->sums - side };
  else
    {
      uint32_t feature = channel->features[0];
      bin = place_threshold (&splitter->binning->features[feature], splitter->gap, bin, next);
      bud->best = (ArdBinSplit){ true, bin, feature, side };
    }
  bud->best.gain = exact_gain (bud->best.left, bud->sums, splitter->lambda);
}

static Rating
rating_of (const ArdBud *bud, double lambda)
{
  int32_t hessian = ard_pair_hessian (bud->sums);
  double mean = ard_pair_gradient (bud->sums) / (hessian + 2 * lambda);

  return (Rating){ (float)lambda, (float)mean, hessian, bud->min_hessian };
}

void
ard_boost_splitter_search (const ArdBoostSplitter *splitter, ArdBud *bud, ArdBud *sibling)
{
  const ArdPanels *panels = splitter->panels;
  Search search = { splitter, { bud, sibling }, .filled = bud->count >= MANY_ROWS };
  size_t operations =
      bud->histogram != NULL ? 2 * panels->size : bud->count * bud->count * panels->n_panels;

  if (search.filled)
    ard_boost_histogram_fill_all (bud->histogram, panels, splitter->pairs, bud->rows, bud->count,
                                  splitter->job);
  else
    operations += bud->count * panels->n_channels;
  if (search.filled && ard_job_cancelled (splitter->job))
    return;

  for (size_t which = 0; which < 2 && search.buds[which] != NULL; which++)
    search.ratings[which] = rating_of (search.buds[which], splitter->lambda);
  ard_parallel_for_sized (panels->n_panels, operations, search_panel, &search);
  if (ard_job_cancelled (splitter->job))
    return;
  for (size_t which = 0; which < 2 && search.buds[which] != NULL; which++)
    if (search.buds[which]->min_hessian > 0)
      choose (splitter, search.buds[which], which);
}
