/* Scores are in single precision. Where the tree must be scikit-learn's, the few cuts that come
 * within rounding error of the best are compared again by its own formula.
 *
 * In a small node, waiting to learn whether a feature is the best so far takes longer than scoring
 * it. So a batch of features is scored before any is looked at. */
#include "learners/trees/search.h"

#include "learners/trees/sieve.h"
#include "learners/trees/vectors.h"

#include <float.h>
#include <math.h>

constexpr int BATCH = 12;
constexpr int MOST_BATCHED_ROWS = 96;
constexpr int MOST_UNCHECKED_ROWS = 100000;

/* A feature that has been scored. */
typedef struct
{
  int32_t feature;
  ArdPlaces places;
  ArdScores scores;
} Trial;

struct ArdSearch
{
  const ArdNode *node;
  bool exact;
  bool careful; /* close values are merged before scoring */
  ArdCut best;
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

ARD_INLINE int64_t
squares_of (int64_t sum, bool paired)
{
  return paired ? ARD_SQUARES_OF (sum) : sum * sum;
}

/* scikit-learn's formula, operation for operation. */
ARD_INLINE double
gini_merit (const ArdNode *node, const int32_t *cells, size_t width)
{
  int64_t weight = 0;
  int64_t left_squares = 0;
  int64_t right_squares = 0;

  for (size_t k = 0; k < node->n_sums; k++, cells += width)
    {
      weight += node->paired ? ARD_FIRST_OF (*cells) + ARD_SECOND_OF (*cells) : *cells;
      left_squares += squares_of (*cells, node->paired);
      right_squares += squares_of (node->totals[k] - *cells, node->paired);
    }

  double left = (double)weight;
  double right = (double)(node->weight - weight);
  return -right * (1 - (double)right_squares / (right * right))
         - left * (1 - (double)left_squares / (left * left));
}

/* More than the rounding errors of two scores near @score, and of their merits. */
ARD_INLINE float
score_error (const ArdNode *node, float score)
{
  float weight = (float)node->weight;

  if (node->paired)
    return 16 * FLT_EPSILON * (float)node->cost + 1e-10F * weight;
  return (float)(node->n_sums + 32) * FLT_EPSILON * sqrtf (score * weight) + 1e-10F * weight;
}

/* Looks at the cuts of @trial that reach @bar. */
ARD_INLINE void
consider (ArdSearch *search, const Trial *trial, ArdScore bar)
{
  const ArdScores *scores = &trial->scores;

  for (size_t start = 0; start < scores->width; start += WIDTH)
    for (unsigned near = ints_bits (*(ArdInts *)(scores->scores + start) >= bar.bits); near != 0;
         near &= near - 1)
      {
        size_t place = start + __builtin_ctz (near);
        ArdScore score = { scores->scores[place] };
        double merit = search->exact
                           ? gini_merit (search->node, scores->table + place, scores->width)
                           : score.value;

        if (merit > search->best.merit)
          {
            search->best = (ArdCut){ trial->feature, .score = score.value, .merit = merit };
            search->leader = trial;
            search->place = (int32_t)(scores->origin + place);
          }
        else
          search->best.tied |=
              (merit == search->best.merit) & (trial->feature != search->best.feature);
      }
}

/* Looks among the trials, in order, for a cut that beats the best. */
ARD_KERNEL (void, choose, (ArdSearch * search), (search))
{
  ArdScore bar = { .value = search->best.score };
  unsigned near = 0;

  for (size_t i = 0; i < search->n_trials; i++)
    bar.bits = MAX (bar.bits, search->trials[i].scores.highest.bits);
  if (search->exact)
    bar.value -= score_error (search->node, bar.value);
  bar.bits = MAX (bar.bits, 0);
  for (size_t i = 0; i < search->n_trials; i++)
    near |= (unsigned)(search->trials[i].scores.highest.bits >= bar.bits) << i;
  for (; near != 0; near &= near - 1)
    consider (search, &search->trials[__builtin_ctz (near)], bar);
}

static void
close_batch (ArdSearch *search)
{
  choose (search);
  if (search->leader != NULL)
    ard_places_neighbours (&search->leader->places, search->place, &search->best.below,
                           &search->best.above);
  search->leader = NULL;
  search->n_trials = 0;
}

/* The rows that must be put in order to find the cuts of @trial that matter: all, fewer, or NULL.
 */
static const ArdNode *
sift (ArdSearch *search, Trial *trial)
{
  const ArdNode *node = search->node;

  if (search->careful || !ard_sieve_bin (node, &trial->places))
    return node;
  ard_scores_find (&trial->scores, node, &trial->places, 0);

  ArdScore best = { .value = search->best.score };
  best.bits = MAX (best.bits, trial->scores.highest.bits);

  float bar = best.value - score_error (node, best.value);
  if (!(bar > 0))
    return node;
  return ard_sieve_keep (&search->sieve, node, &trial->scores, bar, &trial->places)
             ? &search->sieve.node
             : NULL;
}

static bool
try_feature (ArdSearch *search, int32_t feature)
{
  const ArdNode *node = search->node;
  const ArdRanked *ranked = &node->rules->ranks->features[feature];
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
  trial->feature = feature;
  search->n_trials++;
  ard_scores_find (&trial->scores, node, &trial->places, 0);
  for (size_t tile = 1; tile < trial->scores.n_tiles && !ard_job_cancelled (node->rules->job);
       tile++)
    {
      choose (search);
      ard_scores_find (&trial->scores, node, &trial->places, tile);
    }
  if (search->n_trials == search->most_trials || search->node->n_rows > MOST_BATCHED_ROWS)
    close_batch (search);
  return true;
}

/* Two rows can be cut in only one way, so the first feature that tells them apart wins. */
static bool
try_on_pair (ArdSearch *search, int32_t feature)
{
  const ArdRanked *ranked = &search->node->rules->ranks->features[feature];
  uint32_t first = ard_rank (ranked, search->node->rows[0]);
  uint32_t second = ard_rank (ranked, search->node->rows[1]);
  ArdCut cut = { feature, MIN (first, second), MAX (first, second) };

  if (!ard_ranks_apart (ranked, cut.below, cut.above))
    return false;
  if (search->best.feature < 0)
    search->best = cut;
  else
    search->best.tied = true;
  return true;
}

void
ard_search_begin (ArdSearch *search, const ArdNode *node)
{
  search->node = node;
  search->exact = ard_node_is_exact (node);
  search->careful = false;
  search->best = ARD_NO_CUT;
  search->n_features = 0;
  search->n_trials = 0;
}

bool
ard_search_add (ArdSearch *search, int32_t feature)
{
  bool varies =
      search->node->n_rows == 2 ? try_on_pair (search, feature) : try_feature (search, feature);

  search->features[search->n_features] = feature;
  search->n_features += varies;
  return varies;
}

ArdCut
ard_search_end (ArdSearch *search)
{
  const ArdTreeRules *rules = search->node->rules;
  ArdCut *best = &search->best;

  if (search->n_trials > 0)
    close_batch (search);
  if (best->feature < 0
      || ard_ranks_apart (&rules->ranks->features[best->feature], best->below, best->above))
    return *best;

  /* The best cut seldom falls between values that are too close, so that is only checked now. */
  search->careful = true;
  *best = ARD_NO_CUT;
  for (size_t i = 0; i < search->n_features && !ard_job_cancelled (rules->job); i++)
    try_feature (search, search->features[i]);
  close_batch (search);
  return *best;
}
