/* The figures, as the window and the command line see them. The screen, PNG, SVG and PDF share one
 * drawing. */
#pragma once

#include "plot/controls.h"
#include "plot/picture.h"
#include "plot/scene.h"
#include "plot/theme.h"

typedef enum
{
  ARD_GROUP_EXPLORE,
  ARD_GROUP_COMPARE,
  ARD_GROUP_EXPLAIN,
  ARD_GROUP_VALIDATE,
} ArdFigureGroup;

typedef struct ArdCanvas ArdCanvas;

typedef struct
{
  const char *name;  /* in files and commands */
  const char *title; /* of its tab, marked with N_() */
  ArdFigureGroup group;
  ArdTask tasks;

  /* Adds the options on offer. It runs on the main thread at every change, so it reads no rows. */
  void (*controls) (const ArdScene *scene, ArdControls *controls);
  /* NULL, or says which analysis the drawing needs. It reads no rows either. */
  ArdRequest (*request) (const ArdScene *scene, const ArdControls *controls);
  /* Runs on a worker thread in the window, so it may read every row. */
  void (*draw) (ArdCanvas *canvas, const ArdScene *scene, const ArdControls *controls);
} ArdFigure;

/* In the order of the tabs, ending with NULL. */
extern const ArdFigure *const ard_figures[];
const ArdFigure *ard_figure_find (const char *name);

/* Fails where the figure means nothing for @task. */
bool ard_figure_check_task (const ArdFigure *figure, ArdTask task, GError **error);
ArdControls *ard_figure_controls (const ArdFigure *figure, const ArdScene *scene);
ArdRequest ard_figure_request (const ArdFigure *figure, const ArdScene *scene);
/* Takes out of @experiment the folds and repeats, which can take long, unless @figure shows them.
 */
void ard_figure_drop_unseen_work (const ArdFigure *figure, ArdExperiment *experiment);

/* Paints the whole rectangle, background included. Any thread may draw, but fonts are loaded once a
 * thread. If @job is cancelled the drawing may be unfinished. */
ArdPicture *ard_figure_draw (const ArdFigure *figure, const ArdScene *scene, const ArdTheme *theme,
                             cairo_t *cr, double width, double height, ArdJob *job);
