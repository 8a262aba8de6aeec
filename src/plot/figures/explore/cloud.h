/* Rows as points along two columns: what the scatter, the pairs and the boundary have in common. */
#pragma once

#include "plot/figures/explore/grouping.h"

typedef struct
{
  const ArdColumn *x, *y;
  const ArdRows *rows; /* from ard_cloud_rows() */
  ArdGrouping grouping;
  bool ringed; /* to be seen on colour */
  bool grey;   /* leaves the colours to the curves over it */
  bool silent; /* does not answer the pointer */
} ArdCloud;

/* Whether a column can be an axis: it holds numbers, or a few categories. */
bool ard_column_is_axis (const ArdDataset *dataset, size_t j);
/* The two features that best show the target on @rows, numbers before categories; SIZE_MAX where
 * there are not so many. For regression, @x is the better; for classes, the earlier in the table.
 */
void ard_usual_axes (const ArdDataset *dataset, const ArdRows *rows, size_t *x, size_t *y);
ArdAxis ard_axis_for_column (const ArdColumn *column);

/* At most @max of @rows, mixed so that no group always lies on top. They are the picture's. */
const ArdRows *ard_cloud_rows (ArdCanvas *canvas, const ArdRows *rows, size_t max);
/* Says in a footnote that @shown rows are a sample of @total, if they are. */
void ard_cloud_note_sample (ArdCanvas *canvas, size_t shown, size_t total);
/* How the points of @group are drawn. */
ArdPointStyle ard_cloud_style (const ArdCanvas *canvas, const ArdCloud *cloud, size_t group);
/* The points of a category are spread a little around it. */
void ard_cloud_draw (ArdCanvas *canvas, const ArdPlot *plot, const ArdCloud *cloud);

/* Makes @copy show these columns in the scatter; in the histograms, if they are the same. */
void ard_experiment_show_columns (ArdExperiment *copy, const ArdColumn *x, const ArdColumn *y);
