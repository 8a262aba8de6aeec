#include "learners/trees/draft.h"

#include "learners/trees/pruning.h"

#include <string.h>

static void
close_gaps (ArdDraft *draft)
{
  ArdDraftNode *nodes = draft->nodes;
  /* The splits whose right child is still to come. */
  g_autofree uint32_t *waiting = g_new (uint32_t, draft->n_nodes / 2 + 1);
  size_t n_waiting = 0, kept = 0;

  for (size_t i = 0;;)
    {
      nodes[kept++] = nodes[i++];
      if (nodes[kept - 1].feature >= 0)
        waiting[n_waiting++] = kept - 1;
      else if (n_waiting == 0)
        break;
      else
        {
          ArdDraftNode *parent = &nodes[waiting[--n_waiting]];

          i = parent->right;
          parent->right = kept;
        }
    }
  draft->n_nodes = kept;
}

static inline double
weight_of (ArdRowWeights weights, uint32_t row)
{
  if (weights.reals != NULL)
    return weights.reals[row];
  return weights.counts != NULL ? weights.counts[row] : 1;
}

/* The next two append the values of @leaf to those of @tree, and return how many. */

static size_t
add_mean (const ArdDraft *draft, const ArdDraftNode *node, const ArdLeaf *leaf, ArdTree *tree)
{
  const double *values = draft->rules->samples->values;
  const uint32_t *rows = draft->rows + node->begin;
  double origin = values[rows[0]];
  double total = 0;
  double sum = 0;

  for (size_t i = 0; i < node->n_rows; i++)
    {
      double weight = weight_of (draft->weights, rows[i]);

      sum += weight * (values[rows[i]] - origin);
      total += weight;
    }
  tree->values[leaf->first] = origin + sum / total;
  tree->values[leaf->first + 1] = node->cost / total;
  return 2;
}

/* @by_class is zero before and after. */
static size_t
add_shares (const ArdDraft *draft, const ArdDraftNode *node, ArdLeaf *leaf, ArdTree *tree,
            double *by_class)
{
  const ArdSamples *samples = draft->rules->samples;
  const uint32_t *rows = draft->rows + node->begin;
  double *shares = tree->values + leaf->first;
  double heaviest = 0;
  double total = 0;
  size_t count = 0;

  for (size_t i = 0; i < node->n_rows; i++)
    by_class[samples->labels[rows[i]]] += weight_of (draft->weights, rows[i]);
  for (size_t k = 0; k < samples->n_classes; k++)
    {
      double weight = by_class[k];

      leaf->label = weight > heaviest ? (int32_t)k : leaf->label;
      heaviest = MAX (heaviest, weight);
      total += weight;
      tree->classes[leaf->first + count] = k;
      shares[count] = weight;
      count += weight > 0;
      by_class[k] = 0;
    }
  for (size_t i = 0; i < count; i++)
    shares[i] /= total;
  return count;
}

static void
pack_leaves (const ArdDraft *draft, const uint32_t *leaves, ArdTree *tree)
{
  size_t n_classes = draft->rules->samples->n_classes;
  size_t n_leaves = tree->n_splits + 1;
  size_t room =
      (n_classes > 0 ? MIN (draft->nodes[0].n_rows, n_leaves * n_classes) : 2 * n_leaves) + 1;
  g_autofree double *by_class = g_new0 (double, n_classes + 1);
  g_autofree double *values = g_new0 (double, room);
  g_autofree uint32_t *classes = g_new (uint32_t, room);
  size_t n_values = 0;

  tree->leaves = ard_array_raw (tree, ArdLeaf, n_leaves + 1);
  tree->values = values;
  tree->classes = classes;
  for (size_t i = 0; i < n_leaves; i++)
    {
      const ArdDraftNode *node = &draft->nodes[leaves[i]];
      ArdLeaf *leaf = &tree->leaves[i];

      *leaf = (ArdLeaf){ n_values, node->n_rows, node->weight, node->label };
      if (n_classes == 0)
        n_values += add_mean (draft, node, leaf, tree);
      else if (node->label < 0)
        n_values += add_shares (draft, node, leaf, tree, by_class);
    }
  tree->leaves[n_leaves] = (ArdLeaf){ .first = n_values };
  tree->values = ard_memdup (tree, values, n_values, sizeof *values);
  tree->classes = ard_memdup (tree, classes, n_classes > 0 ? n_values : 0, sizeof *classes);
}

static void
pack_splits (const ArdDraft *draft, const uint32_t *splits, const ArdBranch *branches,
             ArdTree *tree)
{
  tree->splits = ard_array_raw (tree, ArdSplit, tree->n_splits);
  tree->details = ard_array_raw (tree, ArdSplitDetail, tree->n_splits);
  for (size_t i = 0; i < tree->n_splits; i++)
    {
      const ArdDraftNode *node = &draft->nodes[splits[i]];
      const double *values = draft->rules->ranks->features[node->feature].values;
      double threshold = values[node->below] / 2 + values[node->above] / 2;
      double gain = node->cost - node[1].cost - draft->nodes[node->right].cost;

      if (threshold >= values[node->above])
        threshold = values[node->below];
      tree->details[i] = (ArdSplitDetail){ threshold, MAX (gain, 0) };
      tree->splits[i] = (ArdSplit){ ard_unrounded_threshold (threshold),
                                    { branches[splits[i] + 1], branches[node->right] },
                                    node->feature };
    }
}

ArdTree *
ard_draft_finish (ArdDraft *draft)
{
  if (draft->has_gaps)
    close_gaps (draft);
  if (draft->rules->ccp_alpha > 0)
    {
      ard_draft_prune (draft);
      close_gaps (draft);
    }

  ArdTree *tree = ard_new (ArdTree);
  g_autofree ArdBranch *branches = g_new (ArdBranch, draft->n_nodes);
  g_autofree uint32_t *splits = g_new0 (uint32_t, draft->n_nodes / 2 + 1);
  g_autofree uint32_t *leaves = g_new0 (uint32_t, draft->n_nodes / 2 + 1);
  size_t n_splits = 0;

  for (size_t i = 0; i < draft->n_nodes; i++)
    {
      bool split = draft->nodes[i].feature >= 0;

      branches[i] = split ? (ArdBranch)n_splits : ~(ArdBranch)(i - n_splits);
      splits[n_splits] = i;
      leaves[i - n_splits] = i;
      n_splits += split;
    }
  tree->criterion = draft->rules->criterion;
  tree->n_splits = n_splits;
  pack_splits (draft, splits, branches, tree);
  pack_leaves (draft, leaves, tree);
  return tree;
}
