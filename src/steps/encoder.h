/* Turns a table's columns into numeric features, as learnt from the training rows.
 *
 * A missing number takes the median. A categorical column becomes, where it stands, one 0/1
 * feature a value seen in training, sorted, with missing as a last value; two values make a single
 * feature, 1 for the second; an unseen value is all zeros. A numeric column with no value in
 * training gives no feature. */
#pragma once

#include "base/lens.h"
#include "steps/step.h"
#include "table/table.h"

typedef struct
{
  size_t column; /* of the table */
  int32_t level; /* of a categorical column: the code that gives 1, ARD_MISSING included */
  double median; /* of a numeric column with missing cells: what those become */
} ArdFeature;

/* The first member of the encoder's own state. */
typedef struct
{
  size_t n_features; /* at least 1 */
  const ArdFeature *features;
} ArdEncoder;
ARD_DEFINE_AUTOPTR (ArdEncoder)

/* Fails where no feature comes out, or the matrix would not fit in memory. */
ArdEncoder *ard_encoder_fit (const ArdTable *table, const size_t *columns, size_t n_columns,
                             const ArdRows *rows, GError **error);

/* @table has the encoder's columns at the same positions, with the same levels. @rewrite, unless it
 * is NULL, is done to the features as they come. */
ArdMatrix *ard_encoder_apply (const ArdEncoder *encoder, const ArdTable *table, const ArdRows *rows,
                              ArdRewriteFunc rewrite, const ArdTransform *transform);
/* The features of all the rows of such a @table, and then @last unless it is NULL. */
ArdLens *ard_encoder_lens (const ArdEncoder *encoder, const ArdTable *table, const double *last);

/* "alcohol", "soil = clay", "soil = NA": the same in every locale. */
char *ard_feature_name (const ArdFeature *feature, const ArdTable *table);
