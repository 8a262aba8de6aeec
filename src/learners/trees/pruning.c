/* With round numbers, a gain is often exactly alpha, and rounding decides. So the arithmetic here
 * is scikit-learn's, in its order. */
#include "learners/trees/pruning.h"

#include <math.h>

typedef struct
{
  uint32_t parent;
  uint32_t n_leaves;
  double as_leaf, as_branch; /* its cost either way, as a share of the tree's weight */
  uint32_t weakest;          /* the first of the branch's splits that gain least */
  double least_gain;
} Link;

static void
find_weakest (const ArdDraftNode *nodes, Link *links, uint32_t index)
{
  Link *link = &links[index];

  link->least_gain = INFINITY;
  if (nodes[index].feature < 0)
    return;
  link->weakest = index;
  link->least_gain = (link->as_leaf - link->as_branch) / (link->n_leaves - 1);

  const Link *children[] = { link + 1, &links[nodes[index].right] };
  for (size_t side = 0; side < 2; side++)
    if (children[side]->least_gain < link->least_gain)
      {
        link->weakest = children[side]->weakest;
        link->least_gain = children[side]->least_gain;
      }
}

static void
weigh_branches (const ArdDraft *draft, Link *links)
{
  const ArdDraftNode *nodes = draft->nodes;

  for (uint32_t i = 0; i < draft->n_nodes && !ard_job_cancelled (draft->rules->job); i++)
    {
      links[i].as_leaf = nodes[i].cost / nodes[0].weight;
      if (nodes[i].feature >= 0)
        links[i + 1].parent = links[nodes[i].right].parent = i;
      for (uint32_t above = i; nodes[i].feature < 0 && above != 0;)
        {
          above = links[above].parent;
          links[above].as_branch += links[i].as_leaf;
          links[above].n_leaves++;
        }
    }
  for (uint32_t i = draft->n_nodes; i-- > 0;)
    find_weakest (nodes, links, i);
}

static void
cut (ArdDraftNode *nodes, Link *links, uint32_t index)
{
  uint32_t n_lost = links[index].n_leaves - 1;
  double rise = links[index].as_leaf - links[index].as_branch;

  nodes[index].feature = -1;
  find_weakest (nodes, links, index);
  while (index != 0)
    {
      index = links[index].parent;
      links[index].n_leaves -= n_lost;
      links[index].as_branch += rise;
      find_weakest (nodes, links, index);
    }
}

void
ard_draft_prune (ArdDraft *draft)
{
  g_autofree Link *links = g_new0 (Link, draft->n_nodes);

  weigh_branches (draft, links);
  while (draft->nodes[0].feature >= 0 && links[0].least_gain <= draft->rules->ccp_alpha
         && !ard_job_cancelled (draft->rules->job))
    cut (draft->nodes, links, links[0].weakest);
}
