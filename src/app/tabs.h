/* What the middle of the window can show: every figure, and three views made of widgets. */
#pragma once

#include "plot/figure.h"

constexpr int ARD_N_GROUPS = ARD_GROUP_VALIDATE + 1;

typedef struct
{
  const char *name;  /* as in the experiment's view */
  const char *title; /* marked with N_() */
  ArdFigureGroup group;
  ArdTask tasks;
  const ArdFigure *figure; /* or NULL */
} ArdTab;

/* In order, ending with one that has no name. */
const ArdTab *ard_tabs (void);
/* NULL where there is none of that name, or it means nothing for the experiment's task. */
const ArdTab *ard_tab_find (const ArdExperiment *experiment, const char *name);
/* The one that the view names, or else the usual one for the task. */
const ArdTab *ard_tab_current (const ArdExperiment *experiment);
/* The one to show on entering @group for the first time. */
const ArdTab *ard_tab_usual (const ArdExperiment *experiment, ArdFigureGroup group);
/* The next one that suits the task, or the previous with a @step of −1, going round. */
const ArdTab *ard_tab_beside (const ArdExperiment *experiment, int step);
