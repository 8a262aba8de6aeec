/* The design matrix Z of a linear model: a column of ones, then the features, centred and scaled,
 * without those that are constant. Solvers work on Z, which is well conditioned whatever the
 * features' units.
 *
 * It is stored by tiles. A column that nearly always has one value, as one-hot columns do, keeps
 * only its exceptions, and is centred by arithmetic on the weights and sums. */
#pragma once

#include "learners/numeric/spread.h"
#include "learners/numeric/tiles.h"

/* The column is (feature − mean) / scale. */
typedef struct
{
  size_t feature;
  double mean, scale;
  double variance; /* of the column: at most 1 */
  double penalty;  /* the ridge, in the units of the column's weight */
} ArdDesignColumn;

/* The first member of the design's own state. */
typedef struct
{
  size_t n_rows, n_tiles, n_columns;
  size_t step; /* from one tile that is read to the next */
  const ArdDesignColumn *columns;
  const ArdSpread *spreads;       /* of every feature */
  double product_cost, gram_cost; /* multiplications a row, for Zw and for ZᵀZ */
} ArdDesign;
ARD_DEFINE_AUTOPTR (ArdDesign)

/* For a model that pays @ridge times the square of each feature's coefficient. Borrows @x; with
 * @many_passes to come, it also keeps a copy that is quicker to read, if memory allows. */
ArdDesign *ard_design_new (const ArdMatrix *x, double ridge, bool many_passes, ArdJob *job,
                           GError **error);

/* With no ridge, and with ard_rough_spreads(), which spares a pass over the rows: so its columns
 * are only roughly centred and scaled, and their variances are guesses. Borrows @lens. NULL where
 * cancelled. */
ArdDesign *ard_design_new_rough (const ArdLens *lens, ArdJob *job);

/* A design that borrows from @base, reads one tile in @step, and scales its sums up to the whole.
 */
ArdDesign *ard_design_sample (const ArdDesign *base, size_t step);

/* Turns a tile of @scores, ZW, into a tile of residuals in place, and returns its loss. Rows past
 * the end of the design must get residuals of 0. Called on any thread. */
typedef double (*ArdResidualFunc) (void *data, size_t tile, double *scores);

/* One pass over the rows, for @n_outputs columns of @weights W. Sets @gradient to Zᵀ times the
 * residuals, and returns the whole loss. The scores have @n_spare more columns for @func's use. */
double ard_design_sweep (const ArdDesign *base, const double *weights, size_t n_outputs,
                         size_t n_spare, ArdResidualFunc func, void *data, double *gradient,
                         ArdJob *job);

/* Zᵀ diag (@row_weights) Z, whole, at @out. @row_weights is NULL, or covers whole tiles. */
void ard_design_gram (const ArdDesign *base, const double *row_weights, double *out, size_t stride,
                      ArdJob *job);

/* Fills in the features' @coefficients, zeroed, from the columns' @weights. */
void ard_design_coefficients (const ArdDesign *design, const double *weights, double *coefficients);
