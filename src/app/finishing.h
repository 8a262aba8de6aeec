/* Results fit to be exported. The window's may be partial, or stale, at the moment of asking.
 *
 * The missing work is done on the calling thread, on the data that @results hold: the files are not
 * read again, as they may have changed since. It fails only if cancelled. */
#pragma once

#include "plot/figure.h"

/* With every model whole and current, stopped ones included: a table cannot mark them. */
ArdResults *ard_finish_models (const ArdContext *context, const ArdResults *results,
                               GError **error);
/* Whether that has any model to train. */
bool ard_finish_must_train (const ArdResults *results);
/* With all that @figure shows and that is still at work. What was stopped stays as on screen, where
 * the figure marks it. */
ArdResults *ard_finish_figure (const ArdContext *context, const ArdResults *results,
                               const ArdFigure *figure, GError **error);
