/* The two views of the figure `residuals`, and what they share. */
#pragma once

#include "plot/figures/compare/compare.h"

/* One model's predictions for the rows on show. */
typedef struct
{
  const ArdDataset *dataset;
  ArdSeries series;
  const ArdPredictions *now;
  const ArdPredictions *before; /* or NULL */
} ArdResiduals;

/* Actual − predicted; for classes, 1 − the probability of the true class. */
double ard_residual (const ArdPredictions *predictions, size_t i);
/* The metric of that @name, as text. */
ArdNumber ard_residuals_measure (const char *name, const ArdResiduals *model);
/* The hover text of prediction @i of an ArdResiduals. */
void ard_residuals_describe (const void *data, size_t i, GString *text);

/* The @models, of which there is at least one, are the picture's. */
void ard_draw_sorted_errors (ArdCanvas *canvas, const ArdResiduals *models, size_t count);
void ard_draw_against_actual (ArdCanvas *canvas, const ArdResiduals *models, size_t count);
