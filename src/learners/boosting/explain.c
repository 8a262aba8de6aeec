/* What an ensemble shows of itself. */
#include "learners/boosting/ensemble.h"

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
