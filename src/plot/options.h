/* How a figure declares its controls, and reads them back when it draws.
 *
 * Each function that adds one returns the value in force: the saved one while it is still on offer,
 * and otherwise @initial, or failing that the first choice. A control's @label is translated
 * already, and is copied. */
#pragma once

#include "plot/controls.h"
#include "plot/scene.h"

/* The value of a choice such as "All" or "None", and of a control that is not on offer. */
constexpr size_t ARD_NO_CHOICE = SIZE_MAX;

/* A fixed list ending with { NULL }, whose labels are marked with N_(). Values are positions. */
size_t ard_controls_add_choice (ArdControls *controls, const char *name, const char *label,
                                const ArdChoice *choices, size_t initial);
/* A list made on the spot, with translated labels and any values; it is copied. An empty one adds
 * no control. */
size_t ard_controls_add_list (ArdControls *controls, const char *name, const char *label,
                              const ArdChoice *choices, size_t count, size_t initial);
/* A saved number is brought into range, and rounded if @step is whole. */
double ard_controls_add_number (ArdControls *controls, const char *name, const char *label,
                                double min, double max, double step, double initial);

typedef bool (*ArdColumnFilter) (const ArdDataset *dataset, size_t column);

/* The columns that pass @filter, by name; values are their positions in the table. Unless NULL,
 * @other comes first, with a translated label and the value ARD_NO_CHOICE. */
size_t ard_controls_add_column (ArdControls *controls, const ArdScene *scene, const char *name,
                                const char *label, ArdColumnFilter filter, const ArdChoice *other,
                                size_t initial);
/* The control "class"; values are class numbers. */
size_t ard_controls_add_class (ArdControls *controls, const ArdScene *scene, size_t initial);

typedef bool (*ArdModelFilter) (const ArdModelSpec *model);

/* The control "model", among those that pass @filter, which may be NULL; values are ids. Its first
 * choice follows the selection. Returns NULL, and adds nothing, where no model passes. */
const ArdModelResult *ard_controls_add_model (ArdControls *controls, const ArdScene *scene,
                                              ArdModelFilter filter);

/* The same for every model, but starting on @unselected, an id or 0, while none is selected. */
const ArdModelResult *ard_controls_add_model_or (ArdControls *controls, const ArdScene *scene,
                                                 unsigned unselected);
/* The same control, but its first choice is all the models, for which it returns NULL. */
const ArdModelResult *ard_controls_add_model_or_all (ArdControls *controls, const ArdScene *scene);

/* The control of that name, or NULL. */
const ArdControl *ard_controls_find (const ArdControls *controls, const char *name);
/* The value of its choice, or ARD_NO_CHOICE; its number, or NaN; the chosen model, or NULL. */
size_t ard_controls_choice (const ArdControls *controls, const char *name);
double ard_controls_number (const ArdControls *controls, const char *name);
const ArdModelResult *ard_controls_model (const ArdControls *controls, const ArdScene *scene);

/* The saved text of an option, or NULL: for those that only gestures set, such as a zoom. */
const char *ard_controls_saved (const ArdControls *controls, const char *name);
