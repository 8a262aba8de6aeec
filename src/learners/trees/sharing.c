#include "learners/trees/sharing.h"

#include "base/pool.h"

constexpr int LARGEST_GROUP = 32;
constexpr int GROUPS_A_THREAD = 2;

typedef struct
{
  bool varies;
  uint32_t group;
} Finding;

struct ArdSharing
{
  const ArdTreeRules *rules;
  size_t most_rows;
  void *owner;
  ArdSearch *searches[ARD_MAX_THREADS];

  const ArdNode *node;
  const int32_t *features;
  size_t n_features, n_groups;
  Finding *findings; /* by feature */
  ArdCut *cuts;      /* each group's best */
  ArdCut best;
  bool undecided; /* its tie is yet to be settled */
};

ArdSharing *
ard_sharing_new (const ArdTreeRules *rules, size_t most_rows, ArdSearch *search, void *owner)
{
  ArdSharing *sharing = ard_array (owner, ArdSharing, 1);

  *sharing = (ArdSharing){ rules, most_rows, owner, { search } };
  sharing->findings = ard_array (owner, Finding, rules->ranks->n_features);
  sharing->cuts = ard_array_raw (owner, ArdCut, rules->ranks->n_features);
  return sharing;
}

static void
search_group (void *data, size_t group, unsigned slot)
{
  ArdSharing *sharing = data;
  size_t begin = sharing->n_features * group / sharing->n_groups;
  size_t end = sharing->n_features * (group + 1) / sharing->n_groups;

  if (sharing->searches[slot] == NULL)
    sharing->searches[slot] = ard_search_new (sharing->rules, sharing->most_rows, sharing->owner);

  ArdSearch *search = sharing->searches[slot];
  ard_search_begin (search, sharing->node, end - begin);
  for (size_t i = begin; i < end && !ard_job_cancelled (sharing->rules->job); i++)
    sharing->findings[sharing->features[i]] =
        (Finding){ ard_search_add (search, sharing->features[i]), group };
  sharing->cuts[group] = ard_search_end (search);
}

void
ard_sharing_search (ArdSharing *sharing, const ArdNode *node, const int32_t *features, size_t count)
{
  size_t fewest_groups = (size_t)GROUPS_A_THREAD * ard_pool_threads ();
  ArdCut best = ARD_NO_CUT;

  sharing->node = node;
  sharing->features = features;
  sharing->n_features = count;
  sharing->n_groups = MIN (MAX (fewest_groups, count / LARGEST_GROUP + 1), count);
  ard_parallel_for_sized (sharing->n_groups, SIZE_MAX, search_group, sharing);
  for (const ArdCut *cut = sharing->cuts; cut < sharing->cuts + sharing->n_groups; cut++)
    if (cut->merit > best.merit)
      best = *cut;
    else
      best.tied |= cut->feature >= 0 && cut->merit == best.merit;
  sharing->best = best;
  sharing->undecided = best.tied;
}

/* The first feature to have a cut as good as the best wins their tie. */
bool
ard_sharing_visit (ArdSharing *sharing, int32_t feature)
{
  Finding finding = sharing->findings[feature];
  ArdSearch *search = sharing->searches[0];

  if (sharing->undecided && sharing->cuts[finding.group].merit == sharing->best.merit)
    {
      ard_search_begin (search, sharing->node, 1);
      ard_search_add (search, feature);

      ArdCut cut = ard_search_end (search);
      if (cut.merit == sharing->best.merit)
        {
          sharing->best = cut;
          sharing->best.tied = true;
          sharing->undecided = false;
        }
    }
  return finding.varies;
}

ArdCut
ard_sharing_cut (const ArdSharing *sharing)
{
  return sharing->best;
}
