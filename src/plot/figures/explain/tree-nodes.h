/* The boxes and branches of a tree, each with as much text as it has room for. */
#pragma once

#include "plot/figures/explain/tree-layout.h"
#include "plot/figures/explain/tree-words.h"
#include "plot/toolkit.h"

typedef struct
{
  const ArdDataset *dataset;
  const ArdStage *stage;
  const ArdTreeWords *words;
  const ArdTreeLayout *layout;
  ArdRange means; /* of the nodes, for regression */
} ArdShownTree;

void ard_tree_draw (ArdCanvas *canvas, const ArdShownTree *tree);
/* The answer of @item, its rows, and the conditions that lead there, in lines. */
void ard_tree_describe_item (const ArdShownTree *tree, size_t item, GString *text);
/* The training rows that reach @item. */
ArdRows *ard_tree_item_rows (const ArdShownTree *tree, size_t item);
