/* A tree's questions in the data's own words: column names and levels rather than 0/1 features, and
 * thresholds in the column's unit whatever the model's steps did to it. */
#pragma once

#include "experiment/pipeline.h"

typedef struct ArdTreeWords ArdTreeWords;
ARD_DEFINE_AUTOPTR (ArdTreeWords)

/* For the features that the @diagram of @part uses. It borrows @pipeline. */
ArdTreeWords *ard_tree_words_new (const ArdPipeline *pipeline, const ArdPart *part,
                                  const ArdDiagram *diagram);

/* The name of the column that @node, which is no leaf, asks about. */
const char *ard_tree_words_subject (const ArdTreeWords *words, const ArdDiagramNode *node);
/* What holds of that column on one side, such as "≤ 10.85", "> 10.85", "= clay" or "≠ clay". */
char *ard_tree_words_condition (const ArdTreeWords *words, const ArdDiagramNode *node, bool left);
