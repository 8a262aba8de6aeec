/* One model in the model panel. The card is open while its model is the selected one. */
#pragma once

#include "app/panels/panel.h"

#define ARD_TYPE_MODEL_CARD (ard_model_card_get_type ())
G_DECLARE_FINAL_TYPE (ArdModelCard, ard_model_card, ARD, MODEL_CARD, ArdPanel)

GtkWidget *ard_model_card_new (ArdDocument *document, unsigned id);
