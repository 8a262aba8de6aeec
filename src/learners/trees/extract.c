#include "learners/trees/extract.h"

#include "base/pool.h"
#include "base/rows.h"
#include "learners/trees/places.h"
#include "learners/trees/vectors.h"

constexpr int MOST_ROWS = 65000; /* so that their ranks fit in 16 bits */
/* Copying a feature costs about what this many searches of the copy save. */
constexpr int COPY_COST = 2;

typedef struct
{
  ArdExtract base;
  const ArdTreeRules *whole;
  void *owner;
  ArdSamples samples;
  ArdRanks ranks;
  uint32_t *rows; /* in the table, filled up to a whole vector */
  int32_t *labels, *counts;
  double *values, *reals;

  /* These have MOST_ROWS items for each feature. */
  uint16_t *new_ranks; /* of each row */
  uint32_t *old_ranks; /* of each new rank */

  ArdPlaces *places[ARD_MAX_THREADS];
} Extract;

bool
ard_extract_pays (const ArdTreeRules *rules, size_t n_rows, size_t depth)
{
  if (rules->ranks->n_rows < ARD_SHORTEST_COPIED_TABLE || n_rows > MOST_ROWS)
    return false;

  size_t levels = MIN (rules->max_depth - depth, g_bit_storage (n_rows / rules->min_leaf));
  return levels * rules->max_features >= COPY_COST * rules->ranks->n_features;
}

ArdExtract *
ard_extract_new (const ArdTreeRules *rules, void *owner)
{
  Extract *extract = ard_array (owner, Extract, 1);
  size_t n_features = rules->ranks->n_features;

  *extract = (Extract){
    .base = { *rules },
    .whole = rules,
    .owner = owner,
    .samples = { rules->samples->task, .n_classes = rules->samples->n_classes },
    .ranks = { 0, n_features, ard_array (owner, ArdRanked, n_features) },
    .rows = ard_array_raw (owner, uint32_t, MOST_ROWS + WIDTH),
    .labels = ard_array_raw (owner, int32_t, MOST_ROWS),
    .counts = ard_array_raw (owner, int32_t, MOST_ROWS),
    .values = ard_array_raw (owner, double, MOST_ROWS),
    .reals = ard_array_raw (owner, double, MOST_ROWS),
    .new_ranks = ard_array (owner, uint16_t, (n_features * MOST_ROWS) + 1),
    .old_ranks = ard_array_raw (owner, uint32_t, (n_features * MOST_ROWS)),
  };
  extract->base.rules.samples = &extract->samples;
  extract->base.rules.ranks = &extract->ranks;
  return &extract->base;
}

/* A row's place among those of the branch serves as its rank. */
static void
take_feature (void *data, size_t index, unsigned slot)
{
  Extract *extract = data;
  const ArdRanked *feature = &extract->whole->ranks->features[index];
  size_t n_rows = extract->ranks.n_rows;
  uint16_t *new_ranks = extract->new_ranks + index * MOST_ROWS;
  uint32_t *old_ranks = extract->old_ranks + index * MOST_ROWS;

  if (extract->places[slot] == NULL)
    {
      extract->places[slot] = ard_array (extract->owner, ArdPlaces, 1);
      ard_places_init (extract->places[slot], MOST_ROWS, extract->whole->ranks->n_rows,
                       extract->owner);
    }
  extract->ranks.features[index] =
      (ArdRanked){ new_ranks, sizeof *new_ranks, feature->blur, 1, feature->values, old_ranks };
  if (!ard_places_read (extract->places[slot], feature, extract->rows, n_rows))
    {
      memset (new_ranks, 0, n_rows * sizeof *new_ranks);
      return;
    }
  ard_places_assign (extract->places[slot]);

  const ArdPlaces places = *extract->places[slot];
  extract->ranks.features[index].n_values = places.n_places;
  for (size_t i = 0; i < n_rows; i++)
    {
      new_ranks[i] = places.places[i];
      old_ranks[places.places[i]] = places.ranks[i];
    }
}

void
ard_extract_take (ArdExtract *base, ArdRowWeights weights, uint32_t *rows, size_t n_rows)
{
  Extract *extract = (Extract *)base;
  const ArdSamples *samples = extract->whole->samples;
  const ArdRows taken = { .count = n_rows, .items = extract->rows };

  memcpy (extract->rows, rows, n_rows * sizeof *rows);
  *(ArdInts *)(extract->rows + n_rows) = ints_all ((int32_t)rows[n_rows - 1]);
  for (size_t i = 0; i < n_rows; i++)
    rows[i] = i;
  extract->samples.labels = ard_rows_gather_labels (&taken, samples->labels, extract->labels);
  extract->samples.values = ard_rows_gather (&taken, samples->values, extract->values);
  base->weights.counts = ard_rows_gather_labels (&taken, weights.counts, extract->counts);
  base->weights.reals = ard_rows_gather (&taken, weights.reals, extract->reals);
  extract->ranks.n_rows = n_rows;
  ard_parallel_for_sized (extract->ranks.n_features, 4 * n_rows * extract->ranks.n_features,
                          take_feature, extract);
}

void
ard_extract_restore (const ArdExtract *base, uint32_t *rows, ArdDraftNode *nodes, size_t n_nodes)
{
  const Extract *extract = (const Extract *)base;

  for (size_t i = 0; i < extract->ranks.n_rows; i++)
    rows[i] = extract->rows[rows[i]];
  for (ArdDraftNode *node = nodes; node < nodes + n_nodes; node++)
    if (node->feature >= 0)
      {
        const uint32_t *old_ranks = extract->old_ranks + (size_t)node->feature * MOST_ROWS;

        node->below = old_ranks[node->below];
        node->above = old_ranks[node->above];
      }
}
