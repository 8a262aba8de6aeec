/* Small nodes (abreast.h), and features with few values in large ones (coarse.h), have searches of
 * their own. This file sends each feature to one, and has the general search. All find the same
 * cut.
 *
 * In a small node, waiting to learn whether a feature is the best so far takes longer than scoring
 * it. So a batch of features is scored before any is looked at. */
#include "learners/trees/search.h"

#include "learners/trees/abreast.h"
#include "learners/trees/coarse.h"
#include "learners/trees/sieve.h"

constexpr int BATCH = 12;
constexpr int MOST_BATCHED_ROWS = 96;
/* In a larger node, the general search is the fastest for a feature with two values. */
constexpr int MOST_BINARY_ROWS_ABREAST = 32;
constexpr int MOST_UNCHECKED_ROWS = 100000;

/* A feature that has been scored. */
typedef struct
{
  ArdVisit visit;
  ArdPlaces places;
  ArdScores scores;
} Trial;

struct ArdSearch
{
  ArdAbreast *abreast;
  ArdCoarse *coarse;
  bool use_abreast, use_coarse; /* for the features that suit them */
  bool careful;                 /* close values are merged before scoring */
  ArdBest best;
  const Trial *leader; /* the best cut's, until its ranks are looked up */
  int32_t place;       /* in the leader */
  int32_t *features;   /* those added that vary */
  size_t n_features;
  size_t n_trials;
  size_t most_trials;
  ArdSieve sieve;
  Trial trials[BATCH]; /* only the first can take a large node */
};

ArdSearch *
ard_search_new (const ArdTreeRules *rules, size_t most_rows, void *owner)
{
  ArdSearch *search = ard_array (owner, ArdSearch, 1);

  search->features = ard_array_raw (owner, int32_t, rules->ranks->n_features);
  search->abreast = ard_abreast_new (owner);
  search->coarse = ard_coarse_new (rules, owner);
  ard_sieve_init (&search->sieve, most_rows, owner);
  search->most_trials = MIN (rules->max_features, BATCH);
  for (size_t i = 0; i < search->most_trials; i++)
    {
      size_t n_rows = i == 0 ? most_rows : MIN (most_rows, MOST_BATCHED_ROWS);

      ard_places_init (&search->trials[i].places, n_rows, rules->ranks->n_rows, owner);
      ard_scores_init (&search->trials[i].scores, n_rows, rules->samples->n_classes, owner);
    }
  return search;
}

/* Looks among the trials for a cut that beats the best. */
ARD_KERNEL (void, choose, (ArdSearch * search), (search))
{
  int32_t highest = ARD_NO_SCORE;
  unsigned near = 0;

  for (size_t i = 0; i < search->n_trials; i++)
    highest = MAX (highest, search->trials[i].scores.highest.bits);

  int32_t bar = ard_best_bar (&search->best, highest);
  for (size_t i = 0; i < search->n_trials; i++)
    near |= (unsigned)(search->trials[i].scores.highest.bits >= bar) << i;
  for (; near != 0; near &= near - 1)
    {
      const Trial *trial = &search->trials[__builtin_ctz (near)];
      int32_t place = ard_scores_offer (&trial->scores, &search->best, trial->visit, bar);

      if (place >= 0)
        {
          search->leader = trial;
          search->place = place;
        }
    }
}

static void
close_batch (ArdSearch *search)
{
  choose (search);
  if (search->leader != NULL)
    ard_places_neighbours (&search->leader->places, search->place, &search->best.cut.below,
                           &search->best.cut.above);
  search->leader = NULL;
  search->n_trials = 0;
}

/* The rows that must be put in order to find the cuts of @trial that matter: all, fewer, or NULL.
 */
static const ArdNode *
sift (ArdSearch *search, Trial *trial)
{
  const ArdNode *node = search->best.node;

  if (search->careful || !ard_sieve_bin (node, &trial->places))
    return node;
  ard_scores_find (&trial->scores, node, &trial->places, 0);

  ArdScore best = { .value = search->best.cut.score };
  best.bits = MAX (best.bits, trial->scores.highest.bits);

  float bar = best.value - ard_score_error (node, best.value);
  if (!(bar > 0))
    return node;
  return ard_sieve_keep (&search->sieve, node, &trial->scores, bar, &trial->places)
             ? &search->sieve.node
             : NULL;
}

static bool
try_feature (ArdSearch *search, ArdVisit visit)
{
  const ArdNode *node = search->best.node;
  const ArdRanked *ranked = &node->rules->ranks->features[visit.feature];
  Trial *trial = &search->trials[search->n_trials];

  if (!ard_places_read (&trial->places, ranked, node->rows, node->n_rows))
    return false;
  if (node->n_rows > MOST_UNCHECKED_ROWS && ard_job_cancelled (node->rules->job))
    return true;
  node = sift (search, trial);
  if (node == NULL)
    return true;
  ard_places_assign (&trial->places);
  if (search->careful && ranked->blur > 0)
    ard_places_merge_close (&trial->places, ranked);
  trial->visit = visit;
  search->n_trials++;
  ard_scores_find (&trial->scores, node, &trial->places, 0);
  for (size_t tile = 1; tile < trial->scores.n_tiles && !ard_job_cancelled (node->rules->job);
       tile++)
    {
      choose (search);
      ard_scores_find (&trial->scores, node, &trial->places, tile);
    }
  if (search->n_trials == search->most_trials || search->best.node->n_rows > MOST_BATCHED_ROWS)
    close_batch (search);
  return true;
}

/* Two rows can be cut in only one way, so the first feature that tells them apart wins. */
static bool
try_on_pair (ArdSearch *search, int32_t feature)
{
  const ArdRanked *ranked = &search->best.node->rules->ranks->features[feature];
  uint32_t first = ard_rank (ranked, search->best.node->rows[0]);
  uint32_t second = ard_rank (ranked, search->best.node->rows[1]);
  ArdCut cut = { feature, MIN (first, second), MAX (first, second) };

  if (!ard_ranks_apart (ranked, cut.below, cut.above))
    return false;
  if (search->best.cut.feature < 0)
    search->best.cut = cut;
  else
    search->best.cut.tied = true;
  return true;
}

void
ard_search_begin (ArdSearch *search, const ArdNode *node, size_t n_features)
{
  ard_best_start (&search->best, node);
  search->use_abreast = node->n_rows > 2 && ard_abreast_pays (node, n_features);
  search->use_coarse = n_features > 1;
  search->careful = false;
  search->n_features = 0;
  search->n_trials = 0;
}

bool
ard_search_add (ArdSearch *search, int32_t feature)
{
  const ArdNode *node = search->best.node;
  const ArdRanked *ranked = &node->rules->ranks->features[feature];
  ArdVisit visit = { feature, search->n_features };
  bool varies = true;

  if (search->use_abreast
      && (node->n_rows <= MOST_BINARY_ROWS_ABREAST || !ard_ranked_is_binary (ranked)))
    varies = ard_abreast_add (search->abreast, &search->best, visit);
  else if (node->n_rows == 2)
    varies = try_on_pair (search, feature);
  else if (search->use_coarse && ard_coarse_pays (node, ranked))
    ard_coarse_add (search->coarse, &search->best, visit);
  else
    varies = try_feature (search, visit);
  search->features[search->n_features] = feature;
  search->n_features += varies;
  return varies;
}

ArdCut
ard_search_end (ArdSearch *search)
{
  const ArdTreeRules *rules = search->best.node->rules;
  ArdCut *best = &search->best.cut;

  if (search->n_trials > 0)
    close_batch (search);
  ard_abreast_flush (search->abreast, &search->best);
  ard_coarse_flush (search->coarse, &search->best);
  if (best->feature < 0
      || ard_ranks_apart (&rules->ranks->features[best->feature], best->below, best->above))
    return *best;

  /* The best cut seldom falls between values that are too close, so that is only checked now. */
  search->careful = true;
  *best = ARD_NO_CUT;
  for (size_t i = 0; i < search->n_features && !ard_job_cancelled (rules->job); i++)
    try_feature (search, (ArdVisit){ search->features[i], i });
  close_batch (search);
  return *best;
}
