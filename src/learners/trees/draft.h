/* A tree as it is grown, whose nodes still know their rows. */
#pragma once

#include "learners/trees/grower.h"

typedef struct
{
  uint32_t begin, n_rows; /* in the draft's rows */
  int32_t feature;        /* −1 for a leaf */
  uint32_t below, above;  /* the ranks on either side of the threshold */
  uint32_t right;         /* the left child is the next node */
  int32_t label;          /* the only class, or −1 */
  float weight;
  double cost;        /* weight × impurity */
  uint64_t constants; /* of a node grown ahead of its turn: see ard_splitter_constants() */
} ArdDraftNode;

/* Nodes are in depth-first order. With @has_gaps, unused ones may follow a leaf. */
typedef struct
{
  const ArdTreeRules *rules;
  ArdRowWeights weights;
  uint32_t *rows;
  size_t n_nodes;
  ArdDraftNode *nodes;
  bool has_gaps;
} ArdDraft;

/* Prunes @draft by its rules, and packs what is left. */
ArdTree *ard_draft_finish (ArdDraft *draft);
