#include "learners/trees/tree.h"

#include "base/cpu.h"

/* The splits of a larger tree are asked for a level ahead. */
constexpr int MOST_CACHED_SPLITS = 4096;

/* Takes rows one level down, and returns whether any has reached a leaf. */
ARD_INLINE bool
step_down (const ArdSplit *splits, const double *data, size_t stride, const uint32_t *rows,
           ArdBranch *restrict at, size_t count, bool prefetch)
{
  ArdBranch any = 0;

#pragma GCC unroll 4
  for (size_t i = 0; i < count; i++)
    {
      const ArdSplit *split = &splits[(uint32_t)at[i]];

      at[i] = split->children[data[split->feature * stride + rows[i]] > split->limit];
      any |= at[i];
      if (prefetch)
        __builtin_prefetch (&splits[MAX (at[i], 0)].children);
    }
  return any < 0;
}

/* All rows go down together, so that no branch is guessed. */
void
ard_tree_find_leaves (const ArdTree *tree, const ArdMatrix *x, size_t begin, size_t count,
                      int32_t *leaves)
{
  uint32_t rows[ARD_TREE_BLOCK];
  ArdBranch at[ARD_TREE_BLOCK];

  if (tree->n_splits <= MIN (MOST_CACHED_SPLITS, 8 * count))
    {
      ard_prefetch (tree->splits, tree->n_splits * sizeof (ArdSplit));
      ard_prefetch (tree->leaves, tree->n_splits * sizeof (ArdLeaf));
    }
  for (size_t i = 0; i < count; i++)
    {
      rows[i] = i;
      at[i] = leaves[i] = 0;
    }
  while (count > 0 && tree->n_splits > 0)
    if (tree->n_splits > MOST_CACHED_SPLITS
            ? step_down (tree->splits, x->data + begin, x->n_rows, rows, at, count, true)
            : step_down (tree->splits, x->data + begin, x->n_rows, rows, at, count, false))
      {
        size_t kept = 0;

#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++)
          {
            uint32_t row = rows[i];
            ArdBranch branch = at[i];

            leaves[row] = ~branch;
            rows[kept] = row;
            at[kept] = branch;
            kept += branch >= 0;
          }
        count = kept;
      }
}

void
ard_tree_add_values (const ArdTree *tree, const int32_t *leaves, size_t begin, size_t count,
                     ArdMatrix *scores)
{
  double *data = scores->data + begin;
  size_t stride = scores->n_rows;

  for (size_t row = 0; row < count; row++)
    {
      const ArdLeaf *leaf = &tree->leaves[leaves[row]];

      if (tree->criterion == ARD_SQUARED_ERROR)
        data[row] += tree->values[leaf->first];
      else if (leaf[0].first == leaf[1].first)
        data[leaf->label * stride + row] += 1;
      else
        for (size_t i = leaf[0].first; i < leaf[1].first; i++)
          data[tree->classes[i] * stride + row] += tree->values[i];
    }
}

void
ard_tree_add_importance (const ArdTree *tree, double weight, double *shares)
{
  double total = 0;

  for (size_t i = 0; i < tree->n_splits; i++)
    total += tree->details[i].gain;
  if (total > 0 && isfinite (total))
    for (size_t i = 0; i < tree->n_splits; i++)
      shares[tree->splits[i].feature] += weight * (tree->details[i].gain / total);
}

/* Gives each node its place, and says in @branches what stands there. */
static void
lay_out (const ArdTree *tree, ArdDiagramNode *nodes, ArdBranch *branches)
{
  g_autofree uint32_t *sizes = g_new (uint32_t, tree->n_splits);

  for (size_t i = tree->n_splits; i-- > 0;)
    {
      const ArdBranch *children = tree->splits[i].children;
      sizes[i] = 1 + (children[0] < 0 ? 1 : sizes[children[0]])
                 + (children[1] < 0 ? 1 : sizes[children[1]]);
    }
  branches[0] = tree->n_splits > 0 ? 0 : ~0;
  for (size_t i = 0; i <= 2 * tree->n_splits; i++)
    if (branches[i] >= 0)
      {
        const ArdSplit *split = &tree->splits[branches[i]];
        uint32_t right = i + 1 + (split->children[0] < 0 ? 1 : sizes[split->children[0]]);

        nodes[i] =
            (ArdDiagramNode){ split->feature, tree->details[branches[i]].threshold, i + 1, right };
        branches[i + 1] = split->children[0];
        branches[right] = split->children[1];
      }
}

static void
describe_leaf (const ArdTree *tree, const ArdLeaf *leaf, ArdDiagramNode *node, double *value)
{
  *node = (ArdDiagramNode){ .feature = -1, .n_rows = leaf->n_rows };
  if (tree->criterion == ARD_SQUARED_ERROR)
    {
      value[0] = tree->values[leaf->first];
      node->impurity = tree->values[leaf->first + 1];
      return;
    }
  value[leaf->label] = 1;
  for (size_t i = leaf[0].first; i < leaf[1].first; i++)
    value[tree->classes[i]] = tree->values[i];
}

/* A split is the mixture of its children. Its impurity is right for regression only. */
static void
describe_split (ArdDiagramNode *nodes, double *weights, size_t index, double *value, size_t width)
{
  ArdDiagramNode *node = &nodes[index];
  const ArdDiagramNode *left = &nodes[node->left];
  const ArdDiagramNode *right = &nodes[node->right];

  weights[index] = weights[node->left] + weights[node->right];

  double share = weights[node->right] / weights[index];
  double gap = right->value[0] - left->value[0];

  node->n_rows = left->n_rows + right->n_rows;
  node->impurity =
      (1 - share) * left->impurity + share * right->impurity + share * (1 - share) * gap * gap;
  for (size_t k = 0; k < width; k++)
    value[k] = (weights[node->left] * left->value[k] + weights[node->right] * right->value[k])
               / weights[index];
}

ArdDiagram *
ard_tree_diagram (const ArdTree *tree, size_t n_classes)
{
  size_t n_nodes = 2 * tree->n_splits + 1;
  size_t width = MAX (n_classes, 1);
  ArdDiagram *diagram = ard_new (ArdDiagram);
  ArdDiagramNode *nodes = ard_array (diagram, ArdDiagramNode, n_nodes);
  double *values = ard_array (diagram, double, n_nodes * width);
  g_autofree ArdBranch *branches = g_new0 (ArdBranch, n_nodes);
  g_autofree double *weights = g_new0 (double, n_nodes);

  *diagram = (ArdDiagram){ 1, n_nodes, nodes };
  lay_out (tree, nodes, branches);
  for (size_t i = n_nodes; i-- > 0;)
    {
      double *value = values + i * width;

      if (branches[i] < 0)
        {
          describe_leaf (tree, &tree->leaves[~branches[i]], &nodes[i], value);
          weights[i] = tree->leaves[~branches[i]].weight;
        }
      else
        describe_split (nodes, weights, i, value, width);
      nodes[i].value = value;
      if (n_classes > 0)
        nodes[i].impurity = 0;
      for (size_t k = 0; k < n_classes; k++)
        nodes[i].impurity += ard_impurity_term (tree->criterion, value[k]);
    }
  return diagram;
}
