/* A classifier's answers on a grid, as coloured regions. The grid spans the whole rectangle. */
#pragma once

#include "experiment/analyses/boundary.h"
#include "plot/toolkit.h"

void ard_regions_fill (ArdCanvas *canvas, ArdRect rect, const ArdBoundary *boundary,
                       const ArdBoundaryLayer *layer);
/* Pales the regions where the model is unsure, if it gives probabilities. */
void ard_regions_shade (ArdCanvas *canvas, ArdRect rect, const ArdBoundary *boundary,
                        const ArdBoundaryLayer *layer);
/* The lines between classes, unless there are so many that they would hide the rest. */
void ard_regions_outline (ArdCanvas *canvas, ArdRect rect, const ArdBoundary *boundary,
                          const ArdBoundaryLayer *layer, ArdStroke stroke);
