#include "learners/trees/splitter.h"

#include "base/cpu.h"
#include "base/pool.h"

#include <string.h>

/* In rows × features. */
constexpr int FEWEST_SHARED_CELLS = 2000;
constexpr int CELLS_BETWEEN_CHECKS = 50000;

/* What a feature gave when searched ahead of its turn. */
typedef struct
{
  bool varies;
  ArdCut cut;
} Finding;

struct ArdSplitter
{
  const ArdTreeRules *rules;
  size_t most_rows;
  void *owner;
  bool share;
  uint32_t random;
  int32_t *features;  /* in the order of the draws, the known constants first */
  int32_t *constants; /* those, in the order in which they were found */
  const ArdNode *node;
  size_t n_known;
  Finding *findings;
  size_t unchecked_cells;
  bool cancelled;
  ArdSearch *searches[ARD_MAX_THREADS];
};

ArdSplitter *
ard_splitter_new (const ArdTreeRules *rules, size_t most_rows, void *owner)
{
  ArdSplitter *splitter = ard_array (owner, ArdSplitter, 1);
  size_t n_features = rules->ranks->n_features;

  *splitter = (ArdSplitter){ rules, most_rows, owner };
  splitter->features = ard_array_raw (owner, int32_t, n_features);
  splitter->constants = ard_array_raw (owner, int32_t, n_features);
  splitter->findings = ard_array_raw (owner, Finding, n_features);
  splitter->searches[0] = ard_search_new (rules, most_rows, owner);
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

static void
search_ahead (void *data, size_t index, unsigned slot)
{
  ArdSplitter *splitter = data;
  int32_t feature = splitter->features[splitter->n_known + index];

  if (splitter->searches[slot] == NULL)
    splitter->searches[slot] =
        ard_search_new (splitter->rules, splitter->most_rows, splitter->owner);

  ArdSearch *search = splitter->searches[slot];
  ard_search_begin (search, splitter->node);

  bool varies = !ard_job_cancelled (splitter->rules->job) && ard_search_add (search, feature);
  splitter->findings[feature] = (Finding){ varies, ard_search_end (search) };
}

/* Where every feature will be visited, threads can search them before the order is drawn. */
static bool
share_features (ArdSplitter *splitter, const ArdNode *node, size_t n_known)
{
  size_t count = splitter->rules->ranks->n_features - n_known;

  if (!splitter->share || count * node->n_rows < FEWEST_SHARED_CELLS)
    return false;
  splitter->node = node;
  splitter->n_known = n_known;
  ard_parallel_for_sized (count, SIZE_MAX, search_ahead, splitter);
  return true;
}

/* Takes note of a feature searched ahead, and returns whether it varies. */
static bool
recall (const Finding *finding, ArdCut *best)
{
  if (finding->cut.merit > best->merit)
    *best = finding->cut;
  else
    best->tied |= finding->cut.feature >= 0 && finding->cut.merit == best->merit;
  return finding->varies;
}

/* The order of the visits settles ties. From the front, the list holds the known constants already
 * drawn, the other known ones, the constants found here, the features yet to visit, and those
 * visited. Returns the best of the findings where features were @searched ahead. */
ARD_INLINE ArdCut
visit_features (ArdSplitter *splitter, size_t n_rows, bool searched, uint32_t *n_constants)
{
  ArdSearch *search = splitter->searches[0];
  int32_t *features = splitter->features;
  size_t known = *n_constants;
  size_t end = splitter->rules->ranks->n_features;
  size_t drawn = 0;
  size_t found = 0;
  ArdCut best = ARD_NO_CUT;

  for (size_t visits = 0;
       end > known + found && (visits < splitter->rules->max_features || visits <= drawn + found);
       visits++)
    {
      size_t j = drawn + draw (splitter, end - found - drawn);

      if (j < known)
        swap (features, drawn++, j);
      else if (is_cancelled (splitter, n_rows))
        return ARD_NO_CUT;
      else if (searched ? recall (&splitter->findings[features[j + found]], &best)
                        : ard_search_add (search, features[j + found]))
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
  return best;
}

ArdCut
ard_splitter_find (ArdSplitter *splitter, const ArdNode *node, uint32_t *n_constants)
{
  if (share_features (splitter, node, *n_constants))
    return visit_features (splitter, node->n_rows, true, n_constants);
  ard_search_begin (splitter->searches[0], node);
  visit_features (splitter, node->n_rows, false, n_constants);
  return splitter->cancelled ? ARD_NO_CUT : ard_search_end (splitter->searches[0]);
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
  for (size_t j = 0; j < splitter->rules->ranks->n_features; j++)
    splitter->findings[j] = (Finding){ (constants >> j & 1) == 0, ARD_NO_CUT };
  visit_features (splitter, 1, true, n_constants);
}
