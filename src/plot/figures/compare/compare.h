/* What the figures that compare models share. */
#pragma once

#include "plot/figures/panels.h"

/* The control "rows", which chooses between the test rows and the training rows. */
void ard_compare_add_rows (ArdControls *controls);
bool ard_compare_on_training (const ArdControls *controls);
/* The model's predictions for those rows; NULL for a NULL @result, such as an absent ghost. */
const ArdPredictions *ard_compare_predictions (const ArdControls *controls,
                                               const ArdModelResult *result);

/* The control "class", which starts on the positive class, or else on the commonest. */
size_t ard_compare_add_class (ArdControls *controls, const ArdScene *scene);

/* The models that the control "model" asks for: one, or all. See ard_series_collect(). */
size_t ard_compare_collect (ArdCanvas *canvas, const ArdControls *controls,
                            ArdSeries series[ARD_MAX_MODELS]);

/* How many of @series get a panel. Where not all fit it says so, and moves the selected model among
 * the first. */
size_t ard_compare_fit_panels (ArdCanvas *canvas, ArdSeries *series, size_t count);
/* The model's name and colour, and the @value of a @score such as "accuracy". */
ArdCaption ard_compare_caption (ArdCanvas *canvas, const ArdSeries *series, const char *score,
                                ArdNumber value);
