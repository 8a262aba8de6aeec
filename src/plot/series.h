/* The models of a scene, as figures show them. */
#pragma once

#include "plot/legend.h"

typedef struct
{
  const ArdModelResult *result;
  const ArdModelSpec *model;
  const ArdOutcome *outcome;   /* never NULL */
  const ArdModelResult *ghost; /* NULL, or what it was before the drag, where that differs */
  const char *label;           /* its title */
  bool stale;
  ArdStroke stroke;       /* its colour and dashes: paler if stale, thinner if partial */
  ArdStroke ghost_stroke; /* fainter still */
} ArdSeries;

/* Which of a model's results the figure shows. */
typedef enum
{
  ARD_SHOW_OUTCOME,
  ARD_SHOW_ANALYSIS,
} ArdShown;

/* Fills @series with the models that are not hidden and have something to show. With none, it draws
 * the reason in the canvas's area (no model, still at work, stopped, failed) and returns 0. It
 * names those that are stale or partial in the canvas's status. */
size_t ard_series_collect (ArdCanvas *canvas, ArdShown shown, ArdSeries series[ARD_MAX_MODELS]);
/* The same for one model, hidden or not. @result may be NULL. */
bool ard_series_single (ArdCanvas *canvas, ArdShown shown, const ArdModelResult *result,
                        ArdSeries *series);

/* Its line in a legend. @value may be NULL. */
ArdLegendEntry ard_series_entry (const ArdSeries *series, const char *value);
/* Explain the ghosts without taking any room: always, or if any of @series has one. */
void ard_canvas_ghost_status (ArdCanvas *canvas);
void ard_series_explain_ghosts (ArdCanvas *canvas, const ArdSeries *series, size_t count);

/* Veils @rect if the series is stale: for marks that do not take the series' colour. */
void ard_series_veil (ArdCanvas *canvas, const ArdSeries *series, ArdRect rect);
