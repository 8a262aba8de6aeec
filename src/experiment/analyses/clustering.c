#include "experiment/analyses/clustering.h"

#include <math.h>

/* A merged cluster takes the place of its first part, and the other's is left with a size of 0. */
typedef struct
{
  size_t n;
  double *distances;
  size_t *sizes;
  size_t *clusters;
} Places;

static ArdMerge
merge_closest (Places *places, size_t new_cluster)
{
  size_t n = places->n, a = 0, b = 0;
  size_t *sizes = places->sizes;
  double *distances = places->distances;
  double closest = INFINITY;

  for (size_t i = 0; i < n; i++)
    for (size_t j = i + 1; j < n && sizes[i] > 0; j++)
      if (sizes[j] > 0 && distances[i * n + j] < closest)
        {
          closest = distances[i * n + j];
          a = i;
          b = j;
        }

  double share = (double)sizes[b] / (double)(sizes[a] + sizes[b]);
  for (size_t k = 0; k < n; k++)
    distances[a * n + k] = distances[k * n + a] =
        (1 - share) * distances[a * n + k] + share * distances[b * n + k];

  ArdMerge merge = { MIN (places->clusters[a], places->clusters[b]),
                     MAX (places->clusters[a], places->clusters[b]), closest };
  sizes[a] += sizes[b];
  sizes[b] = 0;
  places->clusters[a] = new_cluster;
  return merge;
}

/* Writes the items of @cluster at @out, and returns where the next go. */
static size_t *
list_leaves (const ArdClustering *clustering, size_t cluster, size_t *out)
{
  if (cluster < clustering->n_items)
    {
      *out = cluster;
      return out + 1;
    }

  const ArdMerge *merge = &clustering->merges[cluster - clustering->n_items];
  return list_leaves (clustering, merge->second, list_leaves (clustering, merge->first, out));
}

ArdClustering *
ard_cluster (const ArdMatrix *distances)
{
  g_autoptr (ArdScratch) scratch = ard_scratch_new ();
  size_t n = distances->n_rows;
  ArdClustering *clustering = ard_new (ArdClustering);
  ArdMerge *merges = ard_array (clustering, ArdMerge, n);
  size_t *order = ard_array (clustering, size_t, n);
  Places places = { n, ard_memdup (scratch, distances->data, n * n, sizeof (double)),
                    ard_array (scratch, size_t, n), ard_array (scratch, size_t, n) };

  for (size_t i = 0; i < n; i++)
    {
      places.sizes[i] = 1;
      places.clusters[i] = i;
    }
  for (size_t i = 0; i + 1 < n; i++)
    merges[i] = merge_closest (&places, n + i);

  *clustering = (ArdClustering){ n, merges, order };
  list_leaves (clustering, 2 * n - 2, order);
  return clustering;
}
