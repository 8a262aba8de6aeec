/* A threshold on a score, and the rows on each side of it. */
#pragma once

#include "metrics/curve.h"

/* A row is accepted, or answered positive, where its score is at least the threshold. */
typedef struct
{
  double threshold;
  size_t counts[2][2];                           /* [truly positive][accepted] */
  double precision, recall, false_positive_rate; /* NaN where undefined */
} ArdCut;

/* Takes a time that grows with the logarithm of the number of rows. */
ArdCut ard_cut_at (const ArdCurve *curve, double threshold);

typedef enum
{
  ARD_NEGATIVE_ROWS = 1 << 0,
  ARD_POSITIVE_ROWS = 1 << 1,
  ARD_EITHER_ROWS = ARD_NEGATIVE_ROWS | ARD_POSITIVE_ROWS,
} ArdTruth;

/* The table rows whose score for curve @k is at least @from and under @to. */
ArdRows *ard_cut_rows (const ArdPredictions *predictions, size_t k, ArdTruth truth, double from,
                       double to);
