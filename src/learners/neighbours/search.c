/* Queries that lie close together walk the tree as a party, so that a leaf is fetched once for all
 * of them. Sketches rule out nearly every point, and the few others are measured exactly. */
#include "learners/neighbours/search.h"

#include "base/error.h"
#include "base/pool.h"
#include "base/sort.h"
#include "base/text.h"
#include "learners/caveats.h"
#include "learners/neighbours/scan.h"
#include "learners/neighbours/shortlist.h"
#include "learners/numeric/vectors.h"

#include <glib/gi18n.h>
#include <math.h>

constexpr int PARTY = 64;
constexpr int MOST_PILES = 64;
/* With more features than this, the tree may rule out nothing. */
constexpr int MOST_PRUNED_FEATURES = 8;
constexpr double MOST_MULTIPLICATIONS = 2.2e13;
constexpr int MOST_NEIGHBOURS = 1000000000;

typedef struct
{
  const double *exact;
  const int16_t *sketch;
  int32_t squared_length;
  const ArdIndexNode *home;
  ArdShortlist nearest;
  int32_t limit;         /* see ard_frame_limit() */
  int32_t floor;         /* the same as a closeness */
  const uint32_t *pairs; /* see ard_scan_list_pairs() */
  size_t n_pairs;
} Query;

typedef struct
{
  const ArdIndex *index;
  const ArdPoints *queries;
  const ArdIndexNode **homes;
  const uint32_t *order; /* of the queries, by their home leaves */
  ArdNeighbours *found;
  ArdCandidate *candidates; /* for each slot */
  ArdJob *job;
} Search;

bool
ard_neighbours_check (size_t n_rows, size_t n_features, size_t k, GError **error)
{
  size_t most = MOST_NEIGHBOURS / k;

  if (n_features > MOST_PRUNED_FEATURES)
    most = MIN (most, ard_most_rows (MOST_MULTIPLICATIONS, (double)n_features + 2));
  if (n_rows > most)
    return ard_fail (error, ARD_ERROR_LIMIT,
                     _ ("Finding neighbours among %s rows would take many minutes. With this many "
                        "features and neighbours, the limit is %s rows."),
                     ard_number_count (n_rows).text, ard_number_count (most).text);
  return ard_check_memory (14.0 * (double)n_rows * (double)(n_features + 8), error);
}

static void
tighten (Query *query, const ArdFrame *frame)
{
  query->limit = ard_frame_limit (frame, query->nearest.bound.squared_distance);
  query->floor = (query->squared_length - query->limit) / 2 - 2;
}

/* Measures the @candidates that are still in the running, and keeps those that are nearer. */
ARD_KERNEL (void, measure,
            (const Search *search, const ArdIndexNode *leaf, Query *const *party,
             const ArdCandidate *candidates, size_t count),
            (search, leaf, party, candidates, count))
{
  const ArdIndex *index = search->index;
  size_t width = index->frame->exact_width, k = search->found->k;

  for (size_t c = 0; c < count; c++)
    {
      Query *query = party[candidates[c].query];
      if (candidates[c].closeness <= query->floor)
        continue;

      ArdNeighbour point = { .row = leaf->rows[candidates[c].point] };
      point.squared_distance =
          ard_squared_distance (index->points->exact + point.row * width, query->exact, width);

      bool taken = ard_shortlist_offer (&query->nearest, point);
      while ((point.row = index->next_equal[point.row]) != ARD_NO_ROW && taken)
        taken = ard_shortlist_offer (&query->nearest, point);
      if (k <= ARD_LONGEST_SORTED)
        tighten (query, index->frame);
    }
}

static void
trim_lists (const Search *search, Query *const *party, size_t count)
{
  for (size_t q = 0; q < count; q++)
    if (ard_shortlist_is_due (&party[q]->nearest))
      {
        ard_shortlist_trim (&party[q]->nearest);
        tighten (party[q], search->index->frame);
      }
}

/* Where there are many candidates, as in a query's first leaf, deals each query's into a few piles
 * and measures the best of each. That puts most of the others out of the running. */
static void
measure_best_first (const Search *search, const ArdIndexNode *leaf, Query *const *party,
                    ArdCandidate *candidates, size_t count)
{
  size_t n_piles = (size_t)1 << g_bit_storage (search->found->k), n_best = 0;
  int64_t tops[ARD_SCAN_QUERIES * MOST_PILES]; /* the closeness, then the position */
  ArdCandidate best[ARD_SCAN_QUERIES * MOST_PILES];

  if (n_piles > MOST_PILES || count < 2 * n_piles * ARD_SCAN_QUERIES)
    return;
  for (size_t p = 0; p < ARD_SCAN_QUERIES * n_piles; p++)
    tops[p] = INT64_MIN;
  for (size_t c = 0; c < count; c++)
    {
      int64_t *top =
          &tops[(candidates[c].point & (n_piles - 1)) * ARD_SCAN_QUERIES + candidates[c].query];
      *top = MAX (*top, (int64_t)candidates[c].closeness * 0x10000 + (int64_t)c);
    }
  for (size_t p = 0; p < ARD_SCAN_QUERIES * n_piles; p++)
    if (tops[p] != INT64_MIN)
      {
        best[n_best++] = candidates[tops[p] & 0xffff];
        candidates[tops[p] & 0xffff].closeness = INT32_MIN;
      }
  measure (search, leaf, party, best, n_best);
}

/* Drops the candidates that are out of the running, without branching, and counts the rest. */
static size_t
thin_out (Query *const *party, ArdCandidate *candidates, size_t count)
{
  size_t kept = 0;

  for (size_t c = 0; c < count; c++)
    {
      ArdCandidate candidate = candidates[c];

      candidates[kept] = candidate;
      kept += candidate.closeness > party[candidate.query]->floor;
    }
  return kept;
}

static void
visit_leaf (const Search *search, const ArdIndexNode *leaf, Query *const *party, size_t count,
            ArdCandidate *candidates)
{
  for (size_t first = 0; first < count && !ard_job_cancelled (search->job);
       first += ARD_SCAN_QUERIES)
    {
      size_t n_features = search->index->frame->n_features;
      ArdProbe probe;

      probe.n_listed = 1;
      for (size_t q = 0; q < ARD_SCAN_QUERIES; q++)
        {
          const Query *query = party[MIN (first + q, count - 1)];

          probe.sketches[q] = query->sketch;
          probe.floors[q] = first + q < count ? query->floor : INT32_MAX;
          probe.lists[q] = query->pairs;
          probe.n_listed = MAX (probe.n_listed, query->n_pairs);
        }
      /* A listed pair of features costs about as much as two pairs read in turn. */
      if (4 * probe.n_listed > n_features)
        probe.n_listed = 0;

      size_t n_found = ard_scan_leaf (leaf, n_features, &probe, candidates);
      if (n_found == 0)
        continue;
      measure_best_first (search, leaf, party + first, candidates, n_found);
      trim_lists (search, party + first, MIN (ARD_SCAN_QUERIES, count - first));
      measure (search, leaf, party + first, candidates,
               thin_out (party + first, candidates, n_found));
      trim_lists (search, party + first, MIN (ARD_SCAN_QUERIES, count - first));
    }
}

static void
visit (const Search *search, const ArdIndexNode *node, Query *const *party, size_t count,
       ArdCandidate *candidates)
{
  const int16_t *sketches[PARTY];
  int32_t distances[PARTY];
  Query *near[PARTY + 1];
  size_t n_near = 0, n_above = 0;

  if (count == 0 || ard_job_cancelled (search->job))
    return;
  for (size_t q = 0; q < count; q++)
    sketches[q] = party[q]->sketch;
  ard_scan_box (node, search->index->frame->sketch_width, sketches, count, distances);
  for (size_t q = 0; q < count; q++)
    {
      bool wanted = (distances[q] < party[q]->limit) & (party[q]->home != node);

      near[n_near] = party[q];
      n_near = wanted ? n_near + 1 : n_near;
      n_above += sketches[q][node->feature] > node->threshold;
    }
  if (node->children[0] == NULL)
    visit_leaf (search, node, near, n_near, candidates);
  else
    {
      visit (search, node->children[2 * n_above > count], near, n_near, candidates);
      visit (search, node->children[2 * n_above <= count], near, n_near, candidates);
    }
}

static Query
start_query (const Search *search, size_t i, uint32_t *pairs, ArdNeighbour *items)
{
  const ArdFrame *frame = search->index->frame;
  const int16_t *sketch = search->queries->sketches + i * frame->sketch_width;
  Query query = { search->queries->exact + i * frame->exact_width, sketch,
                  search->queries->squared_lengths[i], search->homes[i],
                  ard_shortlist_start (search->found->k, items) };

  query.pairs = pairs;
  query.n_pairs = ard_scan_list_pairs (sketch, frame->n_features, pairs);
  tighten (&query, frame);
  return query;
}

/* Each query first looks in its home leaf, which gives it a limit to walk the tree with. */
static void
search_party (void *data, size_t begin, size_t end, unsigned slot)
{
  const Search *search = data;
  ArdCandidate *candidates =
      search->candidates + slot * ARD_SCAN_QUERIES * search->index->leaf_size;
  size_t count = end - begin;
  Query queries[PARTY];
  Query *party[PARTY];
  size_t n_pairs = search->index->frame->sketch_width / 2;
  g_autofree uint32_t *pairs = g_new (uint32_t, PARTY * n_pairs);
  size_t k = search->found->k, room = ard_shortlist_room (k);
  g_autofree ArdNeighbour *items = g_new (ArdNeighbour, count * room);

  if (count == 0 || ard_job_cancelled (search->job))
    return;
  for (size_t q = 0; q < count; q++)
    {
      queries[q] =
          start_query (search, search->order[begin + q], pairs + q * n_pairs, items + q * room);
      party[q] = &queries[q];
    }
  for (size_t first = 0, next = 0; first < count; first = next)
    {
      while (next < count && queries[next].home == queries[first].home)
        next++;
      visit_leaf (search, queries[first].home, party + first, next - first, candidates);
    }
  visit (search, search->index->root, party, count, candidates);
  for (size_t q = 0; q < count && !ard_job_cancelled (search->job); q++)
    ard_shortlist_finish (&queries[q].nearest, search->found->rows + search->order[begin + q] * k,
                          search->found->squared_distances + search->order[begin + q] * k);
  ard_job_count_rows (search->job, count);
}

static void
find_homes (void *data, size_t begin, size_t end, unsigned slot)
{
  const Search *search = data;

  for (size_t i = begin; i < end && !ard_job_cancelled (search->job); i++)
    search->homes[i] = ard_index_home (search->index, search->queries->sketches
                                                          + i * search->index->frame->sketch_width);
}

/* Few queries make smaller parties, as many for each thread. The neighbours found are the same. */
static size_t
party_size (size_t n_queries)
{
  size_t n_parties = (n_queries / PARTY / ard_pool_threads () + 1) * ard_pool_threads ();
  return (n_queries / n_parties / ARD_SCAN_QUERIES + 1) * ARD_SCAN_QUERIES;
}

ArdNeighbours *
ard_neighbours_find (const ArdIndex *index, const ArdMatrix *queries, size_t begin, size_t count,
                     size_t k, ArdJob *job)
{
  g_autoptr (ArdPoints) points = ard_points_new (index->frame, queries, begin, count, job);
  g_autoptr (ArdNeighbours) found = ard_new (ArdNeighbours);
  double *places = ard_array_raw (points, double, count);
  uint32_t *order = ard_array_raw (points, uint32_t, count);
  Search search = { index,
                    points,
                    ard_array_raw (points, const ArdIndexNode *, count),
                    order,
                    found,
                    ard_array_raw (points, ArdCandidate,
                                   ard_pool_threads () * ARD_SCAN_QUERIES * index->leaf_size),
                    job };

  ard_parallel_blocks (count, 4096, find_homes, &search);
  if (ard_job_cancelled (job))
    return NULL;
  for (size_t i = 0; i < count; i++)
    {
      places[i] = search.homes[i]->first;
      order[i] = i;
    }
  ard_sort (places, order, count);
  found->k = k;
  found->rows = ard_array_raw (found, uint32_t, count * k);
  found->squared_distances = ard_array_raw (found, double, count * k);
  ard_parallel_blocks (count, party_size (count), search_party, &search);
  return ard_job_cancelled (job) ? NULL : g_steal_pointer (&found);
}
