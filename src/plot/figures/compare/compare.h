/* What the figures that compare models share. */
#pragma once

#include "plot/toolkit.h"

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

/* "52.3%", or a dash for NaN. */
ArdNumber ard_compare_percent (double share, int decimals);
