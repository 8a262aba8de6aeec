#include "learners/trees/splitter.h"

#include "base/cpu.h"
#include "base/pool.h"
#include "learners/trees/sharing.h"

#include <string.h>

/* In rows × features. */
constexpr int FEWEST_SHARED_CELLS = 2000;
constexpr int CELLS_BETWEEN_CHECKS = 50000;

struct ArdSplitter
{
  const ArdTreeRules *rules;
  ArdSearch *search;
  ArdSharing *sharing;
  bool share;
  uint32_t random;
  int32_t *features;  /* in the order of the draws, the known constants first */
  int32_t *constants; /* those, in the order in which they were found */
  uint64_t replayed;  /* a bit for each constant of the node being replayed */
  size_t unchecked_cells;
  bool cancelled;
};

/* Returns whether @feature varies in the node. */
typedef bool (*VisitFunc) (ArdSplitter *splitter, int32_t feature);

ArdSplitter *
ard_splitter_new (const ArdTreeRules *rules, size_t most_rows, void *owner)
{
  ArdSplitter *splitter = ard_array (owner, ArdSplitter, 1);
  size_t n_features = rules->ranks->n_features;

  splitter->rules = rules;
  splitter->search = ard_search_new (rules, most_rows, owner);
  splitter->sharing = ard_sharing_new (rules, most_rows, splitter->search, owner);
  splitter->features = ard_array_raw (owner, int32_t, n_features);
  splitter->constants = ard_array_raw (owner, int32_t, n_features);
  return splitter;
}

void
ard_splitter_start (ArdSplitter *splitter, uint32_t seed, bool share)
{
  size_t n_features = splitter->rules->ranks->n_features;

  for (size_t j = 0; j < n_features; j++)
    splitter->features[j] = (int32_t)j;
  splitter->random = MAX (seed, 1);
  splitter->share = share && splitter->rules->max_features == n_features && ard_pool_threads () > 1;
}

/* Counts work done, and asks the job from time to time. */
static bool
is_cancelled (ArdSplitter *splitter, size_t cells)
{
  splitter->unchecked_cells += cells;
  if (splitter->unchecked_cells >= CELLS_BETWEEN_CHECKS)
    {
      splitter->unchecked_cells = 0;
      splitter->cancelled = ard_job_cancelled (splitter->rules->job);
    }
  return splitter->cancelled;
}

/* scikit-learn's xorshift, below @limit. */
static uint32_t
draw (ArdSplitter *splitter, uint32_t limit)
{
  splitter->random ^= splitter->random << 13;
  splitter->random ^= splitter->random >> 17;
  splitter->random ^= splitter->random << 5;
  return (splitter->random & INT32_MAX) % limit;
}

static void
swap (int32_t *items, size_t i, size_t j)
{
  int32_t item = items[i];

  items[i] = items[j];
  items[j] = item;
}

uint32_t
ard_splitter_seed (ArdSplitter *splitter)
{
  return draw (splitter, INT32_MAX) * UINT32_C (0x9e3779b1);
}

static bool
visit_searching (ArdSplitter *splitter, int32_t feature)
{
  return ard_search_add (splitter->search, feature);
}

static bool
visit_shared (ArdSplitter *splitter, int32_t feature)
{
  return ard_sharing_visit (splitter->sharing, feature);
}

static bool
visit_replaying (ArdSplitter *splitter, int32_t feature)
{
  return (splitter->replayed >> feature & 1) == 0;
}

/* The order of the visits settles ties. From the front, the list holds the known constants already
 * drawn, the other known ones, the constants found here, the features yet to visit, and those
 * visited. */
ARD_INLINE void
visit_features (ArdSplitter *splitter, size_t n_rows, VisitFunc visit, uint32_t *n_constants)
{
  int32_t *features = splitter->features;
  size_t known = *n_constants;
  size_t end = splitter->rules->ranks->n_features;
  size_t drawn = 0;
  size_t found = 0;

  for (size_t visits = 0;
       end > known + found && (visits < splitter->rules->max_features || visits <= drawn + found);
       visits++)
    {
      size_t j = drawn + draw (splitter, end - found - drawn);

      if (j < known)
        swap (features, drawn++, j);
      else if (is_cancelled (splitter, n_rows))
        return;
      else if (visit (splitter, features[j + found]))
        swap (features, --end, j + found);
      else
        {
          swap (features, j + found, known + found);
          found++;
        }
    }
  memcpy (features, splitter->constants, known * sizeof *features);
  memcpy (splitter->constants + known, features + known, found * sizeof *features);
  *n_constants += found;
}

ArdCut
ard_splitter_find (ArdSplitter *splitter, const ArdNode *node, uint32_t *n_constants)
{
  size_t count = splitter->rules->ranks->n_features - *n_constants;
  ArdCut cut;

  if (splitter->share && count * node->n_rows >= FEWEST_SHARED_CELLS)
    {
      ard_sharing_search (splitter->sharing, node, splitter->features + *n_constants, count);
      visit_features (splitter, node->n_rows, visit_shared, n_constants);
      cut = ard_sharing_cut (splitter->sharing);
    }
  else
    {
      ard_search_begin (splitter->search, node, MIN (count, splitter->rules->max_features));
      visit_features (splitter, node->n_rows, visit_searching, n_constants);
      cut = ard_search_end (splitter->search);
    }
  return splitter->cancelled ? ARD_NO_CUT : cut;
}

uint64_t
ard_splitter_constants (const ArdSplitter *splitter, uint32_t n_constants)
{
  uint64_t bits = 0;

  for (size_t i = 0; i < n_constants; i++)
    bits |= UINT64_C (1) << splitter->constants[i];
  return bits;
}

void
ard_splitter_replay (ArdSplitter *splitter, uint64_t constants, uint32_t *n_constants)
{
  splitter->replayed = constants;
  visit_features (splitter, 1, visit_replaying, n_constants);
}
