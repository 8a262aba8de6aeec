/* Queries that lie close together walk the tree as a party, so that a leaf is fetched once for all
 * of them. Sketches rule out nearly every point, and the few others are measured exactly. */
#include "learners/neighbours/search.h"

#include "base/error.h"
#include "base/pool.h"
#include "base/sort.h"
#include "base/text.h"
#include "learners/caveats.h"
#include "learners/neighbours/scan.h"
#include "learners/numeric/vectors.h"

#include <glib/gi18n.h>
#include <math.h>

#define PARTY 64
/* With more features than this, the tree may rule out nothing. */
#define MOST_PRUNED_FEATURES 8
#define MOST_MULTIPLICATIONS 2.2e13
#define MOST_NEIGHBOURS 1000000000

typedef struct
{
  const double *exact;
  const int16_t *sketch;
  int32_t squared_length;
  const ArdIndexNode *home;
  uint32_t *rows; /* the nearest so far, as a heap with the farthest first */
  double *squared_distances;
  int32_t limit; /* see ard_frame_limit() */
  int32_t floor; /* the same as a closeness */
} Query;

typedef struct
{
  const ArdIndex *index;
  const ArdPoints *queries;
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

ARD_INLINE bool
is_nearer (double distance, uint32_t row, double other_distance, uint32_t other_row)
{
  return (distance < other_distance) | ((distance == other_distance) & (row < other_row));
}

/* Puts a row in the place of the farthest in a heap of @size. */
ARD_INLINE void
replace_farthest (Query *query, size_t size, double distance, uint32_t row)
{
  double *distances = query->squared_distances;
  uint32_t *rows = query->rows;
  size_t at = 0;

  for (size_t child = 1; child < size; at = child, child = 2 * at + 1)
    {
      if (child + 1 < size)
        child += is_nearer (distances[child], rows[child], distances[child + 1], rows[child + 1]);
      if (!is_nearer (distance, row, distances[child], rows[child]))
        break;
      distances[at] = distances[child];
      rows[at] = rows[child];
    }
  distances[at] = distance;
  rows[at] = row;
}

static void
sort_heap (Query *query, size_t size)
{
  while (size-- > 1)
    {
      double distance = query->squared_distances[0];
      uint32_t row = query->rows[0];

      replace_farthest (query, size, query->squared_distances[size], query->rows[size]);
      query->squared_distances[size] = distance;
      query->rows[size] = row;
    }
}

static void
tighten (Query *query, const ArdFrame *frame)
{
  query->limit = ard_frame_limit (frame, query->squared_distances[0]);
  query->floor = (query->squared_length - query->limit) / 2 - 2;
}

ARD_KERNEL (void, measure, (const Search *search, Query *query, uint32_t row), (search, query, row))
{
  const ArdIndex *index = search->index;
  const double *point = index->points->exact + row * index->frame->exact_width;
  ArdDoubles squares = { 0 };

  for (size_t j = 0; j < index->frame->exact_width; j += ARD_DOUBLES)
    {
      ArdDoubles difference = ard_doubles_at (point + j) - ard_doubles_at (query->exact + j);
      squares += difference * difference;
    }

  double distance = ard_doubles_sum (squares);
  for (;
       row != ARD_NO_ROW && is_nearer (distance, row, query->squared_distances[0], query->rows[0]);
       row = index->next_equal[row])
    replace_farthest (query, search->found->k, distance, row);
  tighten (query, index->frame);
}

static void
visit_leaf (const Search *search, const ArdIndexNode *leaf, Query *const *party, size_t count,
            ArdCandidate *candidates)
{
  for (size_t first = 0; first < count && !ard_job_cancelled (search->job);
       first += ARD_SCAN_QUERIES)
    {
      const int16_t *sketches[ARD_SCAN_QUERIES];
      int32_t floors[ARD_SCAN_QUERIES];

      for (size_t q = 0; q < ARD_SCAN_QUERIES; q++)
        {
          sketches[q] = party[MIN (first + q, count - 1)]->sketch;
          floors[q] = first + q < count ? party[first + q]->floor : INT32_MAX;
        }

      size_t n_found =
          ard_scan_leaf (leaf, search->index->frame->n_features, sketches, floors, candidates);
      for (size_t c = 0; c < n_found; c++)
        {
          Query *query = party[first + candidates[c].query];
          if (candidates[c].closeness > query->floor)
            measure (search, query, leaf->rows[candidates[c].point]);
        }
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
      near[n_near] = party[q];
      n_near += (distances[q] < party[q]->limit) & (party[q]->home != node);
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
start_query (const Search *search, size_t i)
{
  const ArdFrame *frame = search->index->frame;
  const int16_t *sketch = search->queries->sketches + i * frame->sketch_width;
  size_t k = search->found->k;
  Query query = { search->queries->exact + i * frame->exact_width,
                  sketch,
                  search->queries->squared_lengths[i],
                  ard_index_home (search->index, sketch),
                  search->found->rows + i * k,
                  search->found->squared_distances + i * k };

  for (size_t place = 0; place < k; place++)
    {
      query.rows[place] = ARD_NO_ROW;
      query.squared_distances[place] = INFINITY;
    }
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

  if (count == 0 || ard_job_cancelled (search->job))
    return;
  for (size_t q = 0; q < count; q++)
    {
      queries[q] = start_query (search, search->order[begin + q]);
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
    sort_heap (&queries[q], search->found->k);
}

ArdNeighbours *
ard_neighbours_find (const ArdIndex *index, const ArdMatrix *queries, size_t begin, size_t count,
                     size_t k, ArdJob *job)
{
  g_autoptr (ArdPoints) points = ard_points_new (index->frame, queries, begin, count, job);
  g_autoptr (ArdNeighbours) found = ard_new (ArdNeighbours);
  double *homes = ard_array_raw (points, double, count);
  uint32_t *order = ard_array_raw (points, uint32_t, count);

  for (size_t i = 0; i < count; i++)
    {
      if (i % 1024 == 0 && ard_job_cancelled (job))
        return NULL;
      homes[i] = ard_index_home (index, points->sketches + i * index->frame->sketch_width)->first;
      order[i] = i;
    }
  ard_sort (homes, order, count);

  Search search = { index,
                    points,
                    order,
                    found,
                    ard_array_raw (points, ArdCandidate,
                                   ard_pool_threads () * ARD_SCAN_QUERIES * index->leaf_size),
                    job };
  found->k = k;
  found->rows = ard_array_raw (found, uint32_t, count * k);
  found->squared_distances = ard_array_raw (found, double, count *k);
  ard_parallel_blocks (count, PARTY, search_party, &search);
  return ard_job_cancelled (job) ? NULL : g_steal_pointer (&found);
}
