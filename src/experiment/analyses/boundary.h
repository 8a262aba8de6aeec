/* A model refitted on one or two columns, and what it answers everywhere along them. */
#pragma once

#include "experiment/results.h"

constexpr int ARD_BOUNDARY_MAX_LAYERS = 12;

/* The answers at the nodes of the grid, row after row from the lowest y. */
typedef struct
{
  int32_t group;                  /* as in ArdPart */
  double train_score, test_score; /* on the rows of that group */

  /* Regression: on a grid of one row. */
  const double *values;

  /* Classification. */
  const int32_t *labels;
  const float *confidence; /* the probability of that class; NULL where the model gives none */
  /* Where the class changes on the way to the next node right, and up: a share of the step. It is a
   * half where the class does not change. */
  const float *cross_x, *cross_y;
} ArdBoundaryLayer;

typedef struct
{
  const ArdDataset *dataset;
  size_t x, y; /* columns of the table; y is SIZE_MAX for regression */
  /* Of the grid: a little wider than the data. Categories are at their codes, and run downwards, so
   * for them y_min is the larger. */
  double x_min, x_max, y_min, y_max;
  size_t n_x, n_y;
  bool upright; /* the model is made of trees, so its boundaries follow the axes */

  const ArdRows *train, *test; /* the study's, or samples where it has very many */
  double train_score, test_score;

  const ArdColumn *groups; /* NULL unless the model is per group */
  size_t n_layers;         /* one, or one for each of the first groups */
  ArdBoundaryLayer layers[ARD_BOUNDARY_MAX_LAYERS];
} ArdBoundary;
ARD_DEFINE_AUTOPTR (ArdBoundary)

/* The request's arguments are two features, or one and SIZE_MAX for regression. The model
 * keeps its steps, but for those that select features. */
void *ard_analyse_boundary (const ArdContext *context, const ArdOutcome *outcome,
                            const ArdRequest *request, GError **error);
