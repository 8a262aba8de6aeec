/* One model's line of the scoreboard. */
#pragma once

#include "app/document.h"
#include "app/scores.h"

#include <gtk/gtk.h>

#define ARD_TYPE_SCORE_ROW (ard_score_row_get_type ())
G_DECLARE_FINAL_TYPE (ArdScoreRow, ard_score_row, ARD, SCORE_ROW, GtkListBoxRow)

/* What lines up from row to row: each ArdScoreColumn, then these. */
enum
{
  ARD_CELL_IDENTITY = ARD_N_SCORES,
  ARD_CELL_STATE,
  ARD_N_CELLS,
};

/* Its cells join those ARD_N_CELLS @columns. */
ArdScoreRow *ard_score_row_new (ArdDocument *document, unsigned model, GtkSizeGroup *const *columns,
                                bool compact);
unsigned ard_score_row_get_model (ArdScoreRow *self);

/* @results hold its model. Progress and Stop appear only where that is @late. */
void ard_score_row_update (ArdScoreRow *self, const ArdResults *results, bool late);
/* Call it at each tick of the pace. */
void ard_score_row_tick (ArdScoreRow *self);
