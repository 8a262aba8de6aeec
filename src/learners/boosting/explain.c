/* What an ensemble shows of itself. */
#include "learners/boosting/ensemble.h"

#include <math.h>

void
ard_ensemble_importance (const ArdModel *model, double *shares)
{
  const ArdEnsemble *ensemble = (const ArdEnsemble *)model;
  const ArdFeatureBins *features = ensemble->binning->features;
  double total = 0;

  for (size_t r = 0; r < ensemble->n_rounds; r++)
    for (size_t k = 0; k < ensemble->loss.n_margins; k++)
      {
        const ArdBoostTree *tree = &ensemble->rounds[r]->trees[k];

        for (size_t n = 0; n < tree->n_nodes; n++)
          if (!ard_boost_tree_is_leaf (tree, n))
            {
              shares[features[tree->nodes[n].feature].column] += tree->nodes[n].value;
              total += tree->nodes[n].value;
            }
      }
  for (size_t j = 0; j < ensemble->binning->n_columns && total > 0; j++)
    shares[j] /= total;
}

static void
count_rows (ArdDiagramNode *nodes, const ArdMatrix *x)
{
  for (size_t i = 0; i < x->n_rows; i++)
    {
      ArdDiagramNode *node = nodes;

      for (node->n_rows++; node->feature >= 0; node->n_rows++)
        node = &nodes[ard_matrix_column (x, node->feature)[i] <= node->threshold ? node->left
                                                                                 : node->right];
    }
}

ArdDiagram *
ard_ensemble_diagram (const ArdModel *model, size_t index, const ArdSamples *samples)
{
  const ArdEnsemble *ensemble = (const ArdEnsemble *)model;
  size_t n_margins = ensemble->loss.n_margins;
  const ArdBoostTree *tree =
      &ensemble->rounds[MIN (index / n_margins, ensemble->n_rounds - 1)]->trees[index % n_margins];
  double unit = ensemble->loss.task == ARD_REGRESSION ? ensemble->loss.unit : 1;
  ArdDiagram *diagram = ard_new (ArdDiagram);
  ArdDiagramNode *nodes = ard_array (diagram, ArdDiagramNode, tree->n_nodes);
  double *values = ard_array (diagram, double, tree->n_nodes);

  for (size_t n = 0; n < tree->n_nodes; n++)
    {
      const ArdBoostNode *node = &tree->nodes[n];

      nodes[n] = (ArdDiagramNode){ -1, .impurity = NAN, .value = &values[n] };
      if (ard_boost_tree_is_leaf (tree, n))
        continue;

      const ArdFeatureBins *bins = &ensemble->binning->features[node->feature];
      nodes[n].feature = (int32_t)bins->column;
      nodes[n].threshold = bins->edges[node->bin];
      nodes[n].left = node->left;
      nodes[n].right = node->left + 1;
    }
  count_rows (nodes, samples->x);
  for (size_t n = tree->n_nodes; n-- > 0;)
    if (nodes[n].feature < 0)
      values[n] = tree->nodes[n].value * unit;
    else
      {
        double share = (double)nodes[nodes[n].left].n_rows / (double)MAX (nodes[n].n_rows, 1);
        values[n] = share * values[nodes[n].left] + (1 - share) * values[nodes[n].right];
      }
  *diagram = (ArdDiagram){ ensemble->n_rounds * n_margins, tree->n_nodes, nodes };
  return diagram;
}
