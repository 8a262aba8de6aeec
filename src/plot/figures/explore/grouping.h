/* The ways to tell rows apart by colour: by class, by side of the split, or by a column. */
#pragma once

#include "plot/toolkit.h"

/* The value of the control. Those from ARD_BY_COLUMN on stand for the table's columns. */
enum
{
  ARD_BY_NOTHING,
  ARD_BY_CLASS,
  ARD_BY_SPLIT,
  ARD_BY_COLUMN,
};

/* Its members last as long as the picture. */
typedef struct
{
  const char *title; /* or NULL */
  size_t count;      /* at least 1 */
  const char *const *names;
  const int32_t *codes; /* of each row of the table; NULL where there is one group */
  const size_t *looks;  /* see ard_look() */
} ArdGrouping;

/* Adds the control "by", with all the ways below @end on offer. It starts on the classes, or on the
 * groups of a per-group model, or on nothing. */
size_t ard_controls_add_grouping (ArdControls *controls, const ArdScene *scene, size_t end);
ArdGrouping ard_grouping_get (ArdCanvas *canvas, size_t by);
/* Draws the legend beside @area, unless there is one group. */
void ard_grouping_draw_legend (ArdCanvas *canvas, const ArdGrouping *grouping, ArdKey key,
                               double aspect);
