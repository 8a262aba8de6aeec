/* What the two forms of the boundary figure share: the refitted models that are ready to show. */
#pragma once

#include "experiment/analyses/boundary.h"
#include "plot/figures/explore/cloud.h"

constexpr int ARD_MAX_ANSWERS = 12;
constexpr int ARD_ANSWER_POINTS = 6000; /* in all the panels together */

/* The values of the control "points". */
enum
{
  ARD_POINTS_TRAIN,
  ARD_POINTS_TEST,
  ARD_POINTS_NONE,
};

/* Those of "shade". */
enum
{
  ARD_SHADE_CLASS,
  ARD_SHADE_CONFIDENCE,
};

/* One region map, or one curve. */
typedef struct
{
  ArdSeries series;
  const ArdBoundary *boundary;
  const ArdBoundaryLayer *layer;
  const ArdBoundary *ghost; /* or NULL; on the same grid, with the same layers */
  const char *title;
} ArdAnswer;

typedef struct
{
  size_t count, total;
  ArdAnswer answers[ARD_MAX_ANSWERS];
  ArdPlot plot; /* of the curves */
} ArdAnswers;

/* NULL where there is none yet, which it says. They are the picture's. */
ArdAnswers *ard_answers_collect (ArdCanvas *canvas, const ArdRequest *request);
/* At most @max rows to draw; NULL where none are wanted. */
const ArdRows *ard_answers_points (ArdCanvas *canvas, const ArdControls *controls,
                                   const ArdBoundary *boundary, size_t max);

/* The node at @share of the way along a side of the grid. */
size_t ard_nearest_node (double share, size_t n_nodes);
/* An axis exactly as long as that side. */
ArdAxis ard_grid_axis (const ArdColumn *column, double min, double max);

/* For classes, a panel for each answer; for numbers, all of them on one plot. */
void ard_draw_region_maps (ArdCanvas *canvas, const ArdControls *controls,
                           const ArdAnswers *answers);
void ard_draw_fitted_curves (ArdCanvas *canvas, const ArdControls *controls, ArdAnswers *answers);
