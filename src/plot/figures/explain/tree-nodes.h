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
  bool boosted;   /* its nodes hold corrections, whatever the task */
  ArdRange means; /* that the colours span, where the nodes hold numbers */
} ArdShownTree;

/* Whether the nodes hold the shares of classes, rather than one number. */
bool ard_tree_has_classes (const ArdShownTree *tree);
ArdRamp ard_tree_ramp (const ArdShownTree *tree);

void ard_tree_draw (ArdCanvas *canvas, const ArdShownTree *tree);
/* The answer of @item, its rows, and the conditions that lead there, in lines. */
void ard_tree_describe_item (const ArdShownTree *tree, size_t item, GString *text);
/* The training rows that reach @item. */
ArdRows *ard_tree_item_rows (const ArdShownTree *tree, size_t item);
